//! Walks at random into uncarved cells, and backs up when it is stuck.

use super::Carver;
use crate::dice::Dice;
use crate::maze::{Cell, Sides, Topology};

/// Above this many cells, [`CachedWays`] would take too much memory.
const MOST_CACHED_CELLS: usize = 1 << 22;

pub fn run<T: Topology>(carver: &mut Carver<T>, dice: &mut Dice) {
    let grid = &carver.grid;
    if grid.len() > MOST_CACHED_CELLS {
        return walk(carver, dice, DirectLookup);
    }
    let mut cache = Vec::with_capacity(grid.len() + 1);
    cache.extend(grid.cells().map(|cell| grid.ways(cell)));
    cache.push(Sides::NONE);
    walk(carver, dice, CachedWays(cache));
}

#[inline]
fn walk<T: Topology>(carver: &mut Carver<T>, dice: &mut Dice, mut uncarved: impl Uncarved) {
    let mut cell = carver.random_room(dice);
    // Only cells that offered a choice are worth backing up to.
    let mut forks = Vec::with_capacity(64);
    loop {
        let mut choices = uncarved.ways(&carver.grid, cell);
        uncarved.enter(&carver.grid, cell);
        while choices.is_empty() {
            let Some(fork) = forks.pop() else { return };
            cell = fork;
            choices = uncarved.ways(&carver.grid, cell);
        }
        // The cell is always pushed, and removed again if it is not a fork. A branch here would be
        // mispredicted half the time.
        forks.push(cell);
        forks.truncate(forks.len() - usize::from(!choices.has_several()));
        cell = carver.open_way(cell, carver.grid.pick_side(choices, dice));
    }
}

/// Knows which of a cell's ways lead to uncarved cells.
trait Uncarved {
    fn ways(&self, grid: &impl Topology, cell: Cell) -> Sides;

    fn enter(&mut self, _: &impl Topology, _: Cell) {}
}

/// Finds the uncarved neighbours by reading their doors each time.
struct DirectLookup;

impl Uncarved for DirectLookup {
    #[inline]
    fn ways(&self, grid: &impl Topology, cell: Cell) -> Sides {
        grid.ways_to_uncarved(cell)
    }
}

/// Stores each cell's ways to uncarved cells. Entering a cell updates the entries of its
/// neighbours. An extra entry at the end takes the updates for neighbours outside the grid.
struct CachedWays(Vec<Sides>);

impl Uncarved for CachedWays {
    #[inline]
    fn ways(&self, _: &impl Topology, cell: Cell) -> Sides {
        self.0[cell.index()]
    }

    #[inline]
    fn enter(&mut self, grid: &impl Topology, cell: Cell) {
        let last = self.0.len() - 1;
        for (neighbour, back) in grid.crossings(cell) {
            let entry = &mut self.0[neighbour.index().min(last)];
            *entry = entry.without(back);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::{MazeId, Purpose};
    use crate::maze::{Dimensions, Square};

    #[test]
    fn direct_lookup_and_cached_ways_give_the_same_maze() {
        for (cols, rows) in [(1, 9), (9, 1), (23, 17)] {
            let grid = Square::new(Dimensions::new(cols, rows));
            let carver = || Carver { grid: grid.clone(), journal: None, max_length: 0 };
            let dice = || MazeId { seed: 1, index: 0 }.dice(Purpose::Carving);
            let mut cached = carver();
            let mut direct = carver();
            run(&mut cached, &mut dice());
            walk(&mut direct, &mut dice(), DirectLookup);
            assert_eq!(cached.grid, direct.grid);
        }
    }
}
