//! From key codes to the keys that mean something here.

use anyhow::Result;
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{ConnectionExt, GetKeyboardMappingReply, KeyButMask, KeyPressEvent};
use xkeysym::Keysym;

use super::Display;
use crate::maze::Direction;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    /// In lower case.
    Letter(char),
    Space,
    Return,
    Escape,
    ControlC,
    F11,
    Arrow(Direction),
}

/// The mapping is fetched at the first key press, which under a screensaver host never comes.
#[derive(Default)]
pub struct Keyboard(Option<GetKeyboardMappingReply>);

impl Keyboard {
    pub fn translate(&mut self, display: &Display, press: &KeyPressEvent) -> Result<Option<Key>> {
        let setup = display.conn.setup();
        let mapping = match &mut self.0 {
            Some(mapping) => mapping,
            empty => {
                let count = setup.max_keycode - setup.min_keycode + 1;
                empty.insert(display.conn.get_keyboard_mapping(setup.min_keycode, count)?.reply()?)
            }
        };
        let width = usize::from(mapping.keysyms_per_keycode);
        let symbols = mapping
            .keysyms
            .iter()
            .skip(usize::from(press.detail.saturating_sub(setup.min_keycode)) * width);
        // Any of the key's symbols will do, so that `q` still quits under a layout with no Latin letters.
        let key = symbols.take(width).find_map(|&symbol| key_for(Keysym::new(symbol)));
        Ok(match key {
            Some(Key::Letter('c')) if press.state.contains(KeyButMask::CONTROL) => {
                Some(Key::ControlC)
            }
            key => key,
        })
    }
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
