//! Maze solvers. A new one is a file and a row in [`SOLVERS`].

mod astar;
mod dead_end_filler;
mod enclosure;
mod flood;
mod search;
mod shores;
mod smart;
#[cfg(test)]
mod tests;
mod wall_follower;

use enclosure::Enclosure;
use shores::Shores;

use super::{Maze, Topology, Trail};
use crate::catalog::entries;

/// A solve in progress.
pub trait Solving: Send {
    /// Whether the route is marked, or there has proved to be none.
    fn is_done(&self) -> bool;

    /// Moves or marks one cell. Not to be called once done.
    fn step(&mut self, maze: &Maze, trail: &mut Trail);
}

/// What a solver is told about the exit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Knowledge {
    KnowsExit,
    Ignorant,
}

#[derive(Debug)]
pub struct Solver {
    pub name: &'static str,
    about: &'static str,
    /// Its name in full and its idea, for a caption.
    pub title: &'static str,
    pub idea: &'static str,
    /// Takes up position on a blank trail.
    pub start: fn(&Maze, &mut Trail, Knowledge) -> Box<dyn Solving>,
}

pub static SOLVERS: [Solver; 5] = [
    Solver {
        name: "smart",
        about: "heads for the exit, and skips what it has seen or shown to be hopeless",
        title: "Depth-first search",
        idea: "Head for the exit, and back up when stuck. Skip dead ends in plain sight, and areas \
               that the trail has cut off.",
        start: smart::start,
    },
    Solver {
        name: "flood",
        about: "breadth first: a wave coloured by distance",
        title: "Breadth-first search",
        idea: "Explore every cell one move away, then two, and so on. The first route to reach the \
               exit is the shortest.",
        start: flood::start,
    },
    Solver {
        name: "astar",
        about: "A*: a wave that leans toward the exit",
        title: "A* search",
        idea: "Always explore the cell with the least moves so far plus the least that could remain.",
        start: astar::start,
    },
    Solver {
        name: "wall-follower",
        about: "keeps its right hand on the wall",
        title: "Wall follower",
        idea: "Keep your right hand on the wall. It needs no map, and leads you into every dead \
               end and out again.",
        start: wall_follower::start,
    },
    Solver {
        name: "dead-end-filler",
        about: "fills every dead end until only the route is left",
        title: "Dead-end filling",
        idea: "Fill each dead end back to its junction, and each new one that this makes. What is \
               left is the route.",
        start: dead_end_filler::start,
    },
];

impl Solver {
    pub fn count_steps(&self, maze: &Maze, knowledge: Knowledge) -> u64 {
        let mut trail = Trail::new(maze.grid.len());
        let mut solving = (self.start)(maze, &mut trail, knowledge);
        let mut steps = 0;
        while !solving.is_done() {
            solving.step(maze, &mut trail);
            steps += 1;
        }
        steps
    }
}

entries!(Solver, "solver", SOLVERS);
