//! Hexagons with a point at the top. Every other row is shifted by half a cell.

use super::lattice;
use crate::dice::Dice;
use crate::geometry::Point;
use crate::maze::topology::Polygons;

/// Half the width and half the side length of a hexagon whose area is 1.
const STEP: Point = Point::new(0.537_285, 0.310_202);

pub fn lay(frame: Point, _: &mut Dice) -> Polygons {
    let rows = ((frame.y / STEP.y - 1.0) as u32 / 3).max(1);
    // With several rows, the shifted rows need an extra half cell of width to hold a cell.
    let halves = ((frame.x / STEP.x) as u32).max(if rows > 1 { 3 } else { 2 });
    let halves = if rows > 1 { halves } else { halves & !1 };
    let at = lattice(frame, STEP, [halves, 3 * rows + 1]);
    let mut polygons = Polygons::default();
    for row in 0..rows {
        for middle in (1 + row % 2..halves).step_by(2) {
            let corners = [(1, 0), (2, 1), (2, 3), (1, 4), (0, 3), (0, 1)];
            let corners = corners.map(|(x, y)| at(middle - 1 + x, 3 * row + y));
            polygons.push(row, at(middle, 3 * row + 2), corners);
        }
    }
    polygons
}
