//! A window of our own: making it, placing it, and taking it in and out of full screen.

use std::rc::Rc;

use anyhow::{Result, bail};
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{
    ChangeWindowAttributesAux, ClientMessageEvent, ColormapAlloc, ConfigureWindowAux,
    ConnectionExt, CreateGCAux, CreateWindowAux, Cursor, EventMask, Gravity, Rectangle, StackMode,
    Window, WindowClass,
};

use super::canvas::rectangle;
use super::{
    Canvas, ColorTable, Display, Saver, Visual, Wallpaper, keyboard, monitors, properties, visual,
};
use crate::config::{Placement, WindowSettings};
use crate::geometry::{Rect, Size};
use crate::paint::Rgb;
use crate::platform::WindowDefaults;

pub struct OwnWindow {
    id: Window,
    placement: Placement,
    pub wallpaper: Option<Wallpaper>,
    pub saver: Option<Saver>,
    pub background: Rgb,
    has_been_mapped: bool,
    /// The rectangle to restore on leaving full screen, when there is no window manager to do so.
    windowed: Rect,
    hidden_pointer: Option<Cursor>,
    keeps_pointer: bool,
}

impl OwnWindow {
    pub fn create(
        display: &Rc<Display>,
        settings: &WindowSettings,
        placement: Placement,
        windowed: Rect,
        defaults: WindowDefaults,
    ) -> Result<(Self, Canvas)> {
        let conn = &display.conn;
        let screen = display.screen();
        let visual = visual::choose(settings.visual, screen)?;
        let floor = defaults.floor;
        let chosen = visual.kind.visual_id;
        let mut colormap = screen.default_colormap;
        if settings.install_colormap || chosen != screen.root_visual {
            colormap = conn.generate_id()?;
            conn.create_colormap(ColormapAlloc::NONE, colormap, screen.root, chosen)?;
        }
        let mut colors = ColorTable::new(visual, colormap);

        let is_desktop = placement == Placement::Desktop;
        let wallpaper = if is_desktop { Some(Wallpaper::new(display, settings)?) } else { None };
        let fixed = match (&wallpaper, &settings.monitor) {
            (Some(wallpaper), _) => Some(wallpaper.place),
            (None, Some(wanted)) => match monitors::find(display, wanted)? {
                None => bail!(wanted.not_found_error(&monitors::names(display)?)),
                found => found,
            },
            (None, None) => None,
        };
        let saver = if placement == Placement::Saver { Some(Saver::new(display)?) } else { None };
        let is_unmanaged = saver.is_some() || wallpaper.as_ref().is_some_and(|it| !it.is_managed);
        let (place, border) = match placement {
            Placement::Saver => (display.size_of(screen.root)?.rect(), 0),
            Placement::Desktop | Placement::Fullscreen if fixed.is_some() => {
                (fixed.unwrap_or(windowed), 0)
            }
            Placement::Fullscreen if !display.has_window_manager()? => {
                (monitors::holding(display, windowed)?, 0)
            }
            _ => (windowed, settings.border_width),
        };
        let mut events = EventMask::EXPOSURE | EventMask::STRUCTURE_NOTIFY;
        let presses = EventMask::KEY_PRESS | EventMask::BUTTON_PRESS;
        match placement {
            Placement::Desktop => {}
            Placement::Saver => {
                events |= presses | EventMask::KEY_RELEASE;
                events |= EventMask::POINTER_MOTION | EventMask::FOCUS_CHANGE;
            }
            Placement::Normal | Placement::Fullscreen => {
                keyboard::follow_layouts(display)?;
                events |= presses | EventMask::BUTTON1_MOTION;
            }
        }
        let values = CreateWindowAux::new()
            .colormap(colormap)
            .background_pixel(colors.pixel(display, floor)?)
            .border_pixel(colors.pixel(display, settings.border_color)?)
            .bit_gravity(Gravity::NORTH_WEST)
            .override_redirect(u32::from(is_unmanaged))
            .event_mask(events);
        let id = conn.generate_id()?;

        let class = WindowClass::INPUT_OUTPUT;
        let Rectangle { x, y, width, height } = rectangle(place);
        let Visual { depth, .. } = visual;
        let root = screen.root;
        conn.create_window(depth, id, root, x, y, width, height, border, class, chosen, &values)?;
        properties::announce(display, id, settings, placement, place)?;

        let mut window = Self {
            id,
            placement,
            wallpaper,
            saver,
            background: floor,
            has_been_mapped: false,
            windowed,
            hidden_pointer: None,
            keeps_pointer: defaults.interactive,
        };
        match placement {
            Placement::Normal => {}
            Placement::Fullscreen | Placement::Saver => window.hide_pointer(display, true)?,
            Placement::Desktop => {
                conn.configure_window(id, &ConfigureWindowAux::new().stack_mode(StackMode::BELOW))?;
                Wallpaper::let_clicks_through(display, id)?;
            }
        }
        conn.map_window(id)?;
        Ok((window, Canvas::new(display, id, colors, settings.synchronous)?))
    }

