//! Walks at random into uncarved cells, and backs up when it is stuck.

use super::Carver;
use crate::maze::{Dice, Topology};

pub fn run(carver: &mut Carver<impl Topology>, dice: &mut Dice) {
    let mut cell = carver.random_room(dice);
    // Only cells that offered a choice are worth backing up to.
    let mut forks = Vec::with_capacity(64);
    loop {
        let choices = carver.grid.ways_to_uncarved(cell);
        if choices.is_empty() {
            let Some(fork) = forks.pop() else { return };
            cell = fork;
        } else {
            // Pushed and taken back, because a branch here would be mispredicted half the time.
            forks.push(cell);
            forks.truncate(forks.len() - usize::from(!choices.has_several()));
            cell = carver.open(cell, carver.grid.pick_side(choices, dice));
        }
    }
}
