//! Joins all the surfaces of another platform into one, so that a single maze spans all monitors.

use std::time::Instant;

use anyhow::Result;

use super::mosaic::Mosaic;
use super::{Event, Events, Platform, SurfaceId, Waker, WindowDefaults};
use crate::config::{ServerResources, VisualChoice, WindowSettings};
use crate::geometry::{Rect, Size};
use crate::paint::{Frame, Gamut, Rgb};

const COMBINED_SURFACE: SurfaceId = SurfaceId(0);

struct SpannedMonitor {
    id: SurfaceId,
    /// The monitor's rectangle as the inner platform reports it.
    area: Rect,
    /// The monitor's rectangle within the combined surface.
    place: Rect,
    is_visible: bool,
    /// Drawing that this monitor was not yet ready for, since each monitor refreshes at its own
    /// pace. `None` means that the monitor needs a full repaint, for example because the backlog
    /// grew larger than a repaint.
    backlog: Option<Frame>,
}

pub struct SpanningPlatform {
    inner: Box<dyn Platform>,
    monitors: Vec<SpannedMonitor>,
    gamut: Gamut,
    /// The layout and the visibility that were last reported to the show.
    reported: Option<(Mosaic, bool)>,
}

impl SpanningPlatform {
    pub fn new(inner: Box<dyn Platform>) -> Self {
        Self { inner, monitors: Vec::new(), gamut: Gamut::Full, reported: None }
    }

    /// Sends the backlog of each monitor that is ready, or of every monitor if `is_forced`.
    fn send_backlogs(&mut self, is_forced: bool) -> Result<()> {
        for SpannedMonitor { id, backlog, .. } in &mut self.monitors {
            let is_due = |frame: &&mut Frame| {
                !frame.ops.is_empty() && (is_forced || self.inner.can_present(*id))
            };
            if let Some(frame) = backlog.as_mut().filter(is_due) {
                self.inner.present(*id, &std::mem::take(frame))?;
            }
        }
        Ok(())
    }

    /// Requests a full repaint of each monitor that has no backlog and is ready to draw again.
    fn repaint_stale_monitors(&mut self, out: &mut Vec<Event>) {
        for monitor in &mut self.monitors {
            if monitor.backlog.is_none() && monitor.is_visible && self.inner.can_present(monitor.id)
            {
                monitor.backlog = Some(Frame::default());
                out.push(Event::Exposed(monitor.place));
            }
        }
    }

    fn handle_event(&mut self, id: SurfaceId, event: Event) -> Option<Event> {
        match (event, self.monitors.iter_mut().find(|monitor| monitor.id == id)) {
            (Event::Opened(area, gamut), _) => {
                self.gamut = gamut;
                self.monitors.push(SpannedMonitor {
                    id,
                    area,
                    place: area,
                    is_visible: true,
                    backlog: None,
                });
            }
            (Event::Removed, _) => self.monitors.retain(|monitor| monitor.id != id),
            (Event::Resized(area), Some(monitor)) => {
                monitor.area = area;
                monitor.backlog = None;
            }
            (Event::Visible(is_visible), Some(monitor)) => monitor.is_visible = is_visible,
            (Event::Exposed(area), Some(SpannedMonitor { place, .. })) => {
                return Some(Event::Exposed(area.shifted(place.left, place.top)));
            }
            (other, _) => return Some(other),
        }
        None
    }

    /// Reports changes in the layout or visibility of the combined surface to the show.
    fn arrange(&mut self, out: &mut Vec<Event>) {
        let areas = Vec::from_iter(self.monitors.iter().map(|monitor| monitor.area));
        let Some(mosaic) = Mosaic::of(&areas) else {
            if self.reported.take().is_some() {
                out.push(Event::Removed);
            }
            return;
        };
        let (old, was_visible) = self.reported.take().unzip();
        if old.as_ref() != Some(&mosaic) {
            let opened = Event::Opened(mosaic.area, self.gamut);
            out.push(if old.is_some() { Event::Resized(mosaic.area) } else { opened });
            out.push(Event::Voids(mosaic.voids()));
            for (monitor, &place) in self.monitors.iter_mut().zip(&mosaic.places) {
                monitor.place = place;
            }
        }
        let is_visible = self.monitors.iter().any(|monitor| monitor.is_visible);
        if is_visible != was_visible.unwrap_or(true) {
            out.push(Event::Visible(is_visible));
        }
        self.reported = Some((mosaic, is_visible));
    }
}

impl Platform for SpanningPlatform {
    fn resources(&self) -> Result<ServerResources> {
        self.inner.resources()
    }

    fn is_wayland(&self) -> bool {
        self.inner.is_wayland()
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
        self.monitors.iter().any(|monitor| monitor.is_visible && self.inner.can_present(monitor.id))
    }

    fn present(&mut self, _: SurfaceId, frame: &Frame) -> Result<()> {
        for SpannedMonitor { id, place, is_visible, backlog, .. } in &mut self.monitors {
            if let Some(backlog) = backlog {
                backlog.add_part(frame, *place);
            }
            let is_too_long = |backlog: &mut Frame| {
                let pixels: usize = backlog.areas().map(|area| area.size().area()).sum();
                !self.inner.can_present(*id) && pixels > place.size().area()
            };
            backlog.take_if(|backlog| !*is_visible || is_too_long(backlog));
        }
        self.send_backlogs(false)
    }

    fn wait(&mut self, deadline: Option<Instant>, waker: &Waker) -> Result<Events> {
        self.send_backlogs(false)?;
        let events = self.inner.wait(deadline, waker)?;
        let mut out = Vec::new();
        if !events.is_empty() {
            let others =
                Vec::from_iter(events.into_iter().filter_map(|(id, it)| self.handle_event(id, it)));
            self.arrange(&mut out);
            out.extend(others);
        }
        self.repaint_stale_monitors(&mut out);
        Ok(out.into_iter().map(|event| (COMBINED_SURFACE, event)).collect())
    }

    fn sync(&mut self) -> Result<()> {
        self.send_backlogs(true)?;
        self.inner.sync()
    }

    fn close(&mut self) -> Result<()> {
        self.inner.close()
    }

    fn toggle_fullscreen(&mut self, _: SurfaceId) -> Result<()> {
        Ok(())
    }

    fn prepare_colors(&mut self, _: SurfaceId, colors: &[Rgb]) -> Result<()> {
        self.monitors.iter().try_for_each(|monitor| self.inner.prepare_colors(monitor.id, colors))
    }
}
