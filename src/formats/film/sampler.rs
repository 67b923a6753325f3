//! Turns frames at their times into pictures that each stand for so many ticks.

use std::io;
use std::time::Duration;

use crate::formats::{Cadence, Film};
use crate::geometry::{Rect, Size};
use crate::paint::{Frame, Raster, Rgb, Wipe};

/// Beyond this many, the changed areas are taken as one.
const MOST_CHANGES: usize = 1 << 14;

/// A wipe at the end that uncovers the first picture.
#[derive(Clone)]
pub struct Closing {
    pub wipe: Option<&'static Wipe>,
    /// The times of its frames. The last of them shows the whole first picture.
    pub frames: Vec<Duration>,
}

pub struct Sampler<'a> {
    film: &'a mut dyn Film,
    cadence: Cadence,
    picture: Raster,
    changed: Vec<Rect>,
    /// In ticks.
    filmed: u64,
    closing: Option<Closing>,
    closed_frames: usize,
    first: Option<Raster>,
    uncovered: Vec<Rect>,
}

impl<'a> Sampler<'a> {
    pub fn new(film: &'a mut dyn Film, cadence: Cadence, size: Size, end: Option<Closing>) -> Self {
        Self {
            film,
            cadence,
            picture: Raster::new(size.rect(), Rgb::BLACK),
            changed: Vec::new(),
            filmed: 0,
            closing: end,
            closed_frames: 0,
            first: None,
            uncovered: Vec::new(),
        }
    }

    pub fn draw(&mut self, now: Duration, frame: &Frame) -> io::Result<()> {
        self.close_until(now)?;
        self.hold_until(self.cadence.tick_at(now))?;
        self.picture.draw(frame);
        self.note(frame.areas());
        frame.bounds().inspect(|&area| self.uncover(area));
        Ok(())
    }

    /// `may_overrun` lets the last picture stand for the shortest time, if it has had none.
    pub fn finish(mut self, end: Duration, may_overrun: bool) -> io::Result<()> {
        self.close_until(end)?;
        let least =
            if may_overrun || self.filmed == 0 { self.filmed + self.cadence.shortest } else { 0 };
        self.hold_until(self.cadence.tick_at(end).max(least))?;
        let left = self.cadence.tick_at(end).saturating_sub(self.filmed);
        if left > 0 { self.film.show(&self.picture, &self.changed, left) } else { Ok(()) }
    }

    fn note(&mut self, areas: impl Iterator<Item = Rect>) {
        let bounds = self.picture.bounds();
        self.changed.extend(areas.filter_map(|area| area.clip(bounds)));
        if self.changed.len() > MOST_CHANGES {
            self.changed = Vec::from_iter(self.changed.iter().copied().reduce(Rect::span));
        }
    }

    /// The picture so far has stood until this tick. One that stood too briefly is drawn over.
    fn hold_until(&mut self, tick: u64) -> io::Result<()> {
        while tick >= self.filmed + self.cadence.shortest {
            if self.closing.is_some() && self.first.is_none() {
                self.first = Some(self.picture.clone());
            }
            let ticks = (tick - self.filmed).min(self.cadence.longest);
            self.film.show(&self.picture, &self.changed, ticks)?;
            self.changed.clear();
            self.filmed += ticks;
        }
        Ok(())
    }

    fn close_until(&mut self, now: Duration) -> io::Result<()> {
        let whole = self.picture.bounds();
        while let Some(Closing { wipe, frames }) = &self.closing
            && let Some(&time) = frames.get(self.closed_frames).filter(|&&time| time <= now)
        {
            self.closed_frames += 1;
            let progress = self.closed_frames as f32 / frames.len() as f32;
            let partly = wipe.filter(|_| progress < 1.0).map(|it| it.cover(whole.size(), progress));
            self.hold_until(self.cadence.tick_at(time))?;
            self.uncovered = partly.unwrap_or(vec![whole]);
            self.uncover(whole);
            self.note([whole].into_iter());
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
pub struct Counter(pub u64);

impl Film for Counter {
    fn show(&mut self, _: &Raster, _: &[Rect], _: u64) -> io::Result<()> {
        self.0 += 1;
        Ok(())
    }

    fn finish(self: Box<Self>) -> io::Result<()> {
        Ok(())
    }
}
