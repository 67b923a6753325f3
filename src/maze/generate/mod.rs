//! Maze generators. A new one is a file and a row in [`GENERATORS`].

mod backtracker;
mod braid;
mod disjoint_sets;
mod division;
mod eller;
mod hole;
mod hunt_and_kill;
mod prim;
mod sets;
mod site;
#[cfg(test)]
mod tests;
mod walls;
mod wilson;

pub use hole::{Axis, Hole};
use site::Site;
pub use site::{Journal, Stroke};

use super::{Dice, Dimensions, Grid, Purpose};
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
    run: fn(&mut Site, &mut Dice),
}

/// The original's three come first, in the order of their numbers.
#[rustfmt::skip]
pub static GENERATORS: [Generator; 8] = [
    Generator { name: "backtracker", about: "a random walk that backs up when stuck: long, winding passages", start: Start::AllShut, run: backtracker::run },
    Generator { name: "walls", about: "straight walls that grow inward from those already standing", start: Start::AllOpen, run: walls::run },
    Generator { name: "sets", about: "Kruskal's: small pieces that merge everywhere at once", start: Start::AllShut, run: sets::run },
    Generator { name: "wilson", about: "loop-erased random walks: every maze is equally likely", start: Start::AllShut, run: wilson::run },
    Generator { name: "prim", about: "spreads from one room like a crystal, with many short dead ends", start: Start::AllShut, run: prim::run },
    Generator { name: "hunt-and-kill", about: "walks until stuck, then hunts for a place to go on", start: Start::AllShut, run: hunt_and_kill::run },
    Generator { name: "division", about: "halves each chamber with a wall that has one door", start: Start::AllOpen, run: division::run },
    Generator { name: "eller", about: "one row at a time, from top to bottom", start: Start::AllShut, run: eller::run },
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

pub struct Carved {
    pub grid: Grid,
    pub generator: &'static Generator,
    pub journal: Option<Journal>,
}

impl Recipe {
    pub fn make(&self, order: Order) -> Carved {
        let mut grid = Grid::new(order.dimensions);
        if let Some(hole) = order.hole {
            grid.block(hole.area);
        }
        self.carve(grid, order)
    }

    /// Like [`Self::make`], in a grid that an order of the same size, with no hole, has used.
    pub fn remake(&self, mut grid: Grid, order: Order) -> Carved {
        grid.close_all();
        self.carve(grid, order)
    }

    fn carve(&self, mut grid: Grid, order: Order) -> Carved {
        let mut dice = Dice::new(order.seed, order.index, Purpose::Carving);
        let generator = self.generators.pick(&mut dice);
        if let Start::AllOpen = generator.start {
            grid.open_all();
        }
        let journal = order.journal.then(|| {
            let mut start = grid.clone();
            order.hole.inspect(|hole| hole.lay_bridge(&mut start));
            Journal { start, strokes: Vec::new() }
        });
        let mut site = Site { grid, journal, max_length: self.max_length };
        (generator.run)(&mut site, &mut dice);
        if let Some(hole) = order.hole {
            hole.mend(&mut site, &mut dice);
        }
        braid::run(&mut site, &mut dice, self.braid_percent);
        Carved { grid: site.grid, generator, journal: site.journal }
    }
}
