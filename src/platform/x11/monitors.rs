//! The monitors that make up a screen.

use anyhow::Result;
use x11rb::connection::RequestConnection;
use x11rb::protocol::randr::{self, ConnectionExt as _, NotifyMask};
use x11rb::protocol::xproto::{Atom, ChangeWindowAttributesAux, ConnectionExt, EventMask};

use super::{Display, Part};
use crate::config::MonitorChoice;
use crate::paint::Rect;
use crate::report::Usage;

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

/// In the server's order, each with the atom of its name. There is at least one.
fn named(display: &Display) -> Result<Vec<(Atom, Rect)>> {
    let root = display.screen().root;
    let screen = display.size_of(root)?.rect();
    let mut monitors = Vec::new();
    if has_monitors(display)? {
        for m in display.conn.randr_get_monitors(root, true)?.reply()?.monitors {
            let area = Rect::new(m.x.into(), m.y.into(), m.width.into(), m.height.into());
            monitors.extend(area.clip(screen).map(|area| (m.name, area)));
        }
    }
    Ok(if monitors.is_empty() { vec![(x11rb::NONE, screen)] } else { monitors })
}

/// The monitor of `-monitor`, or what there is instead.
pub fn find(display: &Display, wanted: &MonitorChoice) -> Result<Result<Rect, Usage>> {
    let (atoms, areas): (Vec<_>, Vec<_>) = named(display)?.into_iter().unzip();
    let mut names = Vec::new();
    for atom in atoms {
        let name = display.conn.get_atom_name(atom)?.reply().map(|reply| reply.name);
        names.push(String::from_utf8_lossy(&name.unwrap_or_default()).into_owned());
    }
    Ok(wanted.place_among(&names).map(|place| areas[place]))
}

/// Before version 23 it had no extension of its own, and only its outputs' names gave it away.
pub fn is_xwayland(display: &Display) -> Result<bool> {
    let name = display.conn.get_atom_name(named(display)?[0].0)?.reply();
    Ok(display.conn.extension_information("XWAYLAND")?.is_some()
        || name.is_ok_and(|reply| reply.name.starts_with(b"XWAYLAND")))
}

/// From left to right.
pub fn list(display: &Display) -> Result<Vec<Part>> {
    Ok(share_out(named(display)?.into_iter().map(|(_, area)| area).collect()))
}

/// The monitor that holds most of a window.
pub fn holding(display: &Display, window: Rect) -> Result<Rect> {
    let share = |monitor: &Rect| monitor.clip(window).map(|part| part.size().area());
    let monitors = list(display)?.into_iter().map(|part| part.area);
    Ok(monitors.rev().max_by_key(share).unwrap_or(window))
}

/// Where monitors overlap the smaller shows its whole maze, and the larger the rest of its own.
fn share_out(mut monitors: Vec<Rect>) -> Vec<Part> {
    monitors.sort_by_key(|monitor| monitor.size().area());
    let part = |(place, &area): (usize, &Rect)| Part {
        area,
        visible: area.minus_all(monitors[..place].iter().copied()),
    };
    let mut parts = Vec::from_iter(monitors.iter().enumerate().map(part));
    parts.retain(|part| !part.visible.is_empty());
    parts.sort_by_key(|part| (part.area.left, part.area.top));
    parts
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn mirrored_monitors_share_a_maze() {
        let [screen, left, right] =
            [(0, 200), (0, 100), (100, 100)].map(|(x, width)| Rect::new(x, 0, width, 50));
        assert_eq!(share_out(vec![right, screen, left, left]), [left, right].map(Part::whole));
    }
}
