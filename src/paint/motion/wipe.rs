//! Wipes between mazes. To add a wipe, write a function and add a row to [`WIPES`].
//!
//! A wipe gives the rectangles that it covers at each moment: always the same number, in the same
//! order, and each only ever growing. Drawing just the growth costs one screenful in all.

use crate::catalog::entries;
use crate::geometry::{Rect, Size};

#[derive(Debug)]
pub struct Wipe {
    name: &'static str,
    about: &'static str,
    shape: fn(Size, f32) -> Vec<Rect>,
}

/// The painters draw this wipe themselves. Its rectangles are a fallback for when they cannot.
const DRAIN: &str = "drain";

/// A wipe's number, as `-erase-mode` takes it, is its place here, counted from 0.
static WIPES: [Wipe; 8] = [
    Wipe { name: "iris", about: "a circle closes on the centre", shape: iris },
    Wipe { name: "blinds", about: "slats turn shut, from left to right", shape: blinds },
    Wipe { name: "weave", about: "bands slide in from both sides", shape: weave },
    Wipe { name: "rain", about: "columns fall, each in its own time", shape: rain },
    Wipe { name: "ripple", about: "tiles grow outward from the centre", shape: ripple },
    Wipe { name: "cascade", about: "tiles grow from corner to corner", shape: cascade },
    Wipe { name: "dissolve", about: "tiles grow in a random order", shape: dissolve },
    Wipe { name: DRAIN, about: "the maze drains away through its exit", shape: dissolve },
];

entries!(Wipe, "wipe", WIPES);

impl Wipe {
    pub fn is_drain(&self) -> bool {
        self.name == DRAIN
    }

    /// The rectangles that the wipe covers: nothing at progress 0, and everything at 1.
    pub fn cover(&self, size: Size, progress: f32) -> Vec<Rect> {
        let rects = (self.shape)(size, progress);
        rects.iter().map(|rect| rect.clip(size.rect()).unwrap_or_default()).collect()
    }
}

/// The eased progress of one piece of a wipe. The piece moves for the share `duration` of the wipe,
/// and `turn` says when it starts, from 0 (first) to 1 (last).
fn staggered(progress: f32, turn: f32, duration: f32) -> f32 {
    crate::number::eased((progress - turn.clamp(0.0, 1.0) * (1.0 - duration)) / duration)
}

fn part(length: i32, share: f32) -> i32 {
    (length as f32 * share).round() as i32
}

/// A hash of two coordinates, between 0 and 1.
fn scatter(x: i32, y: i32) -> f32 {
    let mixed = (x as u32).wrapping_mul(0x9E37_79B1) ^ (y as u32).wrapping_mul(0x85EB_CA6B);
    ((mixed ^ mixed >> 15).wrapping_mul(0x2C1B_3C6D) >> 16) as f32 / 65535.0
}

/// The start and the width of each of about `count` equal strips.
fn strips(length: i32, count: i32) -> impl Iterator<Item = (i32, i32)> + Clone {
    let width = (length / count).max(2);
    (0..length).step_by(width as usize).map(move |start| (start, width))
}

fn iris(size: Size, progress: f32) -> Vec<Rect> {
    let half_width = size.width as f32 / 2.0;
    let half_height = size.height as f32 / 2.0;
    let reach = (half_width * half_width + half_height * half_height).sqrt() + 1.0;
    let radius = reach * (1.0 - staggered(progress, 0.0, 1.0));
    let sides = |y: i32| {
        let rise = y as f32 + 0.5 - half_height;
        let chord = (radius * radius - rise * rise).max(0.0).sqrt();
        let covered = (half_width - chord).ceil() as i32;
        [Rect::new(0, y, covered, 1), Rect::new(size.width - covered, y, covered, 1)]
    };
    (0..size.height).flat_map(sides).collect()
}

fn blinds(size: Size, progress: f32) -> Vec<Rect> {
    let slat = |(x, width)| {
        let shut = staggered(progress, x as f32 / size.width as f32, 0.5);
        Rect::new(x, 0, part(width, shut), size.height)
    };
    strips(size.width, 32).map(slat).collect()
}

fn weave(size: Size, progress: f32) -> Vec<Rect> {
    let band = |(y, height)| {
        let width = part(size.width, staggered(progress, y as f32 / size.height as f32, 0.65));
        Rect::new(if y / height % 2 == 0 { 0 } else { size.width - width }, y, width, height)
    };
    strips(size.height, 24).map(band).collect()
}

fn rain(size: Size, progress: f32) -> Vec<Rect> {
    let fallen = |x| part(size.height, staggered(progress, scatter(x, 1), 0.6));
    let column = |(x, width)| Rect::new(x, 0, width, fallen(x));
    strips(size.width, 120).map(column).collect()
}

/// Square tiles that grow. `turn` takes a tile's centre, from -1 to 1 on each axis, and says when
/// that tile starts.
fn tiles(size: Size, progress: f32, turn: impl Fn(f32, f32) -> f32) -> Vec<Rect> {
    let side = (size.width.max(size.height) / 80).max(2) * 2;
    let tile = |(col, row)| {
        let tile = Rect::new(col * side, row * side, side, side);
        let centre = |start: i32, length: i32| (2 * start + side) as f32 / length as f32 - 1.0;
        let turn = turn(centre(tile.left, size.width), centre(tile.top, size.height));
        tile.inset(part(side / 2, 1.0 - staggered(progress, turn, 0.4)))
    };
    Size::new(size.width / side + 1, size.height / side + 1).rect().points().map(tile).collect()
}

fn ripple(size: Size, progress: f32) -> Vec<Rect> {
    let aspect = size.height as f32 / size.width as f32;
    let corner = 1.0 + aspect * aspect;
    tiles(size, progress, |x, y| ((x * x + y * y * aspect * aspect) / corner).sqrt())
}

fn cascade(size: Size, progress: f32) -> Vec<Rect> {
    tiles(size, progress, |x, y| 0.5 + 0.32 * x + 0.18 * y)
}

fn dissolve(size: Size, progress: f32) -> Vec<Rect> {
    tiles(size, progress, |x, y| scatter(part(1000, x), part(1000, y)))
}
