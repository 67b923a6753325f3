//! What stays the same for as long as a maze is shown.

use fearless_simd::prelude::*;

use super::block::Points;
use super::camera::Camera;
use super::floor_picture::FloorPicture;
use super::look::{ReliefLook, THREAD_HEIGHT};
use crate::geometry::{Bounds, Direction, Point, Rect};
use crate::paint::canvas::lanes::{Lanes, middles, saturate, splat};
use crate::paint::{Projection, Viewpoint};

/// Light fades out over this many cells, so that it does not reach the text beside a maze.
const FRINGE: f32 = 0.8;

pub struct Stage {
    pub camera: Camera,
    pub look: ReliefLook,
    pub logo: Option<FloorPicture>,
    pub area: Rect,
    pub has_squares: bool,
    /// The bounds of the maze's outline on the screen.
    pub maze_pixels: Bounds,
    /// `area`, extended far outward on each side that has nothing else beyond it.
    pub lit_area: Rect,
    /// The result of [`Camera::row`] for each row of `area`.
    pub rows: Vec<(Point, Point)>,
}

impl Stage {
    /// Where the ray of each pixel of a group meets the table.
    #[inline(always)]
    pub fn ground<S: Simd>(&self, simd: S, Rect { left, top, .. }: Rect) -> Points<S> {
        let (middle, step) = self.rows[(top - self.area.top) as usize];
        let across = middles(simd, left) - self.camera.middle().x;
        Points::splat(simd, middle) + Points::splat(simd, step) * across
    }

    /// The places in the plan where the rays through `ground` are at these heights.
    #[inline(always)]
    pub fn above<S: Simd>(&self, simd: S, ground: Points<S>, heights: Lanes<S>) -> Points<S> {
        let (eye, eye_height) = self.camera.eye();
        ground.toward(Points::splat(simd, eye), heights * (1.0 / eye_height))
    }

    #[inline(always)]
    pub fn vignette(&self) -> Vignette {
        let area = self.area.bounds();
        let scale = Point::new(2.0 / area.size().x, 2.0 / area.size().y);
        Vignette { middle: area.middle(), scale }
    }

    /// Whether any of these pixels are near enough to the edge for their light to fade.
    #[inline(always)]
    pub fn is_at_fringe(&self, pixels: Rect) -> bool {
        let core = self.lit_area.inset((FRINGE * self.camera.scale()) as i32 + 2);
        pixels.clip(core) != Some(pixels)
    }

    /// The share of any light or shadow that is left after fading toward the lit area's edge.
    #[inline(always)]
    pub fn fringe<S: Simd>(&self, simd: S, pixels: Rect) -> Lanes<S> {
        let x = middles(simd, pixels.left);
        let y = pixels.top as f32 + 0.5;
        let lit = self.lit_area.bounds();
        let inside = (x - lit.min.x).min(splat(simd, lit.max.x) - x);
        let inside = inside.min((y - lit.min.y).min(lit.max.y - y));
        let share = saturate(inside * (1.0 / (FRINGE * self.camera.scale())));
        share * share
    }
}

impl Viewpoint for Stage {
    fn projection(&self) -> Projection {
        Projection { origin: self.maze_pixels.min, scale: self.camera.scale() }
    }

    fn place_at(&self, pixel: Point) -> Point {
        self.camera.place_at(pixel, THREAD_HEIGHT * self.look.wall_height)
    }

    fn direction_of(&self, arrow: Direction) -> Point {
        let way = self.camera.in_plan(arrow.step());
        // When squares are turned by 45 degrees, a small bias gives each arrow its own direction.
        let nearness = |it: &Point| it.dot(way) + 0.01 * it.cross(way);
        let compass = Direction::ALL.map(Direction::step).into_iter();
        let nearest = compass.max_by(|one, other| nearness(one).total_cmp(&nearness(other)));
        if self.has_squares { nearest.unwrap_or(way) } else { way }
    }

    fn wall_radius(&self) -> Option<f32> {
        Some(self.look.wall_radius)
    }

    fn pixel_at(&self, place: Point, height: f32) -> Point {
        self.camera.project(place, height * self.look.wall_height)
    }
}

/// The falloff of the moonlight from the middle of the picture to its edges.
pub struct Vignette {
    middle: Point,
    scale: Point,
}

impl Vignette {
    /// The falloff is the product of this factor and [`Self::down`]. Each runs from 1 in the middle of
    /// the picture to 0 at its edges.
    #[inline(always)]
    pub fn across<S: Simd>(&self, simd: S, left: i32) -> Lanes<S> {
        let across = (middles(simd, left) - self.middle.x) * self.scale.x;
        splat(simd, 1.0) - across * across
    }

    #[inline(always)]
    pub fn down(&self, y: i32) -> f32 {
        let down = (y as f32 + 0.5 - self.middle.y) * self.scale.y;
        1.0 - down * down
    }
}
