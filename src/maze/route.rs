//! Shortest routes.

use std::collections::VecDeque;

use super::{Cell, Direction, Grid};

/// The moves of a shortest route, or `None` if walls part the two cells.
pub fn shortest(grid: &Grid, from: Cell, to: Cell) -> Option<Vec<Direction>> {
    // Searching from the far end leaves each cell pointing the way there.
    let mut onward = vec![None; grid.len()];
    let mut queue = VecDeque::from([to]);
    loop {
        let cell = queue.pop_front()?;
        if cell == from {
            break;
        }
        for side in grid.doors(cell).iter() {
            let next = grid.beside(cell, side);
            if next != to && onward[next.index()].is_none() {
                onward[next.index()] = Some(side.opposite());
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
