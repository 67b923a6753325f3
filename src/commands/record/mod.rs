//! `maze record`: the show on a virtual clock.

use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::process::ExitCode;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, bail};

use super::setup::Setup;
use super::writing::{extension, mention, write_to};
use crate::cli::Invocation;
use crate::config::{ShowSettings, Timing, WindowGeometry};
use crate::formats::apng::{self, Apng};
use crate::formats::film::{Cadence, Film};
use crate::formats::gif::{self, Gif};
use crate::formats::y4m::{self, Y4m};
use crate::formats::{png, svg};
use crate::paint::{Frame, Gamut, Raster, Rect, Rgb};
use crate::progress::Progress;
use crate::report::{Usage, status};
use crate::show::{Next, Screensaver, Show, Viewport};

/// 8192x8192.
const MOST_PIXELS: usize = 1 << 26;

#[derive(Clone, Copy, PartialEq)]
enum Medium {
    Gif,
    Apng,
    Y4m,
    Png,
    Svg,
}

pub fn run(invocation: &Invocation) -> Result<ExitCode> {
    let path = Path::new(&invocation.operand);
    let to_stdout = path == Path::new("-");
    let medium = match extension(path).as_str() {
        "gif" => Medium::Gif,
        "apng" => Medium::Apng,
        "png" => Medium::Png,
        "svg" => Medium::Svg,
        other if other == "y4m" || to_stdout => Medium::Y4m,
        _ => bail!(Usage(format!(
            "cannot tell the format of {path:?}; \
             end it in .gif, .apng, .png, .svg or .y4m, or give - for video"
        ))),
    };
    let setup = Setup::new(invocation, None)?;
    let size = setup.window.geometry.size(WindowGeometry::DEFAULT_SIZE);
    if size.area() > MOST_PIXELS {
        bail!(Usage(format!(
            "{}x{} is too large to record; \
             give a -geometry of at most 67,108,864 pixels (8192x8192)",
            size.width, size.height
        )));
    } else if to_stdout && setup.stats {
        bail!(Usage(
            "-stats and the video cannot share standard output; record to a .y4m file".into()
        ));
    } else if to_stdout && io::stdout().is_terminal() {
        bail!(Usage(
            "video cannot be shown on a terminal; \
             pipe it, as in `maze record - | ffmpeg -i - demo.mp4`"
                .into()
        ));
    }
    let recorder =
        Recorder { viewport: Viewport { size, density: setup.density, gamut: Gamut::Full }, setup };
    recorder.setup.check_layout(&recorder.viewport)?;
    write_to(Some(path), |out| recorder.record(medium, out))?;
    Ok(status(recorder.setup.faultless))
}

struct Recorder {
    setup: Setup,
    viewport: Viewport,
}

/// What a camera is told.
enum Cue<'a> {
    Draw(&'a Frame),
    /// Show the picture for so many ticks.
    Hold(u64),
    Solved,
}

impl Recorder {
    fn record(&self, medium: Medium, out: &mut impl Write) -> Result<()> {
        let (size, rate) = (self.viewport.size, self.setup.show.timing.frame_rate);
        let cadence = match medium {
            Medium::Png | Medium::Svg => return self.photograph(medium, out),
            Medium::Gif => gif::CADENCE,
            Medium::Apng => apng::CADENCE,
            Medium::Y4m => y4m::cadence(rate),
        };
        // A run with no pixels is quick, and tells how many frames there will be.
        let mut frames = 0;
        if medium == Medium::Apng || Progress::is_visible() {
            self.perform(&self.setup.show, cadence, false, |cue| {
                frames += u64::from(matches!(cue, Cue::Hold(_)));
                Ok(())
            })?;
        }
        let mut film: Box<dyn Film> = match medium {
            Medium::Gif => Box::new(Gif::new(out, size)?),
            Medium::Apng => Box::new(Apng::new(out, size, frames)?),
            _ => Box::new(Y4m::new(out, size, rate)?),
        };
        let (mut progress, mut shot) = (self.progress(frames, "pictures"), 0);
        let (mut picture, mut changed) = (Raster::new(size.rect(), Rgb::BLACK), None);
        self.perform(&self.setup.show, cadence, self.setup.stats, |cue| {
            match cue {
                Cue::Draw(frame) => {
                    picture.draw(frame);
                    changed = changed.into_iter().chain(frame.bounds()).reduce(Rect::span);
                }
                Cue::Hold(ticks) => {
                    film.shoot(&picture, changed.take().unwrap_or_default(), ticks)?;
                    shot += 1;
                    progress.set(shot);
                }
                Cue::Solved => {}
            }
            Ok(())
        })?;
        Ok(film.finish()?)
    }

    fn progress(&self, total: u64, unit: &'static str) -> Progress {
        Progress::new(total, unit).hidden_if(self.setup.stats && io::stdout().is_terminal())
    }

    /// The last maze, solved.
    fn photograph(&self, medium: Medium, out: &mut impl Write) -> Result<()> {
        let (mut progress, mut solved) =
            (self.progress(self.setup.show.timing.count.unwrap_or(1), "mazes"), 0);
        let untimed = Cadence { ticks_per_second: 1, shortest: 1, longest: u64::MAX };
        // Only the end is seen, and it does not depend on how it was reached.
        let timing = Timing { count: self.setup.show.timing.count, ..Timing::INSTANT };
        let hurried = Arc::new(ShowSettings { timing, ..(*self.setup.show).clone() });
        let mut show = self.perform(&hurried, untimed, self.setup.stats, |cue| {
            if let Cue::Solved = cue {
                solved += 1;
                progress.set(solved);
            }
            Ok(())
        })?;
        let size = self.viewport.size;
        if medium == Medium::Svg {
            let sheet = show.sheet();
            return Ok(svg::write(size, [sheet.frame].into_iter(), &sheet.drawings, out)?);
        }
        let mut picture = Raster::new(size.rect(), Rgb::BLACK);
        picture.draw(&show.still());
        Ok(png::write(size, [picture].into_iter(), out)?)
    }

    /// Runs the show to its end, jumping from each moment at which it has work to the next.
    fn perform(
        &self,
        settings: &Arc<ShowSettings>,
        cadence: Cadence,
        print_stats: bool,
        mut camera: impl FnMut(Cue) -> io::Result<()>,
    ) -> Result<Screensaver> {
        let mut show = Screensaver::new(Arc::clone(settings), self.setup.seed, self.viewport);
        let (mut now, mut filmed) = (Duration::ZERO, 0);
        loop {
            let mut frame = Frame::default();
            let next = show.advance(now, &mut frame);
            let finished = matches!(next, Next::Finished | Next::Idle);
            if finished || !frame.ops.is_empty() {
                // The picture so far has stood until now. One that stood too briefly is drawn over.
                let mut ticks = cadence.tick_at(now) - filmed;
                if finished {
                    ticks = ticks.max(cadence.shortest);
                }
                while ticks >= cadence.shortest {
                    let part = ticks.min(cadence.longest);
                    camera(Cue::Hold(part))?;
                    filmed += part;
                    ticks -= part;
                }
                camera(Cue::Draw(&frame))?;
            }
            match next {
                Next::Now => {}
                Next::At(time) => now = time,
                Next::Prepare(job) => show.deliver(job()?),
                Next::Solved(stats) => {
                    camera(Cue::Solved)?;
                    if print_stats {
                        stats.iter().try_for_each(|stats| mention(&stats.line()))?;
                    }
                }
                Next::Finished | Next::Idle => return Ok(show),
            }
        }
    }
}
