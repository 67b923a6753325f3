//! The built-in logo: a round labyrinth, with a golden thread that leads to a star at its heart.
//!
//! The emblem is drawn from distances to its strokes, so it is sharp at any size. Lengths are
//! fractions of its radius, and angles are degrees clockwise from the top. Only arithmetic that
//! IEEE 754 fixes exactly is used, so that every machine gets the same pixels.

use std::ops::Range;

use crate::geometry::{Point, Size};
use crate::paint::{Palette, Rgb, Sprite};

pub struct EmblemColors {
    /// The disc's colours at the centre and at the rim.
    disc: [Rgb; 2],
    walls: [Rgb; 3],
    thread: [Rgb; 2],
    star: Rgb,
}

impl EmblemColors {
    pub const OWN: Self = Self {
        disc: [Rgb::hex(0x2A1A5E), Rgb::hex(0x0C0B26)],
        walls: [Rgb::hex(0x35E6F2), Rgb::hex(0x8C7BFF), Rgb::hex(0xFF5CB8)],
        thread: [Rgb::hex(0xFFE9A0), Rgb::hex(0xFFA928)],
        star: Rgb::WHITE,
    };

    pub fn of(palette: &Palette) -> Self {
        let floor = palette.floor;
        let middle = palette.path_color(0.5);
        let star = palette.head.unwrap_or(palette.wall);
        Self {
            disc: [floor.mix(middle, 0.16), floor],
            walls: [0.0, 0.5, 1.0].map(|share| floor.mix(palette.path_color(share), 0.72)),
            thread: [star.mix(middle, 0.15), star.mix(middle, 0.5)],
            star,
        }
    }
}

const WALL_WIDTH: f32 = 0.066;
const THREAD_WIDTH: f32 = 0.046;
const STAR_RADIUS: f32 = 0.2;

/// Each arc is a radius, a start angle and an end angle.
const WALL_ARCS: [(f32, f32, f32); 6] = [
    (0.88, 187.0, 533.0),
    (0.68, 309.0, 471.0),
    (0.68, 129.0, 291.0),
    (0.48, 72.5, 197.5),
    (0.48, 222.5, 407.5),
    (0.28, 202.0, 518.0),
];
/// Each spoke is an angle, an inner radius and an outer radius.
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

fn pixel_centre(x: i32, y: i32, side: i32) -> Point {
    let place = |pixel: i32| (2 * pixel + 1 - side) as f32 * (1.0 / side as f32);
    Point::new(place(x), place(y))
}

fn polar(radius: f32, degrees: f32) -> Point {
    Point::new(radius * sine(degrees), -radius * sine(degrees + 90.0))
}

/// Bhaskara's approximation, which is good to a part in 600.
fn sine(degrees: f32) -> f32 {
    let within = degrees % 180.0;
    let arch = within * (180.0 - within);
    let sign = if degrees % 360.0 < 180.0 { 1.0 } else { -1.0 };
    sign * 4.0 * arch / (40500.0 - arch)
}

/// How much of each pixel a figure covers, from 0 to 255.
struct Silhouette {
    side: i32,
    half_width: f32,
    cover: Vec<u8>,
}

impl Silhouette {
    fn new(side: i32, width: f32, arcs: &[(f32, f32, f32)], spokes: &[(f32, f32, f32)]) -> Self {
        let cover = vec![0; (side * side) as usize];
        let mut figure = Self { side, half_width: width / 2.0, cover };
        for &(radius, from, to) in arcs {
            figure.arc(radius, from, to);
        }
        for &(angle, inner, outer) in spokes {
            figure.spoke(angle, inner, outer);
        }
        figure
    }

    /// How far from its middle line a stroke can touch a pixel.
    fn reach(&self) -> f32 {
        self.half_width + 1.0 / self.side as f32
    }

    /// The range of pixels between two coordinates, along either axis.
    fn between(&self, from: f32, to: f32) -> Range<i32> {
        let pixel = |place: f32| ((place + 1.0) * self.side as f32 / 2.0) as i32;
        pixel(from).max(0)..(pixel(to) + 1).min(self.side)
    }

    fn lay(&mut self, xs: Range<i32>, y: i32, distance: impl Fn(Point) -> f32) {
        for x in xs {
            let cover = cover(self.half_width - distance(pixel_centre(x, y, self.side)), self.side);
            let pixel = &mut self.cover[(y * self.side + x) as usize];
            *pixel = (*pixel).max((cover * 255.0) as i32 as u8);
        }
    }

