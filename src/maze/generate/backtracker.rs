//! Walks at random into uncarved cells, and backs up when it is stuck.

use std::sync::Arc;

use super::Carver;
use crate::dice::Dice;
use crate::maze::{Mesh, Topology};

pub fn run(carver: &mut Carver<impl Topology>, dice: &mut Dice) {
    let mut cell = carver.random_room(dice);
    // Only cells that offered a choice are worth backing up to.
    let mut forks = Vec::with_capacity(64);
    loop {
        let choices = carver.grid.ways_to_uncarved(cell);
        if choices.is_empty() {
            let Some(fork) = forks.pop() else { return };
            cell = fork;
        } else {
            // Pushed and taken back, because a branch here would be mispredicted half the time.
            forks.push(cell);
            forks.truncate(forks.len() - usize::from(!choices.has_several()));
            cell = carver.open(cell, carver.grid.pick_side(choices, dice));
        }
    }
}

/// The same walk. Here looking at the neighbours is dear, so each cell tells them once that it has
/// been entered, and backing up needs to look at none.
pub fn on_mesh(carver: &mut Carver<Mesh>, dice: &mut Dice) {
    let tiling = Arc::clone(&carver.grid.tiling);
    let mut uncarved = Vec::from_iter(carver.grid.cells().map(|cell| carver.grid.ways(cell)));
    let mut cell = carver.random_room(dice);
    let mut forks = Vec::new();
    loop {
        let mut choices = uncarved[cell.index()];
        for link in tiling.links(cell) {
            let theirs = &mut uncarved[link.cell().index()];
            *theirs = theirs.without(link.side());
        }
        while choices.is_empty() {
            let Some(fork) = forks.pop() else { return };
            cell = fork;
            choices = uncarved[cell.index()];
        }
        forks.push(cell);
        cell = carver.open(cell, choices.pick(dice));
    }
}
