//! The wait on the socket: events in a user's terms, and keeping in step with the server.

use std::time::{Duration, Instant};

use anyhow::Result;
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use x11rb::connection::Connection;
use x11rb::errors::ReplyError;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{
    ClientMessageEvent, ConnectionExt, CreateWindowAux, EventMask, Window, WindowClass,
};

use super::keyboard::Keyboard;
use super::window::tell_window_manager;
use super::{Bell, Display, Key};
use crate::paint::{Rect, Size};

/// How many frames may be sent and not yet drawn.
const FRAMES_AHEAD: u32 = 2;

/// A wait as short as this does not listen to the server while a frame's receipt is due, since that
/// would double the wake-ups. Input waits for the next frame instead.
const NAP: Duration = Duration::from_millis(20);

#[derive(Clone, Copy, Debug)]
pub enum Input {
    Exposed(Rect),
    /// Moved, resized or restacked; this is its size.
    Configured(Size),
    /// Comes for the root window.
    MonitorsChanged,
    Mapped(bool),
    /// The button's number has been through the user's pointer map.
    Pressed {
        button: u8,
        x: i32,
        y: i32,
    },
    Dragged {
        x: i32,
        y: i32,
    },
    Key(Key),
    /// Closed by the user, or destroyed.
    Closed,
}

impl Input {
    pub fn is_quit(self) -> bool {
        matches!(self, Self::Closed | Self::Key(Key::Letter('q') | Key::Escape | Key::ControlC))
    }
}

pub struct Events<'d> {
    display: &'d Display,
    pub bell: Bell,
    keyboard: Keyboard,
    /// A hidden window. A message to it comes back once the server has drawn all that went before,
    /// which unlike a reply can be waited for along with everything else.
    mailbox: Window,
    frames_ahead: u32,
}

impl<'d> Events<'d> {
    pub fn new(display: &'d Display, bell: Bell) -> Result<Self> {
        let (mailbox, root) = (display.conn.generate_id()?, display.screen().root);
        let values = CreateWindowAux::new().override_redirect(1);
        display.conn.create_window(
            0,
            mailbox,
            root,
            -1,
            -1,
            1,
            1,
            0,
            WindowClass::INPUT_ONLY,
            0,
            &values,
        )?;
        Ok(Self { display, bell, keyboard: Keyboard::default(), mailbox, frames_ahead: 0 })
    }

    /// Whether the server has kept up well enough to be sent another frame.
    pub fn may_draw(&self) -> bool {
        self.frames_ahead < FRAMES_AHEAD
    }

    pub fn end_frame(&mut self) -> Result<()> {
        let receipt =
            ClientMessageEvent::new(32, self.mailbox, self.display.atoms._MAZE_FRAME_DRAWN, [0; 5]);
        self.display.conn.send_event(false, self.mailbox, EventMask::NO_EVENT, receipt)?;
        self.frames_ahead += 1;
        Ok(())
    }

    /// Sends what has been drawn, and waits for input, the bell or the deadline, and for the server
    /// if it has fallen behind. It may return early with nothing.
    pub fn wait(&mut self, deadline: Option<Instant>) -> Result<Vec<(Window, Input)>> {
        self.display.conn.flush()?;
        let was_behind = !self.may_draw();
        // A round trip can have queued events while the socket shows nothing.
        let inputs = self.drain()?;
        let timeout = deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()));
        let timeout = timeout.filter(|_| self.may_draw());
        if !inputs.is_empty() || timeout == Some(Duration::ZERO) || was_behind && self.may_draw() {
            return Ok(inputs);
        }

        self.display.conn.flush()?;
        let mut sources = [
            PollFd::new(&self.bell.listener, PollFlags::IN),
            PollFd::new(self.display.conn.stream(), PollFlags::IN),
        ];
        let napping = self.frames_ahead > 0 && timeout.is_some_and(|timeout| timeout <= NAP);
        let timeout = timeout.and_then(|timeout| Timespec::try_from(timeout).ok());
        match poll(&mut sources[..if napping { 1 } else { 2 }], timeout.as_ref()) {
            Ok(_) if !sources[0].revents().is_empty() => self.bell.silence(),
            Ok(_) | Err(rustix::io::Errno::INTR) => {}
            Err(error) => return Err(error.into()),
        }
        if napping || !sources[1].revents().is_empty() { self.drain() } else { Ok(inputs) }
    }

    fn drain(&mut self) -> Result<Vec<(Window, Input)>> {
        let mut inputs = Vec::new();
        // Bounded, so that a storm of events cannot keep the show from drawing.
        while inputs.len() < 4096
            && let Some(event) = self.display.conn.poll_for_event()?
        {
            inputs.extend(self.translate(event)?);
        }
        Ok(inputs)
    }

    fn translate(&mut self, event: Event) -> Result<Option<(Window, Input)>> {
        let (atoms, root) = (&self.display.atoms, self.display.screen().root);
        Ok(Some(match event {
            Event::Error(error) => return Err(ReplyError::X11Error(error).into()),
            Event::Expose(e) => (
                e.window,
                Input::Exposed(Rect::new(e.x.into(), e.y.into(), e.width.into(), e.height.into())),
            ),
            Event::ConfigureNotify(e) if e.window != root => {
                (e.window, Input::Configured(Size::new(e.width.into(), e.height.into())))
            }
            Event::ConfigureNotify(_)
            | Event::RandrScreenChangeNotify(_)
            | Event::RandrNotify(_) => (root, Input::MonitorsChanged),
            Event::MapNotify(e) => (e.window, Input::Mapped(true)),
            Event::UnmapNotify(e) => (e.window, Input::Mapped(false)),
            Event::DestroyNotify(e) => (e.window, Input::Closed),
            Event::ButtonPress(e) => (
                e.event,
                Input::Pressed { button: e.detail, x: e.event_x.into(), y: e.event_y.into() },
            ),
            Event::MotionNotify(e) => {
                (e.event, Input::Dragged { x: e.event_x.into(), y: e.event_y.into() })
            }
            Event::KeyPress(e) => {
                return Ok(self
                    .keyboard
                    .translate(self.display, &e)?
                    .map(|key| (e.event, Input::Key(key))));
            }
            Event::ClientMessage(e)
                if e.type_ == atoms.WM_PROTOCOLS
                    && e.data.as_data32()[0] == atoms.WM_DELETE_WINDOW =>
            {
                (e.window, Input::Closed)
            }
            other => {
                self.keep_house(other)?;
                return Ok(None);
            }
        }))
    }

    fn keep_house(&mut self, event: Event) -> Result<()> {
        let (atoms, root) = (&self.display.atoms, self.display.screen().root);
        match event {
            Event::MappingNotify(_) => self.keyboard = Keyboard::default(),
            Event::ClientMessage(e) if e.window == self.mailbox => {
                self.frames_ahead = self.frames_ahead.saturating_sub(1)
            }
            Event::ClientMessage(e)
                if e.type_ == atoms.WM_PROTOCOLS
                    && e.data.as_data32()[0] == atoms._NET_WM_PING
                    && e.window != root =>
            {
                tell_window_manager(
                    self.display,
                    ClientMessageEvent::new(32, root, e.type_, e.data),
                )?;
            }
            _ => {}
        }
        Ok(())
    }
}
