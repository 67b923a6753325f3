//! Divides a window into surfaces, each with its own show, and updates them when the window's size
//! or the monitors change.

use std::time::{Duration, Instant};

use anyhow::Result;

use super::TargetWindow;
use super::timer::Timer;
use crate::geometry::{Rect, Size};
use crate::platform::{CLOSED, Event, Events, SurfaceId};

/// How long a window's size must stay the same before it gets a new maze.
const RESIZE_DELAY: Duration = Duration::from_millis(150);

/// The delays after an exposure at which the window is painted again. A host that paints its own
/// background, as MATE's does, may paint over our picture, and no event reports that.
const REPAINT_DELAYS: [Duration; 2] = [Duration::from_millis(300), Duration::from_millis(1500)];

/// How long a wallpaper or a saver waits after another window changes before it checks what covers
/// it.
const SURROUNDINGS_DELAY: Duration = Duration::from_millis(40);
const POLL_INTERVAL: Duration = Duration::from_secs(2);

/// A rectangle of a window that gets its own maze. `visible` holds the pieces of the rectangle that
/// no overlapping part has taken.
#[derive(Clone, Debug, PartialEq)]
pub struct Part {
    pub area: Rect,
    pub visible: Vec<Rect>,
}

impl Part {
    pub fn whole(area: Rect) -> Self {
        Self { area, visible: vec![area] }
    }
}

/// What a wallpaper or a saver must do after a change in its surroundings.
#[derive(Clone, Copy)]
pub enum Reaction {
    Stay,
    CheckAgain,
    /// Check again after [`POLL_INTERVAL`], for a change that no event reports.
    CheckLater,
    Rearrange,
    Exit,
}

struct Surface {
    id: SurfaceId,
    part: Part,
    is_seen: bool,
}

pub struct Surfaces {
    pub window: TargetWindow,
    surfaces: Vec<Surface>,
    /// False until the window is first mapped, since only then is its size known.
    is_arranged: bool,
    resize_timer: Timer,
    surroundings_timer: Timer,
    poll_timer: Timer,
    repaints: [Timer; 2],
}

impl Surfaces {
    pub fn new(window: TargetWindow, follows_at_once: bool) -> Self {
        Self {
            window,
            surfaces: Vec::new(),
            is_arranged: false,
            resize_timer: Timer::new(if follows_at_once { Duration::ZERO } else { RESIZE_DELAY }),
            surroundings_timer: Timer::new(SURROUNDINGS_DELAY),
            poll_timer: Timer::new(POLL_INTERVAL),
            repaints: REPAINT_DELAYS.map(Timer::new),
        }
    }

    pub fn find(&mut self, id: SurfaceId) -> Option<(&mut TargetWindow, &Part)> {
        let surface = self.surfaces.iter().find(|surface| surface.id == id)?;
        Some((&mut self.window, &surface.part))
    }

    /// Queues an event for each of the window's surfaces.
    pub fn send_to_all(&self, event: Event, events: &mut Events) {
        events.extend(self.surfaces.iter().map(|surface| (surface.id, event.clone())));
    }

    pub fn expose(&mut self, area: Rect, events: &mut Events) {
        for Surface { id, part, .. } in &self.surfaces {
            events.push((*id, Event::Exposed(area.shifted(-part.area.left, -part.area.top))));
        }
        self.expect_overpainting();
    }

    /// Handles a move, resize or restack of the window.
    pub fn configure(&mut self, size: Size) {
        let has_wrong_size = match self.window.wallpaper() {
            Some(wallpaper) => wallpaper.place.size() != size,
            None => self.surfaces.iter().any(|surface| surface.part.area != size.rect()),
        };
        if has_wrong_size {
            self.rearrange_soon();
        }
    }

    pub fn rearrange_soon(&mut self) {
        self.resize_timer.restart(Instant::now());
    }

    pub fn check_surroundings_soon(&mut self) {
        if self.window.is_wallpaper_or_saver() && self.surroundings_timer.deadline().is_none() {
            self.surroundings_timer.restart(Instant::now());
        }
    }

