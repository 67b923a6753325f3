//! Maze generators. A new one is a file and a row in [`GENERATORS`].

mod backtracker;
mod braid;
mod carver;
mod division;
mod eller;
mod hole;
mod hunt_and_kill;
mod mend;
mod mesh_walls;
mod prim;
mod sets;

#[cfg(test)]
mod tests;
mod walls;
mod wilson;

use std::sync::Arc;

use carver::Carver;
pub use carver::{DoorChange, Journal};
pub use hole::Hole;

use super::topology::Tiling;
use super::{Dimensions, Ends, Mesh, Plan, Shape, Square, Topology};
use crate::catalog::{Choice, Entry};
use crate::dice::{Dice, Purpose};
use crate::geometry::Bounds;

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
    /// Its name in full and its idea, for a caption.
    pub lesson: [&'static str; 2],
    start: Start,
    on_squares: fn(&mut Carver<Square>, &mut Dice),
    on_mesh: fn(&mut Carver<Mesh>, &mut Dice),
}

pub static GENERATORS: [Generator; 8] = [
    Generator {
        name: "backtracker",
        about: "a random walk that backs up when stuck: long, winding passages",
        lesson: [
            "Recursive backtracker",
            "Walk at random into new cells. When stuck, back up to the last cell that has a new \
             neighbour.",
        ],
        start: Start::AllShut,
        on_squares: backtracker::run,
        on_mesh: backtracker::on_mesh,
    },
    Generator {
        name: "walls",
        about: "straight walls that grow inward from those already standing",
        lesson: [
            "Growing walls",
            "Start with an open floor. Each new wall touches the others at one end only, so \
             nothing is shut off.",
        ],
        start: Start::AllOpen,
        on_squares: walls::run,
        on_mesh: mesh_walls::run,
    },
    Generator {
        name: "sets",
        about: "Kruskal's: small pieces that merge everywhere at once",
        lesson: [
            "Kruskal's algorithm",
            "Take the walls in random order. Open each one whose two sides are not yet connected.",
        ],
        start: Start::AllShut,
        on_squares: sets::run,
        on_mesh: sets::on_mesh,
    },
    Generator {
        name: "wilson",
        about: "loop-erased random walks: every maze is equally likely",
        lesson: [
            "Wilson's algorithm",
            "Wander until you meet the maze, then carve that walk without its loops. Every maze \
             is equally likely.",
        ],
        start: Start::AllShut,
        on_squares: wilson::on_squares,
        on_mesh: wilson::run,
    },
    Generator {
        name: "prim",
        about: "spreads from one room like a crystal, with many short dead ends",
        lesson: [
            "Prim's algorithm",
            "Grow from one cell. Join a random cell at the edge of the maze to it, again and \
             again.",
        ],
        start: Start::AllShut,
        on_squares: prim::run,
        on_mesh: prim::run,
    },
    Generator {
        name: "hunt-and-kill",
        about: "walks until stuck, then hunts for a place to go on",
        lesson: [
            "Hunt and kill",
            "Walk at random until stuck. Then scan the rows for a carved cell with a new \
             neighbour, and go on from there.",
        ],
        start: Start::AllShut,
        on_squares: hunt_and_kill::run,
        on_mesh: hunt_and_kill::run,
    },
    Generator {
        name: "division",
        about: "halves each chamber with a wall that has one door",
        lesson: [
            "Recursive division",
            "Split the chamber with a wall that has one door. Then do the same to each half.",
        ],
        start: Start::AllOpen,
        on_squares: division::run,
        on_mesh: division::on_mesh,
    },
    Generator {
        name: "eller",
        about: "one row at a time, from top to bottom",
        lesson: [
            "Eller's algorithm",
            "Work a row at a time. Join some neighbours, then lead every connected group into \
             the next row.",
        ],
        start: Start::AllShut,
        on_squares: eller::run,
        on_mesh: eller::on_mesh,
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
    pub shapes: Choice<Shape>,
    pub generators: Choice<Generator>,
    /// `None` is whatever suits the shape.
    pub ends: Option<Ends>,
    /// The longest wall that `walls` draws in one go.
    pub max_length: u32,
    /// The share of dead ends to open.
    pub braid_percent: u32,
}

impl Default for Recipe {
    fn default() -> Self {
        Self {
            shapes: Choice::first(),
            generators: Choice::named(&CLASSIC),
            ends: None,
            max_length: 5,
            braid_percent: 0,
        }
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
    pub fn shape(&self, seed: u64, index: u64) -> &'static Shape {
        self.shapes.pick(&mut Dice::new(seed, index, Purpose::Shape))
    }

    /// Like [`Self::make`], on any tiling. The doors along `deck`, the logo's bridge, are all open.
    pub fn make_on(&self, tiling: Arc<Tiling>, deck: Option<Bounds>, order: Order) -> Carved<Mesh> {
        let mut dice = Dice::new(order.seed, order.index, Purpose::Carving);
        let (generator, mut grid) = (self.generators.pick(&mut dice), Mesh::new(tiling));
        if let Start::AllOpen = generator.start {
            grid.open_all();
        }
        let journal =
            order.journal.then(|| Journal { start: grid.clone().into(), changes: Vec::new() });
        let mut carver = Carver { grid, journal, max_length: self.max_length };
        (generator.on_mesh)(&mut carver, &mut dice);
        if let Some(deck) = deck {
            let grid = &carver.grid;
            let cells = grid.cells().filter(|&cell| deck.meets(Bounds::at(grid.centre(cell))));
            let doors = cells.flat_map(|cell| grid.ways(cell).iter().map(move |side| (cell, side)));
            let doors = Vec::from_iter(doors);
            mend::run(&mut carver, &mut dice, &doors);
        }
        braid::run(&mut carver, &mut dice, self.braid_percent);
        Carved { grid: carver.grid, generator, journal: carver.journal }
    }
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
