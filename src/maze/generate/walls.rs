//! Picks a grid point that no wall touches and a direction, and draws a straight wall from there
//! until it meets another, unless that wall would be too long.
//!
//! Most such picks would fail, so only points within reach of some wall are kept in the draw.
//! That leaves the odds of every wall as they were, and makes the work linear.

use std::hint::select_unpredictable;

use super::Carver;
use crate::dice::Dice;
use crate::geometry::Direction;
use crate::maze::{Cell, Sides, Square, Topology};

/// Touched, or else the directions in which a wall stands within reach.
#[derive(Clone, Copy, PartialEq)]
struct Point(u8);

impl Point {
    const OUT_OF_REACH: Self = Self(0);
    const TOUCHED: Self = Self(0x10);

    fn targets(self) -> Sides {
        Sides::from_low_bits(self.0)
    }
}

/// The corners of the cells. Point (col, row) is the north-west corner of cell (col, row).
struct Lattice {
    points: Vec<Point>,
    width: usize,
    reach: u32,
    /// Its first `drawable` entries are the points that can start a wall, and some that have been
    /// touched since. Adding and removing are done by arithmetic: chance would decide any branch.
    draw: Vec<u32>,
    drawable: usize,
}

impl Lattice {
    fn new(carver: &Carver<Square>) -> Self {
        let grid = &carver.grid;
        let size = grid.dimensions();
        let width = size.cols as usize + 1;
        let mut points = vec![Point::TOUCHED; width * (size.rows as usize + 1)];
        let is_open =
            |cell, side: Direction| grid.ways(cell).has(side) && grid.ways(cell).has(side.right());
        for row in 1..size.rows {
            for col in 1..size.cols {
                if is_open(grid.cell(col, row), Direction::West)
                    && is_open(grid.cell(col - 1, row - 1), Direction::East)
                {
                    points[row as usize * width + col as usize] = Point::OUT_OF_REACH;
                }
            }
        }
        let mut lattice = Self {
            draw: vec![0; points.len()],
            points,
            width,
            reach: carver.max_length,
            drawable: 0,
        };
        for point in 0..lattice.points.len() {
            if lattice.points[point] == Point::TOUCHED {
                Direction::ALL.into_iter().for_each(|side| lattice.announce(point, side));
            }
        }
        lattice
    }

    fn stride(&self, side: Direction) -> usize {
        [self.width.wrapping_neg(), 1, self.width, usize::MAX][side as usize]
    }

    /// Tells the free points on one side of a touched one that a wall is within their reach.
    #[inline]
    fn announce(&mut self, mut place: usize, side: Direction) {
        let stride = self.stride(side);
        for _ in 0..self.reach {
            place = place.wrapping_add(stride);
            let Some(point) = self.points.get_mut(place).filter(|point| **point != Point::TOUCHED)
            else {
                return;
            };
            self.draw[self.drawable] = place as u32;
            self.drawable += usize::from(*point == Point::OUT_OF_REACH);
            *point = Point(point.targets().with(side.opposite()).low_bits());
        }
    }

    /// A point and a direction in which a wall from it will meet another. The point leaves the
    /// draw.
    fn pick(&mut self, dice: &mut Dice) -> Option<(usize, Direction)> {
        while self.drawable > 0 {
            let lot = dice.index(self.drawable * 4);
            let slot = lot / 4;
            let heading = Direction::ALL[lot % 4];
            let place = self.draw[slot];
            let last = self.draw[self.drawable - 1];
            let point = self.points[place as usize];
            let spent = point.targets().has(heading) | (point == Point::TOUCHED);
            self.draw[slot] = select_unpredictable(spent, last, place);
            self.drawable -= usize::from(spent);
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
    let mut lattice = Lattice::new(carver);
    while let Some((mut point, heading)) = lattice.pick(dice) {
        lattice.announce(point, heading.opposite());
        let (mut cell, side) = lattice.door_across(point, heading);
        while lattice.points[point] != Point::TOUCHED {
            lattice.points[point] = Point::TOUCHED;
            carver.close(cell, side);
            lattice.announce(point, heading.left());
            lattice.announce(point, heading.right());
            point = point.wrapping_add(lattice.stride(heading));
            cell = carver.grid.beside(cell, heading);
        }
    }
}
