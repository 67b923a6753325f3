//! The server's keymap.

use anyhow::Result;
use x11rb::connection::{Connection, RequestConnection};
use x11rb::protocol::xkb::{self, ConnectionExt as _, GetMapRequest, MapPart};
use x11rb::protocol::xproto::{ConnectionExt, KeyButMask, KeyPressEvent};
use xkeysym::Keysym;

use super::Display;
use crate::platform::keys::{self, Keycode, Keymap};
use crate::show::Key;

/// Where XKB puts the active layout in an event's state.
const LAYOUT_SHIFT: u16 = 13;

/// For each key from the first, its symbol in each layout that it has.
struct Symbols {
    first: Keycode,
    keys: Vec<Vec<u32>>,
}

impl Keymap for Symbols {
    fn layouts(&self) -> usize {
        self.keys.iter().map(Vec::len).max().unwrap_or_default()
    }

    fn symbol(&self, code: Keycode, layout: usize) -> Option<Keysym> {
        let layouts = self.keys.get(code.checked_sub(self.first)? as usize)?;
        Some(Keysym::new(layouts[layout.checked_rem(layouts.len())?]))
    }
}

/// From now on, key events say which layout is active.
pub fn follow_layouts(display: &Display) -> Result<()> {
    if has_xkb(display)? {
        display.conn.xkb_use_extension(1, 0)?.reply()?;
    }
    Ok(())
}

fn has_xkb(display: &Display) -> Result<bool> {
    display.has_extension(xkb::X11_EXTENSION_NAME)
}

/// The server is asked at each press, which is rare, so no change of layout can be missed.
pub fn translate(display: &Display, press: &KeyPressEvent) -> Result<Option<Key>> {
    let symbols = if has_xkb(display)? { xkb_symbols(display)? } else { core_symbols(display)? };
    let layout = usize::from(u16::from(press.state) >> LAYOUT_SHIFT & 3);
    let control = press.state.contains(KeyButMask::CONTROL);
    Ok(keys::translate(&symbols, press.detail.into(), layout, control))
}

fn xkb_symbols(display: &Display) -> Result<Symbols> {
    let request = GetMapRequest {
        device_spec: xkb::ID::USE_CORE_KBD.into(),
        full: MapPart::KEY_SYMS,
        ..GetMapRequest::default()
    };
    let reply = display.conn.send_trait_request_with_reply(request)?.reply()?;
    let unshifted =
        |key: xkb::KeySymMap| key.syms.into_iter().step_by(key.width.max(1).into()).collect();
    let keys = reply.map.syms_rtrn.into_iter().flatten().map(unshifted).collect();
    Ok(Symbols { first: reply.first_key_sym.into(), keys })
}

fn core_symbols(display: &Display) -> Result<Symbols> {
    let first = display.conn.setup().min_keycode;
    let last = display.conn.setup().max_keycode;
    let reply = display.conn.get_keyboard_mapping(first, last - first + 1)?.reply()?;
    let unshifted = reply.keysyms.into_iter().step_by(reply.keysyms_per_keycode.max(1).into());
    Ok(Symbols { first: first.into(), keys: unshifted.map(|symbol| vec![symbol]).collect() })
}
