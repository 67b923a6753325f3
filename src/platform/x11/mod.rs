//! The X11 platform.

mod bars;
mod blanking;
mod canvas;
mod colors;
mod display;
mod edid;
mod events;
mod input_watch;
mod keyboard;
mod monitors;
mod own_window;
mod properties;
mod receipts;
mod saver;
mod shared_pictures;
mod socket;
mod stacking;
mod successors;
mod surfaces;
mod target;
mod timer;
mod visual;
mod wallpaper;

use std::cell::OnceCell;
use std::os::fd::AsFd;
use std::rc::Rc;
use std::time::Instant;

use anyhow::Result;
use blanking::Blanking;
use canvas::{Canvas, CoreFont};
use colors::ColorTable;
use display::Display;
pub use display::explain_display_error;
use receipts::Receipts;
use saver::Saver;
pub use shared_pictures::SharedPicture;
use shared_pictures::SharedPictures;
use stacking::{TopLevel, WindowKind};
use surfaces::{Part, Reaction, Surfaces};
use target::TargetWindow;
use visual::Visual;
use wallpaper::Wallpaper;
use x11rb::connection::Connection;
use x11rb::protocol::xproto::AtomEnum;

use super::{CLOSED, Events, ONE_FRAME, Platform, StoredFrame, SurfaceId, Waker, WindowDefaults};
use crate::config::{ServerResources, VisualChoice, WindowSettings};
use crate::geometry::{Rect, Size};
use crate::paint::{Frame, Rgb};
use crate::report::warn;

pub struct X11 {
    display: Rc<Display>,
    windows: Vec<Surfaces>,
    receipts: Receipts,
    /// Shared memory for pictures, set up at the first shaded frame. Holds `None` if the server
    /// cannot share memory.
    shared: OnceCell<Option<SharedPictures>>,
    font: Option<CoreFont>,
    next_surface: SurfaceId,
}

impl X11 {
    pub fn connect(name: Option<&str>) -> Result<Self> {
        let display = Rc::new(Display::open(name)?);
        let receipts = Receipts::new(&display)?;
        Ok(Self {
            display,
            windows: Vec::new(),
            receipts,
            shared: OnceCell::new(),
            font: None,
            next_surface: SurfaceId(0),
        })
    }

    /// The window that a surface is part of, and which part.
    fn find(&mut self, surface: SurfaceId) -> Option<(&mut TargetWindow, &Part)> {
        self.windows.iter_mut().find_map(|window| window.find(surface))
    }

    /// Draws some pictures that are already in the shared memory, and then the frame.
    fn draw(
        &mut self,
        surface: SurfaceId,
        pictures: &[SharedPicture],
        frame: &Frame,
    ) -> Result<()> {
        if frame.is_shaded && self.shared.get().is_none() {
            self.shared = SharedPictures::attach(&self.display)?.into();
        }
        let Self { display, windows, receipts, shared, .. } = self;
        let Some((TargetWindow { canvas, .. }, part)) =
            windows.iter_mut().find_map(|it| it.find(surface))
        else {
            return Ok(());
        };
        canvas.select(part)?;
        for picture in pictures {
            canvas.draw_shared(picture, receipts)?;
        }
        let mut shared = shared.get_mut().and_then(Option::as_mut).filter(|_| canvas.can_share);
        for op in &frame.ops {
            match shared.as_mut().and_then(|shared| shared.store(op, receipts)) {
                Some(picture) => canvas.draw_shared(&picture, receipts)?,
                None => canvas.draw(op)?,
            }
        }
        receipts.count_frame(display, pictures, frame)
    }

    /// Collects the events from the server and from expired timers.
    fn collect(&mut self, socket_is_readable: bool) -> Result<Events> {
        let mut events = Vec::new();
        if self.display.conn.stream().has_read() || socket_is_readable {
            self.drain(&mut events)?;
        }
        self.run_timers(&mut events)?;
        Ok(events)
    }

    fn run_timers(&mut self, events: &mut Events) -> Result<()> {
        self.windows
            .iter_mut()
            .try_for_each(|window| window.run_timers(&mut self.next_surface, events))
    }
}

impl Platform for X11 {
    fn resources(&self) -> Result<ServerResources> {
        let display = &self.display;
        let first_root = display.conn.setup().roots[0].root;
        Ok(ServerResources {
            global: display.text(first_root, AtomEnum::RESOURCE_MANAGER.into())?,
            screen: display.text(display.screen().root, display.atoms.SCREEN_RESOURCES)?,
        })
    }

