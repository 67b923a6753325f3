//! Rings around a central cell. Where a ring's cells would be too wide, the ring gets twice as many
//! cells as the ring inside it.

use std::f64::consts::TAU;

use crate::dice::Dice;
use crate::geometry::Point;
use crate::maze::topology::Polygons;
use crate::maze::topology::tiling::rounded;

const CORE_RADIUS: f32 = 0.75;
const FIRST_COUNT: u32 = 6;
const WIDEST: f32 = 1.45;

pub fn lay(frame: Point, _: &mut Dice) -> Polygons {
    let disc = Disc::new(frame, CORE_RADIUS);
    let corners = (0..FIRST_COUNT).map(|step| disc.point(disc.core, step, FIRST_COUNT));
    let mut polygons = Polygons { hub: Some(disc.hub), ..Polygons::default() };
    polygons.push(0, disc.hub, corners);
    disc.add_rings(polygons)
}

/// Lays a disc whose central cell is large enough for a logo. That cell's only door is at the
/// bottom, where the path drawn in the emblem starts. The route ends just inside the door.
pub fn around_logo(frame: Point, radius: f32) -> Polygons {
    let disc = Disc::new(frame, radius);
    let count = disc.counts[0];
    let steps = [0, 1].into_iter().chain((1..FIRST_COUNT).map(|sixth| sixth * count / FIRST_COUNT));
    let mut polygons = Polygons { hub: Some(disc.hub), ..Polygons::default() };
    let end = disc.hub + Point::new(0.0, disc.core - 0.4);
    polygons.push(0, end, steps.map(|step| disc.point(disc.core, step, count)));
    disc.add_rings(polygons)
}

struct Disc {
    hub: Point,
    core: f32,
    /// The width of a ring, in cells.
    width: f32,
    /// The number of cells in each ring, from the innermost.
    counts: Vec<u32>,
}

impl Disc {
    fn new(frame: Point, core: f32) -> Self {
        let radius = frame.x.min(frame.y) / 2.0;
        let core = core.min(radius * 0.7);
        let rings = ((radius - core + 0.45) as u32).max(1);
        let width = (radius - core) / rings as f32;
        let mut count = FIRST_COUNT;
        let count_in = |ring: u32| {
            while TAU as f32 * (core + width * (ring as f32 + 0.5)) / count as f32 > WIDEST {
                count *= 2;
            }
            count
        };
        let mut counts = Vec::from_iter((0..rings).map(count_in));
        if core <= CORE_RADIUS {
            counts[0] = FIRST_COUNT;
        }
        Self { hub: rounded(frame * 0.5), core, width, counts }
    }

    /// The point that lies `step / count` of a turn clockwise around a circle. Step 0 is chosen so
    /// that the first cell of the first ring lies straight below the hub.
    fn point(&self, radius: f32, step: u32, count: u32) -> Point {
        let start = 0.25 - 0.5 / f64::from(self.counts[0]);
        let (sine, cosine) =
            libm::sincos(TAU * (start + f64::from(step % count) / f64::from(count)));
        self.hub + Point::new(cosine as f32, sine as f32) * radius
    }

    fn add_rings(&self, mut polygons: Polygons) -> Polygons {
        let radius = |ring: f32| self.core + self.width * ring;
        for (ring, &count) in self.counts.iter().enumerate() {
            let split = self.counts.get(ring + 1).map_or(1, |outer| outer / count);
            let [inner, middle, outer] = [0.0, 0.5, 1.0].map(|part| radius(ring as f32 + part));
            for step in 0..count {
                let outside =
                    (0..=split).map(|it| self.point(outer, step * split + it, count * split));
                let inside = [step + 1, step].map(|step| self.point(inner, step, count));
                let centre = self.point(middle, 2 * step + 1, 2 * count);
                polygons.push(ring as u32 + 1, centre, outside.chain(inside));
            }
        }
        polygons
    }
}
