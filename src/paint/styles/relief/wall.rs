//! A piece of wall: all that lies within a radius of a short line, up to a height.
//!
//! The eye, the moon and the lantern all ask it one thing: how near a ray comes to that line.

use fearless_simd::prelude::*;

use super::block::Points;
use super::camera::Camera;
use super::look::{CONTACT_REACH, Look};
use crate::geometry::{Bend, Curve, Point, Rect};
use crate::paint::canvas::lanes::{Lanes, splat};

/// Keeps a division finite.
pub const TINY: f32 = 1e-7;

/// The line on which a piece stands.
#[derive(Clone, Copy, PartialEq)]
pub struct Footing {
    pub middle: Point,
    /// Its way, with length 1.
    pub along: Point,
    pub half_length: f32,
    /// That of the arc which it is a piece of; positive if the centre lies clockwise of it.
    pub curvature: f32,
}

/// Rays as a footing sees them: along it, and across it, from its middle.
#[derive(Clone, Copy)]
pub struct Rays<S: Simd> {
    pub start: Points<S>,
    pub step: Points<S>,
    /// One over the square of the step, and over its part across the footing.
    pub inverse_square: Lanes<S>,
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
                _ => 0.0,
            };
            let half_length = from.distance(to) / 2.0;
            Self { middle: from.toward(to, 0.5), along, half_length, curvature }
        })
    }

    pub fn ends(&self) -> [Point; 2] {
        [-self.half_length, self.half_length].map(|far| self.middle + self.along * far)
    }

    /// A place of the plan, as the footing sees it.
    #[inline(always)]
    pub fn local(&self, place: Point) -> Point {
        (place - self.middle).seen_along(self.along)
    }

    #[inline(always)]
    pub fn within_ends<S: Simd>(&self, along: Lanes<S>) -> Lanes<S> {
        along.max(-self.half_length).min(self.half_length)
    }

    /// To the points, from the nearest points of the footing.
    #[inline(always)]
    pub fn offset<S: Simd>(&self, points: Points<S>) -> Points<S> {
        Points { x: points.x - self.within_ends(points.x), y: points.y }
    }

    /// After how many steps, up to `most`, the rays come nearest.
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
    /// In cells.
    pub height: f32,
    /// From one pixel to the next, across and down, as the footing sees it.
    pub pixel_steps: [Point; 2],
    /// The pixels that may show it, and those that may show its shadow.
    pub body: Rect,
    pub shadow: Rect,
}

impl Wall {
    pub fn new(footing: Footing, height: f32, look: &Look, camera: &Camera) -> Self {
        let ends = footing.ends();
        let far_ends = ends.map(|end| end - look.to_moon * height);
        let shadow = camera.pixels(&far_ends, 0.0, 2.0 * look.wall_radius);
        let foot = camera.pixels(&ends, 0.0, look.wall_radius + CONTACT_REACH);
        let steps = camera.pixel_steps(footing.middle);
        Self {
            footing,
            height,
            pixel_steps: steps.map(|step| step.seen_along(footing.along)),
            body: camera.pixels(&ends, height, look.wall_radius),
            shadow: shadow.span(foot),
        }
    }
}
