//! The server's keymap.

use anyhow::Result;
use x11rb::connection::{Connection, RequestConnection};
use x11rb::protocol::xkb::{self, ConnectionExt as _, GetMapRequest, MapPart};
use x11rb::protocol::xproto::{ConnectionExt, KeyButMask, KeyPressEvent};

use super::Display;
use crate::platform::keys::{self, Keymap};
use crate::show::Key;

/// The bit position of the active layout in a key event's state.
const LAYOUT_SHIFT: u16 = 13;

/// Enables XKB, so that key events say which layout is active.
pub fn follow_layouts(display: &Display) -> Result<()> {
    if has_xkb(display)? {
        display.conn.xkb_use_extension(1, 0)?.reply()?;
    }
    Ok(())
}

fn has_xkb(display: &Display) -> Result<bool> {
    display.has_extension(xkb::X11_EXTENSION_NAME)
}

/// Translates a key press. Presses are rare, so the keymap is fetched each time and is never out of
/// date.
pub fn translate(display: &Display, press: &KeyPressEvent) -> Result<Option<Key>> {
    let symbols = if has_xkb(display)? { xkb_symbols(display)? } else { core_symbols(display)? };
    let layout = usize::from(u16::from(press.state) >> LAYOUT_SHIFT & 3);
    let control = press.state.contains(KeyButMask::CONTROL);
    Ok(keys::translate(&symbols, press.detail.into(), layout, control))
}

fn xkb_symbols(display: &Display) -> Result<Keymap> {
    let device_spec = xkb::ID::USE_CORE_KBD.into();
    let request = GetMapRequest { device_spec, full: MapPart::KEY_SYMS, ..Default::default() };
    let reply = display.conn.send_trait_request_with_reply(request)?.reply()?;
    let layouts = |key: xkb::KeySymMap| {
        key.syms
            .chunks(key.width.max(1).into())
            .map(|it| keys::effective_symbol(it.iter().copied()))
            .collect()
    };
    Ok((reply.first_key_sym.into()..)
        .zip(reply.map.syms_rtrn.into_iter().flatten().map(layouts))
        .collect())
}

fn core_symbols(display: &Display) -> Result<Keymap> {
    let first = display.conn.setup().min_keycode;
    let last = display.conn.setup().max_keycode;
    let reply = display.conn.get_keyboard_mapping(first, last - first + 1)?.reply()?;
    let keys = reply.keysyms.chunks(reply.keysyms_per_keycode.max(1).into());
    Ok((first.into()..)
        .zip(keys.map(|it| vec![keys::effective_symbol(it.iter().copied())]))
        .collect())
}
