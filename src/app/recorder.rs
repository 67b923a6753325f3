//! Runs the show on a virtual clock, for a film or for a still.

use std::io::{self, IsTerminal, Write};
use std::sync::Arc;
use std::sync::mpsc::sync_channel;
use std::thread;
use std::time::Duration;

use anyhow::Result;

use super::clock::time_of_day;
use crate::config::{Settings, ShowSettings, Timing};
use crate::dice::{MazeId, Purpose};
use crate::formats::print::{png, svg};
use crate::formats::{Cadence, Film, LoopWipe, PictureCounter, Sampler, print_line};
use crate::paint::{Finish, Frame, Raster, Rgb, Viewport, release_spare_memory};
use crate::progress::Progress;
use crate::show::{Next, Screensaver, Show};

/// How many frames may wait for the encoder. Each holds a few milliseconds of painting.
const FRAMES_AHEAD: usize = 16;

pub struct Recorder<'a> {
    settings: &'a Settings,
    viewport: Viewport,
    /// The show's own time at the start.
    origin: Duration,
}

/// A show that has been run to its end.
struct FinishedShow {
    show: Screensaver,
    length: Duration,
    /// Whether `-duration` ended the show.
    is_cut: bool,
}

impl<'a> Recorder<'a> {
    pub fn new(settings: &'a Settings, viewport: Viewport) -> Self {
        let origin = settings.show.clock.as_ref().map_or(Duration::ZERO, |_| time_of_day());
        // The show starts on a whole second, so that its frames coincide with the film's frames.
        Self { settings, viewport, origin: Duration::from_secs(origin.as_secs()) }
    }

    fn timing(&self) -> &Timing {
        &self.settings.show.timing
    }

    pub fn count_pictures(&self, cadence: Cadence) -> Result<u64> {
        let mut counter = PictureCounter::default();
        self.show(&mut counter, cadence, None)?;
        Ok(counter.0)
    }

    pub fn film(&self, mut film: Box<dyn Film + '_>, cadence: Cadence) -> Result<()> {
        // A run at one frame per second is quick, and estimates the film's length well enough.
        let rough = || self.length(Timing { frame_rate: 1, ..self.timing().clone() });
        let length = Progress::is_visible().then(rough).transpose()?.unwrap_or_default();
        self.show(&mut *film, cadence, Some(self.progress(length.as_secs(), "seconds")))?;
        Ok(film.finish()?)
    }

    fn progress(&self, total: u64, unit: &'static str) -> Progress {
        Progress::new(total, unit).hidden_if(self.settings.stats && io::stdout().is_terminal())
    }

    fn length(&self, timing: Timing) -> Result<Duration> {
        match (timing.count, timing.duration) {
            (None, Some(duration)) => Ok(duration),
            _ => Ok(self.run(timing, false, |_, _| Ok(()))?.length),
        }
    }

    /// Draws the show into `film`. Only the final run has a progress bar, and only that run prints
    /// `-stats`.
    fn show(&self, film: &mut dyn Film, cadence: Cadence, mut bar: Option<Progress>) -> Result<()> {
        let loop_wipe = self.settings.files.loops.then(|| self.loop_wipe(cadence)).transpose()?;
        let mut sampler = Sampler::new(film, cadence, self.viewport.size, loop_wipe);
        let prints_stats = bar.is_some();
        // One core paints while another encodes.
        let (sender, frames) = sync_channel(FRAMES_AHEAD);
        let paint = move || {
            let send =
                |now, frame| sender.send((now, frame)).map_err(|_| io::ErrorKind::Other.into());
            self.run(self.timing().clone(), prints_stats, send).map(|run| (run.length, run.is_cut))
        };
        let (length, is_cut) = thread::scope(|scope| {
            let painter = thread::Builder::new().spawn_scoped(scope, paint)?;
            for (now, frame) in frames {
                if let Some(bar) = &mut bar {
                    bar.set(now.as_secs());
                }
                sampler.draw(now, &frame)?;
            }
            painter.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        })?;
        Ok(sampler.finish(length, !is_cut)?)
    }

