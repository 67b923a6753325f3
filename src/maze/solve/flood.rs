//! Breadth-first search.

use std::collections::VecDeque;

use super::search::{Agenda, Lead, Search};
use crate::maze::{Knowledge, Maze, Solving, Trail};

pub type Flood = Search<VecDeque<Lead>>;

pub fn start(maze: &Maze, _: &mut Trail, _: Knowledge) -> Box<dyn Solving> {
    Box::new(Flood::new(maze))
}

impl Agenda for VecDeque<Lead> {
    fn push(&mut self, _: &Maze, lead: Lead) {
        self.push_back(lead);
    }

    fn pop(&mut self) -> Option<Lead> {
        self.pop_front()
    }
}