    fn monitor_size(&self) -> Result<Size> {
        Ok(monitors::holding(&self.display, Rect::new(0, 0, 1, 1))?.size())
    }

    fn check_visual(&self, visual: VisualChoice) -> Result<()> {
        Ok(visual::choose(visual, self.display.screen()).map(drop)?)
    }

    fn is_xwayland(&self) -> Result<bool> {
        monitors::is_xwayland(&self.display)
    }

    fn open(&mut self, settings: &WindowSettings, defaults: WindowDefaults) -> Result<()> {
        let windows = TargetWindow::open(&self.display, settings, defaults)?.into_iter();
        self.windows.extend(windows.map(|window| Surfaces::new(window, defaults.interactive)));
        if settings.fps
            && let Some(name) = &settings.font
        {
            self.font = CoreFont::open(&self.display, name)?;
            if self.font.is_none() {
                warn(format_args!(
                    "the server has no font {name:?}, so the built-in one is used; \
                     xlsfonts lists the server's fonts"
                ));
            }
        }
        Ok(())
    }

    fn can_present(&self, _: SurfaceId) -> bool {
        self.receipts.server_keeps_up()
    }

    fn present(&mut self, surface: SurfaceId, frame: &Frame) -> Result<()> {
        self.draw(surface, &[], frame)
    }

    fn store_frame(&mut self, surface: SurfaceId, mut frame: Frame) -> StoredFrame {
        let mut pictures = Vec::new();
        if self.find(surface).is_some_and(|(window, _)| window.canvas.can_share)
            && let Some(Some(shared)) = self.shared.get_mut()
        {
            pictures.reserve(frame.ops.len());
            pictures.extend(frame.ops.iter().map_while(|op| shared.store(op, &self.receipts)));
            frame.ops = frame.ops.split_off(pictures.len());
        }
        StoredFrame { shared_pictures: pictures, remainder: frame }
    }

    fn present_stored(&mut self, surface: SurfaceId, frame: &StoredFrame) -> Result<()> {
        self.draw(surface, &frame.shared_pictures, &frame.remainder)
    }

    fn wait(&mut self, deadline: Option<Instant>, waker: &Waker) -> Result<Events> {
        if self.windows.is_empty() {
            return Ok(vec![CLOSED]);
        }
        let was_behind = !self.receipts.server_keeps_up();
        loop {
            self.display.flush()?;
            let events = self.collect(false)?;
            if !events.is_empty() || was_behind && self.receipts.server_keeps_up() {
                return Ok(events);
            }
            self.display.flush()?;
            if !self.display.conn.stream().has_read() {
                break;
            }
        }
        let deadline = self.windows.iter().filter_map(Surfaces::deadline).chain(deadline).min();
        let timeout = deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()));
        // A receipt is not worth a wake-up of its own when the next frame is this near.
        let reads_later = self.receipts.can_wait() && timeout.is_some_and(|time| time < ONE_FRAME);
        let socket = (!reads_later).then(|| self.display.conn.stream().as_fd());
        let [is_readable] = waker.wait([socket], timeout)?;
        self.collect(is_readable || reads_later)
    }

    fn sync(&mut self) -> Result<()> {
        self.display.sync()
    }

    fn close(&mut self) -> Result<()> {
        let Some(Surfaces { window, .. }) = self.windows.first_mut() else { return Ok(()) };
        let id = window.id();
        window.saver().map_or(Ok(()), |saver| saver.leave(&self.display, id))
    }

    fn toggle_fullscreen(&mut self, surface: SurfaceId) -> Result<()> {
        self.find(surface).map_or(Ok(()), |(window, _)| window.toggle_fullscreen())
    }

    fn prepare_colors(&mut self, surface: SurfaceId, colors: &[Rgb]) -> Result<()> {
        self.find(surface).map_or(Ok(()), |(window, _)| window.prepare_colors(colors))
    }

    fn font_height(&self) -> Option<i32> {
        self.font.map(|font| font.height)
    }

    fn write_text(
        &mut self,
        id: SurfaceId,
        text: &str,
        at: [i32; 2],
        colors: [Rgb; 2],
    ) -> Result<()> {
        let Some((font, (window, part))) = self.font.zip(self.find(id)) else { return Ok(()) };
        window.canvas.write(text, font, part.area.shifted(at[0], at[1]), colors)
    }
}
