//! Opens dead ends, which gives the maze loops.

use super::Site;
use crate::maze::Dice;

pub fn run(site: &mut Site, dice: &mut Dice, percent: u32) {
    if percent == 0 {
        return;
    }
    let mut dead_ends: Vec<_> = site.grid.cells().filter(|&c| site.grid.is_dead_end(c)).collect();
    dice.shuffle(&mut dead_ends);
    let wanted = (dead_ends.len() * percent as usize).div_ceil(100);
    let mut opened = 0;
    for cell in dead_ends {
        let walls = site.grid.ways(cell).except(site.grid.doors(cell));
        if opened < wanted && site.grid.is_dead_end(cell) && !walls.is_empty() {
            let side = dice.side(walls);
            // Breaking into another dead end opens that one too.
            opened += 1 + usize::from(site.grid.is_dead_end(site.grid.beside(cell, side)));
            site.open(cell, side);
        }
    }
}
