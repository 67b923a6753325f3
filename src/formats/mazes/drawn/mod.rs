//! Reads and writes drawings of mazes, made of posts and walls or of tiles. See
//! `docs/maze-files.md`.

mod blocks;
mod ends;
mod lattice;
mod lines;
mod pixels;
#[cfg(test)]
mod tests;
mod tiles;
mod write;

use blocks::{Block, Row};
pub use blocks::{has_block, open, starts_a_maze};
pub use ends::{ParsedDrawing, Spot, WantedEnds};
pub use lattice::{as_squares, in_tiles, rooms_to_tiles, tiles_to_rooms};
pub use lines::LineBlock;
pub use pixels::open_picture;
pub use tiles::TileBlock;
pub use write::{Drawn, write_lines, write_tiles};

/// The letters that mark a maze's start and its goal. `@` marks a room that is both.
const STARTS: &[u8] = b"SAP@";
const GOALS: &[u8] = b"GEB@";
