//! Shortest routes.

use std::collections::VecDeque;

use super::{Cell, Side, Topology};

/// The moves of a shortest route, or `None` if there is no route between the two cells.
pub fn shortest(grid: &impl Topology, from: Cell, to: Cell) -> Option<Vec<Side>> {
    // The search starts at `to`, so each cell records the side that leads toward `to`.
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

/// The cells to which these moves lead, one after another.
pub fn cells(grid: &impl Topology, from: Cell, moves: &[Side]) -> impl Iterator<Item = Cell> {
    moves.iter().scan(from, |cell, &side| {
        *cell = grid.beside(*cell, side);
        Some(*cell)
    })
}

/// The fewest moves from `from` to each cell. A cell that cannot be reached gets 0.
pub fn distances(grid: &impl Topology, from: Cell) -> Vec<u32> {
    let mut distances = vec![0; grid.len()];
    let mut queue = VecDeque::from([from]);
    while let Some(cell) = queue.pop_front() {
        for next in grid.doors(cell).iter().map(|side| grid.beside(cell, side)) {
            if next != from && distances[next.index()] == 0 {
                distances[next.index()] = distances[cell.index()] + 1;
                queue.push_back(next);
            }
        }
    }
    distances
}
