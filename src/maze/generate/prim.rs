//! Prim's algorithm on cells: joins a random cell of the frontier to the maze.

use super::Carver;
use crate::dice::Dice;
use crate::maze::{CellSet, Topology};

pub fn run(carver: &mut Carver<impl Topology>, dice: &mut Dice) {
    let root = carver.random_room(dice);
    let mut met = CellSet::new(carver.grid.len());
    met.insert(root);
    let mut frontier = Vec::new();
    let mut cell = root;
    loop {
        let neighbours = carver.grid.ways(cell).iter().map(|side| carver.grid.beside(cell, side));
        frontier.extend(neighbours.filter(|&next| met.insert(next)));
        if frontier.is_empty() {
            return;
        }
        cell = frontier.swap_remove(dice.index(frontier.len()));
        let inward = carver.grid.ways(cell).filter(|side| {
            let next = carver.grid.beside(cell, side);
            next == root || !carver.grid.doors(next).is_empty()
        });
        carver.open(cell, carver.grid.pick_side(inward, dice));
    }
}
