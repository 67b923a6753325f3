//! The bars and panels along the edges of the monitors, which a wallpaper keeps clear of.

use anyhow::Result;

use super::{Display, Part, TopLevel, WindowKind, monitors};
use crate::geometry::Rect;

/// A monitor's height or width is divided by this to get the greatest thickness of a bar.
const THICKNESS_DIVISOR: i32 = 3;

pub fn find(display: &Display, windows: &[TopLevel]) -> Result<Vec<Rect>> {
    let mut bars = outside_work_areas(display)?;
    for window in windows {
        if is_bar(display, window)? {
            bars.push(window.area);
        }
    }
    Ok(bars)
}

fn is_bar(display: &Display, window: &TopLevel) -> Result<bool> {
    if window.kind != WindowKind::Dock {
        // dwm's bar has no window type, and can be recognised only by its name.
        return Ok(!window.is_managed && window.program(display)? == "dwm");
    }
    // A dock that hides itself reserves no room.
    let mut reserved = display.numbers(window.client, display.atoms._NET_WM_STRUT)?;
    let partial = display.numbers(window.client, display.atoms._NET_WM_STRUT_PARTIAL)?;
    reserved.extend(partial.iter().take(4));
    Ok(reserved.iter().any(|&thickness| thickness > 0))
}

/// The parts of the monitors outside the work areas. GNOME's bar is not an X window, so this is the
/// only way to find it.
fn outside_work_areas(display: &Display) -> Result<Vec<Rect>> {
    let work_areas = display.rectangles(display.screen().root, display.atoms._GTK_WORKAREAS_D0)?;
    let outside = |monitor: Part| monitor.area.minus_all(work_areas.iter().copied());
    Ok(monitors::list(display)?.into_iter().flat_map(outside).collect())
}

/// The part of a monitor that no bar covers.
pub fn clear_of(bars: &[Rect], monitor: Rect) -> Rect {
    let mut free = monitor;
    for bar in bars.iter().filter_map(|bar| bar.clip(monitor)) {
        let is_near = |inner_edge: i32, edge: i32, length| {
            (inner_edge - edge).abs() < length / THICKNESS_DIVISOR
        };
        let is_horizontal = bar.width() > bar.height();
        if is_horizontal && is_near(bar.bottom, monitor.top, monitor.height()) {
            free.top = free.top.max(bar.bottom);
        } else if is_horizontal && is_near(bar.top, monitor.bottom, monitor.height()) {
            free.bottom = free.bottom.min(bar.top);
        } else if !is_horizontal && is_near(bar.right, monitor.left, monitor.width()) {
            free.left = free.left.max(bar.right);
        } else if !is_horizontal && is_near(bar.left, monitor.right, monitor.width()) {
            free.right = free.right.min(bar.left);
        }
    }
    free
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_thin_bars_at_its_own_edges_take_from_a_monitor() {
        let monitor = Rect::new(800, 0, 800, 600);
        let floating = Rect::new(808, 8, 784, 24);
        let dock = Rect::new(1552, 100, 48, 400);
        let elsewhere = Rect::new(0, 570, 800, 30);
        let bars = [floating, dock, elsewhere, monitor];
        assert_eq!(clear_of(&bars, monitor), Rect::new(800, 32, 752, 568));
    }
}
