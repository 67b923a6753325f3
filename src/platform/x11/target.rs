//! Finding the window to draw in, whoever owns it.

use std::rc::Rc;

use anyhow::{Result, anyhow, bail};
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{
    ChangeWindowAttributesAux, ConnectionExt, EventMask, MapState, Window, WindowClass,
};

use super::own_window::OwnWindow;
use super::{
    Canvas, ColorTable, Display, Part, Reaction, Saver, Visual, Wallpaper, keyboard, monitors,
};
use crate::config::{Placement, Target, VisualChoice, WindowSettings};
use crate::geometry::Rect;
use crate::paint::Rgb;
use crate::platform::WindowDefaults;
use crate::report::warn;

/// A window that is ready to be drawn in.
pub struct TargetWindow {
    display: Rc<Display>,
    pub canvas: Canvas,
    own: Option<OwnWindow>,
    pub mapped: bool,
    /// Whether another client has selected the window's Expose events, and so may paint in it too.
    pub host_paints: bool,
}

impl TargetWindow {
    /// Opens the window that the settings ask for. Returns two windows for `-pair`, and none for a
    /// saver that must not start.
    pub fn open(
        display: &Rc<Display>,
        settings: &WindowSettings,
        defaults: WindowDefaults,
    ) -> Result<Vec<Self>> {
        let placement = match (settings.window_id, settings.target) {
            (Some(window), _) => {
                return Ok(vec![Self::use_existing(display, settings, window, "-window-id")?]);
            }
            (None, Target::Root) => {
                let (window, source) = host_window(display)?;
                return Ok(vec![Self::use_existing(display, settings, window, source)?]);
            }
            (None, Target::Own(Placement::Saver)) if !Saver::may_start(display)? => {
                return Ok(Vec::new());
            }
            (None, Target::Own(placement)) => placement,
        };
        let screen = display.size_of(display.screen().root)?;
        let first = settings.geometry.place(defaults.size, screen, settings.border_width.into());
        // The second window goes beside the first if there is room, and otherwise overlaps it.
        let second = match first.shifted(first.width(), 0) {
            beside if beside.right <= screen.width => beside,
            _ => first.shifted(48, 48),
        };
        let may_pair = matches!(placement, Placement::Normal | Placement::Fullscreen);
        let count = if settings.pair && may_pair { 2 } else { 1 };
        let create = |place| {
            let (own, canvas) = OwnWindow::create(display, settings, placement, place, defaults)?;
            let display = Rc::clone(display);
            Ok(Self { display, canvas, own: Some(own), mapped: false, host_paints: false })
        };
        [first, second].into_iter().take(count).map(create).collect()
    }

    fn use_existing(
        display: &Rc<Display>,
        settings: &WindowSettings,
        window: Window,
        source: &str,
    ) -> Result<Self> {
        let conn = &display.conn;
        let values = ChangeWindowAttributesAux::new();
        let select = |events| conn.change_window_attributes(window, &values.event_mask(events));
        let unknown = || {
            let fix = "give the id of an existing window, which xwininfo can show";
            anyhow!("there is no window {window:#x} ({source}); {fix}")
        };
        let mut events = EventMask::EXPOSURE | EventMask::STRUCTURE_NOTIFY;
        // Under -root, input belongs to the host or the window manager.
        if settings.window_id.is_some() {
            keyboard::follow_layouts(display)?;
            events |= EventMask::KEY_PRESS;
        }
        let others_events =
            conn.get_window_attributes(window)?.reply().map_err(|_| unknown())?.all_event_masks;
        select(events)?;
        if window == display.screen().root {
            monitors::watch(display, events)?;
            if display.has_compositor()? {
                warn(
                    "a compositor is running, so drawing on the root window will not be seen; \
                     use -desktop instead",
                );
            }
        } else if settings.window_id.is_some() {
            // Only one client may select button presses. If another has, we do without the mouse.
            select(events | EventMask::BUTTON_PRESS)?.ignore_error();
        }

        let attributes = conn.get_window_attributes(window)?.reply()?;
        if attributes.class == WindowClass::INPUT_ONLY {
            bail!(
                "window {window:#x} ({source}) is input-only; \
                 give the id of a window that can be drawn in"
            );
        }
        if settings.visual != VisualChoice::Default || settings.install_colormap {
            warn("-visual and -install are ignored on a window that maze did not create");
        }
        let mut visuals = conn.setup().roots.iter().flat_map(Visual::all);
        let visual = visuals.find(|visual| visual.kind.visual_id == attributes.visual);
        let visual = visual.ok_or_else(unknown)?;
        let colors = ColorTable::new(visual, attributes.colormap);
        let canvas = Canvas::new(display, window, colors, settings.synchronous)?;
        let mapped = attributes.map_state != MapState::UNMAPPED;
        let host_paints = others_events.contains(EventMask::EXPOSURE);
        Ok(Self { display: Rc::clone(display), canvas, own: None, mapped, host_paints })
    }

