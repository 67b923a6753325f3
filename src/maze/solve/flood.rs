//! Breadth-first search.

use std::collections::VecDeque;

use super::search::{Agenda, FrontierCell, Search};
use crate::maze::{Knowledge, Maze, Solving, Trail};

pub type Flood = Search<VecDeque<FrontierCell>>;

pub fn start(maze: &Maze, _: &mut Trail, _: Knowledge) -> Box<dyn Solving> {
    Box::new(Flood::new(maze))
}

impl Agenda for VecDeque<FrontierCell> {
    fn push(&mut self, _: &Maze, entry: FrontierCell) {
        self.push_back(entry);
    }

    fn pop(&mut self) -> Option<FrontierCell> {
        self.pop_front()
    }
}
