//! Squares as polygons, for a mask or a weave to work on.

use crate::dice::Dice;
use crate::geometry::Point;
use crate::maze::Dimensions;
use crate::maze::topology::Polygons;

pub fn lay(frame: Point, _: &mut Dice) -> Polygons {
    let mut polygons = Polygons::default();
    for (col, row) in Dimensions::within(frame).area().positions() {
        let at = |(x, y)| Point::new(col as f32 + x, row as f32 + y);
        let corners = [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)];
        polygons.push(row, at((0.5, 0.5)), corners.map(at));
    }
    polygons
}
