//! How a wallpaper learns of wallpapers that start later. Each wallpaper has a hidden window with a
//! property whose first line is its own claim. Every later wallpaper appends its claim to that
//! property.

use anyhow::Result;
use x11rb::protocol::xproto::{AtomEnum, ConnectionExt, EventMask, PropMode, Window};
use x11rb::wrapper::ConnectionExt as _;

use super::Display;
use crate::platform::claim::Claim;

pub struct Successors(Window);

impl Successors {
    pub fn announce(display: &Display, claim: &Claim) -> Result<Self> {
        let conn = &display.conn;
        let property = display.atoms._MAZE_CLAIMS;
        let own = display.hidden_window(EventMask::PROPERTY_CHANGE)?;
        let line = claim.line().into_bytes();
        display.atomically(|| {
            for window in conn.query_tree(display.screen().root)?.reply()?.children {
                if window == own || !display.text(window, property)?.is_empty() {
                    let mode = PropMode::APPEND;
                    conn.change_property8(mode, window, property, AtomEnum::STRING, &line)?
                        .ignore_error();
                }
            }
            Ok(Self(own))
        })
    }

    pub fn claims(&self, display: &Display) -> Result<Vec<Claim>> {
        let text = display.text(self.0, display.atoms._MAZE_CLAIMS)?;
        Ok(text.lines().skip(1).filter_map(Claim::from_line).collect())
    }
}
