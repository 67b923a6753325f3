//! Notices the user's return without a grab, which would keep a locker from getting its own.

use anyhow::Result;
use x11rb::protocol::Event;
use x11rb::protocol::xinput::{
    self, ConnectionExt as _, Device, DeviceId, DeviceType, GrabOwner, XIEventMask,
};
use x11rb::protocol::xproto::{ConnectionExt, GrabMode, Window};
use x11rb::{CURRENT_TIME, NONE};

use super::Display;
use crate::geometry::Point;
use crate::platform::saver::RestingPointer;

pub struct InputWatch {
    pointer: RestingPointer,
    /// A bit for each key that has been down since the start, and so only repeats.
    held: [u8; 32],
    has_raw_events: bool,
    /// The physical keyboards whose keys are being kept from another client's grab.
    intercepted: Vec<DeviceId>,
}

fn pointer_position(display: &Display) -> Result<Point> {
    let pointer = display.conn.query_pointer(display.screen().root)?.reply()?;
    Ok(Point::new(pointer.root_x.into(), pointer.root_y.into()))
}

/// Raw events come even while a menu holds a grab, from version 2.1 of the extension on.
fn select_raw_events(display: &Display) -> Result<bool> {
    let conn = &display.conn;
    if !display.has_extension(xinput::X11_EXTENSION_NAME)?
        || conn.xinput_xi_query_version(2, 2)?.reply().is_err()
    {
        return Ok(false);
    }
    let events =
        XIEventMask::RAW_KEY_PRESS | XIEventMask::RAW_BUTTON_PRESS | XIEventMask::RAW_MOTION;
    let mask = xinput::EventMask { deviceid: Device::ALL.into(), mask: vec![events] };
    conn.xinput_xi_select_events(display.screen().root, &[mask])?;
    Ok(true)
}

impl InputWatch {
    pub fn new(display: &Display) -> Result<Self> {
        let mut pointer = RestingPointer::default();
        pointer.has_moved(pointer_position(display)?);
        Ok(Self {
            pointer,
            has_raw_events: select_raw_events(display)?,
            held: display.conn.query_keymap()?.reply()?.keys,
            intercepted: Vec::new(),
        })
    }

    /// Whether an event shows that the user is back.
    pub fn shows_return(&mut self, display: &Display, event: &Event) -> Result<bool> {
        Ok(match event {
            Event::KeyPress(key) => !self.is_held(key.detail),
            Event::XinputRawKeyPress(key) => !self.is_held(key.detail as u8),
            Event::KeyRelease(_) => self.forget_released(display).map(|()| false)?,
            Event::ButtonPress(_) | Event::XinputRawButtonPress(_) => true,
            Event::MotionNotify(_) | Event::XinputRawMotion(_) => {
                self.pointer.has_moved(pointer_position(display)?)
            }
            _ => false,
        })
    }

    fn is_held(&self, key: u8) -> bool {
        self.held[usize::from(key / 8)] >> (key % 8) & 1 == 1
    }

    /// A key that repeats is reported as released each time, but stays down in the keymap.
    pub fn forget_released(&mut self, display: &Display) -> Result<()> {
        let down = display.conn.query_keymap()?.reply()?.keys;
        self.held.iter_mut().zip(down).for_each(|(held, down)| *held &= down);
        Ok(())
    }

    pub fn holds_a_key(&self) -> bool {
        self.held != [0; 32]
    }

    /// Keeps the next key from a menu that has grabbed the keyboard, where it might choose an item.
    /// A grab of the physical keyboards does that, and hinders no grab of the core one. No key may
    /// be down, since the core keyboard would miss its release.
    pub fn intercept(&mut self, display: &Display, window: Window) -> Result<()> {
        if !self.has_raw_events {
            return Ok(());
        }
        let conn = &display.conn;
        let devices = conn.xinput_xi_query_device(Device::ALL)?.reply()?.infos;
        for keyboard in devices.iter().filter(|it| it.type_ == DeviceType::SLAVE_KEYBOARD) {
            let id = keyboard.deviceid;
            let mode = GrabMode::ASYNC;
            let owner = GrabOwner::NO_OWNER;
            drop(
                conn.xinput_xi_grab_device(window, CURRENT_TIME, NONE, id, mode, mode, owner, &[])?
                    .reply(),
            );
            self.intercepted.push(id);
        }
        Ok(())
    }

    pub fn stop_intercepting(&mut self, display: &Display) -> Result<()> {
        for keyboard in self.intercepted.drain(..) {
            display.conn.xinput_xi_ungrab_device(CURRENT_TIME, keyboard)?.ignore_error();
        }
        Ok(())
    }
}
