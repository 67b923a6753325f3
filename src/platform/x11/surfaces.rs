//! The parts of one window that each get a show, kept in step with its size and the monitors.

use std::time::{Duration, Instant};

use anyhow::Result;

use super::timer::Timer;
use super::{Events, TargetWindow};
use crate::paint::{Rect, Size};
use crate::platform::{Event, SurfaceId};

/// How long a window's size must stay the same before it gets a new maze.
const SETTLING: Duration = Duration::from_millis(150);

/// A host that paints its own background, as MATE's does, may do so after we have painted, and no
/// event tells of that. So the window is painted again this long after it is exposed.
const REPAINTS: [Duration; 2] = [Duration::from_millis(300), Duration::from_millis(1500)];

struct Surface {
    id: SurfaceId,
    area: Rect,
}

pub struct Surfaces {
    pub window: TargetWindow,
    /// Empty until the window is first mapped, since only then is its size known.
    parts: Vec<Surface>,
    settling: Timer,
    repaints: [Timer; 2],
}

impl Surfaces {
    pub fn new(window: TargetWindow, follows_at_once: bool) -> Self {
        let settling = Timer::new(if follows_at_once { Duration::ZERO } else { SETTLING });
        Self { window, parts: Vec::new(), settling, repaints: REPAINTS.map(Timer::new) }
    }

    pub fn find(&mut self, id: SurfaceId) -> Option<(&mut TargetWindow, Rect)> {
        let area = self.parts.iter().find(|part| part.id == id)?.area;
        Some((&mut self.window, area))
    }

    /// Sends an event to each of them.
    pub fn tell(&self, event: Event, events: &mut Events) {
        events.extend(self.parts.iter().map(|part| (part.id, event)));
    }

    pub fn expose(&mut self, area: Rect, events: &mut Events) {
        for part in &self.parts {
            let exposed = area.shifted(-part.area.left, -part.area.top);
            events.push((part.id, Event::Exposed(exposed)));
        }
        self.expect_overpainting();
    }

    /// The window has been moved, resized or restacked.
    pub fn configure(&mut self, size: Size) {
        if self.parts.iter().any(|part| part.area != size.rect()) {
            self.rearrange_soon();
        }
    }

    pub fn rearrange_soon(&mut self) {
        self.settling.restart(Instant::now());
    }

    pub fn deadline(&self) -> Option<Instant> {
        self.repaints.iter().chain([&self.settling]).filter_map(Timer::deadline).min()
    }

    pub fn run_timers(&mut self, next_id: &mut SurfaceId, events: &mut Events) -> Result<()> {
        if self.window.mapped && self.parts.is_empty() {
            self.expect_overpainting();
            self.arrange(next_id, events)?;
        }
        let Some(now) = self.deadline().map(|_| Instant::now()) else { return Ok(()) };
        if self.repaints.iter_mut().any(|repaint| repaint.is_over(now)) {
            let whole = |part: &Surface| (part.id, Event::Exposed(part.area.size().rect()));
            events.extend(self.parts.iter().map(whole));
        }
        if self.settling.is_over(now) && !self.parts.is_empty() {
            self.arrange(next_id, events)?;
        }
        Ok(())
    }

    fn expect_overpainting(&mut self) {
        if self.window.host_paints {
            self.repaints.iter_mut().for_each(|repaint| repaint.restart(Instant::now()));
        }
    }

    /// A surface whose part of the window has not changed goes on undisturbed.
    fn arrange(&mut self, next_id: &mut SurfaceId, events: &mut Events) -> Result<()> {
        let mut areas = self.window.areas()?;
        let mut displaced =
            Vec::from_iter(self.parts.extract_if(.., |part| !areas.contains(&part.area)));
        for part in displaced.iter().filter(|_| self.window.spans_monitors()) {
            self.window.canvas.erase(part.area)?;
        }
        areas.retain(|&area| self.parts.iter().all(|part| part.area != area));
        for area in areas {
            let (id, event) = match displaced.pop() {
                Some(part) => (part.id, Event::Resized(area)),
                None => (next_id.advance(), Event::Opened(area, self.window.canvas.gamut())),
            };
            self.parts.push(Surface { id, area });
            events.push((id, event));
        }
        events.extend(displaced.iter().map(|part| (part.id, Event::Removed)));
        Ok(())
    }
}
