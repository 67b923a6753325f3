//! One show in one part of a window, with its clock and the thread that makes its next maze.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, sync_channel};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use super::clock::Clock;
use super::meter::Meter;
use crate::commands::setup::Setup;
use crate::paint::{Frame, Gamut, Rect};
use crate::show::{Commission, Next, Round, Show, Stage, Stats};
use crate::x11::{Bell, CoreFont, Pane};

#[derive(Clone, Copy, PartialEq)]
enum Due {
    At(Duration),
    Never,
    Finished,
}

pub struct View {
    pub area: Rect,
    pub show: Show,
    stage: Stage,
    clock: Clock,
    due: Due,
    making: Option<Receiver<Round>>,
    meter: Option<Meter>,
}

impl View {
    pub fn new(
        setup: &Setup,
        seed: u64,
        area: Rect,
        gamut: Gamut,
        font: Option<CoreFont>,
        now: Instant,
    ) -> Self {
        let mut stage = Stage { size: area.size(), density: setup.density, gamut };
        let meter = setup.settings.window.fps.then(|| Meter::new(&mut stage, font));
        let show = Show::new(Arc::clone(&setup.script), seed, stage);
        Self {
            area,
            show,
            stage,
            clock: Clock::new(now),
            due: Due::At(Duration::ZERO),
            making: None,
            meter,
        }
    }

    pub fn moved_to(mut self, area: Rect) -> Self {
        (self.area, self.stage.size) = (area, area.size());
        self.meter = self.meter.map(|meter| Meter::new(&mut self.stage, meter.font));
        self.show.resize(self.stage);
        self
    }

    pub fn expose(&mut self, area: Rect) {
        let area = area.shifted(-self.area.left, -self.area.top);
        self.show.expose(area);
        self.meter.iter_mut().for_each(|meter| meter.expose(area));
    }

    pub fn keep_time(&mut self, now: Instant, running: bool) {
        self.clock.update(now, running && !self.show.paused, self.due_time());
    }

    fn due_time(&self) -> Option<Duration> {
        if let Due::At(time) = self.due { Some(time) } else { None }
    }

    pub fn deadline(&self) -> Option<Instant> {
        self.due_time().map(|time| self.clock.instant(time))
    }

    pub fn is_finished(&self) -> bool {
        self.due == Due::Finished
    }

    /// Draws what is due. Returns whether there was any, and the figures of a maze just solved.
    pub fn advance(&mut self, pane: &mut Pane, bell: &Bell) -> Result<(bool, Option<Stats>)> {
        if let Some(round) = self.making.as_ref().and_then(|making| making.try_recv().ok()) {
            self.making = None;
            pane.surface.reserve(round.palette().essentials())?;
            self.show.deliver(round);
        }
        let (mut frame, mut solved) = (Frame::default(), None);
        self.due = match self.show.advance(self.clock.time, &mut frame) {
            Next::Now => Due::At(self.clock.time),
            Next::At(time) => Due::At(time),
            Next::Idle => Due::Never,
            Next::Finished => Due::Finished,
            Next::Make(commission) => {
                self.making = Some(commission_in_background(commission, bell)?);
                Due::Never
            }
            Next::Solved(stats) => {
                solved = Some(stats);
                Due::At(self.clock.time)
            }
        };
        pane.surface.draw(&frame, self.area)?;
        let drew = !frame.ops.is_empty();
        if let Some(colors @ (floor, _)) = self.show.colors() {
            pane.set_background(floor)?;
            if let Some(meter) = &mut self.meter {
                if drew {
                    meter.count_frame();
                }
                meter.draw(&mut pane.surface, self.area, colors)?;
            }
        }
        Ok((drew, solved))
    }
}

fn commission_in_background(commission: Commission, bell: &Bell) -> Result<Receiver<Round>> {
    let ((sender, receiver), ring) = (sync_channel(1), bell.rope());
    let make = move || {
        // Nobody is waiting if the monitor has been unplugged meanwhile.
        if sender.send(commission.fulfil()).is_ok() {
            ring();
        }
    };
    std::thread::Builder::new()
        .spawn(make)
        .context("cannot start a thread; raise the limit on processes")?;
    Ok(receiver)
}
