//! Maze generators. To add a generator, write a file and add a row to [`GENERATORS`].

mod along_lines;
mod backtracker;
mod braid;
mod carver;
mod division;
mod eller;
mod hunt_and_kill;
mod mend;
mod mesh_walls;
mod prim;
mod recipe;
mod rivers;
mod sets;
#[cfg(test)]
mod tests;
mod walls;
mod wilson;

use carver::Carver;
pub use carver::{DoorChange, Journal};
pub use recipe::Recipe;

use super::{Mesh, Square};
use crate::catalog::entries;
use crate::dice::Dice;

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
    /// The full name of the algorithm, for a caption.
    pub title: &'static str,
    /// A short explanation of the algorithm, for a caption.
    pub idea: &'static str,
    start: Start,
    on_squares: fn(&mut Carver<Square>, &mut Dice),
    on_mesh: fn(&mut Carver<Mesh>, &mut Dice),
}

pub static GENERATORS: [Generator; 9] = [
    Generator {
        name: "backtracker",
        about: "a random walk that backs up when stuck: long, winding passages",
        title: "Recursive backtracker",
        idea: "Walk at random into new cells. When stuck, back up to the last cell that has a new \
               neighbour.",
        start: Start::AllShut,
        on_squares: backtracker::run,
        on_mesh: backtracker::run,
    },
    Generator {
        name: "walls",
        about: "straight walls that grow inward from those already standing",
        title: "Growing walls",
        idea: "Start with an open floor. Each new wall touches the others at one end only, so \
               nothing is shut off.",
        start: Start::AllOpen,
        on_squares: walls::run,
        on_mesh: mesh_walls::run,
    },
    Generator {
        name: "sets",
        about: "Kruskal's: small pieces that merge everywhere at once",
        title: "Kruskal's algorithm",
        idea: "Take the walls in random order. Open each one whose two sides are not yet connected.",
        start: Start::AllShut,
        on_squares: sets::run,
        on_mesh: sets::on_mesh,
    },
    Generator {
        name: "wilson",
        about: "loop-erased random walks: every maze is equally likely",
        title: "Wilson's algorithm",
        idea: "Wander until you meet the maze, then carve that walk without its loops. Every maze \
               is equally likely.",
        start: Start::AllShut,
        on_squares: wilson::on_squares,
        on_mesh: wilson::run,
    },
    Generator {
        name: "prim",
        about: "spreads from one room like a crystal, with many short dead ends",
        title: "Prim's algorithm",
        idea: "Grow from one cell. Join a random cell at the edge of the maze to it, again and \
               again.",
        start: Start::AllShut,
        on_squares: prim::run,
        on_mesh: prim::run,
    },
    Generator {
        name: "hunt-and-kill",
        about: "walks until stuck, then hunts for a place to go on",
        title: "Hunt and kill",
        idea: "Walk at random until stuck. Then scan the rows for a carved cell with a new \
               neighbour, and go on from there.",
        start: Start::AllShut,
        on_squares: hunt_and_kill::run,
        on_mesh: hunt_and_kill::run,
    },
    Generator {
        name: "division",
        about: "halves each chamber with a wall that has one door",
        title: "Recursive division",
        idea: "Split the chamber with a wall that has one door. Then do the same to each half.",
        start: Start::AllOpen,
        on_squares: division::run,
        on_mesh: division::on_mesh,
    },
    Generator {
        name: "eller",
        about: "one row at a time, from top to bottom",
        title: "Eller's algorithm",
        idea: "Work a row at a time. Join some neighbours, then lead every connected group into \
               the next row.",
        start: Start::AllShut,
        on_squares: eller::run,
        on_mesh: eller::on_mesh,
    },
    Generator {
        name: "rivers",
        about: "brooks that join into one river, whose mouth is at the bottom",
        title: "Dijkstra's algorithm",
        idea: "Give each door a random cost. Spread from the mouth, always to the cell that is \
               cheapest to reach.",
        start: Start::AllShut,
        on_squares: rivers::run,
        on_mesh: rivers::run,
    },
];

/// A shape with lines gets this generator unless the user names another. It cannot be chosen by name. On
/// squares it would be Kruskal's algorithm, since every run would be a single cell.
static ALONG_LINES: Generator = Generator {
    name: "lines",
    about: "long runs along the lines of a shape",
    title: "Streamlines",
    idea: "Cut each line into long runs. Then join the runs at their ends, the smoothest joins \
           first, and never make a loop.",
    start: Start::AllShut,
    on_squares: sets::run,
    on_mesh: along_lines::run,
};

/// The generators of the original `maze` screensaver, in the order in which it numbers them.
pub const CLASSIC: [&str; 3] = ["backtracker", "walls", "sets"];

entries!(Generator, "generator", GENERATORS);
