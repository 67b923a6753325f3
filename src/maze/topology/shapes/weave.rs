//! Turns some squares into crossings. A crossing is a deck that runs along one axis, and the two
//! cells on its other sides are linked underneath it. A generator treats that link like any other
//! way.

use crate::dice::Dice;
use crate::geometry::{Axis, Direction};
use crate::maze::topology::HalfEdge;
use crate::maze::{Cell, Tiling};

const CROSSING_PERCENT: u32 = 85;

pub fn add_crossings(tiling: &mut Tiling, dice: &mut Dice) {
    for cell in (0..tiling.len()).map(Cell::new) {
        let plain_beside = |cell, heading: Direction| {
            let next = tiling.twin(HalfEdge::new(cell, heading.into()))?.cell();
            tiling.face(next).deck.is_none().then_some(next)
        };
        // With a ring of plain cells around it, a crossing cannot cut the maze in two.
        let corner = |way: Direction| plain_beside(plain_beside(cell, way)?, way.right());
        let is_ringed = Direction::ALL.into_iter().all(|way| corner(way).is_some());
        if is_ringed && dice.percent(CROSSING_PERCENT) {
            tiling.faces[cell.index()].deck = Some(*dice.pick(&[Axis::Horizontal, Axis::Vertical]));
        }
    }
    tiling.find_ways();
}
