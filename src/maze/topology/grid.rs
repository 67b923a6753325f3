//! A grid of either kind, for code that learns the kind only at run time.

use super::tiling::Words;
use crate::dice::Dice;
use crate::geometry::{Axis, Bounds, Curve, Point};
use crate::maze::{Cell, Dimensions, Mesh, Plan, Shape, Side, Sides, Square, Tiling, Topology};

/// A grid counts as a figure if its cells fill less than this share of the frame.
const FULL_SHARE: f32 = 0.8;

#[derive(Clone, Debug, PartialEq)]
pub enum Grid {
    Square(Square),
    Mesh(Mesh),
}

/// Passes each of these methods on to the topology that the grid holds.
macro_rules! pass_on {
    ($(fn $name:ident($self:ident: $receiver:ty $(, $argument:ident: $kind:ty)*) $(-> $result:ty)?;)*) => {$(
        #[inline]
        fn $name($self: $receiver $(, $argument: $kind)*) $(-> $result)? {
            match $self {
                Self::Square(square) => square.$name($($argument),*),
                Self::Mesh(mesh) => mesh.$name($($argument),*),
            }
        }
    )*};
}

impl Grid {
    /// The grid as plain squares, or `None` for a mesh.
    #[inline]
    pub fn square(&self) -> Option<&Square> {
        if let Self::Square(square) = self { Some(square) } else { None }
    }

    #[inline]
    pub fn tiling(&self) -> Option<&Tiling> {
        if let Self::Mesh(mesh) = self { Some(&mesh.tiling) } else { None }
    }

    #[inline]
    pub fn shape(&self) -> &'static Shape {
        self.tiling().map_or(Shape::SQUARE, |tiling| tiling.shape)
    }

    /// The point around which a disc's rings lie.
    pub fn hub(&self) -> Option<Point> {
        self.tiling()?.hub
    }

    /// Whether the grid leaves much of its frame empty, as with a mask, so that its outline
    /// matters.
    pub fn is_figure(&self) -> bool {
        let is_sparse = |it: &Tiling| (it.len() as f32) < FULL_SHARE * it.extent.x * it.extent.y;
        self.tiling().is_some_and(|tiling| tiling.hub.is_none() && is_sparse(tiling))
    }

    #[inline]
    pub fn words(&self) -> Option<&Words> {
        self.tiling()?.words.as_ref()
    }

    pub fn spells_words(&self) -> bool {
        self.words().is_some()
    }

    /// Whether a cell is there only to join one letter to another.
    #[inline]
    pub fn is_connector(&self, cell: Cell) -> bool {
        self.words().is_some_and(|words| words.connectors[cell.index()])
    }

    /// The axis of a cell's passage, if the cell crosses over another passage.
    #[inline]
    pub fn deck(&self, cell: Cell) -> Option<Axis> {
        self.tiling()?.face(cell).deck
    }

    /// The factor for the width of a cell's strokes and walls.
    #[inline]
    pub fn width_of(&self, cell: Cell) -> f32 {
        self.tiling().map_or(1.0, |tiling| tiling.face(cell).width)
    }

    /// The size of the frame that the cells fill.
    pub fn dimensions(&self) -> Dimensions {
        match self {
            Self::Square(square) => square.dimensions(),
            Self::Mesh(mesh) => mesh.dimensions(),
        }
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
    pass_on! {
        fn len(self: &Self) -> usize;
        fn side_count(self: &Self, cell: Cell) -> usize;
        fn ways(self: &Self, cell: Cell) -> Sides;
        fn doors(self: &Self, cell: Cell) -> Sides;
        fn is_room(self: &Self, cell: Cell) -> bool;
        fn rim(self: &Self, cell: Cell) -> Sides;
        fn cross(self: &Self, cell: Cell, side: impl Into<Side>) -> (Cell, Side);
        fn open(self: &mut Self, cell: Cell, side: impl Into<Side>) -> Cell;
        fn close(self: &mut Self, cell: Cell, side: impl Into<Side>);
        fn open_all(self: &mut Self);
        fn pick_side(self: &Self, sides: Sides, dice: &mut Dice) -> Side;
        fn fewest_moves(self: &Self, from: Cell, to: Cell) -> u32;
    }
}

impl Plan for Grid {
    pass_on! {
        fn extent(self: &Self) -> Point;
        fn centre(self: &Self, cell: Cell) -> Point;
        fn edge(self: &Self, cell: Cell, side: Side) -> Curve;
        fn bounds(self: &Self, cell: Cell) -> Bounds;
        fn touching(self: &Self, cell: Cell, side: Side) -> Option<Cell>;
        fn each_cell_in(self: &Self, area: Bounds, visit: impl FnMut(Cell));
    }
}
