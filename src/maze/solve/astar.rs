//! A*: explores the cell through which the route could be shortest.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::search::{Agenda, FrontierCell, Search};
use crate::maze::{Knowledge, Maze, Solving, Topology, Trail};

pub fn start(maze: &Maze, _: &mut Trail, _: Knowledge) -> Box<dyn Solving> {
    Box::new(Search::<BestFirst>::new(maze))
}

/// A queue ordered by the lower bound on the whole route's length, and then on the remaining
/// length.
#[derive(Default)]
struct BestFirst(BinaryHeap<Reverse<(u32, u32, FrontierCell)>>);

impl Agenda for BestFirst {
    fn push(&mut self, maze: &Maze, entry: FrontierCell) {
        let remaining = maze.grid.fewest_moves(entry.cell, maze.exit.cell);
        self.0.push(Reverse((entry.distance + remaining, remaining, entry)));
    }

    fn pop(&mut self) -> Option<FrontierCell> {
        self.0.pop().map(|Reverse((_, _, entry))| entry)
    }
}
