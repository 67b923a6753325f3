//! The pointer, its cursor image, touch input, and the seats that provide all input devices.

use wayland_client::protocol::wl_keyboard::WlKeyboard;
use wayland_client::protocol::wl_pointer::{ButtonState, Event, WlPointer};
use wayland_client::protocol::wl_seat::{self, Capability, WlSeat};
use wayland_client::protocol::wl_shm::Format;
use wayland_client::protocol::wl_surface::WlSurface;
use wayland_client::protocol::wl_touch::{self, WlTouch};
use wayland_client::{Proxy, WEnum, delegate_noop};
use wayland_protocols::wp::cursor_shape::v1::client::wp_cursor_shape_device_v1::{
    Shape, WpCursorShapeDeviceV1,
};

use super::state::on_event;
use super::{Buffers, WaylandState};
use crate::geometry::{Point, Rect, Size};
use crate::paint::{Frame, Rgb};
use crate::platform::SurfaceId;
use crate::platform::saver::RestingPointer;
use crate::show::{Button, Input};

/// The kernel's codes for the mouse buttons.
const BUTTONS: [(u32, Button); 3] =
    [(0x110, Button::Left), (0x111, Button::Right), (0x112, Button::Middle)];

const ARROW: Size = Size::new(13, 18);

pub struct Seat {
    proxy: WlSeat,
    keyboard: Option<WlKeyboard>,
    pointer: Option<WlPointer>,
    touch: Option<WlTouch>,
}

#[derive(Default)]
pub struct Pointer {
    /// While a pointer is over one of our surfaces: the pointer, the serial number of its enter
    /// event, and the surface.
    over: Option<(WlPointer, u32, SurfaceId)>,
    at: Point,
    is_dragging: bool,
    /// Movement is measured from the first motion event, because Hyprland's enter event has the
    /// wrong position on a second monitor.
    resting: RestingPointer,
    /// Whether the cursor is hidden. `None` if the cursor has not been set since the pointer
    /// entered.
    is_hidden: Option<bool>,
    /// Our own cursor image, for a compositor without the cursor shape protocol.
    arrow: Option<(WlSurface, Buffers)>,
}

impl WaylandState {
    pub(super) fn add_seat(&mut self, proxy: WlSeat) {
        self.seats.push(Seat { proxy, keyboard: None, pointer: None, touch: None });
    }

    pub(super) fn has_keyboard(&self) -> bool {
        self.seats.iter().any(|seat| seat.keyboard.is_some())
    }

    /// Hides the cursor over a show that fills its monitor, except in a game. Otherwise shows an
    /// arrow.
    pub(super) fn update_cursor(&mut self) -> std::io::Result<()> {
        let Some((pointer, serial, id)) = self.pointer.over.clone() else { return Ok(()) };
        let fills_monitor = self.is_saver() || self.window(id).is_some_and(|it| it.is_fullscreen);
        let hide = fills_monitor && !self.is_interactive();
        if self.pointer.is_hidden.replace(hide) == Some(hide) {
            return Ok(());
        }
        if hide {
            pointer.set_cursor(serial, None, 0, 0);
        } else if let Some(shapes) = &self.globals.cursor_shapes {
            let device = shapes.get_pointer(&pointer, &self.queue, ());
            device.set_shape(serial, Shape::Default);
            device.destroy();
        } else {
            if self.pointer.arrow.is_none() {
                self.pointer.arrow = Some(self.draw_arrow()?);
            }
            pointer.set_cursor(serial, self.pointer.arrow.as_ref().map(|(it, _)| it), 0, 0);
        }
        Ok(())
    }

