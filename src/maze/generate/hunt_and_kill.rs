//! Walks at random until it is stuck. Then it scans onward, row by row, for a carved cell that has
//! an uncarved neighbour, and walks on from that cell.

use super::Carver;
use crate::dice::Dice;
use crate::maze::{Cell, Topology};

pub fn run(carver: &mut Carver<impl Topology>, dice: &mut Dice) {
    let mut forks = Forks::new(carver.grid.len());
    let mut cell = carver.random_room(dice);
    loop {
        while let choices = carver.grid.ways_to_uncarved(cell)
            && !choices.is_empty()
        {
            if choices.has_several() {
                forks.insert(cell.index());
            }
            cell = carver.open(cell, carver.grid.pick_side(choices, dice));
        }
        let Some(fork) = forks.first_from(cell.index()).or_else(|| forks.first_from(0)) else {
            return;
        };
        // The walk inserts the cell again if it still offers a choice.
        forks.remove(fork);
        cell = Cell::new(fork);
    }
}

/// A bit set of the cells that may still have an uncarved neighbour. Each higher level has one bit
/// for each word of the level below, set if that word is not zero. A scan can therefore skip any
/// empty stretch quickly.
struct Forks(Vec<Vec<u64>>);

impl Forks {
    fn new(cells: usize) -> Self {
        let above = |&words: &usize| (words > 1).then(|| words.div_ceil(64));
        let lengths = std::iter::successors(Some(cells.div_ceil(64)), above);
        Self(lengths.map(|words| vec![0; words]).collect())
    }

    fn insert(&mut self, mut place: usize) {
        for level in &mut self.0 {
            level[place / 64] |= 1 << (place % 64);
            place /= 64;
        }
    }

    fn remove(&mut self, mut place: usize) {
        for level in &mut self.0 {
            level[place / 64] &= !(1 << (place % 64));
            place /= 64;
            if level[place] != 0 {
                return;
            }
        }
    }

    fn first_from(&self, mut place: usize) -> Option<usize> {
        for (height, level) in self.0.iter().enumerate() {
            let later = level.get(place / 64)? >> (place % 64);
            if later != 0 {
                let descend = |word: usize, level: &Vec<u64>| {
                    word * 64 + level[word].trailing_zeros() as usize
                };
                let found = place + later.trailing_zeros() as usize;
                return Some(self.0[..height].iter().rev().fold(found, descend));
            }
            place = place / 64 + 1;
        }
        None
    }
}
