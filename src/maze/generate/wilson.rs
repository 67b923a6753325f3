//! Wilson's algorithm: walks at random until it meets the maze, and carves that walk with its
//! loops erased. Every perfect maze is equally likely.

use super::Carver;
use crate::dice::Dice;
use crate::maze::{Side, Square, Topology};

pub fn on_squares(carver: &mut Carver<Square>, dice: &mut Dice) {
    if carver.grid.dimensions().is_corridor() {
        // There is only one maze, and a random walk would take quadratic time to find it.
        return super::backtracker::run(carver, dice);
    }
    run(carver, dice);
}

pub fn run(carver: &mut Carver<impl Topology>, dice: &mut Dice) {
    let root = carver.random_room(dice);
    // Leaving a cell again overwrites its exit, which erases the loop.
    let mut exits = vec![Side::new(0); carver.grid.len()];
    // The order of the starts does not affect the probabilities. A random order looks better.
    let mut starts: Vec<_> = carver.grid.rooms().collect();
    dice.shuffle(&mut starts);
    for start in starts {
        let mut end = start;
        while end != root && carver.grid.doors(end).is_empty() {
            exits[end.index()] = carver.grid.pick_side(carver.grid.ways(end), dice);
            end = carver.grid.beside(end, exits[end.index()]);
        }
        let mut cell = start;
        while cell != end {
            cell = carver.open(cell, exits[cell.index()]);
        }
    }
}
