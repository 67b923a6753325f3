//! Where frames are shown and input comes from. Nothing outside this folder knows which display
//! server that is.

mod allocator;
mod backend;
mod claim;
mod keys;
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

pub use allocator::return_large_blocks;
use anyhow::Result;
pub use backend::{connect, outcome, reconsider};
pub use waker::{Signal, Waker};
pub use watcher::Watcher;

use crate::config::{ServerResources, VisualChoice, WindowSettings};
use crate::geometry::{Rect, Size};
use crate::paint::{Frame, Gamut, Rgb};
use crate::show::Input;

/// When the next frame is due within this time, what the server says can wait for it.
const ONE_FRAME: Duration = Duration::from_millis(17);

/// A surface is a rectangle that gets a show of its own: a window, or one monitor's part of one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SurfaceId(u32);

impl SurfaceId {
    /// Hands this id out, and becomes the next.
    fn advance(&mut self) -> Self {
        std::mem::replace(self, Self(self.0 + 1))
    }
}

#[derive(Clone, Debug)]
pub enum Event {
    /// The area is its place within its window, or with `-span` among the monitors.
    Opened(Rect, Gamut),
    Resized(Rect),
    /// The parts of it that no monitor shows.
    Voids(Vec<Rect>),
    /// Its monitor has gone.
    Removed,
    /// This part of it, counted from its own corner, has lost its pixels.
    Exposed(Rect),
    /// Whether anyone can see it. It opens visible.
    Visible(bool),
    Input(Input),
    /// Its window has been closed, or has had to give way, which ends the program.
    Closed,
}

/// Ends the program, whichever surfaces it has.
const CLOSED: (SurfaceId, Event) = (SurfaceId(0), Event::Closed);

/// What a new window starts with, where the settings do not say.
#[derive(Clone, Copy)]
pub struct WindowDefaults {
    pub size: Size,
    pub floor: Rgb,
    /// A window that is played in keeps its pointer, and follows a resize without waiting.
    pub interactive: bool,
}

pub type Events = Vec<(SurfaceId, Event)>;

pub trait Platform {
    fn resources(&self) -> Result<ServerResources>;

    /// The size of the monitor on which a new window opens.
    fn monitor_size(&self) -> Result<Size>;

    fn check_visual(&self, _: VisualChoice) -> Result<()> {
        Ok(())
    }

    /// Whether it only passes windows on to a Wayland compositor.
    fn is_xwayland(&self) -> Result<bool> {
        Ok(false)
    }

    fn can_be_wallpaper(&self) -> bool {
        true
    }

    /// Opens or finds the windows. Their surfaces then come as events.
    fn open(&mut self, settings: &WindowSettings, defaults: WindowDefaults) -> Result<()>;

    /// False while the server is not ready for more. [`Self::wait`] returns once it is.
    fn can_present(&self, surface: SurfaceId) -> bool;

    fn present(&mut self, surface: SurfaceId, frame: &Frame) -> Result<()>;

    /// Sends what has been presented, and waits for events, the waker or the deadline. It may
    /// return early with nothing.
    fn wait(&mut self, deadline: Option<Instant>, waker: &Waker) -> Result<Events>;

    /// Waits until the server has everything presented so far.
    fn sync(&mut self) -> Result<()>;

    /// Gives back what the server would not return to its owner by itself.
    fn close(&mut self) -> Result<()> {
        Ok(())
    }

    fn toggle_fullscreen(&mut self, surface: SurfaceId) -> Result<()>;

    /// Names the colours that the next maze cannot do without, its floor first.
    fn prepare_colors(&mut self, _: SurfaceId, _: &[Rgb]) -> Result<()> {
        Ok(())
    }

    /// The height of the server's font of `-font`, if one is in use.
    fn font_height(&self) -> Option<i32> {
        None
    }

    /// Writes a line in that font, from a top left corner, in a colour on a ground.
    fn write_text(&mut self, _: SurfaceId, _: &str, _: [i32; 2], _: [Rgb; 2]) -> Result<()> {
        Ok(())
    }
}