    fn draw_arrow(&self) -> std::io::Result<(WlSurface, Buffers)> {
        let surface = self.globals.compositor.create_surface(&self.queue, ());
        let mut buffers = Buffers::new(&self.globals.shm, ARROW, Format::Argb8888, &self.queue)?;
        let width = |y: i32| (y + 1).min(2 * (ARROW.height - y));
        let mut frame = Frame::default();
        frame.fill(Rgb::BLACK, (0..ARROW.height).map(|y| Rect::new(0, y, width(y), 1)));
        let inside =
            (2..ARROW.height - 2).map(|y| Rect::new(1, y, width(y).min(width(y + 1)) - 2, 1));
        frame.fill(Rgb::WHITE, inside);
        buffers.draw(&frame);
        buffers.attach(&surface);
        surface.commit();
        Ok((surface, buffers))
    }

    fn pixel(&mut self, id: Option<SurfaceId>, point: Point) -> (i32, i32) {
        let scale = id.and_then(|id| self.window(id)).map_or(1.0, |window| window.scale());
        ((point.x * scale) as i32, (point.y * scale) as i32)
    }
}

/// Gets an input device when the seat gains it, and releases the device when the seat loses it.
fn update_device<T: Proxy>(
    device: &mut Option<T>,
    is_there: bool,
    get: impl Fn() -> T,
    release: fn(&T),
) {
    if is_there {
        device.get_or_insert_with(get);
    } else if let Some(device) = device.take()
        && device.version() >= 3
    {
        release(&device);
    }
}

on_event!(WlSeat, (), |state, proxy, event, _| {
    let queue = &state.queue;
    if let wl_seat::Event::Capabilities { capabilities: WEnum::Value(has) } = event
        && let Some(seat) = state.seats.iter_mut().find(|seat| seat.proxy == *proxy)
    {
        let [keys, pointer, touch] = [Capability::Keyboard, Capability::Pointer, Capability::Touch]
            .map(|it| has.contains(it));
        update_device(
            &mut seat.keyboard,
            keys,
            || proxy.get_keyboard(queue, ()),
            WlKeyboard::release,
        );
        update_device(
            &mut seat.pointer,
            pointer,
            || proxy.get_pointer(queue, ()),
            WlPointer::release,
        );
        update_device(&mut seat.touch, touch, || proxy.get_touch(queue, ()), WlTouch::release);
    }
});

on_event!(WlPointer, (), |state, proxy, event, _| {
    let over = state.pointer.over.as_ref().map(|&(.., id)| id);
    match event {
        Event::Enter { serial, surface, surface_x, surface_y } => {
            let at = Point::new(surface_x as f32, surface_y as f32);
            let pointer = &mut state.pointer;
            let over = surface.data().map(|&id| (proxy.clone(), serial, id));
            *pointer = Pointer { over, at, arrow: pointer.arrow.take(), ..Pointer::default() };
        }
        Event::Leave { .. } => state.pointer.over = None,
        Event::Motion { surface_x, surface_y, .. } => {
            state.pointer.at = Point::new(surface_x as f32, surface_y as f32);
            let (x, y) = state.pixel(over, state.pointer.at);
            if state.pointer.resting.has_moved(state.pointer.at) || !state.is_saver() {
                state.deliver(over, state.pointer.is_dragging.then_some(Input::Dragged { x, y }));
            }
        }
        Event::Button { button, state: position, .. } => {
            let button = BUTTONS.into_iter().find(|&(code, _)| code == button).map(|(_, it)| it);
            let is_down = position == WEnum::Value(ButtonState::Pressed);
            let (x, y) = state.pixel(over, state.pointer.at);
            if button == Some(Button::Left) {
                state.pointer.is_dragging = is_down;
            }
            if is_down {
                state.deliver(over, button.map(|button| Input::Pressed { button, x, y }));
            }
        }
        Event::Axis { .. } => state.deliver(over, None),
        _ => {}
    }
});

on_event!(WlTouch, (), |state, _, event, _| {
    if let wl_touch::Event::Down { surface, x, y, .. } = event {
        let id = surface.data().copied();
        let (x, y) = state.pixel(id, Point::new(x as f32, y as f32));
        state.deliver(id, Some(Input::Pressed { button: Button::Left, x, y }));
    }
});

delegate_noop!(WaylandState: ignore WlSurface);
delegate_noop!(WaylandState: WpCursorShapeDeviceV1);