    fn loop_wipe(&self, cadence: Cadence) -> Result<LoopWipe> {
        let timing = self.timing();
        let mut dice = MazeId { seed: self.settings.seed, index: 0 }.dice(Purpose::Wipe);
        let end = self.length(timing.clone())?;
        let tick = Duration::from_secs(1) / cadence.ticks_per_second;
        let frame = timing.frame().max(tick * cadence.shortest as u32);
        let wipe = timing.wipes.as_ref().map(|wipes| wipes.pick(&mut dice));
        let length = wipe.map_or(Duration::ZERO, |_| timing.wipe_length().min(end / 2));
        let count = (length.div_duration_f32(frame) as u32).max(1);
        let frames = (1..=count).rev().map(|left| end.saturating_sub(frame * left)).collect();
        Ok(LoopWipe { wipe, frames })
    }

    /// The show as it stands at its end.
    fn ending(&self) -> Result<Screensaver> {
        // Without `-duration`, the last maze does not depend on timing, so all delays are skipped.
        let timing = match self.timing().duration {
            Some(_) => self.timing().clone(),
            None => Timing { count: self.timing().count, ..Timing::INSTANT },
        };
        Ok(self.run(timing, true, |_, _| Ok(()))?.show)
    }

    pub fn png(&self, out: &mut impl Write) -> Result<()> {
        let mut still = self.ending()?.still();
        self.settings.show.look.brightness.dim_frame(&mut still);
        let picture = Raster::of(self.viewport.size.rect(), Rgb::BLACK, &still);
        Ok(png::write(self.viewport.size, [picture].into_iter(), out)?)
    }

    pub fn svg(&self, out: &mut impl Write) -> Result<()> {
        let mut sheet = self.ending()?.sheet();
        self.settings.show.look.brightness.dim_sheet(&mut sheet);
        Ok(svg::write(self.viewport.size, [sheet.frame].into_iter(), &sheet.drawings, out)?)
    }

    /// Runs the show to its end, jumping from each moment at which it has work to the next.
    fn run(
        &self,
        timing: Timing,
        prints_stats: bool,
        mut draw: impl FnMut(Duration, Frame) -> io::Result<()>,
    ) -> Result<FinishedShow> {
        let end = timing.duration.unwrap_or(Duration::MAX);
        let frame_time = timing.frame();
        let is_still = timing == Timing { count: timing.count, ..Timing::INSTANT };
        let mut mazes = self.progress(timing.count.unwrap_or(1), "mazes").hidden_if(!is_still);
        let mut shown = ShowSettings { timing, ..ShowSettings::clone(&self.settings.show) };
        if is_still {
            // A still picture of the sharp photograph would only be a copy of its file.
            shown.look.finish.get_or_insert(Finish::Maze);
            if let Some(photo_rounds) = &mut shown.photo_rounds {
                Arc::make_mut(photo_rounds).look.finish = shown.look.finish;
            }
        }
        let mut show = Screensaver::new(Arc::new(shown), self.settings.seed, self.viewport);
        let mut now = Duration::ZERO;
        let mut last_solved = None;
        loop {
            let mut frame = Frame::default();
            let next = show.advance(self.origin + now, &mut frame);
            if !frame.ops.is_empty() {
                show.brightness().dim_frame(&mut frame);
                draw(now, frame)?;
            }
            let later = match next {
                Next::Now => continue,
                Next::Prepare(job) => {
                    show.deliver(job()?);
                    release_spare_memory();
                    continue;
                }
                Next::At(time) => time - self.origin,
                Next::Solved(stats) => {
                    mazes.set(stats[0].index + 1);
                    if prints_stats && self.settings.stats {
                        stats.iter().try_for_each(|stats| print_line(&stats.line()))?;
                    }
                    // Mazes that take no time at all could never fill a duration.
                    if end == Duration::MAX || last_solved.replace(now) != Some(now) {
                        continue;
                    }
                    now + frame_time
                }
                Next::Finished | Next::Idle => {
                    return Ok(FinishedShow { show, length: now, is_cut: false });
                }
            };
            if later >= end {
                return Ok(FinishedShow { show, length: end, is_cut: true });
            }
            now = later;
        }
    }
}