    pub fn report_visibility(&mut self, events: &mut Events) {
        for surface in &mut self.surfaces {
            let is_seen = self.window.shows(&surface.part.visible);
            if std::mem::replace(&mut surface.is_seen, is_seen) != is_seen {
                events.push((surface.id, Event::Visible(is_seen)));
            }
        }
    }

    pub fn deadline(&self) -> Option<Instant> {
        let timers = self.repaints.iter().chain([
            &self.resize_timer,
            &self.surroundings_timer,
            &self.poll_timer,
        ]);
        timers.filter_map(Timer::deadline).min()
    }

    pub fn run_timers(&mut self, next_id: &mut SurfaceId, events: &mut Events) -> Result<()> {
        if self.window.mapped && !self.is_arranged {
            // A saver takes the focus before it shows anything.
            if self.window.saver().is_some() {
                self.check_surroundings(events)?;
            }
            self.expect_overpainting();
            self.arrange(next_id, events)?;
        }
        let Some(now) = self.deadline().map(|_| Instant::now()) else { return Ok(()) };
        if self.repaints.iter_mut().any(|repaint| repaint.is_over(now)) {
            events.extend(self.surfaces.iter().map(Surface::exposure));
        }
        if self.resize_timer.is_over(now) && self.is_arranged {
            self.arrange(next_id, events)?;
        }
        if self.poll_timer.is_over(now) {
            self.check_surroundings_soon();
        }
        if self.surroundings_timer.is_over(now) {
            self.check_surroundings(events)?;
        }
        Ok(())
    }

    fn check_surroundings(&mut self, events: &mut Events) -> Result<()> {
        let reaction = self.window.check_surroundings()?;
        self.react(reaction, events);
        self.report_visibility(events);
        Ok(())
    }

    pub fn react(&mut self, reaction: Reaction, events: &mut Events) {
        match reaction {
            Reaction::Stay => {}
            Reaction::CheckAgain => self.check_surroundings_soon(),
            Reaction::CheckLater => self.poll_timer.restart(Instant::now()),
            Reaction::Rearrange => self.rearrange_soon(),
            Reaction::Exit => events.push(CLOSED),
        }
    }

    fn expect_overpainting(&mut self) {
        if self.window.host_paints {
            self.repaints.iter_mut().for_each(|repaint| repaint.restart(Instant::now()));
        }
    }

    /// Updates the surfaces to match the window's parts. A surface whose part has not changed keeps
    /// its show.
    fn arrange(&mut self, next_id: &mut SurfaceId, events: &mut Events) -> Result<()> {
        self.is_arranged = true;
        let parts = self.window.parts()?;
        let is_gone = |old: &mut Surface| parts.iter().all(|part| part.area != old.part.area);
        let mut displaced = Vec::from_iter(self.surfaces.extract_if(.., is_gone));
        if self.window.follows_monitors() {
            for &area in displaced.iter().flat_map(|surface| &surface.part.visible) {
                self.window.canvas.erase(area)?;
            }
        }
        for part in parts {
            let area = part.area;
            if let Some(kept) = self.surfaces.iter_mut().find(|old| old.part.area == area) {
                if kept.part != part {
                    events.push(kept.exposure());
                }
                kept.part = part;
            } else if let Some(moved) = displaced.pop() {
                events.push((moved.id, Event::Resized(area)));
                self.surfaces.push(Surface { part, ..moved });
            } else {
                let id = next_id.advance();
                events.push((id, Event::Opened(area, self.window.canvas.gamut())));
                self.surfaces.push(Surface { id, part, is_seen: true });
            }
        }
        events.extend(displaced.iter().map(|surface| (surface.id, Event::Removed)));
        self.check_surroundings_soon();
        Ok(())
    }
}

impl Surface {
    fn exposure(&self) -> (SurfaceId, Event) {
        (self.id, Event::Exposed(self.part.area.size().rect()))
    }
}
