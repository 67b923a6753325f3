//! What makes a window a screensaver: it stays on top, takes all input, and notices the user.

use anyhow::Result;
use x11rb::CURRENT_TIME;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{
    ConfigureWindowAux, ConnectionExt, EventMask, GrabMode, GrabStatus, StackMode, Window,
};

use super::{Display, monitors};
use crate::maze::Point;
use crate::platform::saver::RestingPointer;

pub struct Saver {
    pointer: RestingPointer,
    /// A bit for each key that has been down since the start, and so only repeats.
    held: [u8; 32],
    has_grabbed: bool,
}

fn point(x: i16, y: i16) -> Point {
    Point::new(x.into(), y.into())
}

impl Saver {
    pub fn new(display: &Display) -> Result<Self> {
        monitors::watch(display, EventMask::SUBSTRUCTURE_NOTIFY)?;
        let start = display.conn.query_pointer(display.screen().root)?.reply()?;
        let mut pointer = RestingPointer::default();
        pointer.has_moved(point(start.root_x, start.root_y));
        Ok(Self { pointer, held: display.conn.query_keymap()?.reply()?.keys, has_grabbed: false })
    }

    /// False if it has to be asked again, since whatever started it may still hold the keyboard.
    pub fn take_over(&mut self, display: &Display, window: Window) -> Result<bool> {
        let (conn, mode) = (&display.conn, GrabMode::ASYNC);
        conn.configure_window(window, &ConfigureWindowAux::new().stack_mode(StackMode::ABOVE))?;
        if !self.has_grabbed {
            let (events, none) = (EventMask::BUTTON_PRESS | EventMask::POINTER_MOTION, x11rb::NONE);
            let keys = conn.grab_keyboard(false, window, CURRENT_TIME, mode, mode)?;
            let pointer =
                conn.grab_pointer(false, window, events, mode, mode, none, none, CURRENT_TIME)?;
            self.has_grabbed =
                [keys.reply()?.status, pointer.reply()?.status] == [GrabStatus::SUCCESS; 2];
            self.forget_released(display)?;
        }
        Ok(self.has_grabbed)
    }

    /// A key that repeats is reported as released each time, but stays down in the keymap.
    fn forget_released(&mut self, display: &Display) -> Result<()> {
        let down = display.conn.query_keymap()?.reply()?.keys;
        self.held.iter_mut().zip(down).for_each(|(held, down)| *held &= down);
        Ok(())
    }

    /// For an event of the keyboard or the pointer, whether it shows that the user is back.
    pub fn judge(&mut self, display: &Display, event: &Event) -> Result<Option<bool>> {
        Ok(Some(match event {
            Event::KeyPress(key) => {
                self.held[usize::from(key.detail / 8)] >> (key.detail % 8) & 1 == 0
            }
            Event::KeyRelease(_) => self.forget_released(display).map(|()| false)?,
            Event::ButtonPress(_) => true,
            Event::MotionNotify(motion) => {
                self.pointer.has_moved(point(motion.root_x, motion.root_y))
            }
            _ => return Ok(None),
        }))
    }
}