    pub fn id(&self) -> Window {
        self.canvas.window
    }

    pub fn wallpaper(&self) -> Option<&Wallpaper> {
        self.own.as_ref()?.wallpaper.as_ref()
    }

    fn is_root(&self) -> bool {
        self.id() == self.display.screen().root
    }

    pub fn follows_monitors(&self) -> bool {
        self.is_wallpaper_or_saver() || self.is_root()
    }

    pub fn is_wallpaper_or_saver(&self) -> bool {
        self.own.as_ref().is_some_and(|own| own.wallpaper.is_some() || own.saver.is_some())
    }

    pub fn saver(&mut self) -> Option<&mut Saver> {
        self.own.as_mut()?.saver.as_mut()
    }

    pub fn set_mapped(&mut self, mapped: bool) -> Result<()> {
        self.mapped = mapped;
        if mapped && let Some(own) = &mut self.own {
            own.on_mapped(&self.display)?;
        }
        Ok(())
    }

    /// Whether any of these rectangles of the window can be seen.
    pub fn shows(&self, pieces: &[Rect]) -> bool {
        let saver = self.own.as_ref().and_then(|own| own.saver.as_ref());
        let is_uncovered = self.wallpaper().is_none_or(|wallpaper| wallpaper.shows(pieces));
        self.mapped && is_uncovered && saver.is_none_or(Saver::can_be_seen)
    }

    pub fn check_surroundings(&mut self) -> Result<Reaction> {
        let window = self.id();
        match &mut self.own {
            Some(OwnWindow { wallpaper: Some(it), .. }) => {
                it.check_surroundings(&self.display, window)
            }
            Some(OwnWindow { saver: Some(it), .. }) => it.check_surroundings(&self.display, window),
            _ => Ok(Reaction::Stay),
        }
    }

    /// The parts of the window that each get a maze. A wallpaper first moves to where it belongs.
    pub fn parts(&mut self) -> Result<Vec<Part>> {
        let display = &self.display;
        let id = self.id();
        if let Some(own) = &mut self.own
            && let Some(wallpaper) = &mut own.wallpaper
        {
            let parts = wallpaper.arrange(display, id)?;
            let place = wallpaper.place;
            own.move_to(display, place)?;
            return Ok(parts);
        }
        if let Some(own) = self.own.as_ref().filter(|own| own.saver.is_some()) {
            own.move_to(display, display.size_of(display.screen().root)?.rect())?;
        }
        if self.follows_monitors() {
            return monitors::list(display);
        }
        Ok(vec![Part::whole(display.size_of(id)?.rect())])
    }

    /// Reserves the colours. In our own window the first colour also becomes the background, which
    /// fills a newly uncovered area until the area is painted.
    pub fn prepare_colors(&mut self, colors: &[Rgb]) -> Result<()> {
        self.canvas.reserve(colors.iter().copied())?;
        let color = colors[0];
        let old = self.own.as_mut().map(|own| std::mem::replace(&mut own.background, color));
        let changed = old.is_some_and(|old| old != color);
        if changed { self.canvas.set_background(color) } else { Ok(()) }
    }

    pub fn toggle_fullscreen(&mut self) -> Result<()> {
        let own = self.own.as_mut().filter(|own| own.wallpaper.is_none());
        own.map_or(Ok(()), |own| own.toggle_fullscreen(&self.display))
    }
}

/// The window that `-root` means: the host's window, else a virtual root, else the real root. The
/// string says where the id came from, for error messages.
fn host_window(display: &Display) -> Result<(Window, &'static str)> {
    const VARIABLE: &str = "XSCREENSAVER_WINDOW";
    let text = std::env::var_os(VARIABLE).unwrap_or_default();
    if !text.is_empty() {
        let window =
            text.to_str().and_then(crate::number::integer).and_then(|id| id.try_into().ok());
        let bad = || {
            let accepted = "a window id in decimal, or in hex as 0x1e00007";
            anyhow!("{VARIABLE} is {text:?}; it takes {accepted}")
        };
        return Ok((window.ok_or_else(bad)?, VARIABLE));
    }
    let root = display.screen().root;
    for child in display.conn.query_tree(root)?.reply()?.children {
        if let Some(&virtual_root) = display.numbers(child, display.atoms.__SWM_VROOT)?.first() {
            return Ok((virtual_root, "the virtual root"));
        }
    }
    Ok((root, "the root"))
}
