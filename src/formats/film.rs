//! What the moving formats have in common.

use std::io;
use std::time::Duration;

use crate::paint::{Raster, Rect, Rgb};

/// How a format counts time.
#[derive(Clone, Copy)]
pub struct Cadence {
    pub ticks_per_second: u32,
    /// The least and the most ticks for which one picture can be shown.
    pub shortest: u64,
    pub longest: u64,
}

impl Cadence {
    /// Times are rounded, and not lengths, so that the error never adds up.
    pub fn tick_at(self, time: Duration) -> u64 {
        ((time.as_nanos() * u128::from(self.ticks_per_second) + 500_000_000) / 1_000_000_000) as u64
    }
}

pub trait Film {
    /// Shows the picture for so many ticks. Outside `changed` it is as it was the last time.
    fn shoot(&mut self, picture: &Raster, changed: Rect, ticks: u64) -> io::Result<()>;

    fn finish(self: Box<Self>) -> io::Result<()>;
}

/// Remembers the last picture, for formats that store only what has changed.
#[derive(Default)]
pub(super) struct Delta(Option<Raster>);

impl Delta {
    /// The smallest area, never empty, that holds every change, and its pixels: `None` for each
    /// that stays as it was.
    pub fn take(&mut self, picture: &Raster, changed: Rect) -> (Rect, Vec<Option<Rgb>>) {
        let Some(last) = &mut self.0 else {
            self.0 = Some(picture.clone());
            return (
                picture.bounds(),
                picture.pixels().iter().map(|&pixel| Some(Rgb::of(pixel))).collect(),
            );
        };
        let changes = (changed.top..changed.bottom).filter_map(|y| {
            let mut pairs = picture.row(changed, y).iter().zip(last.row(changed, y));
            let first = pairs.clone().position(|(new, old)| new != old)? as i32;
            let end = pairs.rposition(|(new, old)| new != old)? as i32 + 1;
            Some(Rect::new(changed.left + first, y, end - first, 1))
        });
        let area = changes.reduce(Rect::span).unwrap_or(Rect::new(0, 0, 1, 1));
        let mut pixels = Vec::with_capacity(area.size().area());
        for y in area.top..area.bottom {
            let pairs = picture.row(area, y).iter().zip(last.row(area, y));
            pixels.extend(pairs.map(|(new, old)| (new != old).then_some(Rgb::of(*new))));
        }
        last.copy(picture, area);
        (area, pixels)
    }
}
