//! Shows frames and reads input. Nothing outside this directory knows which display server is in
//! use.

mod allocator;
mod backend;
mod battery;
mod claim;
mod control;
mod keys;
mod mailboxes;
mod mosaic;
mod saver;
mod shared_memory;
mod span;
mod waker;
mod watcher;
#[cfg(feature = "wayland")]
mod wayland;
mod x11;

use std::time::{Duration, Instant};

pub use allocator::{keep_little_memory, release_free_memory};
use anyhow::Result;
pub use backend::{choose_backend_again, connect, explain_display_error};
pub use battery::BatteryWatch;
pub use control::{Command, DisplayName};
pub use waker::{Signal, Waker};
pub use watcher::Watcher;

use crate::config::{ServerResources, VisualChoice, WindowSettings};
use crate::geometry::{Rect, Size};
use crate::paint::{Frame, Gamut, Rgb};
use crate::show::Input;

/// If the next frame is due within this time, reading the server's messages can wait until then.
const ONE_FRAME: Duration = Duration::from_millis(17);

/// A surface is a rectangle that gets a show of its own: a window, or one monitor's part of one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SurfaceId(u32);

impl SurfaceId {
    /// Returns the current id, and changes `self` to the next id.
    fn advance(&mut self) -> Self {
        std::mem::replace(self, Self(self.0 + 1))
    }
}

#[derive(Clone, Debug)]
pub enum Event {
    /// A new surface exists. The rectangle is its position within its window or, with `-span`,
    /// among the monitors.
    Opened(Rect, Gamut),
    Resized(Rect),
    /// The parts of the surface that no monitor shows.
    Voids(Vec<Rect>),
    /// The surface is gone, for example because its monitor was unplugged.
    Removed,
    /// This rectangle, relative to the surface's top left corner, must be painted again.
    Exposed(Rect),
    /// Whether the surface can be seen. A new surface counts as visible.
    Visible(bool),
    Input(Input),
    /// The program must exit: its window was closed, or a saver or wallpaper is no longer wanted.
    Closed,
}

/// An event that ends the program. The surface id does not matter.
const CLOSED: (SurfaceId, Event) = (SurfaceId(0), Event::Closed);

/// The defaults for a new window, used where the settings give no value.
#[derive(Clone, Copy)]
pub struct WindowDefaults {
    pub size: Size,
    pub floor: Rgb,
    /// True for a game. The pointer then stays visible, and a resize takes effect without delay.
    pub interactive: bool,
}

/// A frame that has been made ready to be presented later.
pub struct StoredFrame {
    /// The frame's first pictures, which have been moved into an X server's shared memory.
    shared_pictures: Vec<x11::SharedPicture>,
    /// What is drawn after those pictures.
    remainder: Frame,
}

impl StoredFrame {
    pub fn is_empty(&self) -> bool {
        self.shared_pictures.is_empty() && self.remainder.ops.is_empty()
    }
}

pub type Events = Vec<(SurfaceId, Event)>;

pub trait Platform {
    fn resources(&self) -> Result<ServerResources>;

    fn is_wayland(&self) -> bool {
        false
    }

    /// The size of the monitor on which a new window opens.
    fn monitor_size(&self) -> Result<Size>;

    fn check_visual(&self, _: VisualChoice) -> Result<()> {
        Ok(())
    }

    /// Whether the server is Xwayland, which passes its windows on to a Wayland compositor.
    fn is_xwayland(&self) -> Result<bool> {
        Ok(false)
    }

    fn can_be_wallpaper(&self) -> bool {
        true
    }

    /// Creates or finds the windows. Each of their surfaces is later reported by [`Event::Opened`].
    fn open(&mut self, settings: &WindowSettings, defaults: WindowDefaults) -> Result<()>;

    /// False while the server is not ready for another frame. [`Self::wait`] returns when the
    /// server becomes ready.
    fn can_present(&self, surface: SurfaceId) -> bool;

    fn present(&mut self, surface: SurfaceId, frame: &Frame) -> Result<()>;

    /// Does as much as possible of the work of presenting a frame, but shows nothing. That work costs least
    /// just after the frame is painted, while its pixels are in the processor's caches.
    fn store_frame(&mut self, _: SurfaceId, frame: Frame) -> StoredFrame {
        StoredFrame { shared_pictures: Vec::new(), remainder: frame }
    }

    /// Presents a frame that [`Self::store_frame`] has made for the same surface.
    fn present_stored(&mut self, surface: SurfaceId, frame: &StoredFrame) -> Result<()> {
        self.present(surface, &frame.remainder)
    }

    /// Sends what has been presented, and waits for events, the waker or the deadline. It may
    /// return early with nothing.
    fn wait(&mut self, deadline: Option<Instant>, waker: &Waker) -> Result<Events>;

    /// Waits until the server has everything presented so far.
    fn sync(&mut self) -> Result<()>;

    /// Restores what the server would not restore by itself at exit, such as the keyboard focus.
    fn close(&mut self) -> Result<()> {
        Ok(())
    }

    fn toggle_fullscreen(&mut self, surface: SurfaceId) -> Result<()>;

    /// Reserves the colours that the next maze needs. The first is the colour of the floor.
    fn prepare_colors(&mut self, _: SurfaceId, _: &[Rgb]) -> Result<()> {
        Ok(())
    }

    /// The height in pixels of the server font chosen with `-font`, if such a font is in use.
    fn font_height(&self) -> Option<i32> {
        None
    }

    /// Draws a line of text in the `-font` font. The arrays are the text's top left corner, and its
    /// foreground and background colours.
    fn write_text(&mut self, _: SurfaceId, _: &str, _: [i32; 2], _: [Rgb; 2]) -> Result<()> {
        Ok(())
    }
}
