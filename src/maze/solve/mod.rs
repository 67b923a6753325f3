//! Maze solvers. To add a solver, write a file and add a row to [`SOLVERS`].

mod astar;
mod boundary_tracing;
mod dead_end_filler;
mod enclosure;
mod flood;
mod meet;
mod search;
mod smart;
#[cfg(test)]
mod tests;
mod wall_follower;

use boundary_tracing::BoundaryTracing;
use enclosure::Enclosure;

use super::{Maze, Topology, Trail};
use crate::catalog::entries;

/// A solve in progress.
pub trait Solving: Send {
    /// Whether the solver has marked the route, or has found that there is no route.
    fn is_done(&self) -> bool;

    /// Moves by one cell or marks one cell. Do not call this after the solver is done.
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
    /// The full name of the algorithm, for a caption.
    pub title: &'static str,
    /// A short explanation of the algorithm, for a caption.
    pub idea: &'static str,
    /// Starts solving a maze. The trail must be blank.
    pub start: fn(&Maze, &mut Trail, Knowledge) -> Box<dyn Solving>,
}

pub static SOLVERS: [Solver; 6] = [
    Solver {
        name: "smart",
        about: "heads for the exit, and skips passages that cannot lead there",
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
    Solver {
        name: "meet",
        about: "two walkers start from the two ends, and search until they meet",
        title: "Meeting in the middle",
        idea: "Start a walker at each end, and send each toward the other. Where their paths touch, \
               they make the route.",
        start: meet::start,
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
