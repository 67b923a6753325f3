//! Translates X11 events to platform events.

use anyhow::Result;
use x11rb::connection::Connection;
use x11rb::errors::ReplyError;
use x11rb::protocol::Event as XEvent;
use x11rb::protocol::xproto::{ButtonPressEvent, ClientMessageEvent, Window};

use super::own_window::tell_window_manager;
use super::{Surfaces, X11, keyboard};
use crate::geometry::{Rect, Size};
use crate::platform::{Event, Events};
use crate::show::{Button, Input};

/// The most events to collect in one call, so that a flood of events cannot stop the drawing.
const EVENTS_AT_ONCE: usize = 4096;

impl X11 {
    pub(super) fn drain(&mut self, events: &mut Events) -> Result<()> {
        let display = self.display.clone();
        let socket = display.conn.stream();
        while let Some(event) = display.conn.poll_for_event()? {
            self.translate(event, events)?;
            if events.len() >= EVENTS_AT_ONCE {
                socket.set_has_read(true);
                return Ok(());
            }
        }
        socket.set_has_read(false);
        Ok(())
    }

    fn window(&mut self, id: Window) -> impl Iterator<Item = &mut Surfaces> {
        self.windows.iter_mut().filter(move |surfaces| surfaces.window.id() == id)
    }

    fn translate(&mut self, event: XEvent, events: &mut Events) -> Result<()> {
        let root = self.display.screen().root;
        if let Some(surfaces) = self.windows.first_mut()
            && let Some(saver) = surfaces.window.saver()
        {
            let reaction = saver.handle_event(&self.display, &event)?;
            surfaces.react(reaction, events);
            if let XEvent::KeyPress(_) | XEvent::ButtonPress(_) | XEvent::MotionNotify(_) = event {
                return Ok(());
            }
        }
        if self.may_change_surroundings(&event) {
            self.windows.iter_mut().for_each(Surfaces::check_surroundings_soon);
        }
        if let XEvent::KeyPress(_) | XEvent::ButtonPress(_) = event {
            // A window that has only just been mapped has no surface yet to take the input.
            self.run_timers(events)?;
        }
        let (window, event) = match event {
            XEvent::Error(error) => return Err(ReplyError::X11Error(error).into()),
            XEvent::MapNotify(e) => return self.set_mapped(e.window, true, events),
            XEvent::UnmapNotify(e) => return self.set_mapped(e.window, false, events),
            XEvent::DestroyNotify(e) => (e.window, Some(Event::Closed)),
            XEvent::ButtonPress(e) => (e.event, press(&e).map(Event::Input)),
            XEvent::MotionNotify(e) => {
                let x = e.event_x.into();
                let y = e.event_y.into();
                (e.event, Some(Event::Input(Input::Dragged { x, y })))
            }
            XEvent::KeyPress(e) => {
                let key = keyboard::translate(&self.display, &e)?;
                (e.event, key.map(|key| Event::Input(Input::Key(key))))
            }
            XEvent::ClientMessage(e) => (e.window, self.handle_message(&e)?),
            XEvent::Expose(e) => {
                let area = Rect::new(e.x.into(), e.y.into(), e.width.into(), e.height.into());
                self.window(e.window).for_each(|surfaces| surfaces.expose(area, events));
                return Ok(());
            }
            XEvent::ConfigureNotify(e) if e.window != root => {
                let size = Size::new(e.width.into(), e.height.into());
                self.window(e.window).for_each(|surfaces| surfaces.configure(size));
                return Ok(());
            }
            XEvent::ConfigureNotify(_)
            | XEvent::RandrScreenChangeNotify(_)
            | XEvent::RandrNotify(_) => {
                let spanning =
                    self.windows.iter_mut().filter(|each| each.window.follows_monitors());
                spanning.for_each(Surfaces::rearrange_soon);
                return Ok(());
            }
            _ => return Ok(()),
        };
        for (surfaces, event) in self.window(window).zip(event) {
            surfaces.send_to_all(event, events);
        }
        Ok(())
    }

    fn may_change_surroundings(&self, event: &XEvent) -> bool {
        let atoms = &self.display.atoms;
        match event {
            XEvent::MapNotify(_)
            | XEvent::UnmapNotify(_)
            | XEvent::ConfigureNotify(_)
            | XEvent::CirculateNotify(_)
            | XEvent::ScreensaverNotify(_) => true,
            XEvent::PropertyNotify(e) => {
                [atoms._MAZE_CLAIMS, atoms._GTK_WORKAREAS_D0].contains(&e.atom)
            }
            _ => false,
        }
    }

    fn set_mapped(&mut self, window: Window, mapped: bool, events: &mut Events) -> Result<()> {
        for surfaces in self.window(window) {
            surfaces.window.set_mapped(mapped)?;
            surfaces.report_visibility(events);
        }
        Ok(())
    }

    fn handle_message(&mut self, message: &ClientMessageEvent) -> Result<Option<Event>> {
        let atoms = &self.display.atoms;
        let root = self.display.screen().root;
        let protocol = (message.type_ == atoms.WM_PROTOCOLS).then(|| message.data.as_data32()[0]);
        if message.window == self.receipts.mailbox {
            self.receipts.receive();
        } else if protocol == Some(atoms._NET_WM_PING) && message.window != root {
            let pong = ClientMessageEvent::new(32, root, message.type_, message.data);
            tell_window_manager(&self.display, pong)?;
        }
        Ok((protocol == Some(atoms.WM_DELETE_WINDOW)).then_some(Event::Closed))
    }
}

fn press(event: &ButtonPressEvent) -> Option<Input> {
    let button = match event.detail {
        1 => Button::Left,
        2 => Button::Middle,
        3 => Button::Right,
        _ => return None,
    };
    Some(Input::Pressed { button, x: event.event_x.into(), y: event.event_y.into() })
}
