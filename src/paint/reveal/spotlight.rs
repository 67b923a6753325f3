//! A round opening with a soft edge, outside which there is only floor. It closes on a route after a
//! drain, and opens on the next maze.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, i32x8};

use super::blend::{WHOLE, load, mix, store};
use crate::geometry::{Point, Rect};
use crate::paint::canvas::columns::{Columns, columns_of};
use crate::paint::canvas::damage::{BAND, DamageTracker};
use crate::paint::canvas::lanes::{LANES, middles, vectors};
use crate::paint::{Pixel, Raster, Rgb};

/// The width of the soft edge, as a share of the distance to the farthest corner. A pixel is sent again
/// in every frame in which the edge lies on it, so the edge is about as wide as one frame's movement.
const SOFTNESS: f32 = 0.016;

pub struct Spotlight {
    floor: Rgb,
    centre: Point,
    /// The distance from the centre to the farthest corner, in pixels.
    farthest: f32,
    openness: f32,
}

impl Spotlight {
    pub fn new(area: Rect, centre: Point, floor: Rgb, openness: f32) -> Self {
        let distances = area.bounds().corners().map(|corner| corner.distance(centre));
        Self { floor, centre, farthest: distances.into_iter().fold(1.0, f32::max), openness }
    }

    pub(super) fn is_wide_open(&self) -> bool {
        self.openness == 1.0
    }

    /// The radius beyond which there is only floor, in pixels.
    fn radius(&self) -> f32 {
        self.openness * (1.0 + SOFTNESS) * self.farthest
    }

    pub(super) fn open_to(&mut self, openness: f32, damage: &mut DamageTracker) {
        let before = self.radius();
        self.openness = openness.clamp(0.0, 1.0);
        if self.radius() != before {
            let inner = before.min(self.radius()) - SOFTNESS * self.farthest;
            damage.add_ring(self.centre, inner - 1.0..before.max(self.radius()) + 1.0);
        }
    }

    /// Whether a part of a picture is bare floor, which looks the same however far the spotlight is open.
    pub(super) fn makes_no_difference_to(&self, picture: &Columns<Pixel>, tile: Rect) -> bool {
        let floor = [self.floor.pixel(); LANES as usize];
        columns_of(tile).all(|column| picture.get(column).iter().all(|pixels| *pixels == floor))
    }

    /// The picture's sides must lie on whole columns, and it must be no higher than a band.
    pub(super) fn lay_over(&self, picture: &mut Raster) {
        if !self.is_wide_open() {
            dispatch!(vectors(), simd => {
                for column in columns_of(picture.bounds()) {
                    self.lay_over_column(simd, column, picture);
                }
            });
        }
    }

    #[inline(always)]
    fn lay_over_column<S: Simd>(&self, simd: S, column: Rect, picture: &mut Raster) {
        // The edge is so narrow that the squared distance does as well as the distance.
        let outer = self.radius().powi(2);
        let inner = (self.radius() - SOFTNESS * self.farthest).max(0.0).powi(2);
        let per_square = f32::from(WHOLE) / (outer - inner).max(1.0);
        let across = middles(simd, column.left) - self.centre.x;
        let at_centre_row = (-across * across + outer) * per_square;
        // Two short loops are faster than one long loop: the processor overlaps iterations.
        let mut shares = [i32x8::splat(simd, 0); BAND as usize];
        let centre = self.centre.y;
        for (share, y) in shares.iter_mut().zip(column.top..column.bottom) {
            let down = y as f32 + 0.5 - centre;
            let unclamped = at_centre_row - down * down * per_square;
            *share = unclamped.max(0.0).min(f32::from(WHOLE)).to_int();
        }
        let floor = load(simd, &[self.floor.pixel(); LANES as usize]);
        for (pixels, &share) in picture.rows_mut(column).zip(&shares) {
            store(mix(simd, floor, load(simd, pixels), share), pixels);
        }
    }
}
