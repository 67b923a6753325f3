//! Walks at random into uncarved cells, and backs up when it is stuck.

use super::Site;
use crate::maze::{Dice, Direction};

pub fn run(site: &mut Site, dice: &mut Dice) {
    let mut cell = site.random_room(dice);
    // Directions rather than cells: a byte a move.
    let mut way_back: Vec<Direction> = Vec::with_capacity(site.grid.len());
    loop {
        let choices = site.grid.ways_to_uncarved(cell);
        if choices.is_empty() {
            let Some(back) = way_back.pop() else { return };
            cell = site.grid.beside(cell, back);
        } else {
            let side = *dice.pick(choices.members());
            cell = site.open(cell, side);
            way_back.push(side.opposite());
        }
    }
}
