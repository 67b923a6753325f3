//! Mazes that are drawn, with posts and walls or with tiles. See `docs/maze-files.md`.

mod ends;
mod lattice;
mod lines;
mod pixels;
mod rows;
#[cfg(test)]
mod tests;
mod tiles;
mod write;

pub use ends::{Found, WantedEnds};
pub use lattice::{as_squares, folded, unfolded};
pub use lines::LineMazes;
pub use pixels::read_png;
pub use rows::Rows;
pub use tiles::TileMazes;
pub use write::{ASCII, BOX_DRAWING, write_lines, write_tiles};
