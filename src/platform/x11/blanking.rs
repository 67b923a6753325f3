//! The server's own screen saver, which also comes on when the monitors are powered off.

use anyhow::Result;
use x11rb::protocol::dpms::{self, ConnectionExt as _, DPMSMode};
use x11rb::protocol::screensaver::{self, ConnectionExt as _, Kind, State};

use super::Display;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Blanking {
    Off,
    Blank,
    /// The screen saver is on, but a program such as xss-lock decides what is shown. No event
    /// reports when the monitors are then powered off.
    Delegated {
        can_power_off: bool,
    },
}

impl Blanking {
    /// Asks the server for an event whenever its screen saver turns on or off.
    pub fn watch(display: &Display) -> Result<()> {
        if display.has_extension(screensaver::X11_EXTENSION_NAME)? {
            let changes = screensaver::Event::NOTIFY_MASK;
            display.conn.screensaver_select_input(display.screen().root, changes)?;
        }
        Ok(())
    }

    pub fn of(display: &Display) -> Result<Self> {
        if !display.has_extension(screensaver::X11_EXTENSION_NAME)? {
            return Ok(Self::Off);
        }
        let saver = display.conn.screensaver_query_info(display.screen().root)?.reply()?;
        Ok(match saver.kind {
            _ if saver.state != u8::from(State::ON) => Self::Off,
            Kind::EXTERNAL => Self::of_monitors(display)?,
            _ => Self::Blank,
        })
    }

    fn of_monitors(display: &Display) -> Result<Self> {
        if !display.has_extension(dpms::X11_EXTENSION_NAME)? {
            return Ok(Self::Delegated { can_power_off: false });
        }
        let power = display.conn.dpms_info()?.reply()?;
        let is_off = power.state && power.power_level != DPMSMode::ON;
        Ok(if is_off { Self::Blank } else { Self::Delegated { can_power_off: true } })
    }
}
