//! The monitors that make up a screen.

use anyhow::Result;
use x11rb::protocol::randr::{self, ConnectionExt as _, NotifyMask};
use x11rb::protocol::xproto::{
    Atom, AtomEnum, ChangeWindowAttributesAux, ConnectionExt, EventMask,
};

use super::{Display, Part, edid};
use crate::config::{MonitorChoice, MonitorNames};
use crate::geometry::Rect;

struct Monitor {
    name: Atom,
    area: Rect,
    output: Option<randr::Output>,
}

fn has_monitors(display: &Display) -> Result<bool> {
    if !display.has_extension(randr::X11_EXTENSION_NAME)? {
        return Ok(false);
    }
    let version = display.conn.randr_query_version(1, 5)?.reply()?;
    Ok((version.major_version, version.minor_version) >= (1, 5))
}

/// Asks the server for an event whenever the monitors change. `events` are any further events to
/// select on the root window.
pub fn watch(display: &Display, events: EventMask) -> Result<()> {
    let root = display.screen().root;
    let values = ChangeWindowAttributesAux::new().event_mask(events | EventMask::STRUCTURE_NOTIFY);
    display.conn.change_window_attributes(root, &values)?;
    if has_monitors(display)? {
        let changes = NotifyMask::SCREEN_CHANGE | NotifyMask::CRTC_CHANGE;
        display.conn.randr_select_input(root, changes)?;
    }
    Ok(())
}

/// The monitors in the server's order. The list is never empty.
fn all(display: &Display) -> Result<Vec<Monitor>> {
    let root = display.screen().root;
    let screen = display.size_of(root)?.rect();
    let mut monitors = Vec::new();
    if has_monitors(display)? {
        for m in display.conn.randr_get_monitors(root, true)?.reply()?.monitors {
            let area = Rect::new(m.x.into(), m.y.into(), m.width.into(), m.height.into());
            let output = m.outputs.first().copied();
            if let Some(area) = area.clip(screen) {
                monitors.push(Monitor { name: m.name, area, output });
            }
        }
    }
    if monitors.is_empty() {
        monitors.push(Monitor { name: x11rb::NONE, area: screen, output: None });
    }
    Ok(monitors)
}

impl Monitor {
    fn names(&self, display: &Display) -> Result<MonitorNames> {
        let conn = &display.conn;
        let name = conn.get_atom_name(self.name)?.reply().map(|reply| reply.name);
        let name = String::from_utf8_lossy(&name.unwrap_or_default()).into_owned();
        let Some(output) = self.output else { return Ok(MonitorNames { name, model: "".into() }) };
        let words = edid::LENGTH as u32 / 4;
        let property = display.atoms.EDID;
        let request =
            conn.randr_get_output_property(output, property, AtomEnum::ANY, 0, words, false, false);
        let model = request?.reply().ok().and_then(|reply| edid::make_and_model(&reply.data));
        Ok(MonitorNames { name, model: model.unwrap_or_default() })
    }
}

pub fn names(display: &Display) -> Result<Vec<MonitorNames>> {
    all(display)?.iter().map(|monitor| monitor.names(display)).collect()
}

/// The area of the monitor chosen with `-monitor`, if that monitor is plugged in.
pub fn find(display: &Display, wanted: &MonitorChoice) -> Result<Option<Rect>> {
    let place = wanted.index_in(&names(display)?);
    let monitors = all(display)?;
    Ok(place.and_then(|place| monitors.get(place)).map(|monitor| monitor.area))
}

/// Xwayland before version 23 has no XWAYLAND extension, and can be recognised only by the names of
/// its outputs.
pub fn is_xwayland(display: &Display) -> Result<bool> {
    Ok(display.has_extension("XWAYLAND")? || names(display)?[0].name.starts_with("XWAYLAND"))
}

/// The monitors from left to right, with any overlaps resolved.
pub fn list(display: &Display) -> Result<Vec<Part>> {
    Ok(resolve_overlaps(all(display)?.into_iter().map(|monitor| monitor.area).collect()))
}

/// The monitor that holds most of a window.
pub fn holding(display: &Display, window: Rect) -> Result<Rect> {
    let share = |monitor: &Rect| monitor.clip(window).map(|part| part.size().area());
    let monitors = list(display)?.into_iter().map(|part| part.area);
    Ok(monitors.rev().max_by_key(share).unwrap_or(window))
}

/// Gives each overlap between monitors to the smaller monitor, which shows its whole maze. The
/// larger monitor shows only the rest of its own maze.
fn resolve_overlaps(mut monitors: Vec<Rect>) -> Vec<Part> {
    monitors.sort_by_key(|monitor| monitor.size().area());
    let visible = |place, area: Rect| area.minus_all(monitors.iter().copied().take(place));
    let part = |(place, &area)| Part { area, visible: visible(place, area) };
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
        assert_eq!(
            resolve_overlaps(vec![right, screen, left, left]),
            [left, right].map(Part::whole)
        );
    }
}
