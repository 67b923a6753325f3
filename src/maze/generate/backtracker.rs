//! Walks at random into uncarved cells, and backs up when it is stuck.

use super::Carver;
use crate::dice::Dice;
use crate::maze::{Cell, Sides, Topology};

/// Past this many cells, notes would take too much memory.
const MOST_NOTES: usize = 1 << 22;

pub fn run<T: Topology>(carver: &mut Carver<T>, dice: &mut Dice) {
    let grid = &carver.grid;
    if grid.len() > MOST_NOTES {
        return walk(carver, dice, Looking);
    }
    let mut notes = Vec::with_capacity(grid.len() + 1);
    notes.extend(grid.cells().map(|cell| grid.ways(cell)));
    notes.push(Sides::NONE);
    walk(carver, dice, Notes(notes));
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
        // Pushed and taken back, because a branch here would be mispredicted half the time.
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

/// Looks at the neighbours each time.
struct Looking;

impl Uncarved for Looking {
    #[inline]
    fn ways(&self, grid: &impl Topology, cell: Cell) -> Sides {
        grid.ways_to_uncarved(cell)
    }
}

/// Each cell tells its neighbours once that it has been entered. The last note is for all that lie
/// beyond the grid.
struct Notes(Vec<Sides>);

impl Uncarved for Notes {
    #[inline]
    fn ways(&self, _: &impl Topology, cell: Cell) -> Sides {
        self.0[cell.index()]
    }

    #[inline]
    fn enter(&mut self, grid: &impl Topology, cell: Cell) {
        let last = self.0.len() - 1;
        for (neighbour, back) in grid.crossings(cell) {
            let note = &mut self.0[neighbour.index().min(last)];
            *note = note.without(back);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::{MazeId, Purpose};
    use crate::maze::{Dimensions, Square};

    #[test]
    fn looking_and_notes_give_the_same_maze() {
        for (cols, rows) in [(1, 9), (9, 1), (23, 17)] {
            let grid = Square::new(Dimensions::new(cols, rows));
            let carver = || Carver { grid: grid.clone(), journal: None, max_length: 0 };
            let dice = || MazeId { seed: 1, index: 0 }.dice(Purpose::Carving);
            let mut by_notes = carver();
            let mut by_looking = carver();
            run(&mut by_notes, &mut dice());
            walk(&mut by_looking, &mut dice(), Looking);
            assert_eq!(by_notes.grid, by_looking.grid);
        }
    }
}
