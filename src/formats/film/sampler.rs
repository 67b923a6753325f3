//! Turns timed frames into pictures that are each shown for a whole number of ticks.

use std::io;
use std::time::Duration;

use crate::formats::{Cadence, Film};
use crate::geometry::{Rect, Size};
use crate::paint::{Frame, Raster, Rgb, Wipe};

/// When there are more changed areas than this, they are merged into one.
const MOST_CHANGES: usize = 1 << 14;

/// A wipe at the end that uncovers the first picture.
#[derive(Clone)]
pub struct LoopWipe {
    pub wipe: Option<&'static Wipe>,
    /// The times of the wipe's frames. The last frame shows the whole first picture.
    pub frames: Vec<Duration>,
}

pub struct Sampler<'a> {
    film: &'a mut dyn Film,
    cadence: Cadence,
    picture: Raster,
    changed: Vec<Rect>,
    ticks_written: u64,
    loop_wipe: Option<LoopWipe>,
    wipe_frames_done: usize,
    first: Option<Raster>,
    uncovered: Vec<Rect>,
}

impl<'a> Sampler<'a> {
    pub fn new(
        film: &'a mut dyn Film,
        cadence: Cadence,
        size: Size,
        end: Option<LoopWipe>,
    ) -> Self {
        Self {
            film,
            cadence,
            picture: Raster::new(size.rect(), Rgb::BLACK),
            changed: Vec::new(),
            ticks_written: 0,
            loop_wipe: end,
            wipe_frames_done: 0,
            first: None,
            uncovered: Vec::new(),
        }
    }

    pub fn draw(&mut self, now: Duration, frame: &Frame) -> io::Result<()> {
        self.wipe_until(now)?;
        self.hold_until(self.cadence.tick_at(now))?;
        self.picture.draw(frame);
        self.mark_changed(frame.areas());
        if let Some(area) = frame.bounds() {
            self.uncover(area);
        }
        Ok(())
    }

    /// Ends the film. With `may_overrun`, the last picture is shown for at least the format's
    /// shortest time, even if the film then runs past `end`.
    pub fn finish(mut self, end: Duration, may_overrun: bool) -> io::Result<()> {
        self.wipe_until(end)?;
        let least = if may_overrun || self.ticks_written == 0 {
            self.ticks_written + self.cadence.shortest
        } else {
            0
        };
        self.hold_until(self.cadence.tick_at(end).max(least))?;
        let left = self.cadence.tick_at(end).saturating_sub(self.ticks_written);
        if left > 0 { self.film.show(&self.picture, &self.changed, left) } else { Ok(()) }
    }

    fn mark_changed(&mut self, areas: impl Iterator<Item = Rect>) {
        let bounds = self.picture.bounds();
        self.changed.extend(areas.filter_map(|area| area.clip(bounds)));
        if self.changed.len() > MOST_CHANGES {
            self.changed = Vec::from_iter(self.changed.iter().copied().reduce(Rect::span));
        }
    }

    /// Writes the current picture so that it lasts until `tick`. If that is too short for the
    /// format, nothing is written and the next frame is drawn over the picture.
    fn hold_until(&mut self, tick: u64) -> io::Result<()> {
        while tick >= self.ticks_written + self.cadence.shortest {
            if self.loop_wipe.is_some() && self.first.is_none() {
                self.first = Some(self.picture.clone());
            }
            let ticks = (tick - self.ticks_written).min(self.cadence.longest);
            self.film.show(&self.picture, &self.changed, ticks)?;
            self.changed.clear();
            self.ticks_written += ticks;
        }
        Ok(())
    }

    fn wipe_until(&mut self, now: Duration) -> io::Result<()> {
        let whole = self.picture.bounds();
        while let Some(LoopWipe { wipe, frames }) = &self.loop_wipe
            && let Some(&time) = frames.get(self.wipe_frames_done).filter(|&&time| time <= now)
        {
            self.wipe_frames_done += 1;
            let progress = self.wipe_frames_done as f32 / frames.len() as f32;
            let uncovered = match wipe {
                Some(wipe) if progress < 1.0 => wipe.cover(whole.size(), progress),
                _ => vec![whole],
            };
            self.hold_until(self.cadence.tick_at(time))?;
            self.uncovered = uncovered;
            self.uncover(whole);
            self.mark_changed([whole].into_iter());
        }
        Ok(())
    }

    fn uncover(&mut self, area: Rect) {
        let Some(first) = &self.first else { return };
        let parts = self.uncovered.iter().filter_map(|part| part.clip(area));
        parts.for_each(|part| self.picture.copy(first, part));
    }
}

/// A film that only counts its pictures.
#[derive(Default)]
pub struct PictureCounter(pub u64);

impl Film for PictureCounter {
    fn show(&mut self, _: &Raster, _: &[Rect], _: u64) -> io::Result<()> {
        self.0 += 1;
        Ok(())
    }

    fn finish(self: Box<Self>) -> io::Result<()> {
        Ok(())
    }
}
