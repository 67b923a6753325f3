//! What the moving formats have in common.

pub mod apng;
pub mod ffmpeg;
pub mod gif;
pub mod sampler;
mod workers;
pub mod y4m;

use std::io;
use std::ops::Range;
use std::time::Duration;

use crate::geometry::Rect;
use crate::paint::{Raster, Rgb};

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
    fn show(&mut self, picture: &Raster, changed: &[Rect], ticks: u64) -> io::Result<()>;

    fn finish(self: Box<Self>) -> io::Result<()>;
}

/// Remembers the last picture, for formats that store only what has changed.
#[derive(Default)]
pub(super) struct Delta(Option<Raster>);

/// Pixels side by side that have all changed to one colour.
pub(super) struct Run {
    pub area: Rect,
    pub color: Rgb,
}

impl Run {
    /// Its place among the pixels of an area that holds it.
    pub fn within(&self, area: Rect) -> Range<usize> {
        let x = self.area.left - area.left;
        let y = self.area.top - area.top;
        let start = y as usize * area.width() as usize + x as usize;
        start..start + self.area.width() as usize
    }
}

/// Rows are compared this many pixels at a time, since nearly all of them stay as they were.
const STRETCH: usize = 64;

impl Delta {
    /// The smallest area, never empty, that holds every change, and the changes.
    pub fn take(&mut self, picture: &Raster, changed: &[Rect]) -> (Rect, Vec<Run>) {
        let changed = changed.iter().copied().reduce(Rect::span).unwrap_or_default();
        let changed = if self.0.is_some() { changed } else { picture.bounds() };
        let last = self.0.get_or_insert_with(|| Raster::unpainted(changed));
        let mut runs: Vec<Run> = Vec::new();
        for y in changed.top..changed.bottom {
            let new = picture.row(changed, y);
            let old = last.row_mut(changed, y);
            let stretches = new.chunks(STRETCH).zip(old.chunks_mut(STRETCH));
            for ((new, old), left) in stretches.zip((changed.left..).step_by(STRETCH)) {
                if new.as_flattened() == old.as_flattened() {
                    continue;
                }
                for ((new, _), x) in new.iter().zip(&*old).zip(left..).filter(|((a, b), _)| a != b)
                {
                    let color = Rgb::of(*new);
                    let goes_on = |run: &&mut Run| (run.area.right, run.area.top) == (x, y);
                    match runs.last_mut().filter(goes_on).filter(|run| run.color == color) {
                        Some(run) => run.area.right += 1,
                        None => runs.push(Run { area: Rect::new(x, y, 1, 1), color }),
                    }
                }
                old.copy_from_slice(new);
            }
        }
        let area = runs.iter().map(|run| run.area).reduce(Rect::span);
        (area.unwrap_or(Rect::new(0, 0, 1, 1)), runs)
    }
}
