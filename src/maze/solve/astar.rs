//! A*: explores the cell through which the route could be shortest.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::search::{Agenda, Lead, Search};
use crate::maze::{Knowledge, Maze, Solving, Topology, Trail};

pub fn start(maze: &Maze, _: &mut Trail, _: Knowledge) -> Box<dyn Solving> {
    Box::new(Search::<BestFirst>::new(maze))
}

/// Ordered by the least that the whole route can be, and then by the least that remains.
#[derive(Default)]
struct BestFirst(BinaryHeap<Reverse<(u32, u32, Lead)>>);

impl Agenda for BestFirst {
    fn push(&mut self, maze: &Maze, lead: Lead) {
        let remaining = maze.grid.fewest_moves(lead.cell, maze.exit.cell);
        self.0.push(Reverse((lead.distance + remaining, remaining, lead)));
    }

    fn pop(&mut self) -> Option<Lead> {
        self.0.pop().map(|Reverse((_, _, lead))| lead)
    }
}
