//! Eller's algorithm: joins some neighbours in a row, then leads every set down into the next.

use std::collections::HashSet;
use std::sync::Arc;

use super::{Carver, mend};
use crate::dice::Dice;
use crate::geometry::Direction;
use crate::maze::disjoint_sets::DisjointSets;
use crate::maze::{Mesh, Square, Topology};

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
        // Every set must lead down at least once. The random order lets that forced door lie
        // anywhere in the set.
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

/// Eller's algorithm on the rows or rings of a tiling. A set that has no way down is joined to the
/// rest at the end.
pub fn on_mesh(carver: &mut Carver<Mesh>, dice: &mut Dice) {
    let tiling = Arc::clone(&carver.grid.tiling);
    let row_of = |cell| tiling.face(cell).row;
    let cells = Vec::from_iter(carver.grid.cells());
    let mut sets = DisjointSets::new(tiling.len());
    for row in cells.chunk_by(|&a, &b| row_of(a) == row_of(b)) {
        let is_last = row.last() == cells.last();
        let mut descents = Vec::new();
        for &cell in row {
            for side in carver.grid.ways(cell).iter() {
                let other = carver.grid.beside(cell, side);
                if row_of(other) > row_of(cell) {
                    descents.push((cell, side, other));
                } else if other > cell
                    && (is_last || dice.percent(JOIN_PERCENT))
                    && sets.join(cell.index(), other.index())
                {
                    carver.open(cell, side);
                }
            }
        }
        dice.shuffle(&mut descents);
        let owners = Vec::from_iter(descents.iter().map(|(cell, ..)| sets.root(cell.index())));
        // The more ways down a row has per cell, the less often each way is taken.
        let percent = DESCEND_PERCENT / 2 * row.len() as u32 / (descents.len() as u32).max(1);
        let mut descended = HashSet::new();
        for ((cell, side, other), set) in descents.into_iter().zip(owners) {
            if (descended.insert(set) || dice.percent(percent))
                && sets.join(cell.index(), other.index())
            {
                carver.open(cell, side);
            }
        }
    }
    mend::run(carver, dice);
}