    /// Repeats the window's requests once it is mapped, because a window manager that was still
    /// starting may have missed them.
    pub fn on_mapped(&mut self, display: &Display) -> Result<()> {
        let is_first = !std::mem::replace(&mut self.has_been_mapped, true);
        match self.placement {
            Placement::Fullscreen if is_first => self.ask_for_fullscreen(display, true),
            Placement::Desktop => Wallpaper::let_clicks_through(display, self.id),
            _ => Ok(()),
        }
    }

    fn ask_for_fullscreen(&self, display: &Display, enter: bool) -> Result<()> {
        const FROM_APPLICATION: u32 = 1;
        let atoms = &display.atoms;
        let change = [enter.into(), atoms._NET_WM_STATE_FULLSCREEN, 0, FROM_APPLICATION, 0];
        let message = ClientMessageEvent::new(32, self.id, atoms._NET_WM_STATE, change);
        tell_window_manager(display, message)
    }

    pub fn move_to(&self, display: &Display, place: Rect) -> Result<()> {
        let Size { width, height } = place.size();
        let values = ConfigureWindowAux::new()
            .x(place.left)
            .y(place.top)
            .width(width as u32)
            .height(height as u32)
            // awesome gives even a desktop window a border.
            .border_width(self.wallpaper.as_ref().map(|_| 0));
        display.conn.configure_window(self.id, &values)?;
        Ok(())
    }

    pub fn toggle_fullscreen(&mut self, display: &Display) -> Result<()> {
        let conn = &display.conn;
        let atoms = &display.atoms;
        let enter;
        if display.has_window_manager()? {
            // Ask the window manager for the current state, since it can change full screen too.
            let state = display.numbers(self.id, atoms._NET_WM_STATE)?;
            enter = !state.contains(&atoms._NET_WM_STATE_FULLSCREEN);
            self.ask_for_fullscreen(display, enter)?;
        } else {
            enter = self.placement != Placement::Fullscreen;
            if enter {
                let now = conn.get_geometry(self.id)?.reply()?;
                self.windowed =
                    Rect::new(now.x.into(), now.y.into(), now.width.into(), now.height.into());
            }
            let place =
                if enter { monitors::holding(display, self.windowed)? } else { self.windowed };
            self.move_to(display, place)?;
        }
        self.placement = if enter { Placement::Fullscreen } else { Placement::Normal };
        self.hide_pointer(display, enter)
    }

    fn hide_pointer(&mut self, display: &Display, hide: bool) -> Result<()> {
        let hide = hide && !self.keeps_pointer;
        let conn = &display.conn;
        if hide && self.hidden_pointer.is_none() {
            let pixmap = conn.generate_id()?;
            let gc = conn.generate_id()?;
            let cursor = conn.generate_id()?;
            conn.create_pixmap(1, pixmap, self.id, 1, 1)?;
            conn.create_gc(gc, pixmap, &CreateGCAux::new().foreground(0))?;
            conn.poly_fill_rectangle(pixmap, gc, &[rectangle(Rect::new(0, 0, 1, 1))])?;
            conn.create_cursor(cursor, pixmap, pixmap, 0, 0, 0, 0, 0, 0, 0, 0)?;
            conn.free_gc(gc)?;
            conn.free_pixmap(pixmap)?;
            self.hidden_pointer = Some(cursor);
        }
        let cursor = match self.hidden_pointer {
            Some(cursor) if hide => cursor,
            _ => x11rb::NONE,
        };
        conn.change_window_attributes(self.id, &ChangeWindowAttributesAux::new().cursor(cursor))?;
        Ok(())
    }
}

pub fn tell_window_manager(display: &Display, message: ClientMessageEvent) -> Result<()> {
    let listeners = EventMask::SUBSTRUCTURE_REDIRECT | EventMask::SUBSTRUCTURE_NOTIFY;
    display.conn.send_event(false, display.screen().root, listeners, message)?;
    Ok(())
}
