//! Picks a grid point that no wall touches and a direction, and draws a straight wall from there
//! until it meets another, unless that wall would be too long.
//!
//! Most such picks would fail, so only points within reach of some wall are kept in the draw.
//! That leaves the odds of every wall as they were, and makes the work linear.

use super::Site;
use crate::maze::{Cell, Dice, Direction, Sides};

#[derive(Clone, Copy, PartialEq)]
enum Point {
    Touched,
    /// With the directions in which a wall stands within reach.
    Free(Sides),
}

/// The corners of the cells. Point (col, row) is the north-west corner of cell (col, row).
struct Lattice {
    points: Vec<Point>,
    width: usize,
    reach: u32,
    /// The points that can start a wall, and some that have been touched since.
    draw: Vec<u32>,
}

impl Lattice {
    fn new(site: &Site) -> Self {
        let grid = &site.grid;
        let size = grid.dimensions();
        let width = size.cols as usize + 1;
        let mut points = vec![Point::Touched; width * (size.rows as usize + 1)];
        for row in 1..size.rows {
            for col in 1..size.cols {
                let (after, before) = (grid.cell(col, row), grid.cell(col - 1, row - 1));
                let open = |cell, side: Direction| {
                    grid.ways(cell).has(side) && grid.ways(cell).has(side.right())
                };
                if open(after, Direction::West) && open(before, Direction::East) {
                    points[row as usize * width + col as usize] = Point::Free(Sides::NONE);
                }
            }
        }
        let mut lattice = Self { points, width, reach: site.max_length, draw: Vec::new() };
        for point in 0..lattice.points.len() {
            if lattice.points[point] == Point::Touched {
                Direction::ALL.into_iter().for_each(|side| lattice.announce(point, side));
            }
        }
        lattice
    }

    fn beside(&self, point: usize, side: Direction) -> usize {
        point.wrapping_add([self.width.wrapping_neg(), 1, self.width, usize::MAX][side as usize])
    }

    /// Tells the free points on one side of a touched one that a wall is within their reach.
    fn announce(&mut self, mut point: usize, side: Direction) {
        for _ in 0..self.reach {
            point = self.beside(point, side);
            let Some(Point::Free(targets)) = self.points.get_mut(point) else { return };
            if targets.is_empty() {
                self.draw.push(point as u32);
            }
            *targets = targets.with(side.opposite());
        }
    }

    /// The door that a wall from this point shuts.
    fn door_across(&self, point: usize, heading: Direction) -> (Cell, Direction) {
        let (corner, side) = match heading {
            Direction::East => (point, Direction::North),
            Direction::South => (point, Direction::West),
            Direction::West => (point - 1, Direction::North),
            Direction::North => (point - self.width, Direction::West),
        };
        let row = corner as u32 / self.width as u32;
        (Cell::new(corner - row as usize), side)
    }
}

pub fn run(site: &mut Site, dice: &mut Dice) {
    let mut lattice = Lattice::new(site);
    while !lattice.draw.is_empty() {
        let lot = dice.index(lattice.draw.len() * 4);
        let (slot, heading) = (lot / 4, Direction::ALL[lot % 4]);
        let start = lattice.draw[slot] as usize;
        if let Point::Free(targets) = lattice.points[start] {
            if !targets.has(heading) {
                continue;
            }
            let mut point = start;
            while lattice.points[point] != Point::Touched {
                lattice.points[point] = Point::Touched;
                let (cell, side) = lattice.door_across(point, heading);
                site.close(cell, side);
                lattice.announce(point, heading.left());
                lattice.announce(point, heading.right());
                point = lattice.beside(point, heading);
            }
            lattice.announce(start, heading.opposite());
        }
        lattice.draw.swap_remove(slot);
    }
}
