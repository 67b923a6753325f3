//! A private Xvfb server, with screenshots and simulated input.

use std::collections::{BTreeMap, BTreeSet};
use std::os::linux::net::SocketAddrExt;
use std::os::unix::net::{SocketAddr, UnixStream};
use std::process::Command;

use x11rb::connection::Connection;
use x11rb::image::Image;
use x11rb::protocol::xproto::*;
use x11rb::protocol::xtest::ConnectionExt as _;
use x11rb::rust_connection::{DefaultStream, RustConnection};
use xkeysym::Keysym;

use super::{Picture, Process, Scratch, maze, tool, wait_for, wait_until};

pub struct Server {
    pub conn: RustConnection,
    pub root: Window,
    pub display: String,
    pub process: Process,
}

pub(super) fn connect(display: &str) -> UnixStream {
    let socket = SocketAddr::from_abstract_name(format!("/tmp/.X11-unix/X{}", &display[1..]));
    UnixStream::connect_addr(&socket.unwrap()).unwrap()
}

impl Server {
    pub fn new() -> Self {
        Self::with("-screen 0 800x600x24")
    }

    pub fn with(arguments: &str) -> Self {
        let mut xvfb = Command::new("Xvfb");
        let process = Process::start(
            xvfb.args(["-displayfd", "1", "-nolisten", "tcp", "-noreset"])
                .args(arguments.split(' ')),
        );
        let display = format!(":{}", process.line());
        let (stream, _) = DefaultStream::from_unix_stream(connect(&display)).unwrap();
        let conn = RustConnection::connect_to_stream(stream, 0).unwrap();
        Self { root: conn.setup().roots[0].root, conn, display, process }
    }

    pub fn maze(&self, arguments: &str) -> Command {
        let mut command = maze(arguments);
        command.env("DISPLAY", &self.display);
        command
    }

    pub fn start(&self, arguments: &str) -> Process {
        Process::start(&mut self.maze(arguments))
    }

    /// Starts the program in its own window, and returns once the window shows walls.
    pub fn start_window(&self, arguments: &str) -> (Process, Window) {
        let process = self.start(&format!("-geometry 400x300 {arguments}"));
        let window = self.window_of(&process);
        wait_until("a picture", || self.picture(window).colors().len() > 1);
        (process, window)
    }

    pub fn start_client(&self, program: &str, arguments: &[&str]) -> Process {
        Process::start(
            Command::new(program)
                .args(arguments)
                .env("DISPLAY", &self.display)
                .env("HOME", "/nonexistent"),
        )
    }

    /// Starts a window manager, and returns once it is ready to manage windows.
    pub fn start_manager(&self, name: &str) -> Process {
        let manager = match name {
            // i3 must find its stock configuration as the user's file, or it offers to write a new
            // file.
            "i3" => self.start_client("env", &["XDG_CONFIG_HOME=/etc", name]),
            "bspwm" => self.start_client(name, &["-c", "/bin/true"]),
            _ => self.start_client(name, &[]),
        };
        wait_until(name, || !self.numbers(self.root, "_NET_SUPPORTED").is_empty());
        let (probe, values) = (self.conn.generate_id().unwrap(), CreateWindowAux::new());
        let class = WindowClass::INPUT_OUTPUT;
        self.conn.create_window(0, probe, self.root, 0, 0, 9, 9, 0, class, 0, &values).unwrap();
        wait_until(name, || {
            self.conn.map_window(probe).unwrap();
            !self.numbers(probe, "WM_STATE").is_empty()
        });
        self.conn.destroy_window(probe).unwrap().check().unwrap();
        if ["i3", "dwm", "awesome"].contains(&name) {
            wait_until("its bar", || self.rows_between_bars() != (0, 600));
        }
        manager
    }

    /// The first row of an 800x600 screen that no bar hides, and the number of such rows.
    pub fn rows_between_bars(&self) -> (usize, usize) {
        let mut rows = 0..600;
        for window in self.conn.query_tree(self.root).unwrap().reply().unwrap().children {
            let attributes = self.conn.get_window_attributes(window).unwrap().reply();
            let is_shown = attributes.is_ok_and(|it| it.map_state == MapState::VIEWABLE);
            let Ok(at) = self.conn.get_geometry(window).unwrap().reply() else { continue };
            match (is_shown && at.width >= 400 && at.height < 50, at.y) {
                (true, 0) => rows.start = at.height.into(),
                (true, top) => rows.end = top as usize,
                (false, _) => {}
            }
        }
        (rows.start, rows.len())
    }

