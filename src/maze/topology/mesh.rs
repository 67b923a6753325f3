//! The doors of a maze on any tiling.

use std::sync::Arc;

use super::{Behind, HalfEdge};
use crate::dice::Dice;
use crate::geometry::{Bounds, Curve, Point};
use crate::maze::{Cell, Dimensions, Plan, Side, Sides, Tiling, Topology};

#[derive(Clone, Debug, PartialEq)]
pub struct Mesh {
    pub tiling: Arc<Tiling>,
    doors: Vec<Sides>,
}

impl Mesh {
    /// A mesh with every door shut.
    pub fn new(tiling: Arc<Tiling>) -> Self {
        Self { doors: vec![Sides::NONE; tiling.len()], tiling }
    }

    pub fn dimensions(&self) -> Dimensions {
        Dimensions::within(self.tiling.extent + Point::both(0.99))
    }
}

impl Topology for Mesh {
    #[inline]
    fn len(&self) -> usize {
        self.doors.len()
    }

    #[inline]
    fn side_count(&self, cell: Cell) -> usize {
        self.tiling.places(cell).len()
    }

    #[inline]
    fn ways(&self, cell: Cell) -> Sides {
        self.tiling.ways[cell.index()]
    }

    #[inline]
    fn doors(&self, cell: Cell) -> Sides {
        self.doors[cell.index()]
    }

    fn is_room(&self, _: Cell) -> bool {
        true
    }

    fn rim(&self, cell: Cell) -> Sides {
        let behind = &self.tiling.behind[self.tiling.places(cell)];
        self.tiling.sides(cell).filter(|side| behind[side.index()] == Behind::Outside)
    }

    #[inline]
    fn cross(&self, cell: Cell, side: impl Into<Side>) -> (Cell, Side) {
        let link = self.tiling.links[self.tiling.place(HalfEdge::new(cell, side.into()))];
        (link.cell(), link.side())
    }

    #[inline]
    fn crossings(&self, cell: Cell) -> impl Iterator<Item = (Cell, Side)> {
        self.tiling.links(cell).iter().map(|link| (link.cell(), link.side()))
    }

    #[inline]
    fn open(&mut self, cell: Cell, side: impl Into<Side>) -> Cell {
        let side = side.into();
        let (other, back) = self.cross(cell, side);
        self.doors[cell.index()] = self.doors(cell).with(side);
        self.doors[other.index()] = self.doors(other).with(back);
        other
    }

    fn close(&mut self, cell: Cell, side: impl Into<Side>) {
        let side = side.into();
        let (other, back) = self.cross(cell, side);
        self.doors[cell.index()] = self.doors(cell).without(side);
        self.doors[other.index()] = self.doors(other).without(back);
    }

    fn open_all(&mut self) {
        self.doors.clone_from(&self.tiling.ways);
    }

    #[inline]
    fn pick_side(&self, sides: Sides, dice: &mut Dice) -> Side {
        sides.pick(dice)
    }

    fn fewest_moves(&self, from: Cell, to: Cell) -> u32 {
        (self.centre(from).distance(self.centre(to)) / self.tiling.longest_move.max(1e-3) + 0.99)
            as u32
    }

    #[inline]
    fn ways_to_uncarved(&self, cell: Cell) -> Sides {
        // Sides that are not ways are read too, because a branch would often be mispredicted.
        let links = self.tiling.links(cell).iter().rev();
        let carved = links.map(|link| !self.doors(link.cell()).is_empty());
        self.ways(cell).except(carved.fold(Sides::NONE, Sides::preceded_by))
    }
}

impl Plan for Mesh {
    fn extent(&self) -> Point {
        self.tiling.extent
    }

    #[inline]
    fn centre(&self, cell: Cell) -> Point {
        self.tiling.face(cell).centre
    }

    #[inline]
    fn edge(&self, cell: Cell, side: Side) -> Curve {
        self.tiling.line(HalfEdge::new(cell, side))
    }

    fn touching(&self, cell: Cell, side: Side) -> Option<Cell> {
        self.tiling.twin(HalfEdge::new(cell, side)).map(HalfEdge::cell)
    }

    fn bounds(&self, cell: Cell) -> Bounds {
        self.tiling.buckets().bounds[cell.index()]
    }

    fn each_cell_in(&self, area: Bounds, visit: impl FnMut(Cell)) {
        self.tiling.buckets().each_in(area, visit);
    }
}
