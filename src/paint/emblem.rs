//! The built-in logo: a round labyrinth, with a golden thread that leads to a star at its heart.
//!
//! It is drawn from distances to its strokes, so it is sharp at any size. Lengths are fractions of
//! its radius, and angles are degrees clockwise from the top. Only arithmetic that IEEE 754 fixes
//! exactly is used, so that every machine gets the same pixels.

use super::{Rgb, Size, Sprite};

const DISC: [Rgb; 2] = [Rgb::hex(0x2A1A5E), Rgb::hex(0x0C0B26)];
const WALLS: [Rgb; 3] = [Rgb::hex(0x35E6F2), Rgb::hex(0x8C7BFF), Rgb::hex(0xFF5CB8)];
const THREAD: [Rgb; 2] = [Rgb::hex(0xFFE9A0), Rgb::hex(0xFFA928)];

const WALL_WIDTH: f32 = 0.066;
const THREAD_WIDTH: f32 = 0.046;
const STAR_RADIUS: f32 = 0.2;

/// A radius, and the angles from and to.
const WALL_ARCS: [(f32, f32, f32); 6] = [
    (0.88, 187.0, 533.0),
    (0.68, 309.0, 471.0),
    (0.68, 129.0, 291.0),
    (0.48, 72.5, 197.5),
    (0.48, 222.5, 407.5),
    (0.28, 202.0, 518.0),
];
/// An angle, and the radii from and to.
const WALL_SPOKES: [(f32, f32, f32); 6] = [
    (173.0, 0.68, 0.88),
    (309.0, 0.68, 0.88),
    (60.0, 0.68, 0.88),
    (72.5, 0.48, 0.68),
    (255.0, 0.48, 0.68),
    (340.0, 0.28, 0.48),
];
const THREAD_ARCS: [(f32, f32, f32); 3] =
    [(0.78, 180.0, 300.0), (0.58, 300.0, 420.0), (0.38, 60.0, 180.0)];
const THREAD_SPOKES: [(f32, f32, f32); 4] =
    [(180.0, 0.78, 0.93), (300.0, 0.58, 0.78), (60.0, 0.38, 0.58), (180.0, 0.12, 0.38)];

#[derive(Clone, Copy)]
struct Point(f32, f32);

impl Point {
    fn polar(radius: f32, degrees: f32) -> Self {
        Self(radius * sine(degrees), -radius * sine(degrees + 90.0))
    }

    fn dot(self, other: Self) -> f32 {
        self.0 * other.0 + self.1 * other.1
    }

    fn distance(self, other: Self) -> f32 {
        let apart = Self(self.0 - other.0, self.1 - other.1);
        apart.dot(apart).sqrt()
    }
}

/// Bhaskara's approximation, which is good to a part in 600.
fn sine(degrees: f32) -> f32 {
    let within = degrees % 180.0;
    let arch = within * (180.0 - within);
    let sign = if degrees % 360.0 < 180.0 { 1.0 } else { -1.0 };
    sign * 4.0 * arch / (40500.0 - arch)
}

enum Stroke {
    Arc { middle: Point, ends: [Point; 2] },
    Spoke { heading: Point },
}

/// Strokes, each with the least and greatest radius that it touches.
struct Figure(Vec<(f32, f32, Stroke)>);

impl Figure {
    fn new(arcs: &[(f32, f32, f32)], spokes: &[(f32, f32, f32)]) -> Self {
        let arcs = arcs.iter().map(|&(radius, from, to)| {
            let ends = [from, to].map(|angle| Point::polar(radius, angle));
            (radius, radius, Stroke::Arc { middle: Point::polar(1.0, (from + to) / 2.0), ends })
        });
        let spokes = spokes.iter().map(|&(angle, inner, outer)| {
            (inner, outer, Stroke::Spoke { heading: Point::polar(1.0, angle) })
        });
        Self(arcs.chain(spokes).collect())
    }

    /// How far a point at this radius is from the nearest stroke, if that is less than `limit`.
    fn distance(&self, point: Point, radius: f32, limit: f32) -> f32 {
        let near = self
            .0
            .iter()
            .filter(|(inner, outer, _)| radius > inner - limit && radius < outer + limit);
        let distances = near.map(|&(inner, outer, ref stroke)| match *stroke {
            Stroke::Arc { middle, ends }
                if point.dot(middle) * inner < ends[0].dot(middle) * radius =>
            {
                point.distance(ends[0]).min(point.distance(ends[1]))
            }
            Stroke::Arc { .. } => (radius - inner).abs(),
            Stroke::Spoke { heading } => {
                let along = point.dot(heading).clamp(inner, outer);
                point.distance(Point(heading.0 * along, heading.1 * along))
            }
        });
        distances.fold(limit, f32::min)
    }
}

pub fn emblem(side: i32) -> Sprite {
    let walls = Figure::new(&WALL_ARCS, &WALL_SPOKES);
    let thread = Figure::new(&THREAD_ARCS, &THREAD_SPOKES);
    let pixel = 2.0 / side as f32;
    // The share of a pixel that a shape covers, from how far inside its edge the pixel's centre is.
    let cover = |depth: f32| (depth / pixel + 0.5).clamp(0.0, 1.0);
    let shade = |(x, y): (i32, i32)| {
        let point = Point((x as f32 + 0.5) * pixel - 1.0, (y as f32 + 0.5) * pixel - 1.0);
        let radius = point.dot(point).sqrt();
        let opacity = cover(1.0 - pixel / 2.0 - radius);
        if opacity == 0.0 {
            return [0; 4];
        }
        let mut color = DISC[0].mix(DISC[1], radius.min(1.0));
        let mut lay = |figure: &Figure, width: f32, stops: &[Rgb], share: f32| {
            let covered = cover(width / 2.0 - figure.distance(point, radius, width / 2.0 + pixel));
            if covered > 0.0 {
                color = color.mix(Rgb::along(stops, share), covered);
            }
        };
        lay(&walls, WALL_WIDTH, &WALLS, 0.5 + (point.0 + point.1) * 0.42);
        lay(&thread, THREAD_WIDTH, &THREAD, radius);
        if radius < STAR_RADIUS + pixel {
            // Four points: what is left of a square when a disc is bitten from each corner.
            let from_corner = Point(point.0.abs(), point.1.abs())
                .distance(Point(STAR_RADIUS * 1.06, STAR_RADIUS * 1.06));
            let star = cover((from_corner - STAR_RADIUS * 1.05).min(STAR_RADIUS - radius));
            let halo = (1.0 - radius / STAR_RADIUS).max(0.0);
            color = color.mix(THREAD[1], halo * 0.8).mix(THREAD[0].mix(Rgb::WHITE, halo), star);
        }
        let [red, green, blue] = color.0;
        [red, green, blue, (opacity * 255.0 + 0.5) as u8]
    };
    let size = Size::new(side, side);
    Sprite { size, pixels: size.rect().points().map(shade).collect() }
}
