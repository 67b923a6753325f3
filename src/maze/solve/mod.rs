//! Maze solvers. A new one is a file and a row in [`SOLVERS`].

mod astar;
mod dead_end_filler;
mod flood;
mod floods;
mod search;
mod shores;
mod smart;
#[cfg(test)]
mod tests;
mod wall_follower;

use super::{Maze, Trail};
use crate::catalog::Entry;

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
    /// Takes up position on a blank trail.
    pub start: fn(&Maze, &mut Trail, Knowledge) -> Box<dyn Solving>,
}

pub static SOLVERS: [Solver; 5] = [
    Solver {
        name: "smart",
        about: "heads for the exit, and skips what it has seen or shown to be hopeless",
        start: smart::start,
    },
    Solver {
        name: "flood",
        about: "breadth first: a wave coloured by distance",
        start: flood::start,
    },
    Solver { name: "astar", about: "A*: a wave that leans toward the exit", start: astar::start },
    Solver {
        name: "wall-follower",
        about: "keeps its right hand on the wall",
        start: wall_follower::start,
    },
    Solver {
        name: "dead-end-filler",
        about: "fills every dead end until only the route is left",
        start: dead_end_filler::start,
    },
];

impl Entry for Solver {
    const KIND: &'static str = "solver";
    const ANY: &'static [&'static str] =
        &["smart", "flood", "astar", "wall-follower", "dead-end-filler"];

    fn all() -> &'static [Self] {
        &SOLVERS
    }

    fn describe(&self) -> (&'static str, &'static str) {
        (self.name, self.about)
    }
}
