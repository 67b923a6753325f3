//! A piece of wall: all that lies within a radius of a short line, up to a height.
//!
//! Visibility, moon shadows and lantern shadows all depend on how near a ray comes to that line.

use fearless_simd::prelude::*;

use super::block::Points;
use super::camera::Camera;
use super::look::{CONTACT_REACH, ReliefLook};
use crate::geometry::{Bend, Curve, Point, Rect};
use crate::paint::canvas::lanes::{Lanes, splat};

/// Keeps a division finite.
pub const TINY: f32 = 1e-7;

/// The line segment on which a piece of wall stands.
#[derive(Clone, Copy, PartialEq)]
pub struct Footing {
    pub middle: Point,
    /// The unit vector along the segment.
    pub along: Point,
    pub half_length: f32,
    /// The curvature of the arc that the segment approximates. It is positive if the arc's centre
    /// lies clockwise of `along`.
    pub curvature: f32,
}

/// Rays in a footing's coordinates: x along the footing and y across it, from its middle.
#[derive(Clone, Copy)]
pub struct Rays<S: Simd> {
    pub start: Points<S>,
    pub step: Points<S>,
    /// One over the squared length of the step.
    pub inverse_square: Lanes<S>,
    /// One over the step's component across the footing.
    pub inverse_across: Lanes<S>,
}

impl<S: Simd> Rays<S> {
    #[inline(always)]
    pub fn new(simd: S, start: Points<S>, step: Points<S>, inverse_square: Lanes<S>) -> Self {
        let across = step.y + splat(simd, TINY).copysign(step.y);
        Self { start, step, inverse_square, inverse_across: splat(simd, 1.0) / across }
    }

    #[inline(always)]
    pub fn at(self, steps: Lanes<S>) -> Points<S> {
        self.start + self.step * steps
    }

    /// The steps that it takes to come nearest to a point on the footing's line.
    #[inline(always)]
    pub fn steps_toward(self, along: Lanes<S>) -> Lanes<S> {
        ((along - self.start.x) * self.step.x - self.start.y * self.step.y) * self.inverse_square
    }
}

impl Footing {
    /// Straight pieces that stray from the curve by no more than the tolerance.
    pub fn pieces(curve: Curve, tolerance: f32) -> impl Iterator<Item = Self> {
        curve.chords(tolerance).map(move |[from, to]| {
            let along = (to - from).unit();
            let curvature = match curve.bend {
                Bend::Around(centre) => 1.0 / along.cross(centre - from),
                Bend::Toward(_) => {
                    let [first, last] = curve.headings();
                    first.cross(last) / curve.length().max(TINY)
                }
                Bend::Straight => 0.0,
            };
            let half_length = from.distance(to) / 2.0;
            Self { middle: from.toward(to, 0.5), along, half_length, curvature }
        })
    }

    pub fn ends(&self) -> [Point; 2] {
        [-self.half_length, self.half_length].map(|far| self.middle + self.along * far)
    }

    /// Where a place lies as seen from the middle of the segment: x along it, and y across it.
    #[inline(always)]
    pub fn local(&self, place: Point) -> Point {
        (place - self.middle).seen_along(self.along)
    }

    #[inline(always)]
    pub fn within_ends<S: Simd>(&self, along: Lanes<S>) -> Lanes<S> {
        along.max(-self.half_length).min(self.half_length)
    }

    /// The vector to each point from the nearest point of the footing.
    #[inline(always)]
    pub fn offset<S: Simd>(&self, points: Points<S>) -> Points<S> {
        Points { x: points.x - self.within_ends(points.x), y: points.y }
    }

    /// The number of steps, up to `most`, after which each ray is nearest to the footing.
    #[inline(always)]
    pub fn nearest<S: Simd>(&self, rays: Rays<S>, most: f32) -> Lanes<S> {
        let to_line = (-rays.start.y * rays.inverse_across).max(0.0).min(most);
        let along = self.within_ends(rays.start.x + rays.step.x * to_line);
        rays.steps_toward(along).max(0.0).min(most)
    }
}

#[derive(Clone, Copy, PartialEq)]
pub struct Wall {
    pub footing: Footing,
    /// The radius and the height, in cells.
    pub radius: f32,
    pub height: f32,
    /// The steps of one pixel to the right and one pixel down, in the footing's coordinates.
    pub pixel_steps: [Point; 2],
    /// The pixels that may show the wall.
    pub body: Rect,
    /// The pixels that may show the wall's shadow.
    pub shadow: Rect,
}

impl Wall {
    pub fn new(
        footing: Footing,
        radius: f32,
        height: f32,
        look: &ReliefLook,
        camera: &Camera,
    ) -> Self {
        let ends = footing.ends();
        let far_ends = ends.map(|end| end - look.to_moon * height);
        let shadow = camera.pixels(&far_ends, 0.0, 2.0 * radius);
        let foot = camera.pixels(&ends, 0.0, radius + CONTACT_REACH);
        let steps = camera.pixel_steps(footing.middle);
        Self {
            footing,
            radius,
            height,
            pixel_steps: steps.map(|step| step.seen_along(footing.along)),
            body: camera.pixels(&ends, height, radius),
            shadow: shadow.span(foot),
        }
    }
}
