//! Turns any grid into a perfect maze with few changes. This is needed after a generator that
//! ignores the grid's holes, crossings or narrow sides.

use super::Carver;
use crate::dice::Dice;
use crate::maze::disjoint_sets::DisjointSets;
use crate::maze::{Cell, Topology};

/// Shuts one door of each loop, and then opens doors until all separate parts are joined.
pub fn run(carver: &mut Carver<impl Topology>, dice: &mut Dice) {
    around_bridge(carver, dice, &[], |_| {});
}

/// Mends a grid like [`run`], but treats each pair of cells in `joined` as already connected by a
/// bridge. `lay` is called after the loops have been removed.
pub fn around_bridge<T: Topology>(
    carver: &mut Carver<T>,
    dice: &mut Dice,
    joined: &[[Cell; 2]],
    lay: impl FnOnce(&mut Carver<T>),
) {
    let len = carver.grid.len();
    let mut sets = DisjointSets::new(len);
    let mut parts = carver.grid.rooms().count();
    parts -= joined.iter().filter(|[one, other]| sets.join(one.index(), other.index())).count();
    // A loop is cut where the sweep completes it, so the sweep starts at a random cell to avoid
    // bias.
    let start = dice.index(len);
    let sweep = || (start..len).chain(0..start).map(Cell::new);
    sweep().for_each(|cell| {
        for side in carver.grid.onward_doors(cell).iter() {
            if sets.join(cell.index(), carver.grid.beside(cell, side).index()) {
                parts -= 1;
            } else {
                carver.close(cell, side);
            }
        }
    });
    lay(carver);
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
}
