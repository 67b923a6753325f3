//! The monitors that make up a screen.

use anyhow::Result;
use x11rb::connection::RequestConnection;
use x11rb::protocol::randr::{self, ConnectionExt as _, NotifyMask};
use x11rb::protocol::xproto::{ChangeWindowAttributesAux, ConnectionExt, EventMask};

use super::Display;
use crate::paint::Rect;

fn has_monitors(display: &Display) -> Result<bool> {
    if display.conn.extension_information(randr::X11_EXTENSION_NAME)?.is_none() {
        return Ok(false);
    }
    let version = display.conn.randr_query_version(1, 5)?.reply()?;
    Ok((version.major_version, version.minor_version) >= (1, 5))
}

/// Asks to be told of changes. `events` are those wanted from the root besides.
pub fn watch(display: &Display, events: EventMask) -> Result<()> {
    let root = display.screen().root;
    let values = ChangeWindowAttributesAux::new().event_mask(events | EventMask::STRUCTURE_NOTIFY);
    display.conn.change_window_attributes(root, &values)?;
    if has_monitors(display)? {
        display
            .conn
            .randr_select_input(root, NotifyMask::SCREEN_CHANGE | NotifyMask::CRTC_CHANGE)?;
    }
    Ok(())
}

/// At least one, from left to right, and none overlapping another.
pub fn list(display: &Display) -> Result<Vec<Rect>> {
    let root = display.screen().root;
    let screen = display.size_of(root)?.rect();
    let mut monitors = Vec::new();
    if has_monitors(display)? {
        let reply = display.conn.randr_get_monitors(root, true)?.reply()?;
        let rects = reply
            .monitors
            .iter()
            .map(|m| Rect::new(m.x.into(), m.y.into(), m.width.into(), m.height.into()));
        monitors.extend(rects.filter_map(|monitor| monitor.clip(screen)));
    }
    Ok(distinct(monitors, screen))
}

/// The monitor that holds most of a window.
pub fn holding(display: &Display, window: Rect) -> Result<Rect> {
    let share = |monitor: &Rect| monitor.clip(window).map(|part| part.size().area());
    Ok(list(display)?.into_iter().rev().max_by_key(share).unwrap_or(window))
}

/// Of monitors that mirror or overlap, the smaller is kept, so that a whole maze shows on both.
fn distinct(mut monitors: Vec<Rect>, screen: Rect) -> Vec<Rect> {
    monitors.sort_by_key(|monitor| monitor.size().area());
    let mut kept: Vec<Rect> = Vec::new();
    for monitor in monitors {
        if kept.iter().all(|other| other.clip(monitor).is_none()) {
            kept.push(monitor);
        }
    }
    kept.sort_by_key(|monitor| (monitor.left, monitor.top));
    if kept.is_empty() { vec![screen] } else { kept }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn mirrored_monitors_share_a_maze() {
        let [screen, left, right] =
            [(0, 200), (0, 100), (100, 100)].map(|(x, width)| Rect::new(x, 0, width, 50));
        assert_eq!(distinct(vec![right, screen, left, left], screen), [left, right]);
        assert_eq!(distinct(Vec::new(), screen), [screen]);
    }
}
