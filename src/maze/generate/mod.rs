//! Maze generators. A new one is a file and a row in [`GENERATORS`].

mod backtracker;
mod braid;
mod carver;
mod disjoint_sets;
mod division;
mod eller;
mod hole;
mod hunt_and_kill;
mod prim;
mod sets;

#[cfg(test)]
mod tests;
mod walls;
mod wilson;

use carver::Carver;
pub use carver::{DoorChange, Journal};
pub use hole::{Axis, Hole};

use super::{Dice, Dimensions, Purpose, Square, Topology};
use crate::catalog::{Choice, Entry};

/// What a generator starts from.
#[derive(Clone, Copy, Debug)]
enum Start {
    AllShut,
    AllOpen,
}

#[derive(Debug)]
pub struct Generator {
    pub name: &'static str,
    about: &'static str,
    start: Start,
    on_squares: fn(&mut Carver<Square>, &mut Dice),
}

pub static GENERATORS: [Generator; 8] = [
    Generator {
        name: "backtracker",
        about: "a random walk that backs up when stuck: long, winding passages",
        start: Start::AllShut,
        on_squares: backtracker::run,
    },
    Generator {
        name: "walls",
        about: "straight walls that grow inward from those already standing",
        start: Start::AllOpen,
        on_squares: walls::run,
    },
    Generator {
        name: "sets",
        about: "Kruskal's: small pieces that merge everywhere at once",
        start: Start::AllShut,
        on_squares: sets::run,
    },
    Generator {
        name: "wilson",
        about: "loop-erased random walks: every maze is equally likely",
        start: Start::AllShut,
        on_squares: wilson::on_squares,
    },
    Generator {
        name: "prim",
        about: "spreads from one room like a crystal, with many short dead ends",
        start: Start::AllShut,
        on_squares: prim::run,
    },
    Generator {
        name: "hunt-and-kill",
        about: "walks until stuck, then hunts for a place to go on",
        start: Start::AllShut,
        on_squares: hunt_and_kill::run,
    },
    Generator {
        name: "division",
        about: "halves each chamber with a wall that has one door",
        start: Start::AllOpen,
        on_squares: division::run,
    },
    Generator {
        name: "eller",
        about: "one row at a time, from top to bottom",
        start: Start::AllShut,
        on_squares: eller::run,
    },
];

/// The original's generators, in the order of their numbers.
pub const CLASSIC: [&str; 3] = ["backtracker", "walls", "sets"];

impl Entry for Generator {
    const KIND: &'static str = "generator";
    const ANY: &'static [&'static str] =
        &["backtracker", "walls", "sets", "wilson", "prim", "hunt-and-kill", "division", "eller"];

    fn all() -> &'static [Self] {
        &GENERATORS
    }

    fn describe(&self) -> (&'static str, &'static str) {
        (self.name, self.about)
    }
}

/// How to make mazes, whatever their size.
#[derive(Clone, Debug, PartialEq)]
pub struct Recipe {
    pub generators: Choice<Generator>,
    /// The longest wall that `walls` draws in one go.
    pub max_length: u32,
    /// The share of dead ends to open.
    pub braid_percent: u32,
}

impl Default for Recipe {
    fn default() -> Self {
        Self { generators: Choice::named(&CLASSIC), max_length: 5, braid_percent: 0 }
    }
}

/// Which maze to make.
#[derive(Clone, Copy, Debug)]
pub struct Order {
    pub seed: u64,
    pub index: u64,
    pub dimensions: Dimensions,
    pub hole: Option<Hole>,
    /// Whether to keep a journal, from which the work can be replayed.
    pub journal: bool,
}

pub struct Carved<T> {
    pub grid: T,
    pub generator: &'static Generator,
    pub journal: Option<Journal>,
}

impl Recipe {
    pub fn make(&self, order: Order) -> Carved<Square> {
        let mut grid = Square::new(order.dimensions);
        if let Some(hole) = order.hole {
            grid.block(hole.area);
        }
        self.carve(grid, order)
    }

    /// Like [`Self::make`], in a grid that an order of the same size, with no hole, has used.
    pub fn remake(&self, mut grid: Square, order: Order) -> Carved<Square> {
        grid.close_all();
        self.carve(grid, order)
    }

    fn carve(&self, mut grid: Square, order: Order) -> Carved<Square> {
        let mut dice = Dice::new(order.seed, order.index, Purpose::Carving);
        let generator = self.generators.pick(&mut dice);
        if let Start::AllOpen = generator.start {
            grid.open_all();
        }
        let journal = order.journal.then(|| {
            let mut start = grid.clone();
            order.hole.inspect(|hole| hole.lay_bridge(&mut start));
            Journal { start: start.into(), changes: Vec::new() }
        });
        let mut carver = Carver { grid, journal, max_length: self.max_length };
        (generator.on_squares)(&mut carver, &mut dice);
        if let Some(hole) = order.hole {
            hole.mend(&mut carver, &mut dice);
        }
        braid::run(&mut carver, &mut dice, self.braid_percent);
        Carved { grid: carver.grid, generator, journal: carver.journal }
    }
}
