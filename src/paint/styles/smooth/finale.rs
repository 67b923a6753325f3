//! The animation of a solved maze: a pulse runs down the route, and a wave dims everything else.
//!
//! Both are narrow, so that a frame repaints only a small part of even the largest screen.

use std::ops::Range;

use fearless_simd::prelude::*;

use crate::geometry::{Bounds, Point, Rect};
use crate::paint::canvas::damage::DamageTracker;
use crate::paint::canvas::lanes::{Lanes, saturate, splat};

/// The share of their contrast that walls and marks keep after dimming.
const KEPT: f32 = 0.68;
/// The share that is kept when the palette is vivid.
const KEPT_IF_VIVID: f32 = 0.55;

/// The width of the wave, as a share of the distance that it travels.
const WAVE_WIDTH: f32 = 1.0 / 200.0;

/// A ring that spreads from the entrance, and leaves things dim behind it.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Dimming {
    centre: Point,
    farthest: f32,
    pub kept: f32,
    /// The distances at which dimming starts, and is complete.
    front: f32,
    back: f32,
}

impl Dimming {
    pub fn new(centre: Point, maze: Rect, is_vivid: bool) -> Self {
        let kept = if is_vivid { KEPT_IF_VIVID } else { KEPT };
        Self { centre, kept, farthest: distances(centre, maze).end, front: 0.0, back: 0.0 }
    }

    pub fn after(self, progress: f32) -> Self {
        let front = progress * self.farthest * (1.0 + WAVE_WIDTH);
        let back = if progress < 1.0 { front - self.farthest * WAVE_WIDTH } else { f32::INFINITY };
        Self { front, back, ..self }
    }

    /// The share that is kept, if it is the same all over a tile.
    #[inline(always)]
    pub fn throughout(&self, tile: Rect) -> Option<f32> {
        if self.back.is_infinite() {
            return Some(self.kept);
        }
        if self.front == 0.0 {
            return Some(1.0);
        }
        let distances = distances(self.centre, tile);
        let untouched = (distances.start >= self.front).then_some(1.0);
        untouched.or((distances.end <= self.back).then_some(self.kept))
    }

    #[inline(always)]
    pub fn at<S: Simd>(&self, simd: S, xs: Lanes<S>, y: f32) -> Lanes<S> {
        let across = xs - self.centre.x;
        let down = y - self.centre.y;
        let behind = splat(simd, self.front) - (across * across + down * down).sqrt();
        splat(simd, 1.0) - saturate(behind / (self.front - self.back)) * (1.0 - self.kept)
    }

    /// Marks as damaged the part of an area whose dimming has changed since `earlier`.
    pub fn note_changes(self, earlier: Self, area: Rect, damage: &mut DamageTracker) {
        let is_over = self.back.is_infinite();
        let outermost = if is_over { distances(self.centre, area).end } else { self.front };
        damage.add_ring(self.centre, earlier.back..outermost);
    }
}

/// The distances from a point to the nearest and the farthest part of a rectangle.
fn distances(point: Point, rect: Rect) -> Range<f32> {
    let Bounds { min, max } = rect.bounds();
    let before = min - point;
    let after = point - max;
    let nearest = Point::new(before.x.max(after.x).max(0.0), before.y.max(after.y).max(0.0));
    nearest.length()..Point::new(before.x.min(after.x), before.y.min(after.y)).length()
}
