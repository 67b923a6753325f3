//! Notices that the user is back without grabbing the keyboard or pointer, since a grab would make
//! a screen locker's own grab fail.

use std::time::{Duration, Instant};

use anyhow::Result;
use x11rb::connection::RequestConnection;
use x11rb::protocol::Event;
use x11rb::protocol::xinput::{
    self, ConnectionExt as _, Device, DeviceId, DeviceType, GrabMode22, GrabOwner, GrabType,
    ModifierMask, XIEventMask, XIPassiveGrabDeviceRequest,
};
use x11rb::protocol::xproto::{ConnectionExt, GrabMode, Window};
use x11rb::{CURRENT_TIME, NONE};

use super::Display;
use crate::geometry::Point;
use crate::platform::saver::RestingPointer;

/// The longest time to wait for the release of the key that ended the saver.
const LONGEST_PRESS: Duration = Duration::from_secs(2);
/// How often to check whether the key has been released.
const KEY_POLL: Duration = Duration::from_millis(5);

const ANY_BUTTON: u32 = 0;

/// Whether a set of keys contains `key`. The server sends such a set as one bit for each key.
fn has_key(keys: &[u8; 32], key: u8) -> bool {
    keys[usize::from(key / 8)] >> (key % 8) & 1 == 1
}

pub struct InputWatch {
    pointer: RestingPointer,
    /// A bit for each key that has been held down since the saver started. A press of such a key is
    /// only an auto-repeat.
    held: [u8; 32],
    has_raw_events: bool,
    /// The key whose press showed that the user is back.
    pressed: Option<u8>,
    /// The physical devices that we have grabbed, to keep their presses from another client's grab.
    intercepted: Vec<DeviceId>,
}

fn pointer_position(display: &Display) -> Result<Point> {
    let pointer = display.conn.query_pointer(display.screen().root)?.reply()?;
    Ok(Point::new(pointer.root_x.into(), pointer.root_y.into()))
}

/// Asks for raw input events, and returns whether the server supports them. From XInput 2.1 on, raw
/// events arrive even while a menu holds a grab.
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
        let has_raw_events = select_raw_events(display)?;
        let held = display.conn.query_keymap()?.reply()?.keys;
        Ok(Self { pointer, has_raw_events, held, pressed: None, intercepted: Vec::new() })
    }

    /// Whether an event shows that the user is back.
    pub fn shows_user_is_back(&mut self, display: &Display, event: &Event) -> Result<bool> {
        Ok(match event {
            Event::KeyPress(key) => self.note_press(key.detail),
            Event::XinputRawKeyPress(key) => self.note_press(key.detail as u8),
            Event::KeyRelease(_) => self.forget_released(display).map(|()| false)?,
            Event::ButtonPress(_) | Event::XinputRawButtonPress(_) => true,
            Event::MotionNotify(_) | Event::XinputRawMotion(_) => {
                self.pointer.has_moved(pointer_position(display)?)
            }
            _ => false,
        })
    }

    /// Records a key press. Returns false if the key has been held down since the saver started.
    fn note_press(&mut self, key: u8) -> bool {
        let is_new = !has_key(&self.held, key);
        if is_new && self.pressed.is_none() {
            self.pressed = Some(key);
        }
        is_new
    }

    /// Waits for the release of the key that ended the saver. The key would otherwise repeat into
    /// the window that gets the focus next.
    pub fn await_release(&self, display: &Display) -> Result<()> {
        let repeating = display.conn.get_keyboard_control()?.reply()?.auto_repeats;
        let Some(key) = self.pressed.filter(|&key| has_key(&repeating, key)) else { return Ok(()) };
        let end = Instant::now() + LONGEST_PRESS;
        while Instant::now() < end && has_key(&display.conn.query_keymap()?.reply()?.keys, key) {
            std::thread::sleep(KEY_POLL);
        }
        Ok(())
    }

    /// Removes the keys that are no longer down from `held`. This asks the server, because every
    /// auto-repeat also sends a release event.
    pub fn forget_released(&mut self, display: &Display) -> Result<()> {
        let down = display.conn.query_keymap()?.reply()?.keys;
        self.held.iter_mut().zip(down).for_each(|(held, down)| *held &= down);
        Ok(())
    }

    pub fn holds_a_key(&self) -> bool {
        self.held != [0; 32]
    }

    /// Keeps the next key or click from reaching a menu that holds a grab, where it might choose an
    /// item. This grabs the physical devices, which does not stop a locker from grabbing the core
    /// keyboard and pointer. No key may be down at the call, since the core keyboard would miss its
    /// release.
    pub fn intercept(&mut self, display: &Display, window: Window) -> Result<()> {
        if !self.has_raw_events || !self.intercepted.is_empty() {
            return Ok(());
        }
        let conn = &display.conn;
        let mode = GrabMode::ASYNC;
        let owner = GrabOwner::NO_OWNER;
        for device in conn.xinput_xi_query_device(Device::ALL)?.reply()?.infos {
            let id = device.deviceid;
            // The server refuses either grab if the device has just been unplugged.
            if device.type_ == DeviceType::SLAVE_KEYBOARD {
                let now = CURRENT_TIME;
                let grab =
                    conn.xinput_xi_grab_device(window, now, NONE, id, mode, mode, owner, &[]);
                drop(grab?.reply());
            } else if device.type_ == DeviceType::SLAVE_POINTER {
                let grab = XIPassiveGrabDeviceRequest {
                    grab_window: window,
                    detail: ANY_BUTTON,
                    deviceid: id,
                    grab_type: GrabType::BUTTON,
                    grab_mode: GrabMode22::ASYNC,
                    paired_device_mode: mode,
                    modifiers: vec![ModifierMask::ANY.into()].into(),
                    ..XIPassiveGrabDeviceRequest::default()
                };
                drop(conn.send_trait_request_with_reply(grab)?.reply());
            }
            self.intercepted.push(id);
        }
        Ok(())
    }

    /// Releases the device grabs. The passive button grabs end when the window is destroyed.
    pub fn stop_intercepting(&mut self, display: &Display) -> Result<()> {
        for device in self.intercepted.drain(..) {
            display.conn.xinput_xi_ungrab_device(CURRENT_TIME, device)?.ignore_error();
        }
        Ok(())
    }
}
