//! Eller's algorithm: joins some neighbours in a row, then leads every set down into the next.

use super::{Carver, disjoint_sets::DisjointSets};
use crate::maze::{Dice, Direction, Square};

const JOIN_PERCENT: u32 = 50;
const DESCEND_PERCENT: u32 = 40;

pub fn run(carver: &mut Carver<Square>, dice: &mut Dice) {
    let size = carver.grid.dimensions();
    let cols = size.cols as usize;
    let mut sets = DisjointSets::new(cols);
    let mut order: Vec<usize> = (0..cols).collect();
    for row in 0..size.rows {
        let last_row = row + 1 == size.rows;
        for col in 1..cols {
            if (last_row || dice.percent(JOIN_PERCENT)) && sets.join(col - 1, col) {
                carver.open(carver.grid.cell(col as u32, row), Direction::West);
            }
        }
        if last_row {
            return;
        }
        let mut unvisited = vec![0u32; cols];
        (0..cols).for_each(|col| unvisited[sets.root(col)] += 1);
        let mut descents = vec![None; cols];
        let mut below = DisjointSets::new(cols);
        // In random order, so that the descent which a set is forced to make lies anywhere in it.
        dice.shuffle(&mut order);
        for &col in &order {
            let set = sets.root(col);
            unvisited[set] -= 1;
            let last_chance = unvisited[set] == 0 && descents[set].is_none();
            if last_chance || dice.percent(DESCEND_PERCENT) {
                carver.open(carver.grid.cell(col as u32, row), Direction::South);
                below.join(*descents[set].get_or_insert(col), col);
            }
        }
        sets = below;
    }
}
