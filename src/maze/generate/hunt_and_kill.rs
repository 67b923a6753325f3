//! Walks at random until it is stuck, then hunts onward from there, row by row, for a carved
//! cell that it can go on from.

use super::Carver;
use crate::maze::{Cell, Dice, Topology};

pub fn run(carver: &mut Carver<impl Topology>, dice: &mut Dice) {
    let len = carver.grid.len();
    let mut cell = carver.random_room(dice);
    loop {
        while let choices = carver.grid.ways_to_uncarved(cell)
            && !choices.is_empty()
        {
            cell = carver.open(cell, carver.grid.pick_side(choices, dice));
        }
        let grid = &carver.grid;
        let prey = (cell.index()..len)
            .chain(0..cell.index())
            .map(Cell::new)
            .find(|&cell| !grid.doors(cell).is_empty() && !grid.ways_to_uncarved(cell).is_empty());
        let Some(prey) = prey else { return };
        cell = prey;
    }
}
