//! Any topology, for what is decided only once the program runs.

use super::{Cell, Plan, Square, Topology};
use crate::maze::{Bounds, Curve, Dice, Dimensions, Point, Side, Sides};

#[derive(Clone, Debug, PartialEq)]
pub enum Grid {
    Square(Square),
}

/// Evaluates the expression with `$inner` as the topology that the grid holds.
macro_rules! with_inner {
    ($grid:expr, $inner:ident => $expression:expr) => {
        match $grid {
            Grid::Square($inner) => $expression,
        }
    };
}

impl Grid {
    /// The rows and columns, for code that knows no other kind of grid.
    #[inline]
    pub fn square(&self) -> Option<&Square> {
        match self {
            Self::Square(square) => Some(square),
        }
    }

    /// The size of the frame that the cells fill.
    pub fn dimensions(&self) -> Dimensions {
        with_inner!(self, inner => inner.dimensions())
    }
}

impl From<Square> for Grid {
    fn from(square: Square) -> Self {
        Self::Square(square)
    }
}

impl Topology for Grid {
    #[inline]
    fn len(&self) -> usize {
        with_inner!(self, inner => inner.len())
    }

    #[inline]
    fn side_count(&self, cell: Cell) -> usize {
        with_inner!(self, inner => inner.side_count(cell))
    }

    #[inline]
    fn ways(&self, cell: Cell) -> Sides {
        with_inner!(self, inner => inner.ways(cell))
    }

    #[inline]
    fn doors(&self, cell: Cell) -> Sides {
        with_inner!(self, inner => inner.doors(cell))
    }

    #[inline]
    fn is_room(&self, cell: Cell) -> bool {
        with_inner!(self, inner => inner.is_room(cell))
    }

    #[inline]
    fn cross(&self, cell: Cell, side: impl Into<Side>) -> (Cell, Side) {
        with_inner!(self, inner => inner.cross(cell, side))
    }

    fn open(&mut self, cell: Cell, side: impl Into<Side>) -> Cell {
        with_inner!(self, inner => inner.open(cell, side))
    }

    fn close(&mut self, cell: Cell, side: impl Into<Side>) {
        with_inner!(self, inner => inner.close(cell, side))
    }

    fn open_all(&mut self) {
        with_inner!(self, inner => inner.open_all())
    }

    fn close_all(&mut self) {
        with_inner!(self, inner => inner.close_all())
    }

    fn pick_side(&self, sides: Sides, dice: &mut Dice) -> Side {
        with_inner!(self, inner => inner.pick_side(sides, dice))
    }

    #[inline]
    fn fewest_moves(&self, from: Cell, to: Cell) -> u32 {
        with_inner!(self, inner => inner.fewest_moves(from, to))
    }
}

impl Plan for Grid {
    fn extent(&self) -> Point {
        with_inner!(self, inner => inner.extent())
    }

    #[inline]
    fn centre(&self, cell: Cell) -> Point {
        with_inner!(self, inner => inner.centre(cell))
    }

    #[inline]
    fn edge(&self, cell: Cell, side: Side) -> Curve {
        with_inner!(self, inner => inner.edge(cell, side))
    }

    #[inline]
    fn bounds(&self, cell: Cell) -> Bounds {
        with_inner!(self, inner => inner.bounds(cell))
    }

    fn each_cell_in(&self, area: Bounds, visit: impl FnMut(Cell)) {
        with_inner!(self, inner => inner.each_cell_in(area, visit))
    }
}
