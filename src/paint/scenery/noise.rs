//! Chance that depends only on a seed and a place, so that any part of a picture can be drawn alone.

use std::ops::Range;

use fearless_simd::prelude::*;

use crate::dice::{MazeId, Purpose};
use crate::geometry::{Bounds, Point, Rect};
use crate::maze::Cell;
use crate::number::eased;
use crate::paint::canvas::lanes::{LANES, Lanes, lerp, middles, splat};

#[derive(Clone, Copy)]
pub struct Noise(u32);

/// A short run of random numbers.
pub struct Chance(u32);

fn scrambled(bits: u32) -> u32 {
    let bits = (bits ^ bits >> 16).wrapping_mul(0x7FEB_352D);
    let bits = (bits ^ bits >> 15).wrapping_mul(0x846C_A68B);
    bits ^ bits >> 16
}

fn share_of(bits: u32) -> f32 {
    (bits >> 8) as f32 / (1 << 24) as f32
}

impl Noise {
    pub fn new(id: MazeId) -> Self {
        Self(id.dice(Purpose::Scenery).below(u32::MAX))
    }

    /// Another noise, which is unrelated to this one.
    pub fn of(self, purpose: &str) -> Self {
        Self(purpose.bytes().fold(self.0, |bits, byte| scrambled(bits ^ u32::from(byte))))
    }

    pub fn chance(self) -> Chance {
        Chance(self.0)
    }

    pub fn in_cell(self, cell: Cell) -> Chance {
        Chance(scrambled(self.0 ^ cell.index() as u32))
    }

    pub fn at_corner(self, x: i32, y: i32) -> Chance {
        Chance(self.corner_bits(x, y))
    }

    #[inline]
    fn corner_bits(self, x: i32, y: i32) -> u32 {
        scrambled(
            self.0 ^ (x as u32).wrapping_mul(0x9E37_79B1).wrapping_add((y as u32) << 16 ^ y as u32),
        )
    }

    /// A value from 0 to 1 that changes smoothly, with hills about one unit wide.
    #[inline]
    pub fn at(self, place: Point) -> f32 {
        // The lattice is turned, so that its rows do not line up with those of a maze.
        let place = place.seen_along(Point::new(0.87, 0.49));
        let Rect { left, top, .. } = Rect::around(Bounds::at(place));
        let [across, down] = [place.x - left as f32, place.y - top as f32].map(eased);
        let [upper, lower] = [top, top + 1].map(|y| {
            let [first, second] = [left, left + 1].map(|x| share_of(self.corner_bits(x, y)));
            first + (second - first) * across
        });
        upper + (lower - upper) * down
    }
}

impl Chance {
    /// A number from 0 to 1.
    pub fn share(&mut self) -> f32 {
        self.0 = self.0.wrapping_add(0x9E37_79B9);
        share_of(scrambled(self.0))
    }

    pub fn within(&mut self, Range { start, end }: Range<f32>) -> f32 {
        start + (end - start) * self.share()
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[(self.share() * items.len() as f32) as usize]
    }

    /// A point in the disc of radius 1.
    pub fn in_disc(&mut self) -> Point {
        loop {
            let point = Point::new(self.within(-1.0..1.0), self.within(-1.0..1.0));
            if point.dot(point) < 1.0 {
                return point;
            }
        }
    }
}

/// A value that changes slowly over a block. It is computed for every eighth pixel in each direction.
pub struct SlowField {
    block: Rect,
    values: Vec<f32>,
}

impl SlowField {
    /// The block's sides must be multiples of a column's width.
    pub fn new(block: Rect, value: impl Fn(Point) -> f32) -> Self {
        let corners =
            Rect::new(0, 0, block.width() / LANES + 1, block.height() / LANES + 1).points();
        let pixel = |(x, y): (i32, i32)| {
            Point::new((block.left + x * LANES) as f32, (block.top + y * LANES) as f32)
        };
        Self { block, values: corners.map(pixel).map(value).collect() }
    }

    /// The values in row `y` of the column that starts at `left`.
    #[inline(always)]
    pub fn at<S: Simd>(&self, simd: S, left: i32, y: i32) -> Lanes<S> {
        let stride = (self.block.width() / LANES + 1) as usize;
        let [x, y] = [left - self.block.left, y - self.block.top].map(|it| it as usize);
        let first = y / LANES as usize * stride + x / LANES as usize;
        let down = (y % LANES as usize) as f32 / LANES as f32;
        let side =
            |top: usize| self.values[top] + (self.values[top + stride] - self.values[top]) * down;
        let across = middles(simd, 0) * (1.0 / LANES as f32);
        lerp(splat(simd, side(first)), splat(simd, side(first + 1)), across)
    }
}
