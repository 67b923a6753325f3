//! A logo that lies on the table.

use super::camera::Camera;
use super::light::Light;
use crate::geometry::{Bounds, Point, Rect};
use crate::paint::canvas::columns::{Columns, columns_of};
use crate::paint::canvas::lanes::LaneArray;
use crate::paint::{Logo, LogoPlace, Palette};

/// The logo's opacity, which keeps it from outshining the lantern.
const STRENGTH: f32 = 0.55;

pub struct FloorPicture {
    /// The red, green and blue of the table at each pixel, with the logo on it.
    channels: [Columns<f32>; 3],
    pub pixels: Rect,
}

impl FloorPicture {
    pub fn new(logo: &Logo, bounds: Bounds, palette: &Palette, camera: &Camera) -> Self {
        let middle = bounds.middle();
        let scale = camera.scale_at(middle, 0.0);
        let around_origin =
            Bounds { min: (bounds.min - middle) * scale, max: (bounds.max - middle) * scale };
        let floor = Rect::around(around_origin);
        let picture =
            logo.picture(LogoPlace { floor, deck: None, cell: scale, is_themed: true }, palette);
        let table = Light::of(palette.floor);
        let color_at = |x: i32, y: i32| {
            let place = camera.ground(Point::new(x as f32 + 0.5, y as f32 + 0.5));
            let spot = (place - middle) * scale - Point::both(0.5);
            let Rect { left, top, .. } = Rect::around(Bounds::at(spot));
            let pixel = |x, y| picture.get(x, y).map_or(table, Light::of);
            let in_row = |y| pixel(left, y).mix(pixel(left + 1, y), spot.x - left as f32);
            table.mix(in_row(top).mix(in_row(top + 1), spot.y - top as f32), STRENGTH)
        };
        let pixels = camera.pixels(&bounds.corners(), 0.0, 0.0);
        let mut channels = [(); 3].map(|()| Columns::new(pixels, 0.0));
        for column in columns_of(pixels) {
            for (x, y) in column.points() {
                for (channel, amount) in channels.iter_mut().zip(color_at(x, y).0) {
                    channel.get_mut(column.row(y))[0][(x - column.left) as usize] = amount;
                }
            }
        }
        Self { channels, pixels }
    }

    /// The colours of the table in a group of pixels.
    #[inline(always)]
    pub fn at(&self, group: Rect) -> [LaneArray; 3] {
        let [red, green, blue] = &self.channels;
        [red.get(group)[0], green.get(group)[0], blue.get(group)[0]]
    }
}
