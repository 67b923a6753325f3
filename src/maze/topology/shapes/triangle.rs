//! Triangles that point alternately up and down.

use super::lattice;
use crate::dice::Dice;
use crate::geometry::Point;
use crate::maze::topology::Polygons;

/// Half the side length and a third of the height of a triangle whose area is 1.
const STEP: Point = Point::new(0.759_836, 0.438_691);

pub fn lay(frame: Point, _: &mut Dice) -> Polygons {
    let rows = ((frame.y / STEP.y) as u32 / 3).max(1);
    // A row needs one triangle pointing each way, to touch the rows above and below.
    let halves = ((frame.x / STEP.x) as u32).max(3);
    let at = lattice(frame, STEP, [halves, 3 * rows]);
    let mut polygons = Polygons::default();
    for row in 0..rows {
        for left in 0..halves - 1 {
            let (centre, corners) = match (left + row) % 2 {
                0 => (2, [(1, 0), (2, 3), (0, 3)]),
                _ => (1, [(0, 0), (2, 0), (1, 3)]),
            };
            let corners = corners.map(|(x, y)| at(left + x, 3 * row + y));
            polygons.push(row, at(left + 1, 3 * row + centre), corners);
        }
    }
    polygons
}
