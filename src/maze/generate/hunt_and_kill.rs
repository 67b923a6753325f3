//! Walks at random until it is stuck, then hunts onward from there, row by row, for a carved
//! cell that it can go on from.

use super::Site;
use crate::maze::{Cell, Dice};

pub fn run(site: &mut Site, dice: &mut Dice) {
    let len = site.grid.len();
    let mut cell = site.random_room(dice);
    loop {
        while let choices = site.grid.ways_to_uncarved(cell)
            && !choices.is_empty()
        {
            cell = site.open(cell, dice.side(choices));
        }
        let grid = &site.grid;
        let prey = (cell.index()..len)
            .chain(0..cell.index())
            .map(Cell::new)
            .find(|&cell| !grid.doors(cell).is_empty() && !grid.ways_to_uncarved(cell).is_empty());
        let Some(prey) = prey else { return };
        cell = prey;
    }
}
