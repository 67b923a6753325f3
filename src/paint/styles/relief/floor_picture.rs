//! A logo that lies on the table.

use super::block::{StoredPoints, ZEROS};
use super::camera::Camera;
use super::light::Light;
use crate::geometry::{Bounds, Point, Rect};
use crate::paint::canvas::lanes::LaneArray;
use crate::paint::{Logo, LogoPlace, Palette, Raster};

/// The logo's opacity, which keeps it from outshining the lantern.
const STRENGTH: f32 = 0.55;

pub struct FloorPicture {
    /// The logo's pixels, centred on the origin.
    picture: Raster,
    middle: Point,
    /// The size of a cell, in pixels of `picture`.
    scale: f32,
    pub pixels: Rect,
}

impl FloorPicture {
    pub fn new(logo: &Logo, bounds: Bounds, palette: &Palette, camera: &Camera) -> Self {
        let middle = bounds.middle();
        let scale = camera.scale_at(middle, 0.0);
        let around_origin =
            Bounds { min: (bounds.min - middle) * scale, max: (bounds.max - middle) * scale };
        let floor = Rect::around(around_origin);
        let place = LogoPlace { floor, deck: None, cell: scale, is_themed: true };
        Self {
            picture: logo.picture(place, palette),
            middle,
            scale,
            pixels: camera.pixels(&bounds.corners(), 0.0, 0.0),
        }
    }

    /// The colours of the table at these places.
    pub fn at(&self, [xs, ys]: &StoredPoints, table: Light) -> [LaneArray; 3] {
        let mut colors = [ZEROS; 3];
        for (lane, (&x, &y)) in xs.iter().zip(ys).enumerate() {
            let spot = (Point::new(x, y) - self.middle) * self.scale - Point::both(0.5);
            let Rect { left, top, .. } = Rect::around(Bounds::at(spot));
            let pixel = |x, y| self.picture.get(x, y).map_or(table, Light::of);
            let in_row = |y| pixel(left, y).mix(pixel(left + 1, y), spot.x - left as f32);
            let color = table.mix(in_row(top).mix(in_row(top + 1), spot.y - top as f32), STRENGTH);
            for (channel, amount) in colors.iter_mut().zip(color.0) {
                channel[lane] = amount;
            }
        }
        colors
    }
}
