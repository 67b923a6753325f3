//! The Voronoi cells of scattered points, after some rounds of Lloyd's relaxation.

use super::voronoi::{Voronoi, centroid};
use crate::dice::Dice;
use crate::geometry::Point;
use crate::maze::topology::Polygons;

/// Each point starts within this many cells of its place in a square grid. The points are then even
/// enough that few rounds are needed, and random enough that the grid does not show.
const SCATTER: f32 = 0.95;
const ROUNDS: usize = 2;
/// A point moves past its cell's centroid, which does the work of two rounds in one.
const OVERSHOOT: f32 = 1.5;

pub fn lay(frame: Point, dice: &mut Dice) -> Polygons {
    let [cols, rows] = [frame.x, frame.y].map(|length| ((length + 0.5) as u32).max(1));
    let mut scatter = |place: u32, count: u32, length: f32| {
        let offset = (dice.below(1 << 16) as f32 + 0.5) / 32768.0 - 1.0;
        let place = (place as f32 + 0.5 + SCATTER * offset).abs();
        place.min(2.0 * count as f32 - place).clamp(0.01, count as f32 - 0.01) * length
            / count as f32
    };
    let places = (0..rows).flat_map(|row| (0..cols).map(move |col| (col, row)));
    let point = |(col, row)| Point::new(scatter(col, cols, frame.x), scatter(row, rows, frame.y));
    let mut points = Vec::from_iter(places.map(point));
    for _ in 0..ROUNDS {
        let mut moved = Vec::with_capacity(points.len());
        Voronoi::new(&points, frame).each_cell(|site, corners| {
            let target = centroid(corners);
            let Point { x, y } = points[site].toward(target, OVERSHOOT);
            let is_within = x > 0.05 && y > 0.05 && x < frame.x - 0.05 && y < frame.y - 0.05;
            moved.push(if is_within { Point::new(x, y) } else { target });
        });
        points = moved;
    }
    let mut polygons = Polygons::default();
    Voronoi::new(&points, frame).each_cell(|site, corners| {
        polygons.push(site as u32 / cols, centroid(corners), corners.iter().copied());
    });
    polygons
}
