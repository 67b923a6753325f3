//! A round opening with a soft edge, outside which there is only floor. It closes on a route after a
//! drain, and opens on the next maze.

use fearless_simd::dispatch;
use fearless_simd::prelude::*;

use super::blend::{WHOLE, load, mix, store};
use crate::geometry::{Point, Rect};
use crate::paint::canvas::columns::{Columns, columns_of};
use crate::paint::canvas::damage::DamageTracker;
use crate::paint::canvas::lanes::{LANES, middles, saturate, vectors};
use crate::paint::{Pixel, Raster, Rgb};

/// The width of the soft edge, as a share of the distance to the farthest corner.
const SOFTNESS: f32 = 0.075;
/// The soft edge is made of this many rings. Each ring has to pass over every pixel.
const RINGS: u8 = 4;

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

    /// The outer radius of a ring, in pixels. Ring 1 is the faintest, and the last shows the picture
    /// as it is.
    fn radius(&self, ring: u8) -> f32 {
        let inset = SOFTNESS * f32::from(ring) / f32::from(RINGS);
        (self.openness * (1.0 + SOFTNESS) - inset) * self.farthest
    }

    pub(super) fn open_to(&mut self, openness: f32, damage: &mut DamageTracker) {
        let before = Self { ..*self };
        self.openness = openness.clamp(0.0, 1.0);
        if self.openness != before.openness {
            for ring in 1..=RINGS {
                let [one, other] = [before.radius(ring), self.radius(ring)];
                damage.add_ring(self.centre, one.min(other) - 1.0..(one.max(other) + 1.0).max(0.0));
            }
        }
    }

    /// Whether a part of a picture is bare floor, which looks the same however far the spotlight is open.
    pub(super) fn makes_no_difference_to(&self, picture: &Columns<Pixel>, tile: Rect) -> bool {
        let floor = [self.floor.pixel(); LANES as usize];
        columns_of(tile).all(|column| picture.get(column).iter().all(|pixels| *pixels == floor))
    }

    /// The picture's sides must lie on whole columns.
    pub(super) fn lay_over(&self, picture: &mut Raster) {
        if self.is_wide_open() {
            return;
        }
        let outermost = self.radius(0);
        let rings = f32::from(RINGS);
        let (centre, per_pixel) = (self.centre, 1.0 / (SOFTNESS * self.farthest));
        dispatch!(vectors(), simd => {
            let color = load(simd, &[self.floor.pixel(); LANES as usize]);
            for column in columns_of(picture.bounds()) {
                let across = middles(simd, column.left) - centre.x;
                for (pixels, y) in picture.rows_mut(column).zip(column.top..) {
                    let down = y as f32 + 0.5 - centre.y;
                    let inside = -(across * across + down * down).sqrt() + outermost;
                    let ring = (saturate(inside * per_pixel) * rings).trunc();
                    let share = (ring * (f32::from(WHOLE) / rings)).to_int();
                    store(mix(simd, color, load(simd, pixels), share), pixels);
                }
            }
        });
    }
}
