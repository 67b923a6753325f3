//! How cells lie beside one another, and which doors between them are open.
//!
//! An algorithm asks a cell for its sides, and crosses a side to get the neighbour and the way
//! back. It never adds one to a column, so it works on cells of any shape.

mod buckets;
mod clearing;
mod cutting;
mod grid;
mod joining;
mod mesh;
mod shapes;
mod square;
mod stencil;
#[cfg(test)]
mod tests;
mod tiling;

pub use clearing::{Clearing, LogoSpace};
pub use cutting::Cut;
pub use grid::Grid;
pub use mesh::Mesh;
pub use shapes::{Field, Guide, Samples, Shape};
pub use square::Square;
pub use stencil::Stencil;
use tiling::Behind;
pub use tiling::{HalfEdge, LinePlace, Polygons, Tiling, Words};

use super::{Side, Sides};
use crate::dice::Dice;
use crate::geometry::{Bounds, Curve, Point};

/// A cell's number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Cell(u32);

impl Cell {
    pub const fn new(index: usize) -> Self {
        Self(index as u32)
    }

    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// The cells of a grid and their connections. A cell's *ways* are the sides on which a door can be,
/// and its *doors* are the ways that are open. The border and the logo's hole are simply missing
/// ways, so an algorithm that follows ways needs no other bounds checks.
pub trait Topology {
    fn len(&self) -> usize;

    fn side_count(&self, cell: Cell) -> usize;

    fn ways(&self, cell: Cell) -> Sides;

    fn doors(&self, cell: Cell) -> Sides;

    /// Whether a cell is part of the maze. A square under the logo has a number but is not a room.
    fn is_room(&self, cell: Cell) -> bool;

    /// The sides that face the outside, where a gate can be.
    fn rim(&self, cell: Cell) -> Sides;

    /// The neighbour behind one of a cell's ways, and the neighbour's side that leads back.
    fn cross(&self, cell: Cell, side: impl Into<Side>) -> (Cell, Side);

    /// Opens the door on one of the ways, and returns the cell behind it.
    fn open(&mut self, cell: Cell, side: impl Into<Side>) -> Cell;

    fn close(&mut self, cell: Cell, side: impl Into<Side>);

    fn open_all(&mut self);

    /// Picks one of `sides`, each with the same probability. The set must not be empty.
    fn pick_side(&self, sides: Sides, dice: &mut Dice) -> Side;

    /// A lower bound on the number of moves between two cells, whichever doors are open.
    fn fewest_moves(&self, from: Cell, to: Cell) -> u32;

    fn cells(&self) -> impl Iterator<Item = Cell> + Clone + use<Self> {
        (0..self.len()).map(Cell::new)
    }

    fn rooms(&self) -> impl Iterator<Item = Cell> + Clone {
        self.cells().filter(|&cell| self.is_room(cell))
    }

    #[inline]
    fn beside(&self, cell: Cell, side: impl Into<Side>) -> Cell {
        self.cross(cell, side).0
    }

    /// The result of [`Self::cross`] for every side, way or not, so that callers need not branch on
    /// the ways. For a side that is not a way, the returned cell may not exist, and the returned
    /// side is not a way either.
    #[inline]
    fn crossings(&self, cell: Cell) -> impl Iterator<Item = (Cell, Side)> {
        (0..self.side_count(cell)).map(move |side| self.cross(cell, Side::new(side)))
    }

    #[inline]
    fn sides(&self, cell: Cell) -> Sides {
        Sides::first_of(self.side_count(cell))
    }

    #[inline]
    fn is_dead_end(&self, cell: Cell) -> bool {
        self.doors(cell).sole().is_some()
    }

    /// The ways whose doors are shut.
    #[inline]
    fn walls(&self, cell: Cell) -> Sides {
        self.ways(cell).except(self.doors(cell))
    }

    /// The doors to cells with higher numbers, so that a sweep meets each door once.
    #[inline]
    fn onward_doors(&self, cell: Cell) -> Sides {
        self.doors(cell).filter(|side| self.beside(cell, side) > cell)
    }

    /// The ways that lead to rooms with no door yet.
    #[inline]
    fn ways_to_uncarved(&self, cell: Cell) -> Sides {
        self.ways(cell).filter(|side| self.doors(self.beside(cell, side)).is_empty())
    }
}

/// The geometry of a grid. A cell's area is about 1, and the frame's top left corner is the origin.
pub trait Plan {
    /// The size of the frame.
    fn extent(&self) -> Point;

    fn centre(&self, cell: Cell) -> Point;

    /// The line or arc of one side. It runs clockwise around the cell.
    fn edge(&self, cell: Cell, side: Side) -> Curve;

    /// The cell that shares a side, whether or not a door can lead to it.
    fn touching(&self, cell: Cell, side: Side) -> Option<Cell>;

    fn bounds(&self, cell: Cell) -> Bounds;

    /// Visits every cell whose bounds meet the area, always in the same order.
    fn each_cell_in(&self, area: Bounds, visit: impl FnMut(Cell));
}
