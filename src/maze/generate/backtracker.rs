//! Walks at random into uncarved cells, and backs up when it is stuck.

use super::Site;
use crate::maze::Dice;

pub fn run(site: &mut Site, dice: &mut Dice) {
    let mut cell = site.random_room(dice);
    // Only cells that offered a choice are worth backing up to.
    let mut forks = Vec::with_capacity(64);
    loop {
        let choices = site.grid.ways_to_uncarved(cell);
        if choices.is_empty() {
            let Some(fork) = forks.pop() else { return };
            cell = fork;
        } else {
            // Pushed and taken back, because a branch here would be mispredicted half the time.
            forks.push(cell);
            forks.truncate(forks.len() - usize::from(choices.len() == 1));
            cell = site.open(cell, dice.side(choices));
        }
    }
}
