//! The Amiga Mazer format: one line per maze and one byte per room. See `docs/mazer-format.md`.

mod decoder;
mod faults;
mod layout;
mod reader;
#[cfg(test)]
mod tests;

use std::io::Write;

use anyhow::{Result, bail};
pub(super) use decoder::Decoder;
pub(super) use layout::Fit;
pub(super) use reader::open;

use crate::maze::{Dimensions, Maze, Sides, Square, Topology};
use crate::report::usage;

pub const AMIGA_SIZE: Dimensions = Dimensions::new(7, 7);

pub const LINE_END: &[u8] = b"\r\n";

/// The bit that is always set, which makes every room a printable character.
const ROOM: u8 = 0x20;

pub(super) fn is_room(byte: u8) -> bool {
    byte & !Sides::COMPASS.low_bits() == ROOM
}

fn encode(doors: Sides) -> u8 {
    ROOM | doors.low_bits()
}

pub fn push_record(grid: &Square, records: &mut Vec<u8>) {
    records.extend(grid.all_doors().map(encode));
    records.extend_from_slice(LINE_END);
}

/// The doors of a grid of squares, as a record.
pub fn record_of(grid: &impl Topology) -> Vec<u8> {
    grid.cells().map(|cell| encode(grid.doors(cell))).chain(LINE_END.iter().copied()).collect()
}

/// The record of a maze of plain squares. Ends in the corners need no openings in the border.
pub fn record_with_gates(maze: &Maze) -> Vec<u8> {
    let mut record = record_of(&maze.grid);
    if !maze.is_corner_to_corner() {
        for gate in [maze.entrance, maze.exit] {
            record[gate.cell.index()] = encode(maze.openings(gate.cell));
        }
    }
    record
}

/// Turns a grid into its record, reusing the grid's memory.
pub fn into_record(grid: Square) -> Vec<u8> {
    let mut record = grid.into_bytes(encode);
    record.reserve_exact(LINE_END.len());
    record.extend_from_slice(LINE_END);
    record
}

pub fn write(maze: &Maze, out: &mut impl Write) -> Result<()> {
    if !maze.has_plain_gates() && !maze.is_corner_to_corner() {
        let ends = "a Mazer record needs both ends in the border, with the entrance first";
        bail!(usage!("{ends}, which this maze does not have; give -format json or ascii"));
    }
    Ok(out.write_all(&record_with_gates(maze))?)
}
