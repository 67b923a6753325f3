//! What makes a window a wallpaper: it stays under the others, lets clicks through, and knows
//! when nobody can see it.

use anyhow::Result;
use x11rb::connection::RequestConnection;
use x11rb::protocol::screensaver::{self, ConnectionExt as _};
use x11rb::protocol::shape::{self, ConnectionExt as _, SK, SO};
use x11rb::protocol::xproto::{
    ClipOrdering, ConfigureWindowAux, ConnectionExt, EventMask, StackMode, Window,
};

use super::stacking::{self, TopLevel};
use super::{Display, monitors};
use crate::config::{MonitorChoice, WindowGeometry, WindowSettings};
use crate::paint::Rect;
use crate::report::warn;

pub struct Wallpaper {
    geometry: WindowGeometry,
    monitor: Option<MonitorChoice>,
    /// Where it lies on the screen, unless its monitor is unplugged.
    pub place: Option<Rect>,
    /// Whether the window manager knows what a desktop window is. If not, it must not see ours.
    pub is_managed: bool,
    /// The opaque windows above it, counted from its own corner.
    covers: Vec<Rect>,
    is_blanked: bool,
    has_named_owner: bool,
    /// The order in which it last asked to be moved, so that a refusal starts no fight.
    disputed: Vec<Window>,
}

impl Wallpaper {
    pub fn new(display: &Display, settings: &WindowSettings) -> Result<Self> {
        let supported = display.numbers(display.screen().root, display.atoms._NET_SUPPORTED)?;
        let mut wallpaper = Self {
            geometry: settings.geometry,
            monitor: settings.monitor.clone(),
            place: None,
            is_managed: display.has_window_manager()?
                && supported.contains(&display.atoms._NET_WM_WINDOW_TYPE_DESKTOP),
            covers: Vec::new(),
            is_blanked: false,
            has_named_owner: false,
            disputed: Vec::new(),
        };
        wallpaper.find_place(display)?;
        monitors::watch(display, EventMask::SUBSTRUCTURE_NOTIFY)?;
        if has_screen_saver(display)? {
            let changes = screensaver::Event::NOTIFY_MASK;
            display.conn.screensaver_select_input(display.screen().root, changes)?;
        }
        Ok(wallpaper)
    }

    /// Whether it has the whole screen, and so a maze for each monitor.
    pub fn spans_monitors(&self) -> bool {
        self.monitor.is_none() && self.geometry == WindowGeometry::default()
    }

    pub fn find_place(&mut self, display: &Display) -> Result<()> {
        let space = match &self.monitor {
            Some(monitor) => monitors::find(display, monitor)?.ok(),
            None => Some(display.size_of(display.screen().root)?.rect()),
        };
        self.place = space.map(|space| {
            self.geometry.place(space.size(), space.size(), 0).shifted(space.left, space.top)
        });
        Ok(())
    }

    /// Some window managers copy this to their frame only if it is asked again once they manage
    /// the window.
    pub fn let_clicks_through(display: &Display, window: Window) -> Result<()> {
        if display.conn.extension_information(shape::X11_EXTENSION_NAME)?.is_some() {
            let order = ClipOrdering::UNSORTED;
            display.conn.shape_rectangles(SO::SET, SK::INPUT, order, window, 0, 0, &[])?;
        }
        Ok(())
    }

    /// Whether any of these parts of it can be seen.
    pub fn shows(&self, parts: &[Rect]) -> bool {
        let is_bare = |part: &Rect| !part.minus_all(self.covers.iter().copied()).is_empty();
        !self.is_blanked && parts.iter().any(is_bare)
    }

    /// Takes in what has happened to the other windows and the screen saver.
    pub fn look_around(&mut self, display: &Display, window: Window) -> Result<()> {
        if has_screen_saver(display)? {
            let saver = display.conn.screensaver_query_info(display.screen().root)?.reply()?;
            self.is_blanked = saver.state == u8::from(screensaver::State::ON);
        }
        let windows = stacking::top_levels(display)?;
        let Some(ours) = windows.iter().position(|each| each.client == window) else {
            return Ok(());
        };
        let corner = self.place.unwrap_or_default();
        let covers = windows[ours + 1..].iter().filter(|above| above.is_opaque);
        self.covers = covers.map(|above| above.area.shifted(-corner.left, -corner.top)).collect();
        self.keep_its_layer(display, &windows, ours)
    }

    /// Its place is right above whatever draws the desktop, and under everything else.
    fn keep_its_layer(&mut self, display: &Display, all: &[TopLevel], ours: usize) -> Result<()> {
        let (this, mut owner) = (&all[ours], None);
        for (place, other) in all.iter().enumerate() {
            let is_under_us = other.is_desktop && other.area.clip(this.area).is_some();
            if is_under_us && other.is_opaque && !display.is_a_maze(other.client)? {
                owner = Some(place);
            }
        }
        if let Some(owner) = owner.filter(|_| !self.has_named_owner) {
            self.has_named_owner = true;
            warn(format_args!(
                "{} owns the desktop, and the maze hides its icons, which still take clicks; \
                 to get them back quit maze, or leave them room with -geometry or -monitor",
                all[owner].program(display)?
            ));
        }
        let is_hidden = owner.is_some_and(|owner| owner > ours);
        let is_framed = this.frame != this.client;
        let hides_others = !is_framed && all[..ours].iter().any(|below| !below.is_desktop);
        let order = Vec::from_iter(all.iter().map(|each| each.frame));
        if !is_hidden && !hides_others {
            self.disputed.clear();
        } else if std::mem::replace(&mut self.disputed, order.clone()) != order {
            let values = ConfigureWindowAux::new();
            let values = match owner.filter(|&owner| all[..owner].iter().all(|w| w.is_desktop)) {
                // The window manager keeps it within the desktop's layer.
                _ if is_framed => values.stack_mode(StackMode::ABOVE),
                Some(owner) => values.stack_mode(StackMode::ABOVE).sibling(all[owner].frame),
                None => values.stack_mode(StackMode::BELOW),
            };
            display.conn.configure_window(this.client, &values)?.ignore_error();
        }
        Ok(())
    }
}

fn has_screen_saver(display: &Display) -> Result<bool> {
    Ok(display.conn.extension_information(screensaver::X11_EXTENSION_NAME)?.is_some())
}
