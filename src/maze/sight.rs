//! Which cells can be seen from a place, through the doors between.

use super::{Cell, Maze, Plan, Side, Sides, Topology};
use crate::geometry::{Bounds, Curve, Point};

/// Nothing is seen from farther away, in cells.
pub const REACH: f32 = 4.0;

/// How much of a door each of its posts takes away.
const POST: f32 = 0.04;

/// A maze from a file may have cells so misshapen that sight would go round in them.
const MOST_DOORS: u32 = 24;

#[derive(Clone, Copy)]
pub struct Eye {
    pub place: Point,
    /// The cell that it is in, twice; or the two between which it is on its way.
    pub cells: [Cell; 2],
}

/// The ways from the eye that lie clockwise from the first, as far as the last.
pub type Wedge = [Point; 2];

/// A cell that is seen, through one row of doors.
#[derive(Clone, Copy)]
pub struct Glimpse {
    pub cell: Cell,
    /// `None` for a cell that the eye is in.
    pub wedge: Option<Wedge>,
    onward: Sides,
    doors_passed: u32,
}

impl Glimpse {
    /// The part of the sight that goes on through one of the cell's sides.
    pub fn through(self, side: Side, maze: &Maze, eye: Eye) -> Option<Wedge> {
        narrowed(self.wedge, maze.grid.edge(self.cell, side).map(|point| point - eye.place))
    }
}

/// Where there are loops, a cell may be seen more than once.
pub fn glimpses(maze: &Maze, eye: Eye) -> Vec<Glimpse> {
    let grid = &maze.grid;
    let around = |cell| Glimpse { cell, wedge: None, onward: grid.doors(cell), doors_passed: 0 };
    let mut pending = Vec::from(eye.cells.map(around));
    pending.dedup_by_key(|glimpse| glimpse.cell);
    let mut all = Vec::new();
    while let Some(glimpse) = pending.pop() {
        all.push(glimpse);
        let doors_passed = glimpse.doors_passed + 1;
        for side in glimpse.onward.iter().filter(|_| doors_passed <= MOST_DOORS) {
            let (cell, back) = grid.cross(glimpse.cell, side);
            let wedge = glimpse.through(side, maze, eye);
            if wedge.is_some() && !eye.cells.contains(&cell) {
                let onward = grid.doors(cell).without(back);
                pending.push(Glimpse { cell, wedge, onward, doors_passed });
            }
        }
    }
    all
}

/// The part of a wedge that goes through a door, which is measured from the eye.
fn narrowed(wedge: Option<Wedge>, door: Curve) -> Option<Wedge> {
    let post = (door.to - door.from).unit() * POST;
    let mut first = door.from + post;
    let mut last = door.to - post;
    let distance = Bounds::at(first).with(last).nearest(Point::default()).length();
    if distance > REACH || first.cross(last) <= 0.0 {
        return None;
    }
    if let Some([outer_first, outer_last]) = wedge {
        first = if outer_first.cross(first) > 0.0 { first } else { outer_first };
        last = if last.cross(outer_last) > 0.0 { last } else { outer_last };
    }
    (first.cross(last) > 0.0).then_some([first, last])
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::Direction::{East, South};
    use crate::maze::{Dimensions, Square};

    #[test]
    fn sight_goes_through_doors_and_neither_round_corners_nor_past_its_reach() {
        // A corridor along the top, with a side room that leads on to another.
        let mut grid = Square::new(Dimensions::new(8, 2));
        (0..7).for_each(|place| _ = grid.open(Cell::new(place), East));
        let side_room = grid.open(Cell::new(1), South);
        grid.open(side_room, crate::geometry::Direction::West);
        let maze = Maze::corner_to_corner(grid);
        let eye = Eye { place: Point::both(0.5), cells: [Cell::new(0); 2] };
        let mut seen = Vec::from_iter(glimpses(&maze, eye).iter().map(|it| it.cell.index()));
        seen.sort();
        assert_eq!(seen, [0, 1, 2, 3, 4, 9]);
    }
}
