//! What a wallpaper or a saver needs to know about the top-level windows. Any window may be
//! destroyed at any moment.

use anyhow::Result;
use x11rb::protocol::shape::{self, ConnectionExt as _};
use x11rb::protocol::xproto::{AtomEnum, ConnectionExt, MapState, Window, WindowClass};

use super::Display;
use crate::geometry::Rect;

/// How many levels below its frame to search for a client window.
const DEEPEST_CLIENT: u32 = 3;
const ARGB_DEPTH: u8 = 32;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum WindowKind {
    /// Another program's desktop window, which shows icons or a wallpaper.
    Desktop,
    /// The wallpaper window of a maze process.
    Wallpaper,
    Dock,
    Other,
}

#[derive(Clone, PartialEq)]
pub struct TopLevel {
    pub frame: Window,
    /// The application's own window, which may be the frame itself.
    pub client: Window,
    pub area: Rect,
    pub kind: WindowKind,
    /// False for menus, notifications and lockers, which bypass the window manager.
    pub is_managed: bool,
    /// Whether the window completely hides what is behind it.
    pub is_opaque: bool,
}

impl TopLevel {
    pub fn is_desktop(&self) -> bool {
        matches!(self.kind, WindowKind::Desktop | WindowKind::Wallpaper)
    }

    pub fn program(&self, display: &Display) -> Result<String> {
        let class = display.text(self.client, AtomEnum::WM_CLASS.into())?;
        let name = class.split('\0').next().filter(|name| !name.is_empty());
        Ok(name.unwrap_or("another program").into())
    }
}

/// The top-level windows that are on screen, from the bottom of the stack to the top.
pub fn top_levels(display: &Display) -> Result<Vec<TopLevel>> {
    let conn = &display.conn;
    let composited = display.has_compositor()?;
    let mut asked = Vec::new();
    for frame in conn.query_tree(display.screen().root)?.reply()?.children {
        asked.push((frame, conn.get_window_attributes(frame)?, conn.get_geometry(frame)?));
    }
    let mut windows = Vec::new();
    for (frame, attributes, geometry) in asked {
        let (Ok(attributes), Ok(at)) = (attributes.reply(), geometry.reply()) else { continue };
        if attributes.map_state != MapState::VIEWABLE || attributes.class == WindowClass::INPUT_ONLY
        {
            continue;
        }
        let outer = |length: u16| i32::from(length) + 2 * i32::from(at.border_width);
        let managed = client_in(display, frame, DEEPEST_CLIENT)?;
        let client = managed.unwrap_or(frame);
        windows.push(TopLevel {
            frame,
            client,
            area: Rect::new(at.x.into(), at.y.into(), outer(at.width), outer(at.height)),
            kind: kind_of(display, client)?,
            is_managed: managed.is_some(),
            is_opaque: !(is_shaped(display, frame)?
                || composited && is_translucent(display, frame, client)?),
        });
    }
    Ok(windows)
}

fn kind_of(display: &Display, client: Window) -> Result<WindowKind> {
    // Read the class before the type. A wallpaper that is destroyed between the two reads is then
    // not mistaken for another program's desktop.
    let is_a_maze = display.is_a_maze(client)?;
    let kinds = display.numbers(client, display.atoms._NET_WM_WINDOW_TYPE)?;
    Ok(match kinds.contains(&display.atoms._NET_WM_WINDOW_TYPE_DESKTOP) {
        true if is_a_maze => WindowKind::Wallpaper,
        true => WindowKind::Desktop,
        false if kinds.contains(&display.atoms._NET_WM_WINDOW_TYPE_DOCK) => WindowKind::Dock,
        false => WindowKind::Other,
    })
}

fn client_in(display: &Display, window: Window, depth: u32) -> Result<Option<Window>> {
    if !display.numbers(window, display.atoms.WM_STATE)?.is_empty() {
        return Ok(Some(window));
    }
    let tree = display.conn.query_tree(window)?.reply().ok();
    if depth == 0 {
        return Ok(None);
    }
    for child in tree.into_iter().flat_map(|tree| tree.children).rev() {
        if let Some(client) = client_in(display, child, depth - 1)? {
            return Ok(Some(client));
        }
    }
    Ok(None)
}

fn is_shaped(display: &Display, frame: Window) -> Result<bool> {
    let conn = &display.conn;
    Ok(display.has_extension(shape::X11_EXTENSION_NAME)?
        && conn.shape_query_extents(frame)?.reply().is_ok_and(|shape| shape.bounding_shaped))
}

fn is_translucent(display: &Display, frame: Window, client: Window) -> Result<bool> {
    for window in [frame, client] {
        let opacity = display.numbers(window, display.atoms._NET_WM_WINDOW_OPACITY)?;
        if opacity.first().is_some_and(|&opacity| opacity < u32::MAX) {
            return Ok(true);
        }
    }
    let Ok(geometry) = display.conn.get_geometry(client)?.reply() else { return Ok(true) };
    // Browsers and video players have an alpha channel, but declare their windows opaque.
    let opaque = display.rectangles(client, display.atoms._NET_WM_OPAQUE_REGION)?;
    let whole = Rect::new(0, 0, geometry.width.into(), geometry.height.into());
    Ok(geometry.depth == ARGB_DEPTH && !whole.minus_all(opaque).is_empty())
}
