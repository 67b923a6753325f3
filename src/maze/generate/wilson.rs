//! Wilson's algorithm: walks at random until it meets the maze, and carves that walk with its
//! loops erased. Every perfect maze is equally likely.

use super::Site;
use crate::maze::{Dice, Direction};

pub fn run(site: &mut Site, dice: &mut Dice) {
    if site.grid.dimensions().is_corridor() {
        // There is only one maze, and a random walk would take quadratic time to find it.
        return super::backtracker::run(site, dice);
    }
    let root = site.random_room(dice);
    // Leaving a cell again overwrites its exit, which erases the loop.
    let mut exits = vec![Direction::North; site.grid.len()];
    // Any order of starts gives the same odds; a scattered one is better to watch.
    let mut starts: Vec<_> = site.grid.cells().filter(|&cell| site.grid.is_room(cell)).collect();
    dice.shuffle(&mut starts);
    for start in starts {
        let mut end = start;
        while end != root && site.grid.doors(end).is_empty() {
            exits[end.index()] = dice.side(site.grid.ways(end));
            end = site.grid.beside(end, exits[end.index()]);
        }
        let mut cell = start;
        while cell != end {
            cell = site.open(cell, exits[cell.index()]);
        }
    }
}
