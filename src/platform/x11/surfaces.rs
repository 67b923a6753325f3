//! The parts of one window that each get a show, kept in step with its size and the monitors.

use std::time::{Duration, Instant};

use anyhow::Result;

use super::TargetWindow;
use super::timer::Timer;
use crate::geometry::{Rect, Size};
use crate::platform::{CLOSED, Event, Events, SurfaceId};

/// How long a window's size must stay the same before it gets a new maze.
const SETTLING: Duration = Duration::from_millis(150);

/// A host that paints its own background, as MATE's does, may do so after we have painted, and no
/// event tells of that. So the window is painted again this long after it is exposed.
const REPAINTS: [Duration; 2] = [Duration::from_millis(300), Duration::from_millis(1500)];

/// How long after another window moves a wallpaper or a saver looks at what covers it.
const LOOKING: Duration = Duration::from_millis(40);

/// A rectangle of a window, and the pieces of it that no other such rectangle has taken.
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

/// What a wallpaper or a saver makes of what goes on around it.
#[derive(Clone, Copy)]
pub enum Reaction {
    Stay,
    LookAgain,
    Rearrange,
    Leave,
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
    settling: Timer,
    looking: Timer,
    repaints: [Timer; 2],
}

impl Surfaces {
    pub fn new(window: TargetWindow, follows_at_once: bool) -> Self {
        Self {
            window,
            surfaces: Vec::new(),
            is_arranged: false,
            settling: Timer::new(if follows_at_once { Duration::ZERO } else { SETTLING }),
            looking: Timer::new(LOOKING),
            repaints: REPAINTS.map(Timer::new),
        }
    }

    pub fn find(&mut self, id: SurfaceId) -> Option<(&mut TargetWindow, &Part)> {
        let surface = self.surfaces.iter().find(|surface| surface.id == id)?;
        Some((&mut self.window, &surface.part))
    }

    /// Sends an event to each of them.
    pub fn tell(&self, event: Event, events: &mut Events) {
        events.extend(self.surfaces.iter().map(|surface| (surface.id, event.clone())));
    }

    pub fn expose(&mut self, area: Rect, events: &mut Events) {
        for Surface { id, part, .. } in &self.surfaces {
            events.push((*id, Event::Exposed(area.shifted(-part.area.left, -part.area.top))));
        }
        self.expect_overpainting();
    }

    /// The window has been moved, resized or restacked.
    pub fn configure(&mut self, size: Size) {
        let is_misfit = match self.window.wallpaper() {
            Some(wallpaper) => wallpaper.place.size() != size,
            None => self.surfaces.iter().any(|surface| surface.part.area != size.rect()),
        };
        if is_misfit {
            self.rearrange_soon();
        }
    }

    pub fn rearrange_soon(&mut self) {
        self.settling.restart(Instant::now());
    }

    pub fn look_around_soon(&mut self) {
        if self.window.minds_other_windows() && self.looking.deadline().is_none() {
            self.looking.restart(Instant::now());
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
        let timers = self.repaints.iter().chain([&self.settling, &self.looking]);
        timers.filter_map(Timer::deadline).min()
    }

    pub fn run_timers(&mut self, next_id: &mut SurfaceId, events: &mut Events) -> Result<()> {
        if self.window.mapped && !self.is_arranged {
            // A saver takes the focus before it shows anything.
            if self.window.saver().is_some() {
                self.look_around(events)?;
            }
            self.expect_overpainting();
            self.arrange(next_id, events)?;
        }
        let Some(now) = self.deadline().map(|_| Instant::now()) else { return Ok(()) };
        if self.repaints.iter_mut().any(|repaint| repaint.is_over(now)) {
            events.extend(self.surfaces.iter().map(Surface::exposure));
        }
        if self.settling.is_over(now) && self.is_arranged {
            self.arrange(next_id, events)?;
        }
        if self.looking.is_over(now) {
            self.look_around(events)?;
        }
        Ok(())
    }

    fn look_around(&mut self, events: &mut Events) -> Result<()> {
        let reaction = self.window.look_around()?;
        self.react(reaction, events);
        self.report_visibility(events);
        Ok(())
    }

    pub fn react(&mut self, reaction: Reaction, events: &mut Events) {
        match reaction {
            Reaction::Stay => {}
            Reaction::LookAgain => self.look_around_soon(),
            Reaction::Rearrange => self.rearrange_soon(),
            Reaction::Leave => events.push(CLOSED),
        }
    }

    fn expect_overpainting(&mut self) {
        if self.window.host_paints {
            self.repaints.iter_mut().for_each(|repaint| repaint.restart(Instant::now()));
        }
    }

    /// A surface whose part of the window has not changed goes on undisturbed.
    fn arrange(&mut self, next_id: &mut SurfaceId, events: &mut Events) -> Result<()> {
        self.is_arranged = true;
        let parts = self.window.parts()?;
        let is_gone = |old: &mut Surface| parts.iter().all(|part| part.area != old.part.area);
        let mut displaced = Vec::from_iter(self.surfaces.extract_if(.., is_gone));
        let vacated = displaced.iter().flat_map(|surface| &surface.part.visible);
        for &area in vacated.filter(|_| self.window.follows_monitors()) {
            self.window.canvas.erase(area)?;
        }
        for part in parts {
            let area = part.area;
            if let Some(kept) = self.surfaces.iter_mut().find(|old| old.part.area == area) {
                events.extend((kept.part != part).then(|| kept.exposure()));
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
        self.look_around_soon();
        Ok(())
    }
}

impl Surface {
    fn exposure(&self) -> (SurfaceId, Event) {
        (self.id, Event::Exposed(self.part.area.size().rect()))
    }
}
