//! Finds the cells that can be seen from a point, looking through open doors.

use super::{Cell, Maze, Plan, Side, Sides, Topology};
use crate::geometry::{Bounds, Curve, Point};

/// The greatest distance at which anything can be seen, in cells.
pub const REACH: f32 = 4.0;

/// The width that is hidden at each end of a door, in cells.
const DOORPOST_WIDTH: f32 = 0.04;

/// The most doors that a line of sight passes through. Without a limit, sight could circle for ever
/// among the misshapen cells that a maze file may contain.
const MOST_DOORS: u32 = 24;

#[derive(Clone, Copy, PartialEq)]
pub struct Eye {
    pub place: Point,
    /// The two cells between which the eye is moving. At rest, both are the cell that holds the
    /// eye.
    pub cells: [Cell; 2],
}

/// A field of view: all directions from the eye, clockwise from the first vector to the second.
pub type Wedge = [Point; 2];

/// A cell as it is seen through one sequence of doors.
#[derive(Clone, Copy)]
pub struct Glimpse {
    pub cell: Cell,
    /// The directions in which the cell is visible, or `None` if the eye is in the cell.
    pub wedge: Option<Wedge>,
    onward: Sides,
    doors_passed: u32,
}

impl Glimpse {
    /// The part of the field of view that continues through one side of the cell.
    pub fn through(self, side: Side, maze: &Maze, eye: Eye) -> Option<Wedge> {
        narrowed(self.wedge, maze.grid.edge(self.cell, side).map(|point| point - eye.place))
    }
}

/// Lists the cells that the eye can see. In a maze with loops, a cell may be listed more than once.
pub fn glimpses(maze: &Maze, eye: Eye) -> Vec<Glimpse> {
    let grid = &maze.grid;
    let around = |cell| Glimpse { cell, wedge: None, onward: grid.doors(cell), doors_passed: 0 };
    let mut pending = Vec::from(eye.cells.map(around));
    pending.dedup_by_key(|glimpse| glimpse.cell);
    let mut all = Vec::new();
    while let Some(glimpse) = pending.pop() {
        all.push(glimpse);
        let doors_passed = glimpse.doors_passed + 1;
        if doors_passed > MOST_DOORS {
            continue;
        }
        for side in glimpse.onward.iter() {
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

/// The part of a wedge that passes through a door. The door's position is relative to the eye.
fn narrowed(wedge: Option<Wedge>, door: Curve) -> Option<Wedge> {
    let post = (door.to - door.from).unit() * DOORPOST_WIDTH;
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