    pub fn focus(&self) -> Window {
        self.conn.get_input_focus().unwrap().reply().unwrap().focus
    }

    /// A program that does not run as root, and reaches no message bus.
    pub fn user_command(&self, home: &Scratch, program: &str) -> Command {
        let mut command = home.unprivileged(program);
        command.env("DISPLAY", &self.display);
        for bus in ["DBUS_SESSION_BUS_ADDRESS", "DBUS_SYSTEM_BUS_ADDRESS"] {
            command.env(bus, "unix:path=/nonexistent");
        }
        command
    }

    pub fn start_picom(&self) -> Process {
        let picom = self.start_client("picom", &["--backend", "xrender", "--config", "/dev/null"]);
        let owner = || self.conn.get_selection_owner(self.atom("_NET_WM_CM_S0")).unwrap().reply();
        wait_until("picom", || owner().unwrap().owner != x11rb::NONE);
        picom
    }

    pub fn xrandr(&self, arguments: &str) {
        tool(
            "xrandr",
            &[&["-display", &self.display][..], &arguments.split(' ').collect::<Vec<_>>()].concat(),
        );
    }

    /// Makes the screen two monitors of 400x600.
    pub fn split_in_two(&self) {
        self.xrandr("--setmonitor left 400/100x600/150+0+0 screen");
        self.xrandr("--setmonitor right 400/100x600/150+400+0 none");
    }

    pub fn atom(&self, name: &str) -> Atom {
        self.conn.intern_atom(false, name.as_bytes()).unwrap().reply().unwrap().atom
    }

    fn property(&self, window: Window, name: &str) -> Option<GetPropertyReply> {
        self.conn
            .get_property(false, window, self.atom(name), AtomEnum::ANY, 0, 1 << 16)
            .unwrap()
            .reply()
            .ok()
    }

    pub fn numbers(&self, window: Window, name: &str) -> Vec<u32> {
        self.property(window, name).iter().flat_map(|reply| reply.value32()).flatten().collect()
    }

    pub fn text(&self, window: Window, name: &str) -> String {
        String::from_utf8_lossy(&self.property(window, name).unwrap().value).into()
    }

    pub fn attributes(&self, window: Window) -> GetWindowAttributesReply {
        self.conn.get_window_attributes(window).unwrap().reply().unwrap()
    }

    /// Every window under this one, at any depth.
    fn descendants(&self, window: Window) -> Vec<Window> {
        let children =
            self.conn.query_tree(window).unwrap().reply().map_or(Vec::new(), |tree| tree.children);
        children
            .into_iter()
            .flat_map(|child| [vec![child], self.descendants(child)].concat())
            .collect()
    }

    /// The windows of a process that are on screen.
    pub fn windows_of(&self, process: &Process) -> Vec<Window> {
        let windows =
            self.conn.setup().roots.iter().flat_map(|screen| self.descendants(screen.root));
        let owned =
            windows.filter(|&window| self.numbers(window, "_NET_WM_PID") == [process.child.id()]);
        owned.filter(|&window| self.attributes(window).map_state == MapState::VIEWABLE).collect()
    }

    #[track_caller]
    pub fn window_of(&self, process: &Process) -> Window {
        wait_for("a window", || self.windows_of(process).pop())
    }

    /// The window's position on the screen, and its size.
    pub fn geometry(&self, window: Window) -> (i16, i16, u16, u16) {
        let size = self.conn.get_geometry(window).unwrap().reply().unwrap();
        let place =
            self.conn.translate_coordinates(window, size.root, 0, 0).unwrap().reply().unwrap();
        (place.dst_x, place.dst_y, size.width, size.height)
    }

