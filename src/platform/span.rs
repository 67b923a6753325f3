//! Makes one surface of all that another platform has, so that one maze lies over all monitors.

use std::time::Instant;

use anyhow::Result;

use super::mosaic::Mosaic;
use super::{Event, Events, Platform, SurfaceId, Waker, WindowDefaults};
use crate::config::{ServerResources, VisualChoice, WindowSettings};
use crate::geometry::{Rect, Size};
use crate::paint::{Frame, Gamut, Rgb};

const WHOLE: SurfaceId = SurfaceId(0);

struct Screen {
    id: SurfaceId,
    /// Where the platform has it, and where it lies in the whole.
    area: Rect,
    place: Rect,
    is_visible: bool,
    /// What it has not been ready for, since monitors keep their own beats. `None` once that has
    /// grown to more than painting it anew would take.
    backlog: Option<Frame>,
}

pub struct SpanningPlatform {
    inner: Box<dyn Platform>,
    screens: Vec<Screen>,
    gamut: Gamut,
    /// What the show has been told.
    told: Option<(Mosaic, bool)>,
}

impl SpanningPlatform {
    pub fn new(inner: Box<dyn Platform>) -> Self {
        Self { inner, screens: Vec::new(), gamut: Gamut::Full, told: None }
    }

    /// Sends the backlogs of the screens that are ready, or else of all.
    fn catch_up(&mut self, is_forced: bool) -> Result<()> {
        for Screen { id, backlog, .. } in &mut self.screens {
            let is_due = |frame: &&mut Frame| {
                !frame.ops.is_empty() && (is_forced || self.inner.can_present(*id))
            };
            if let Some(frame) = backlog.as_mut().filter(is_due) {
                self.inner.present(*id, &std::mem::take(frame))?;
            }
        }
        Ok(())
    }

    /// Has those painted anew that have lost their backlogs and are ready again.
    fn expose_the_stale(&mut self, out: &mut Vec<Event>) {
        for screen in &mut self.screens {
            if screen.backlog.is_none() && screen.is_visible && self.inner.can_present(screen.id) {
                screen.backlog = Some(Frame::default());
                out.push(Event::Exposed(screen.place));
            }
        }
    }

    fn hear(&mut self, id: SurfaceId, event: Event) -> Option<Event> {
        match (event, self.screens.iter_mut().find(|screen| screen.id == id)) {
            (Event::Opened(area, gamut), _) => {
                self.gamut = gamut;
                self.screens.push(Screen {
                    id,
                    area,
                    place: area,
                    is_visible: true,
                    backlog: None,
                });
            }
            (Event::Removed, _) => self.screens.retain(|screen| screen.id != id),
            (Event::Resized(area), Some(screen)) => {
                screen.area = area;
                screen.backlog = None;
            }
            (Event::Visible(is_visible), Some(screen)) => screen.is_visible = is_visible,
            (Event::Exposed(area), Some(Screen { place, .. })) => {
                return Some(Event::Exposed(area.shifted(place.left, place.top)));
            }
            (other, _) => return Some(other),
        }
        None
    }

    /// Tells the show what has changed about the whole.
    fn arrange(&mut self, out: &mut Vec<Event>) {
        let areas = Vec::from_iter(self.screens.iter().map(|screen| screen.area));
        let Some(mosaic) = Mosaic::of(&areas) else {
            return out.extend(self.told.take().map(|_| Event::Removed));
        };
        let (old, was_visible) = self.told.take().unzip();
        if old.as_ref() != Some(&mosaic) {
            let opened = Event::Opened(mosaic.area, self.gamut);
            out.push(if old.is_some() { Event::Resized(mosaic.area) } else { opened });
            out.push(Event::Voids(mosaic.voids()));
            for (screen, &place) in self.screens.iter_mut().zip(&mosaic.places) {
                screen.place = place;
            }
        }
        let is_visible = self.screens.iter().any(|screen| screen.is_visible);
        if is_visible != was_visible.unwrap_or(true) {
            out.push(Event::Visible(is_visible));
        }
        self.told = Some((mosaic, is_visible));
    }
}

impl Platform for SpanningPlatform {
    fn resources(&self) -> Result<ServerResources> {
        self.inner.resources()
    }

    fn monitor_size(&self) -> Result<Size> {
        self.inner.monitor_size()
    }

    fn check_visual(&self, visual: VisualChoice) -> Result<()> {
        self.inner.check_visual(visual)
    }

    fn open(&mut self, settings: &WindowSettings, defaults: WindowDefaults) -> Result<()> {
        self.inner.open(settings, defaults)
    }

    fn can_present(&self, _: SurfaceId) -> bool {
        self.screens.iter().any(|screen| screen.is_visible && self.inner.can_present(screen.id))
    }

    fn present(&mut self, _: SurfaceId, frame: &Frame) -> Result<()> {
        for Screen { id, place, is_visible, backlog, .. } in &mut self.screens {
            backlog.iter_mut().for_each(|backlog| backlog.add_part(frame, *place));
            let is_too_long = |backlog: &mut Frame| {
                let pixels: usize = backlog.areas().map(|area| area.size().area()).sum();
                !self.inner.can_present(*id) && pixels > place.size().area()
            };
            backlog.take_if(|backlog| !*is_visible || is_too_long(backlog));
        }
        self.catch_up(false)
    }

    fn wait(&mut self, deadline: Option<Instant>, waker: &Waker) -> Result<Events> {
        self.catch_up(false)?;
        let events = self.inner.wait(deadline, waker)?;
        let mut out = Vec::new();
        if !events.is_empty() {
            let others =
                Vec::from_iter(events.into_iter().filter_map(|(id, it)| self.hear(id, it)));
            self.arrange(&mut out);
            out.extend(others);
        }
        self.expose_the_stale(&mut out);
        Ok(out.into_iter().map(|event| (WHOLE, event)).collect())
    }

    fn sync(&mut self) -> Result<()> {
        self.catch_up(true)?;
        self.inner.sync()
    }

    fn close(&mut self) -> Result<()> {
        self.inner.close()
    }

    fn toggle_fullscreen(&mut self, _: SurfaceId) -> Result<()> {
        Ok(())
    }

    fn prepare_colors(&mut self, _: SurfaceId, colors: &[Rgb]) -> Result<()> {
        self.screens.iter().try_for_each(|screen| self.inner.prepare_colors(screen.id, colors))
    }
}
