//! The logo's hole and its bridge, which no generator knows about.
//!
//! To a generator the hole is only a patch of missing ways. One that follows ways makes a perfect
//! maze around it; one that adds walls leaves a loop around this island; one that thinks in whole
//! rows or chambers loses the doors that fall inside. The bridge adds a loop to any of them.
//! [`Hole::mend`] puts all of these right in the same way.

use super::Carver;
use crate::dice::Dice;
use crate::geometry::{Axis, Direction};
use crate::maze::disjoint_sets::DisjointSets;
use crate::maze::topology::Clearing;
use crate::maze::{Area, Cell, Square, Topology};

/// The area must be three cells or more each way, and must not touch the border.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hole {
    pub area: Area,
    pub bridge: Option<Axis>,
}

impl Hole {
    /// The cells of the hole that the bridge covers.
    pub fn deck(self) -> Option<Area> {
        let area = self.area;
        self.bridge.map(|axis| match axis {
            Axis::Horizontal => Area { row: area.row + area.rows / 2, rows: 1, ..area },
            Axis::Vertical => Area { col: area.col + area.cols / 2, cols: 1, ..area },
        })
    }

    pub fn clearing(self) -> Clearing {
        Clearing { bounds: self.area.bounds(), deck: self.deck().map(Area::bounds) }
    }

    /// The rooms on either bank, and the heading from the first to the second.
    fn banks(self, grid: &Square) -> Option<(Cell, Cell, Direction)> {
        let Area { col, row, cols, rows } = self.deck()?;
        Some(match self.bridge? {
            Axis::Horizontal => {
                (grid.cell(col - 1, row), grid.cell(col + cols, row), Direction::East)
            }
            Axis::Vertical => {
                (grid.cell(col, row - 1), grid.cell(col, row + rows), Direction::South)
            }
        })
    }

    pub(super) fn lay_bridge(self, grid: &mut Square) {
        if let (Some((near, _, heading)), Some(deck)) = (self.banks(grid), self.deck()) {
            grid.tunnel(near, heading, deck.cols * deck.rows + 1);
        }
    }

    /// Makes the maze perfect, bridge included: shuts one door of each loop, then opens one between
    /// any parts that are left.
    pub(super) fn mend(self, carver: &mut Carver<Square>, dice: &mut Dice) {
        let len = carver.grid.len();
        let mut sets = DisjointSets::new(len);
        let mut parts = len - (self.area.cols * self.area.rows) as usize;
        if let Some((near, far, _)) = self.banks(&carver.grid) {
            sets.join(near.index(), far.index());
            parts -= 1;
        }
        // A loop is cut where the sweep completes it, so the sweep starts anywhere.
        let start = dice.index(len);
        let sweep = || (start..len).chain(0..start).map(Cell::new);
        sweep().for_each(|cell| {
            for side in [Direction::East, Direction::South] {
                if !carver.grid.doors(cell).has(side) {
                    continue;
                }
                if sets.join(cell.index(), carver.grid.beside(cell, side).index()) {
                    parts -= 1;
                } else {
                    carver.close(cell, side);
                }
            }
        });
        for cell in sweep() {
            if parts == 1 {
                break;
            }
            for side in carver.grid.walls(cell).iter() {
                if sets.join(cell.index(), carver.grid.beside(cell, side).index()) {
                    carver.open(cell, side);
                    parts -= 1;
                }
            }
        }
        self.lay_bridge(&mut carver.grid);
    }
}
