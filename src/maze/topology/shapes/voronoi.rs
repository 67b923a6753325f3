//! Voronoi cells: each site gets the part of a frame that is nearer to it than to any other site.
//!
//! Sites near an edge of the frame are mirrored in that edge, so their cells end exactly there.

use delaunator::{EMPTY, Triangulation, next_halfedge, triangulate};

use crate::geometry::Point;

/// Sites within this many cells of an edge are mirrored. No cell extends farther from its site.
const MIRROR_DISTANCE: f32 = 2.5;

pub struct Voronoi<'a> {
    sites: &'a [Point],
    /// The points at which three cells meet. There is one for each triangle of the mesh. A shape may
    /// move them, and every cell then follows.
    pub corners: Vec<Point>,
    mesh: Triangulation,
}

impl<'a> Voronoi<'a> {
    pub fn new(sites: &'a [Point], frame: Point) -> Self {
        let width = f64::from(frame.x);
        let height = f64::from(frame.y);
        let point = |x, y| delaunator::Point { x, y };
        let mut all = Vec::from_iter(sites.iter().map(|site| point(site.x.into(), site.y.into())));
        for place in 0..sites.len() {
            let delaunator::Point { x, y } = all[place];
            let mirrors = [
                (x, -x, y),
                (y, x, -y),
                (width - x, 2.0 * width - x, y),
                (height - y, x, 2.0 * height - y),
            ];
            let near =
                mirrors.into_iter().filter(|&(distance, ..)| distance < MIRROR_DISTANCE.into());
            all.extend(near.map(|(_, x, y)| point(x, y)));
        }
        let mesh = triangulate(&all);
        let corner = |triangle: &[usize; 3]| {
            let Point { x, y } = circumcentre(triangle.map(|site| &all[site]));
            Point::new(x.clamp(0.0, frame.x), y.clamp(0.0, frame.y))
        };
        Self { sites, corners: mesh.triangles.as_chunks().0.iter().map(corner).collect(), mesh }
    }

    /// The three sites whose cells meet at a corner, or `None` if the corner is on the frame's edge.
    pub fn sites_at(&self, corner: usize) -> Option<[usize; 3]> {
        let sites = self.mesh.triangles.as_chunks().0[corner];
        sites.iter().all(|&site| site < self.sites.len()).then_some(sites)
    }

    /// For each side that ends at a corner: the corner at its other end, and the two sites that it parts.
    pub fn sides_at(&self, corner: usize) -> impl Iterator<Item = (usize, [usize; 2])> {
        let Triangulation { triangles, halfedges, .. } = &self.mesh;
        let edges = (3 * corner..3 * corner + 3).filter(|&edge| halfedges[edge] != EMPTY);
        edges.map(|edge| (halfedges[edge] / 3, [triangles[edge], triangles[next_halfedge(edge)]]))
    }

    /// Visits each site's number and the corners of its cell, clockwise.
    pub fn each_cell(&self, mut visit: impl FnMut(usize, &[Point])) {
        let mesh = &self.mesh;
        let mut arriving = vec![EMPTY; self.sites.len()];
        for edge in 0..mesh.triangles.len() {
            if let Some(arriving) = arriving.get_mut(mesh.triangles[next_halfedge(edge)]) {
                *arriving = edge;
            }
        }
        let mut corners = Vec::new();
        for (site, &first) in arriving.iter().enumerate() {
            let next = |edge| mesh.halfedges[next_halfedge(edge)];
            let around = |&edge: &usize| Some(next(edge)).filter(|&it| it != first && it != EMPTY);
            corners.clear();
            let edges = std::iter::successors(Some(first).filter(|&it| it != EMPTY), around);
            corners.extend(edges.map(|edge| self.corners[edge / 3]));
            if corners.is_empty() {
                corners.push(self.sites[site]);
            } else if moments(&corners).0 < 0.0 {
                corners.reverse();
            }
            visit(site, &corners);
        }
    }
}

/// The row in which a site lies, counted from the top.
pub fn row_of(site: Point) -> u32 {
    site.y.max(0.0) as u32
}

/// A key that sorts sites row by row, as a tiling lists its cells.
pub fn reading_order(site: Point) -> (u32, u32) {
    (row_of(site), site.x.max(0.0).to_bits())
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

pub fn centroid(corners: &[Point]) -> Point {
    let (area, moment) = moments(corners);
    corners[0] + moment * (1.0 / (3.0 * area).max(1e-9))
}
