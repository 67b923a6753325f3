//! Makes any grid a perfect maze with few changes, after a generator that knew nothing of its
//! holes, crossings or narrow sides.

use super::Carver;
use crate::dice::Dice;
use crate::maze::disjoint_sets::DisjointSets;
use crate::maze::{Cell, Side, Topology};

/// Opens the doors that must be open, shuts one door of each loop, and then opens one between any
/// parts that are left.
pub fn run(carver: &mut Carver<impl Topology>, dice: &mut Dice, wanted: &[(Cell, Side)]) {
    let len = carver.grid.len();
    let mut sets = DisjointSets::new(len);
    for &(cell, side) in wanted {
        carver.close(cell, side);
        sets.join(cell.index(), carver.grid.beside(cell, side).index());
    }
    // A loop is cut where the sweep completes it, so the sweep starts anywhere.
    let start = dice.index(len);
    let sweep = || (start..len).chain(0..start).map(Cell::new);
    for cell in sweep() {
        for side in carver.grid.doors(cell).iter() {
            let other = carver.grid.beside(cell, side);
            if other > cell && !sets.join(cell.index(), other.index()) {
                carver.close(cell, side);
            }
        }
    }
    for &(cell, side) in wanted {
        carver.open(cell, side);
    }
    for cell in sweep() {
        for side in carver.grid.walls(cell).iter() {
            if sets.join(cell.index(), carver.grid.beside(cell, side).index()) {
                carver.open(cell, side);
            }
        }
    }
}
