//! One surface: its size and scale, and when what has been drawn on it is shown.

use std::io;
use std::time::Instant;

use wayland_client::delegate_noop;
use wayland_client::protocol::wl_callback::WlCallback;
use wayland_client::protocol::wl_output::WlOutput;
use wayland_client::protocol::wl_shm::Format;
use wayland_client::protocol::wl_surface::{self, WlSurface};
use wayland_protocols::wp::fractional_scale::v1::client::wp_fractional_scale_v1::{
    self, WpFractionalScaleV1,
};
use wayland_protocols::wp::viewporter::client::wp_viewport::WpViewport;

use super::state::on_event;
use super::{Buffers, Globals, Output, Queue, Role, State};
use crate::geometry::Size;
use crate::paint::{Frame, Gamut};
use crate::platform::{Event, SurfaceId};

/// Scales are counted in these parts of 1.
const WHOLE: i32 = 120;

pub struct Window {
    pub id: SurfaceId,
    pub surface: WlSurface,
    pub role: Role,
    /// The output that it was made for, and goes with.
    pub home: Option<WlOutput>,
    /// In the compositor's units. `None` until it has been configured.
    pub size: Option<Size>,
    pub is_fullscreen: bool,
    pub is_closed: bool,
    /// Whether the compositor waits for a commit that answers its configure.
    pub owes_commit: bool,
    /// The outputs that it lies on.
    outputs: Vec<WlOutput>,
    fractional: Option<(WpFractionalScaleV1, WpViewport)>,
    preferred_scale: Option<i32>,
    /// As its show knows it, in pixels.
    corner: [i32; 2],
    /// The size and scale that its buffers were made for.
    fitted: Option<(Size, i32)>,
    /// Those of the buffer that the compositor has.
    shown: Option<(Size, i32)>,
    buffers: Option<Buffers>,
    /// When what has not been shown yet began to be drawn.
    pub drawn_since: Option<Instant>,
    /// The compositor asks for no frames while it cannot be seen.
    pub awaits_frame: bool,
}

impl Window {
    pub fn new(
        state: &State,
        id: SurfaceId,
        home: Option<WlOutput>,
        role: impl FnOnce(&WlSurface) -> Role,
    ) -> Self {
        let globals = &state.globals;
        let queue = &state.queue;
        let surface = globals.compositor.create_surface(queue, id);
        let fractional = globals.fractional.as_ref().map(|(scales, viewporter)| {
            let scale = scales.get_fractional_scale(&surface, queue, id);
            (scale, viewporter.get_viewport(&surface, queue, ()))
        });
        let role = role(&surface);
        surface.commit();
        Self {
            id,
            surface,
            role,
            outputs: Vec::from_iter(home.clone()),
            home,
            size: None,
            is_fullscreen: false,
            is_closed: false,
            owes_commit: false,
            fractional,
            preferred_scale: None,
            corner: [0, 0],
            fitted: None,
            shown: None,
            buffers: None,
            drawn_since: None,
            awaits_frame: false,
        }
    }

    /// Pixels to each of the compositor's units.
    pub fn scale(&self) -> f32 {
        self.fitted.map_or(1.0, |(_, scale)| scale as f32 / WHOLE as f32)
    }

    /// The scale at which it is sharpest, in parts of [`WHOLE`].
    pub fn best_scale(&self, outputs: &[Output]) -> i32 {
        let is_unplaced = self.fitted.is_none() && self.home.is_none();
        let lies_on = |output: &&Output| is_unplaced || self.outputs.contains(&output.proxy);
        // One that lies on no output keeps the scale that it had.
        let whole = outputs.iter().filter(lies_on).map(|output| output.scale).max();
        self.preferred_scale.unwrap_or(whole.unwrap_or(self.scale() as i32).max(1) * WHOLE)
    }

    /// Makes buffers of the size that is now wanted, and says so if that is news to its show.
    /// `corner` is its place among the outputs, where that matters.
    pub fn fit(
        &mut self,
        globals: &Globals,
        scale: i32,
        corner: [i32; 2],
        queue: &Queue,
    ) -> io::Result<Option<Event>> {
        let in_pixels = |length: i32| (length * scale + WHOLE / 2).div_euclid(WHOLE);
        let [x, y] = corner.map(in_pixels);
        let has_moved = std::mem::replace(&mut self.corner, [x, y]) != [x, y];
        let Some(size) = self.size.filter(|&size| self.fitted != Some((size, scale))) else {
            // If the picture has the right size there may be nothing to draw.
            if std::mem::take(&mut self.owes_commit)
                && self.is_mapped()
                && self.shown == self.fitted
            {
                self.surface.commit();
            }
            let moved = self.buffers.as_ref().filter(|_| has_moved);
            return Ok(moved.map(|buffers| Event::Resized(buffers.size.at(x, y))));
        };
        self.fitted = Some((size, scale));
        self.owes_commit = false;
        match &self.fractional {
            Some((_, viewport)) => viewport.set_destination(size.width, size.height),
            None => self.surface.set_buffer_scale(scale / WHOLE),
        }
        let pixels = Size::new(in_pixels(size.width).max(1), in_pixels(size.height).max(1));
        let event = match &self.buffers {
            Some(old) if old.size == pixels && !has_moved => {
                return Ok(Some(Event::Exposed(pixels.rect())));
            }
            Some(_) => Event::Resized(pixels.at(x, y)),
            None => Event::Opened(pixels.at(x, y), Gamut::Full),
        };
        self.buffers = Some(Buffers::new(&globals.shm, pixels, Format::Xrgb8888, queue)?);
        // The compositor may be waiting for the new size before it asks for another frame.
        self.awaits_frame = false;
        self.drawn_since = None;
        Ok(Some(event))
    }

    pub fn is_mapped(&self) -> bool {
        self.shown.is_some()
    }

    pub fn can_draw(&self) -> bool {
        !self.awaits_frame && self.buffers.as_ref().is_some_and(Buffers::is_free)
    }

    pub fn draw(&mut self, frame: &Frame) {
        self.drawn_since.get_or_insert_with(Instant::now);
        self.buffers.iter_mut().for_each(|buffers| buffers.draw(frame));
    }

    pub fn show(&mut self, queue: &Queue) {
        self.drawn_since = None;
        if let Some(buffers) = self.buffers.as_mut().filter(|buffers| buffers.has_news()) {
            buffers.attach(&self.surface);
            self.surface.frame(queue, self.id);
            self.surface.commit();
            self.shown = self.fitted;
            self.awaits_frame = true;
        }
    }
}

impl Drop for Window {
    fn drop(&mut self) {
        if let Some((scale, viewport)) = &self.fractional {
            scale.destroy();
            viewport.destroy();
        }
        self.role.destroy();
        self.surface.destroy();
    }
}

on_event!(WlSurface, SurfaceId, |state, _, event, id| {
    let Some(window) = state.window(*id).filter(|window| window.home.is_none()) else { return };
    match event {
        wl_surface::Event::Enter { output } => window.outputs.push(output),
        wl_surface::Event::Leave { output } => window.outputs.retain(|it| *it != output),
        _ => {}
    }
});

on_event!(WlCallback, SurfaceId, |state, _, _, id| {
    state.window(*id).into_iter().for_each(|window| window.awaits_frame = false);
});

on_event!(WpFractionalScaleV1, SurfaceId, |state, _, event, id| {
    if let (wp_fractional_scale_v1::Event::PreferredScale { scale }, Some(window)) =
        (event, state.window(*id))
    {
        window.preferred_scale = Some(scale as i32);
    }
});

delegate_noop!(State: WpViewport);