    /// Creates and maps a window that belongs to the test, with the given pixel value as its
    /// background.
    pub fn create_window(
        &self,
        (x, y, width, height): (i16, i16, u16, u16),
        background: u32,
    ) -> Window {
        let (window, values) = (
            self.conn.generate_id().unwrap(),
            CreateWindowAux::new().background_pixel(background).override_redirect(1),
        );
        self.conn
            .create_window(
                0,
                window,
                self.root,
                x,
                y,
                width,
                height,
                0,
                WindowClass::INPUT_OUTPUT,
                0,
                &values,
            )
            .unwrap();
        self.conn.map_window(window).unwrap().check().unwrap();
        window
    }

    pub fn configure(&self, window: Window, values: ConfigureWindowAux) {
        self.conn.configure_window(window, &values).unwrap().check().unwrap();
    }

    /// Covers a window's middle and uncovers it, as another window passing over would.
    pub fn expose(&self, window: Window) {
        let (x, y, width, height) = self.geometry(window);
        let cover = self.create_window((x + 11, y + 7, width - 30, height - 20), 0x0000FF);
        self.conn.destroy_window(cover).unwrap().check().unwrap();
    }

    pub fn pixel_values(&self, window: Window) -> (usize, Vec<u32>) {
        let (_, _, width, height) = self.geometry(window);
        let (image, _) = Image::get(&self.conn, window, 0, 0, width, height).unwrap();
        (
            width.into(),
            (0..height)
                .flat_map(|y| (0..width).map(move |x| (x, y)))
                .map(|(x, y)| image.get_pixel(x, y) & u32::MAX >> (32 - image.depth()))
                .collect(),
        )
    }

    /// The colours that the window's colormap gives its pixels, whatever its visual.
    pub fn picture(&self, window: Window) -> Picture {
        let (width, values) = self.pixel_values(window);
        let distinct = Vec::from_iter(values.iter().copied().collect::<BTreeSet<_>>());
        let colormap = self.attributes(window).colormap;
        // A reply has a 16-bit count of colours, so the query is split into parts.
        let query = |values| self.conn.query_colors(colormap, values).unwrap().reply().unwrap();
        let colors = distinct.chunks(1 << 15).flat_map(|values| query(values).colors);
        let colors =
            colors.map(|color| [color.red, color.green, color.blue].map(|it| (it >> 8) as u8));
        let table: BTreeMap<_, _> = distinct.iter().copied().zip(colors).collect();
        Picture { width, pixels: values.iter().map(|value| table[value]).collect() }
    }

    #[track_caller]
    pub fn wait_for_picture(&self, window: Window, expected: &Picture) {
        wait_until(&format!("the picture {expected:?}"), || self.picture(window) == *expected);
    }

    #[track_caller]
    pub fn wait_for_change(&self, window: Window) {
        let before = self.picture(window);
        wait_until("the picture to change", || self.picture(window) != before);
    }

    pub fn fake(&self, event: u8, detail: u8) {
        self.conn.xtest_fake_input(event, detail, 0, self.root, 0, 0, 0).unwrap().check().unwrap();
    }

    /// With no window manager, the keys go to the window under the pointer too.
    pub fn point_at(&self, window: Window, x: i16, y: i16) {
        let (left, top, ..) = self.geometry(window);
        self.conn
            .xtest_fake_input(MOTION_NOTIFY_EVENT, 0, 0, self.root, left + x, top + y, 0)
            .unwrap()
            .check()
            .unwrap();
    }

    pub fn click(&self, window: Window, button: u8) {
        self.point_at(window, 20, 20);
        self.fake(BUTTON_PRESS_EVENT, button);
        self.fake(BUTTON_RELEASE_EVENT, button);
    }

    /// Presses the keys together, and lets them go.
    pub fn press(&self, window: Window, keys: &[Keysym]) {
        self.point_at(window, 20, 20);
        let (first, last) = (self.conn.setup().min_keycode, self.conn.setup().max_keycode);
        let map = self.conn.get_keyboard_mapping(first, last - first + 1).unwrap().reply().unwrap();
        let code = |key: &Keysym| {
            first
                + map
                    .keysyms
                    .chunks(map.keysyms_per_keycode.into())
                    .position(|symbols| symbols[0] == key.raw())
                    .unwrap() as u8
        };
        keys.iter().for_each(|key| self.fake(KEY_PRESS_EVENT, code(key)));
        keys.iter().rev().for_each(|key| self.fake(KEY_RELEASE_EVENT, code(key)));
    }
}
