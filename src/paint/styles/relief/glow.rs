//! A shining object in screen coordinates: a piece of thread, an ember, a flame or a beam.

use fearless_simd::prelude::*;

use super::block::Points;
use super::light::Light;
use crate::geometry::{Bounds, Point, Rect};
use crate::paint::canvas::damage::DamageTracker;
use crate::paint::canvas::lanes::{Color, Lanes, saturate, splat, sum};

/// The least radius of a body, in pixels.
const THINNEST: f32 = 0.7;

/// How one kind of object shines. Sizes are in cells.
#[derive(Clone, Copy, PartialEq)]
pub struct Shine {
    pub radius: f32,
    /// The strength of the body's coloured light.
    pub body: f32,
    /// The strength of the white light that is added in the body's middle.
    pub white: f32,
    /// The strength of the halo at its centre.
    pub halo: f32,
    /// The distance at which the halo has fallen to half.
    pub spread: f32,
    /// The distance at which the halo ends.
    pub reach: f32,
    /// Whether the light is seen through walls, as glare is.
    pub is_glare: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Glow {
    from: Point,
    way: Point,
    /// The sizes in this copy are in pixels, not in cells.
    pub shine: Shine,
    color: Light,
    /// The square roots of the strength at each end. Blending the roots looks even to the eye.
    roots: [f32; 2],
    pub pixels: Rect,
    /// Outside these pixels there is only the halo.
    pub body_pixels: Rect,
}

impl Glow {
    /// A glow between two points on the screen, where a cell is `scale` pixels wide.
    pub fn new(
        [from, to]: [Point; 2],
        scale: f32,
        shine: Shine,
        color: Light,
        strengths: [f32; 2],
    ) -> Self {
        let radius = (shine.radius * scale).max(THINNEST);
        let reach = (shine.reach * scale).max(radius + 1.0);
        let shine = Shine { radius, reach, spread: shine.spread * scale, ..shine };
        let [pixels, body_pixels] =
            [reach, radius + 1.0].map(|it| Rect::around(Bounds::at(from).with(to).grown(it)));
        let roots = strengths.map(f32::sqrt);
        Self { from, way: to - from, shine, color, roots, pixels, body_pixels }
    }

    pub fn note_in(&self, damage: &mut DamageTracker) {
        match self.shine.is_glare && self.way == Point::default() {
            true => damage.add_ring(self.from, 0.0..self.shine.reach + 1.0),
            false => damage.add(self.pixels),
        }
    }

    /// Each pixel's squared distance from the middle line, and the strength where that line is nearest.
    #[inline(always)]
    fn nearest<S: Simd>(&self, simd: S, pixels: Points<S>) -> [Lanes<S>; 2] {
        let offset = pixels - self.from;
        if self.way == Point::default() {
            return [offset.square(), splat(simd, self.roots[0] * self.roots[0])];
        }
        let share = saturate(offset.along(self.way * (1.0 / self.way.dot(self.way).max(1e-6))));
        let root = share * (self.roots[1] - self.roots[0]) + self.roots[0];
        [(offset - Points::splat(simd, self.way) * share).square(), root * root]
    }

    #[inline(always)]
    fn halo<S: Simd>(&self, simd: S, square: Lanes<S>) -> Lanes<S> {
        let Shine { halo, spread, reach, .. } = self.shine;
        let bloom = splat(simd, halo * spread * spread) / (square + spread * spread);
        bloom * fade_out(simd, square, reach)
    }

    /// The light outside [`Self::body_pixels`].
    #[inline(always)]
    pub fn halo_at<S: Simd>(&self, simd: S, pixels: Points<S>, seen: Lanes<S>) -> Color<S> {
        let [square, strength] = self.nearest(simd, pixels);
        self.color.times(self.halo(simd, square) * (seen * strength))
    }

    #[inline(always)]
    pub fn at<S: Simd>(&self, simd: S, pixels: Points<S>, seen: Lanes<S>) -> Color<S> {
        let Shine { radius, body, white, .. } = self.shine;
        let [square, strength] = self.nearest(simd, pixels);
        let inside = splat(simd, radius * radius) - square;
        let cover = saturate(inside * (0.5 / radius) + 0.5);
        let middle = inside.max(0.0) * (1.0 / (radius * radius));
        let colored = cover * cover * body + self.halo(simd, square);
        let whiteness = middle * middle * strength * white;
        let seen = seen * strength;
        sum(self.color.times(colored * seen), [whiteness * seen; 3])
    }
}

/// Falls smoothly from 1 at distance 0 to 0 at `reach`. `square` is the distance squared.
#[inline(always)]
pub fn fade_out<S: Simd>(simd: S, square: Lanes<S>, reach: f32) -> Lanes<S> {
    let left = (splat(simd, 1.0) - square * (1.0 / (reach * reach))).max(0.0);
    left * left
}
