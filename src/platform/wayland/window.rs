//! One Wayland surface: its size, its scale, and when to show what has been drawn.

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
use super::{Buffers, Globals, OutputInfo, Queue, Role, WaylandState};
use crate::geometry::Size;
use crate::paint::{Frame, Gamut};
use crate::platform::{Event, SurfaceId};

/// The value that means a scale of 1. The fractional scale protocol counts in 120ths.
const UNIT_SCALE: i32 = 120;

pub struct Window {
    pub id: SurfaceId,
    pub surface: WlSurface,
    pub role: Role,
    /// The output that a wallpaper or saver surface was made for. The surface is removed with it.
    pub assigned_output: Option<WlOutput>,
    /// The size in the compositor's logical units. `None` until the first configure event.
    pub size: Option<Size>,
    pub is_fullscreen: bool,
    pub is_closed: bool,
    /// Whether the compositor waits for a commit that answers its configure.
    pub owes_commit: bool,
    /// The outputs that the surface is on.
    outputs: Vec<WlOutput>,
    fractional: Option<(WpFractionalScaleV1, WpViewport)>,
    preferred_scale: Option<i32>,
    /// The position of the top left corner that was last reported to the show, in pixels.
    corner: [i32; 2],
    /// The logical size and the scale that the buffers were made for.
    fitted: Option<(Size, i32)>,
    /// The logical size and the scale of the buffer that was last sent to the compositor.
    shown: Option<(Size, i32)>,
    buffers: Option<Buffers>,
    /// The time of the earliest drawing that has not been shown yet.
    pub drawn_since: Option<Instant>,
    /// Whether a frame callback is pending. The compositor sends none while the surface is hidden.
    pub awaits_frame: bool,
}

impl Window {
    pub fn new(
        state: &WaylandState,
        id: SurfaceId,
        assigned_output: Option<WlOutput>,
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
            outputs: Vec::from_iter(assigned_output.clone()),
            assigned_output,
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

    /// The number of pixels in one of the compositor's logical units.
    pub fn scale(&self) -> f32 {
        self.fitted.map_or(1.0, |(_, scale)| scale as f32 / UNIT_SCALE as f32)
    }

    /// The scale at which the surface is sharpest, in units of 1 / [`UNIT_SCALE`].
    pub fn best_scale(&self, outputs: &[OutputInfo]) -> i32 {
        let is_unplaced = self.fitted.is_none() && self.assigned_output.is_none();
        let lies_on = |output: &&OutputInfo| is_unplaced || self.outputs.contains(&output.proxy);
        // A surface that is on no output keeps its previous scale.
        let whole = outputs.iter().filter(lies_on).map(|output| output.scale).max();
        self.preferred_scale.unwrap_or(whole.unwrap_or(self.scale() as i32).max(1) * UNIT_SCALE)
    }

    /// Makes buffers for the current size and scale. Returns an event if the show needs to know of
    /// the change. `corner` is the surface's position among the outputs, which matters only for
    /// `-span`.
    pub fn fit(
        &mut self,
        globals: &Globals,
        scale: i32,
        corner: [i32; 2],
        queue: &Queue,
    ) -> io::Result<Option<Event>> {
        let in_pixels = |length: i32| (length * scale + UNIT_SCALE / 2).div_euclid(UNIT_SCALE);
        let [x, y] = corner.map(in_pixels);
        let has_moved = std::mem::replace(&mut self.corner, [x, y]) != [x, y];
        let Some(size) = self.size.filter(|&size| self.fitted != Some((size, scale))) else {
            // Answer the configure event now: the size is unchanged, so no new frame may follow.
            if std::mem::take(&mut self.owes_commit)
                && self.is_mapped()
                && self.shown == self.fitted
            {
                self.surface.commit();
            }
            let moved = if has_moved { self.buffers.as_ref() } else { None };
            return Ok(moved.map(|buffers| Event::Resized(buffers.size.at(x, y))));
        };
        self.fitted = Some((size, scale));
        self.owes_commit = false;
        match &self.fractional {
            Some((_, viewport)) => viewport.set_destination(size.width, size.height),
            None => self.surface.set_buffer_scale(scale / UNIT_SCALE),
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
        if let Some(buffers) = &mut self.buffers {
            buffers.draw(frame);
        }
    }

    pub fn show(&mut self, queue: &Queue) {
        self.drawn_since = None;
        if let Some(buffers) = self.buffers.as_mut().filter(|buffers| buffers.has_damage()) {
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
    let Some(window) = state.window(*id).filter(|window| window.assigned_output.is_none()) else {
        return;
    };
    match event {
        wl_surface::Event::Enter { output } => window.outputs.push(output),
        wl_surface::Event::Leave { output } => window.outputs.retain(|it| *it != output),
        _ => {}
    }
});

on_event!(WlCallback, SurfaceId, |state, _, _, id| {
    if let Some(window) = state.window(*id) {
        window.awaits_frame = false;
    }
});

on_event!(WpFractionalScaleV1, SurfaceId, |state, _, event, id| {
    if let (wp_fractional_scale_v1::Event::PreferredScale { scale }, Some(window)) =
        (event, state.window(*id))
    {
        window.preferred_scale = Some(scale as i32);
    }
});

delegate_noop!(WaylandState: WpViewport);
