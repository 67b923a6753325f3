//! From key codes to the keys that mean something here.

use anyhow::Result;
use x11rb::protocol::xproto::{ConnectionExt, KeyButMask, KeyPressEvent};
use xkeysym::Keysym;

use super::Display;
use crate::maze::Direction;
use crate::show::Key;

/// The server is asked at each press, which is rare, so no change of layout can be missed.
pub fn translate(display: &Display, press: &KeyPressEvent) -> Result<Option<Key>> {
    let symbols = display.conn.get_keyboard_mapping(press.detail, 1)?.reply()?.keysyms;
    let key = symbols.into_iter().find_map(|symbol| key_for(Keysym::new(symbol)));
    Ok(match key {
        Some(Key::Letter('c')) if press.state.contains(KeyButMask::CONTROL) => Some(Key::ControlC),
        key => key,
    })
}

fn key_for(symbol: Keysym) -> Option<Key> {
    Some(match symbol {
        Keysym::space => Key::Space,
        Keysym::Return | Keysym::KP_Enter => Key::Return,
        Keysym::Escape => Key::Escape,
        Keysym::F11 => Key::F11,
        Keysym::Up | Keysym::KP_Up => Key::Arrow(Direction::North),
        Keysym::Right | Keysym::KP_Right => Key::Arrow(Direction::East),
        Keysym::Down | Keysym::KP_Down => Key::Arrow(Direction::South),
        Keysym::Left | Keysym::KP_Left => Key::Arrow(Direction::West),
        _ => Key::Letter(
            char::from_u32(symbol.raw()).filter(char::is_ascii_alphabetic)?.to_ascii_lowercase(),
        ),
    })
}
