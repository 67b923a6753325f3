//! Picks a grid point that no wall touches and a direction, and draws a straight wall from there
//! until it meets another, unless that wall would be too long.
//!
//! Most such picks would fail, so only points within reach of a wall are kept as candidates. This
//! does not change the probability of any wall, and makes the running time linear.

use std::hint::select_unpredictable;

use super::Carver;
use crate::dice::Dice;
use crate::geometry::Direction;
use crate::maze::{Cell, Sides, Square, Topology};

/// The state of a grid point: either a wall touches it, or it holds the directions in which a wall
/// is within reach.
#[derive(Clone, Copy, PartialEq)]
struct CornerState(u8);

impl CornerState {
    const OUT_OF_REACH: Self = Self(0);
    const TOUCHED: Self = Self(0x10);

    fn targets(self) -> Sides {
        Sides::from_low_bits(self.0)
    }
}

/// The corners of the cells. Point (col, row) is the north-west corner of cell (col, row).
struct CornerGrid {
    points: Vec<CornerState>,
    width: usize,
    reach: u32,
    /// The first `candidate_count` entries are the points that can start a wall, and some points
    /// that a wall has touched since they were added. Entries are added and removed without
    /// branches, because the processor could not predict them.
    candidates: Vec<u32>,
    candidate_count: usize,
}

impl CornerGrid {
    fn new(carver: &Carver<Square>) -> Self {
        let grid = &carver.grid;
        let size = grid.dimensions();
        let width = size.cols as usize + 1;
        let mut points = vec![CornerState::TOUCHED; width * (size.rows as usize + 1)];
        let is_open =
            |cell, side: Direction| grid.ways(cell).has(side) && grid.ways(cell).has(side.right());
        for row in 1..size.rows {
            for col in 1..size.cols {
                if is_open(grid.cell(col, row), Direction::West)
                    && is_open(grid.cell(col - 1, row - 1), Direction::East)
                {
                    points[row as usize * width + col as usize] = CornerState::OUT_OF_REACH;
                }
            }
        }
        let mut corners = Self {
            candidates: vec![0; points.len()],
            points,
            width,
            reach: carver.max_length,
            candidate_count: 0,
        };
        for point in 0..corners.points.len() {
            if corners.points[point] == CornerState::TOUCHED {
                Direction::ALL.into_iter().for_each(|side| corners.mark_within_reach(point, side));
            }
        }
        corners
    }

    fn stride(&self, side: Direction) -> usize {
        [self.width.wrapping_neg(), 1, self.width, usize::MAX][side as usize]
    }

    /// Records that the touched point `place` is within reach of the untouched points on one side.
    #[inline]
    fn mark_within_reach(&mut self, mut place: usize, side: Direction) {
        let stride = self.stride(side);
        for _ in 0..self.reach {
            place = place.wrapping_add(stride);
            let Some(point) =
                self.points.get_mut(place).filter(|point| **point != CornerState::TOUCHED)
            else {
                return;
            };
            self.candidates[self.candidate_count] = place as u32;
            self.candidate_count += usize::from(*point == CornerState::OUT_OF_REACH);
            *point = CornerState(point.targets().with(side.opposite()).low_bits());
        }
    }

    /// Picks a point and a direction in which a new wall will meet an existing wall. The point is
    /// removed from the candidates.
    fn pick(&mut self, dice: &mut Dice) -> Option<(usize, Direction)> {
        while self.candidate_count > 0 {
            let choice = dice.index(self.candidate_count * 4);
            let slot = choice / 4;
            let heading = Direction::ALL[choice % 4];
            let place = self.candidates[slot];
            let last = self.candidates[self.candidate_count - 1];
            let point = self.points[place as usize];
            let is_removed = point.targets().has(heading) | (point == CornerState::TOUCHED);
            self.candidates[slot] = select_unpredictable(is_removed, last, place);
            self.candidate_count -= usize::from(is_removed);
            if point.targets().has(heading) {
                return Some((place as usize, heading));
            }
        }
        None
    }

    /// The cell and its side, north or west, along which a wall from this point starts.
    fn door_across(&self, point: usize, heading: Direction) -> (Cell, Direction) {
        let corner = point - [self.width, 0, 0, 1][heading as usize];
        let row = corner as u32 / self.width as u32;
        let side = [Direction::West, Direction::North][heading as usize % 2];
        (Cell::new(corner - row as usize), side)
    }
}

pub fn run(carver: &mut Carver<Square>, dice: &mut Dice) {
    let mut corners = CornerGrid::new(carver);
    while let Some((mut point, heading)) = corners.pick(dice) {
        corners.mark_within_reach(point, heading.opposite());
        let (mut cell, side) = corners.door_across(point, heading);
        while corners.points[point] != CornerState::TOUCHED {
            corners.points[point] = CornerState::TOUCHED;
            carver.close(cell, side);
            corners.mark_within_reach(point, heading.left());
            corners.mark_within_reach(point, heading.right());
            point = point.wrapping_add(corners.stride(heading));
            cell = carver.grid.beside(cell, heading);
        }
    }
}
