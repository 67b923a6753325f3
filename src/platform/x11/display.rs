//! The connection to the X server, and the messages for its errors.

use anyhow::{Result, anyhow};
use x11rb::connection::{Connection, RequestConnection};
use x11rb::errors::{ConnectionError, ReplyError, ReplyOrIdError};
use x11rb::protocol::ErrorKind;
use x11rb::protocol::xproto::{
    Atom, AtomEnum, ConnectionExt, CreateWindowAux, EventMask, Screen, Window, WindowClass,
};

use super::socket;
use crate::config::resources::CLASS;
use crate::geometry::{Rect, Size};

x11rb::atom_manager! {
    pub Atoms: AtomsCookie {
        EDID, SCREEN_RESOURCES, UTF8_STRING, _GTK_WORKAREAS_D0, __SWM_VROOT,
        WM_DELETE_WINDOW, WM_PROTOCOLS, WM_STATE,
        _MAZE_CLAIMS, _MAZE_FRAME_DRAWN, _MAZE_SAVER,
        _NET_SUPPORTED, _NET_SUPPORTING_WM_CHECK,
        _NET_WM_DESKTOP, _NET_WM_ICON, _NET_WM_ICON_NAME, _NET_WM_NAME, _NET_WM_PID, _NET_WM_PING,
        _NET_WM_STATE, _NET_WM_STATE_BELOW, _NET_WM_STATE_FULLSCREEN, _NET_WM_STATE_STICKY,
        _NET_WM_STATE_SKIP_PAGER, _NET_WM_STATE_SKIP_TASKBAR,
        _NET_WM_STRUT, _NET_WM_STRUT_PARTIAL, _NET_WM_OPAQUE_REGION, _NET_WM_WINDOW_OPACITY,
        _NET_WM_WINDOW_TYPE, _NET_WM_WINDOW_TYPE_DESKTOP, _NET_WM_WINDOW_TYPE_DOCK,
        _NET_WM_WINDOW_TYPE_NORMAL,
    }
}

pub struct Display {
    pub(super) conn: socket::Connection,
    pub(super) atoms: Atoms,
    screen_number: usize,
}

impl Display {
    pub fn open(name: Option<&str>) -> Result<Self> {
        let name = name.map(String::from).or_else(|| std::env::var("DISPLAY").ok());
        let name = name.filter(|name| !name.is_empty());
        let name = name.ok_or_else(|| anyhow!("no X display is set"))?;
        let failed = |cause: String| anyhow!("cannot open display {name:?} ({})", cause.trim());
        let (conn, screen_number) = socket::connect(&name).map_err(|it| failed(it.to_string()))?;
        let atoms = Atoms::new(&conn)?.reply()?;
        Ok(Self { conn, atoms, screen_number })
    }

    pub(super) fn screen(&self) -> &Screen {
        &self.conn.setup().roots[self.screen_number]
    }

    pub(super) fn has_extension(&self, name: &'static str) -> Result<bool> {
        Ok(self.conn.extension_information(name)?.is_some())
    }

    /// Creates a window that is never shown, for use with messages, selections and properties.
    pub(super) fn hidden_window(&self, events: EventMask) -> Result<Window> {
        let window = self.conn.generate_id()?;
        let class = WindowClass::INPUT_ONLY;
        let values = CreateWindowAux::new().override_redirect(1).event_mask(events);
        let root = self.screen().root;
        self.conn.create_window(0, window, root, -1, -1, 1, 1, 0, class, 0, &values)?;
        Ok(window)
    }

    /// Runs `work` with the server grabbed, so that no other client's request comes in between.
    pub(super) fn atomically<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        self.conn.grab_server()?;
        let result = work();
        self.conn.ungrab_server()?;
        self.flush()?;
        result
    }

    pub(super) fn size_of(&self, window: Window) -> Result<Size> {
        let geometry = self.conn.get_geometry(window)?.reply()?;
        Ok(Size::new(geometry.width.into(), geometry.height.into()))
    }

    /// Reads a property that lists windows, atoms or numbers. The result is empty if the property
    /// or the window does not exist.
    pub(super) fn numbers(&self, window: Window, property: Atom) -> Result<Vec<u32>> {
        let reply =
            self.conn.get_property(false, window, property, AtomEnum::ANY, 0, 1024)?.reply().ok();
        Ok(reply.iter().flat_map(|reply| reply.value32()).flatten().collect())
    }

    /// Reads a property that lists rectangles, each as x, y, width and height.
    pub(super) fn rectangles(&self, window: Window, property: Atom) -> Result<Vec<Rect>> {
        let rect = |numbers: &[u32; 4]| {
            let [x, y, width, height] = numbers.map(|number| i32::from(number as i16));
            Rect::new(x, y, width, height)
        };
        Ok(self.numbers(window, property)?.as_chunks().0.iter().map(rect).collect())
    }

    /// Reads a text property. The result is empty if the property or the window does not exist.
    pub(super) fn text(&self, window: Window, property: Atom) -> Result<String> {
        let request =
            self.conn.get_property(false, window, property, AtomEnum::ANY, 0, u32::MAX / 4);
        let bytes = request?.reply().map(|reply| reply.value).unwrap_or_default();
        Ok(String::from_utf8_lossy(&bytes).into_owned())
    }

    pub(super) fn is_a_maze(&self, window: Window) -> Result<bool> {
        let class = self.text(window, AtomEnum::WM_CLASS.into())?;
        Ok(class.split('\0').nth(1) == Some(CLASS))
    }

    pub(super) fn has_window_manager(&self) -> Result<bool> {
        // A window manager that has died leaves the root's property behind, but the window that the
        // property names is gone.
        let check = |window| self.numbers(window, self.atoms._NET_SUPPORTING_WM_CHECK);
        let claimed = check(self.screen().root)?;
        Ok(!claimed.is_empty() && check(claimed[0])? == claimed)
    }

    pub(super) fn has_compositor(&self) -> Result<bool> {
        let selection = format!("_NET_WM_CM_S{}", self.screen_number);
        let selection = self.conn.intern_atom(false, selection.as_bytes())?.reply()?.atom;
        Ok(self.conn.get_selection_owner(selection)?.reply()?.owner != x11rb::NONE)
    }

    pub fn flush(&self) -> Result<()> {
        self.conn.flush()?;
        Ok(self.conn.stream().send().map_err(ConnectionError::from)?)
    }

    /// Waits until the server has drawn everything sent so far.
    pub fn sync(&self) -> Result<()> {
        self.conn.get_input_focus()?.reply()?;
        Ok(())
    }
}

/// Turns an X11 error that ended a session into a message for the user. A missing window counts as
/// a normal exit, because a window can be destroyed between any two requests.
pub fn explain_display_error(result: Result<()>) -> Result<()> {
    let Err(error) = result else { return Ok(()) };
    let refusal = match (error.downcast_ref(), error.downcast_ref()) {
        (Some(ReplyError::X11Error(refusal)), _) | (_, Some(ReplyOrIdError::X11Error(refusal))) => {
            refusal
        }
        (None, None) if !error.is::<ConnectionError>() => return Err(error),
        _ => {
            return Err(anyhow!(
                "lost the connection to the X server ({error}); run maze again once it is back"
            ));
        }
    };
    match refusal.error_kind {
        ErrorKind::Window | ErrorKind::Drawable => Ok(()),
        kind => Err(anyhow!(
            "the X server refused {} with Bad{kind:?}; try a smaller -geometry or another -visual",
            refusal.request_name.unwrap_or("a request"),
        )),
    }
}