    fn arc(&mut self, radius: f32, from: f32, to: f32) {
        let middle = polar(1.0, (from + to) / 2.0);
        let ends = [from, to].map(|angle| polar(radius, angle));
        let spread = ends[0].dot(middle) / radius;
        let distance = |point: Point| match point.length() {
            length if point.dot(middle) >= spread * length => (length - radius).abs(),
            _ => point.distance(ends[0]).min(point.distance(ends[1])),
        };
        let inner = radius - self.reach();
        let outer = radius + self.reach();
        for y in self.between(-outer, outer) {
            let rise = pixel_centre(0, y, self.side).y;
            let [near, far] =
                [inner.max(0.0), outer].map(|edge| (edge * edge - rise * rise).max(0.0).sqrt());
            self.lay(self.between(-far, -near), y, distance);
            self.lay(self.between(near, far), y, distance);
        }
    }

    fn spoke(&mut self, angle: f32, inner: f32, outer: f32) {
        let heading = polar(1.0, angle);
        let [a, b] = [inner, outer].map(|radius| polar(radius, angle));
        let around =
            |a: f32, b: f32| self.between(a.min(b) - self.reach(), a.max(b) + self.reach());
        let xs = around(a.x, b.x);
        let ys = around(a.y, b.y);
        for y in ys {
            self.lay(xs.clone(), y, |point| {
                let along = point.dot(heading).clamp(inner, outer);
                point.distance(heading * along)
            });
        }
    }
}

/// The share of a pixel that a shape covers, from how far inside its edge the pixel's centre is.
fn cover(depth: f32, side: i32) -> f32 {
    (depth * (side as f32 / 2.0) + 0.5).clamp(0.0, 1.0)
}

/// Draws the four-pointed star over a colour. The star is a square with a disc cut from each
/// corner.
fn with_star(color: Rgb, colors: &EmblemColors, point: Point, side: i32) -> Rgb {
    let corner = Point::both(STAR_RADIUS * 1.06);
    let depth = Point::new(point.x.abs(), point.y.abs()).distance(corner) - STAR_RADIUS * 1.05;
    let halo = 1.0 - point.length() / STAR_RADIUS;
    let star = colors.thread[0].mix(colors.star, halo);
    color.mix(colors.thread[1], halo * 0.8).mix(star, cover(depth.min(halo * STAR_RADIUS), side))
}

pub fn emblem(side: i32, colors: &EmblemColors) -> Sprite {
    let walls = Silhouette::new(side, WALL_WIDTH, &WALL_ARCS, &WALL_SPOKES);
    let thread = Silhouette::new(side, THREAD_WIDTH, &THREAD_ARCS, &THREAD_SPOKES);
    let share = |sum| 0.5 + (sum - side) as f32 / side as f32 * 0.84;
    let diagonals = Vec::from_iter((0..2 * side).map(|sum| Rgb::along(&colors.walls, share(sum))));
    // The classic look draws an emblem for every maze, so the gradients are worked out once.
    let rings = |stops: &[Rgb]| -> [Rgb; 256] {
        std::array::from_fn(|ring| Rgb::along(stops, ring as f32 / 255.0))
    };
    let disc_colors = rings(&colors.disc);
    let thread_colors = rings(&colors.thread);
    let size = Size::new(side, side);
    let mut pixels = vec![[0; 4]; size.area()];
    for (y, row) in (0..).zip(pixels.chunks_mut(side as usize)) {
        for (x, pixel) in (0..).zip(row) {
            let point = pixel_centre(x, y, side);
            let place = (y * side + x) as usize;
            let radius = point.length();
            if radius >= 1.0 {
                continue;
            }
            let ring = usize::from((radius * 256.0) as u8);
            let share = |figure: &Silhouette| f32::from(figure.cover[place]) * (1.0 / 255.0);
            let mut color = disc_colors[ring];
            if walls.cover[place] > 0 {
                color = color.mix(diagonals[(x + y) as usize], share(&walls));
            }
            if thread.cover[place] > 0 {
                color = color.mix(thread_colors[ring], share(&thread));
            }
            if radius < STAR_RADIUS {
                color = with_star(color, colors, point, side);
            }
            let [red, green, blue] = color.0;
            let opacity = ((1.0 - radius) * side as f32 * 127.5).min(255.0);
            *pixel = [red, green, blue, opacity as i32 as u8];
        }
    }
    Sprite { size, pixels }
}
