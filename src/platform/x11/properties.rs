//! Sets the ICCCM and EWMH properties that describe a window to its window manager.

use anyhow::Result;
use x11rb::properties::{WmHints, WmHintsState, WmSizeHints, WmSizeHintsSpecification};
use x11rb::protocol::xproto::{AtomEnum, Gravity, PropMode, Window};
use x11rb::wrapper::ConnectionExt;

use super::Display;
use crate::config::resources::CLASS;
use crate::config::{Offset, Placement, WindowSettings};
use crate::geometry::Rect;
use crate::paint::{EmblemColors, emblem};

const ICON_SIDES: [i32; 3] = [16, 32, 64];
const EVERY_WORKSPACE: u32 = u32::MAX;

pub fn announce(
    display: &Display,
    window: Window,
    settings: &WindowSettings,
    placement: Placement,
    place: Rect,
) -> Result<()> {
    let conn = &display.conn;
    let atoms = &display.atoms;
    let mode = PropMode::REPLACE;
    let text =
        |name: u32, kind: u32, it: &[u8]| conn.change_property8(mode, window, name, kind, it);
    let list =
        |name, kind: AtomEnum, it: &[u32]| conn.change_property32(mode, window, name, kind, it);
    let string = AtomEnum::STRING.into();

    let latin1: Vec<u8> = settings.title.chars().map(|c| u8::try_from(c).unwrap_or(b'?')).collect();
    for (old, new) in
        [(AtomEnum::WM_NAME, atoms._NET_WM_NAME), (AtomEnum::WM_ICON_NAME, atoms._NET_WM_ICON_NAME)]
    {
        text(old.into(), string, &latin1)?;
        text(new, atoms.UTF8_STRING, settings.title.as_bytes())?;
    }
    text(AtomEnum::WM_CLASS.into(), string, format!("{}\0{CLASS}\0", settings.name).as_bytes())?;
    let system = rustix::system::uname();
    text(AtomEnum::WM_CLIENT_MACHINE.into(), string, system.nodename().to_bytes())?;
    list(atoms._NET_WM_PID, AtomEnum::CARDINAL, &[std::process::id()])?;
    list(atoms.WM_PROTOCOLS, AtomEnum::ATOM, &[atoms.WM_DELETE_WINDOW, atoms._NET_WM_PING])?;
    list(atoms._NET_WM_ICON, AtomEnum::CARDINAL, &icons())?;

    let (kind, state) = match placement {
        // A saver is not marked as full screen, because an idle daemon would assume that a film is
        // playing and cancel the screen lock.
        Placement::Normal | Placement::Saver => (atoms._NET_WM_WINDOW_TYPE_NORMAL, vec![]),
        Placement::Fullscreen => {
            (atoms._NET_WM_WINDOW_TYPE_NORMAL, vec![atoms._NET_WM_STATE_FULLSCREEN])
        }
        Placement::Desktop => {
            list(atoms._NET_WM_DESKTOP, AtomEnum::CARDINAL, &[EVERY_WORKSPACE])?;
            let unlisted = [atoms._NET_WM_STATE_SKIP_TASKBAR, atoms._NET_WM_STATE_SKIP_PAGER];
            let behind = [atoms._NET_WM_STATE_BELOW, atoms._NET_WM_STATE_STICKY];
            (atoms._NET_WM_WINDOW_TYPE_DESKTOP, [behind, unlisted].concat())
        }
    };
    list(atoms._NET_WM_WINDOW_TYPE, AtomEnum::ATOM, &[kind])?;
    list(atoms._NET_WM_STATE, AtomEnum::ATOM, &state)?;

    let initial_state =
        Some(if settings.iconic { WmHintsState::Iconic } else { WmHintsState::Normal });
    WmHints { input: Some(placement != Placement::Desktop), initial_state, ..WmHints::new() }
        .set(conn, window)?;
    size_hints(settings, placement, place).set_normal_hints(conn, window)?;
    Ok(())
}

fn size_hints(settings: &WindowSettings, placement: Placement, place: Rect) -> WmSizeHints {
    use WmSizeHintsSpecification::{ProgramSpecified, UserSpecified};
    let offsets = if placement == Placement::Desktop || settings.monitor.is_some() {
        Some([Offset::Near(0); 2])
    } else {
        settings.geometry.offsets
    };
    let sized_by = if settings.geometry.has_size() { UserSpecified } else { ProgramSpecified };
    WmSizeHints {
        position: offsets.map(|_| (UserSpecified, place.left, place.top)),
        size: Some((sized_by, place.width(), place.height())),
        min_size: Some((1, 1)),
        win_gravity: offsets.map(|offsets| match offsets {
            [Offset::Near(_), Offset::Near(_)] => Gravity::NORTH_WEST,
            [Offset::Far(_), Offset::Near(_)] => Gravity::NORTH_EAST,
            [Offset::Near(_), Offset::Far(_)] => Gravity::SOUTH_WEST,
            [Offset::Far(_), Offset::Far(_)] => Gravity::SOUTH_EAST,
        }),
        ..WmSizeHints::new()
    }
}

/// Each icon is its width, its height and its ARGB pixels.
fn icons() -> Vec<u32> {
    let icon = |side: i32| {
        let argb =
            |[red, green, blue, opacity]: [u8; 4]| u32::from_be_bytes([opacity, red, green, blue]);
        let pixels = emblem(side, &EmblemColors::OWN).pixels;
        [side as u32; 2].into_iter().chain(pixels.into_iter().map(argb))
    };
    ICON_SIDES.into_iter().flat_map(icon).collect()
}
