//! Prim's algorithm on cells: joins a random cell of the frontier to the maze.

use super::Site;
use crate::maze::{CellSet, Dice};

pub fn run(site: &mut Site, dice: &mut Dice) {
    let root = site.random_room(dice);
    let mut met = CellSet::new(site.grid.len());
    met.insert(root);
    let mut frontier = Vec::new();
    let mut cell = root;
    loop {
        let neighbours = site.grid.ways(cell).iter().map(|side| site.grid.beside(cell, side));
        frontier.extend(neighbours.filter(|&next| met.insert(next)));
        if frontier.is_empty() {
            return;
        }
        cell = frontier.swap_remove(dice.index(frontier.len()));
        let inward = site.grid.ways(cell).filter(|side| {
            let next = site.grid.beside(cell, side);
            next == root || !site.grid.doors(next).is_empty()
        });
        site.open(cell, dice.side(inward));
    }
}
