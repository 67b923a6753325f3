//! A round opening with a soft edge, outside which there is only floor. It closes on a route after a
//! drain, and opens on the next maze.

use fearless_simd::dispatch;
use fearless_simd::prelude::*;

use super::blend::{doubled, mix};
use super::timing::WHOLE;
use crate::geometry::{Point, Rect};
use crate::paint::canvas::columns::{Columns, columns_of};
use crate::paint::canvas::damage::DamageTracker;
use crate::paint::canvas::lanes::{LANES, load_pixels, middles, splat, store_pixels, vectors};
use crate::paint::{Pixel, Raster, Rgb};

/// The width of the soft edge, as a share of the distance to the farthest corner. A pixel is sent again
/// in every frame in which the edge lies on it, so the edge is narrower than one frame's movement.
const SOFTNESS: f32 = 0.009;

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

    /// Damages the part of a tile in which a picture is not bare floor. Floor looks the same however far
    /// the spotlight is open.
    pub(super) fn note_changes(
        &self,
        picture: &Columns<Pixel>,
        tile: Rect,
        damage: &mut DamageTracker,
    ) {
        let floor = [self.floor.pixel(); LANES as usize];
        picture.fetch(tile);
        for column in columns_of(tile) {
            let rows = picture.get(column);
            let Some(first) = rows.iter().position(|pixels| *pixels != floor) else { continue };
            let last = rows.iter().rposition(|pixels| *pixels != floor).unwrap_or(first);
            let [top, bottom] = [first, last + 1].map(|row| column.top + row as i32);
            damage.add(Rect { top, bottom, ..column });
        }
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
        let floor = load_pixels(simd, &[self.floor.pixel(); LANES as usize]);
        let mut down = splat(simd, column.top as f32 + 0.5 - self.centre.y);
        for pixels in picture.rows_mut(column) {
            let share = (at_centre_row - down * down * per_square).max(0.0).min(f32::from(WHOLE));
            store_pixels(
                mix(simd, floor, load_pixels(simd, pixels), doubled(share.to_int())),
                pixels,
            );
            down += 1.0;
        }
    }
}
