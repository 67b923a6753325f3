//! Opens dead ends, which gives the maze loops.

use super::Carver;
use crate::dice::Dice;
use crate::maze::Topology;

pub fn run(carver: &mut Carver<impl Topology>, dice: &mut Dice, percent: u32) {
    if percent == 0 {
        return;
    }
    let mut dead_ends: Vec<_> =
        carver.grid.cells().filter(|&c| carver.grid.is_dead_end(c)).collect();
    dice.shuffle(&mut dead_ends);
    let wanted = (dead_ends.len() * percent as usize).div_ceil(100);
    let mut opened = 0;
    for cell in dead_ends {
        let walls = carver.grid.walls(cell);
        if opened < wanted && carver.grid.is_dead_end(cell) && !walls.is_empty() {
            let side = carver.grid.pick_side(walls, dice);
            // A door into another dead end removes two dead ends at once.
            opened += 1 + usize::from(carver.grid.is_dead_end(carver.grid.beside(cell, side)));
            carver.open(cell, side);
        }
    }
}
