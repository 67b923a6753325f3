//! Any topology, for what is decided only once the program runs.

use super::{Cell, Mesh, Plan, Shape, Square, Tiling, Topology};
use crate::dice::Dice;
use crate::geometry::{Axis, Bounds, Curve, Point};
use crate::maze::{Dimensions, Side, Sides};

#[derive(Clone, Debug, PartialEq)]
pub enum Grid {
    Square(Square),
    Mesh(Mesh),
}

/// Evaluates the expression with `$inner` as the topology that the grid holds.
macro_rules! with_inner {
    ($grid:expr, $inner:ident => $expression:expr) => {
        match $grid {
            Grid::Square($inner) => $expression,
            Grid::Mesh($inner) => $expression,
        }
    };
}

impl Grid {
    /// The rows and columns, for code that knows no other kind of grid.
    #[inline]
    pub fn square(&self) -> Option<&Square> {
        match self {
            Self::Square(square) => Some(square),
            Self::Mesh(_) => None,
        }
    }

    #[inline]
    pub fn tiling(&self) -> Option<&Tiling> {
        match self {
            Self::Square(_) => None,
            Self::Mesh(mesh) => Some(&mesh.tiling),
        }
    }

    #[inline]
    pub fn shape(&self) -> &'static Shape {
        self.tiling().map_or(Shape::SQUARE, |tiling| tiling.shape)
    }

    /// Whether it leaves much of its frame empty, as a mask does, so that its outline matters.
    pub fn is_figure(&self) -> bool {
        self.tiling().is_some_and(|tiling| {
            tiling.hub.is_none() && (tiling.len() as f32) < 0.8 * tiling.extent.x * tiling.extent.y
        })
    }

    /// Which way a cell runs, if it crosses over another passage.
    #[inline]
    pub fn deck(&self, cell: Cell) -> Option<Axis> {
        self.tiling()?.face(cell).deck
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

impl From<Mesh> for Grid {
    fn from(mesh: Mesh) -> Self {
        Self::Mesh(mesh)
    }
}

impl Topology for Grid {
    fn rim(&self, cell: Cell) -> Sides {
        with_inner!(self, inner => inner.rim(cell))
    }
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

    #[inline]
    fn touching(&self, cell: Cell, side: Side) -> Option<Cell> {
        with_inner!(self, inner => inner.touching(cell, side))
    }

    fn each_cell_in(&self, area: Bounds, visit: impl FnMut(Cell)) {
        with_inner!(self, inner => inner.each_cell_in(area, visit))
    }
}
