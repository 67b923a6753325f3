//! The code that all video and animation formats share.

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
    /// The fewest ticks for which one picture can be shown.
    pub shortest: u64,
    /// The most ticks for which one picture can be shown.
    pub longest: u64,
}

impl Cadence {
    /// The tick nearest to a time. Rounding times instead of durations keeps the rounding errors
    /// from adding up.
    pub fn tick_at(self, time: Duration) -> u64 {
        ((time.as_nanos() * u128::from(self.ticks_per_second) + 500_000_000) / 1_000_000_000) as u64
    }
}

pub trait Film {
    /// Shows the picture for `ticks` ticks. Outside `changed`, the picture equals the previous one.
    fn show(&mut self, picture: &Raster, changed: &[Rect], ticks: u64) -> io::Result<()>;

    fn finish(self: Box<Self>) -> io::Result<()>;
}

/// Remembers the last picture, for formats that store only what has changed.
#[derive(Default)]
pub(super) struct Delta(Option<Raster>);

/// Adjacent pixels in one row that have all changed to the same colour.
pub(super) struct PixelRun {
    pub area: Rect,
    pub color: Rgb,
}

impl PixelRun {
    /// The indices of these pixels within an enclosing area, counted row by row.
    pub fn within(&self, area: Rect) -> Range<usize> {
        let x = self.area.left - area.left;
        let y = self.area.top - area.top;
        let start = y as usize * area.width() as usize + x as usize;
        start..start + self.area.width() as usize
    }
}

/// Rows are compared this many pixels at a time, because nearly all pixels stay unchanged.
const PIXELS_PER_CHUNK: usize = 64;

impl Delta {
    /// Compares the picture with the previous one. Returns the smallest area that holds every
    /// change, and the changed pixels. The area is never empty.
    pub fn take(&mut self, picture: &Raster, changed: &[Rect]) -> (Rect, Vec<PixelRun>) {
        let changed = changed.iter().copied().reduce(Rect::span).unwrap_or_default();
        let changed = if self.0.is_some() { changed } else { picture.bounds() };
        let last = self.0.get_or_insert_with(|| Raster::unpainted(changed));
        let mut runs: Vec<PixelRun> = Vec::new();
        for y in changed.top..changed.bottom {
            let new = picture.row(changed, y);
            let old = last.row_mut(changed, y);
            let chunks = new.chunks(PIXELS_PER_CHUNK).zip(old.chunks_mut(PIXELS_PER_CHUNK));
            for ((new, old), left) in chunks.zip((changed.left..).step_by(PIXELS_PER_CHUNK)) {
                if new.as_flattened() == old.as_flattened() {
                    continue;
                }
                for ((new, _), x) in new.iter().zip(&*old).zip(left..).filter(|((a, b), _)| a != b)
                {
                    let color = Rgb::of(*new);
                    let is_adjacent =
                        |run: &&mut PixelRun| (run.area.right, run.area.top) == (x, y);
                    match runs.last_mut().filter(is_adjacent).filter(|run| run.color == color) {
                        Some(run) => run.area.right += 1,
                        None => runs.push(PixelRun { area: Rect::new(x, y, 1, 1), color }),
                    }
                }
                old.copy_from_slice(new);
            }
        }
        let area = runs.iter().map(|run| run.area).reduce(Rect::span);
        (area.unwrap_or(Rect::new(0, 0, 1, 1)), runs)
    }
}
