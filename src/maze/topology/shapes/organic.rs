//! The Voronoi cells of scattered points, after some rounds of Lloyd's relaxation.
//!
//! Points near an edge of the frame are mirrored in that edge, so their cells end exactly there.

use delaunator::{EMPTY, next_halfedge, triangulate};

use crate::dice::Dice;
use crate::geometry::Point;
use crate::maze::topology::Polygons;

/// Each point starts within this many cells of its place in a square grid. The points are then even
/// enough that few rounds are needed, and random enough that the grid does not show.
const SCATTER: f32 = 0.95;
const ROUNDS: usize = 2;
/// A point moves past its cell's centroid, which does the work of two rounds in one.
const OVERSHOOT: f32 = 1.5;

/// Points within this many cells of an edge are mirrored. No cell extends farther from its point.
const MIRROR_DISTANCE: f32 = 2.5;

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
        each_cell(&points, frame, |corners| {
            let target = centroid(corners);
            let Point { x, y } = points[moved.len()].toward(target, OVERSHOOT);
            let is_within = x > 0.05 && y > 0.05 && x < frame.x - 0.05 && y < frame.y - 0.05;
            moved.push(if is_within { Point::new(x, y) } else { target });
        });
        points = moved;
    }
    let mut polygons = Polygons::default();
    each_cell(&points, frame, |corners| {
        let row = polygons.faces.len() as u32 / cols;
        polygons.push(row, centroid(corners), corners.iter().copied());
    });
    polygons
}

/// Visits each point's cell, with its corners clockwise.
fn each_cell(points: &[Point], frame: Point, mut visit: impl FnMut(&[Point])) {
    let width = f64::from(frame.x);
    let height = f64::from(frame.y);
    let site = |x, y| delaunator::Point { x, y };
    let mut sites = Vec::from_iter(points.iter().map(|point| site(point.x.into(), point.y.into())));
    for place in 0..points.len() {
        let delaunator::Point { x, y } = sites[place];
        let mirrors = [
            (x, -x, y),
            (y, x, -y),
            (width - x, 2.0 * width - x, y),
            (height - y, x, 2.0 * height - y),
        ];
        let near = mirrors.into_iter().filter(|&(distance, ..)| distance < MIRROR_DISTANCE.into());
        sites.extend(near.map(|(_, x, y)| site(x, y)));
    }
    let mesh = triangulate(&sites);
    let centres =
        Vec::from_iter(mesh.triangles.as_chunks().0.iter().map(|triangle: &[usize; 3]| {
            let Point { x, y } = circumcentre(triangle.map(|corner| &sites[corner]));
            Point::new(x.clamp(0.0, frame.x), y.clamp(0.0, frame.y))
        }));
    let mut arriving = vec![EMPTY; sites.len()];
    (0..mesh.triangles.len()).for_each(|edge| arriving[mesh.triangles[next_halfedge(edge)]] = edge);
    let mut corners = Vec::new();
    for (&first, &point) in arriving.iter().zip(points) {
        let next = |edge| mesh.halfedges[next_halfedge(edge)];
        let around = |&edge: &usize| Some(next(edge)).filter(|&it| it != first && it != EMPTY);
        corners.clear();
        let edges = std::iter::successors(Some(first).filter(|&it| it != EMPTY), around);
        corners.extend(edges.map(|edge| centres[edge / 3]));
        if corners.is_empty() {
            corners.push(point);
        } else if moments(&corners).0 < 0.0 {
            corners.reverse();
        }
        visit(&corners);
    }
}

fn circumcentre([a, b, c]: [&delaunator::Point; 3]) -> Point {
    let [(bx, by), (cx, cy)] = [b, c].map(|corner| (corner.x - a.x, corner.y - a.y));
    let b_squared = bx * bx + by * by;
    let c_squared = cx * cx + cy * cy;
    let scale = 0.5 / (bx * cy - by * cx);
    let x = a.x + (cy * b_squared - by * c_squared) * scale;
    Point::new(x as f32, (a.y + (bx * c_squared - cx * b_squared) * scale) as f32)
}

/// Returns twice the signed area of a polygon, and its moment. The moment is six times the area
/// times the vector from the first corner to the centroid.
fn moments(corners: &[Point]) -> (f32, Point) {
    corners.windows(2).fold((0.0, Point::default()), |(area, moment), side| {
        let from = side[0] - corners[0];
        let to = side[1] - corners[0];
        (area + from.cross(to), moment + (from + to) * from.cross(to))
    })
}

fn centroid(corners: &[Point]) -> Point {
    let (area, moment) = moments(corners);
    corners[0] + moment * (1.0 / (3.0 * area).max(1e-9))
}
