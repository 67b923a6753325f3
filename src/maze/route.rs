//! Shortest routes.

use std::collections::VecDeque;

use super::{Cell, Side, Topology};

/// The moves of a shortest route, or `None` if walls part the two cells.
pub fn shortest(grid: &impl Topology, from: Cell, to: Cell) -> Option<Vec<Side>> {
    // Searching from the far end leaves each cell pointing the way there.
    let mut onward = vec![None; grid.len()];
    let mut queue = VecDeque::from([to]);
    loop {
        let cell = queue.pop_front()?;
        if cell == from {
            break;
        }
        for side in grid.doors(cell).iter() {
            let (next, back) = grid.cross(cell, side);
            if next != to && onward[next.index()].is_none() {
                onward[next.index()] = Some(back);
                queue.push_back(next);
            }
        }
    }
    let mut moves = Vec::new();
    let mut cell = from;
    while let Some(side) = onward[cell.index()] {
        moves.push(side);
        cell = grid.beside(cell, side);
    }
    Some(moves)
}
