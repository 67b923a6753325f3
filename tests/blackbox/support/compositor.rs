//! A private headless Wayland compositor, with screenshots and simulated input.

use std::os::unix::net::UnixStream;
use std::path::PathBuf;
use std::process::Command;

use wayland_client::globals::{GlobalListContents, registry_queue_init};
use wayland_client::protocol::wl_pointer::ButtonState;
use wayland_client::protocol::wl_registry::{self, WlRegistry};
use wayland_client::{Connection, Dispatch, EventQueue, QueueHandle, delegate_noop};
use wayland_protocols_wlr::virtual_pointer::v1::client as virtual_pointer;

use super::{Outcome, Picture, Process, Scratch, maze, wait_for, wait_until};

type Pointers = virtual_pointer::zwlr_virtual_pointer_manager_v1::ZwlrVirtualPointerManagerV1;
type Pointer = virtual_pointer::zwlr_virtual_pointer_v1::ZwlrVirtualPointerV1;

pub struct Compositor {
    pub process: Process,
    pub socket: PathBuf,
    pub home: Scratch,
}

impl Compositor {
    /// Starts sway with one output of 640x480, and with `more` added to its configuration.
    pub fn sway(more: &str) -> Self {
        Self::sway_with(&format!("default_border none\nswaybg_command -\n{more}"))
    }

    /// Starts sway with Debian's configuration, which has a wallpaper and a bar.
    pub fn stock_sway() -> Self {
        let sway = Self::sway_with("include /etc/sway/config");
        wait_until("the bar and the wallpaper", || {
            sway.bar_height() > 0 && sway.picture(1).crop(0, 100, 640, 300).colors().len() > 100
        });
        sway
    }

    pub fn bar_height(&self) -> usize {
        let workspaces: serde_json::Value = self.tell("-t get_workspaces").parse().unwrap();
        workspaces[0]["rect"]["y"].as_u64().unwrap() as usize
    }

    fn sway_with(lines: &str) -> Self {
        let home = Scratch::new();
        let config = format!("output * resolution 640x480\n{lines}");
        let mut sway = home.unprivileged("sway");
        sway.args(["-c", &home.write("config", config)]);
        sway.envs([
            ("DBUS_SESSION_BUS_ADDRESS", "unix:path=/nonexistent"),
            ("WLR_BACKENDS", "headless"),
            ("WLR_RENDERER", "pixman"),
            ("WLR_LIBINPUT_NO_DEVICES", "1"),
        ]);
        let compositor = Self::start(sway, home);
        wait_until("sway", || compositor.file("sway-ipc").is_some());
        compositor.tell("nop");
        compositor
    }

    /// Starts Weston, which here has no layer shell and no seat.
    pub fn weston() -> Self {
        let home = Scratch::new();
        let mut weston = home.unprivileged("weston");
        weston.args([
            "--backend=headless-backend.so",
            "--use-pixman",
            "--width=640",
            "--height=480",
        ]);
        weston.args(["--no-config", "--socket=wayland-1"]);
        Self::start(weston, home)
    }

    fn start(mut command: Command, home: Scratch) -> Self {
        let process = Process::start(command.env("XDG_RUNTIME_DIR", home.root()));
        let socket = home.root().join("wayland-1");
        wait_until("the compositor", || UnixStream::connect(&socket).is_ok());
        Self { process, socket, home }
    }

    fn file(&self, start: &str) -> Option<String> {
        self.home.files().into_iter().find(|name| name.starts_with(start))
    }

    pub fn client(&self, mut command: Command) -> Command {
        command.env("XDG_RUNTIME_DIR", self.home.root()).env("WAYLAND_DISPLAY", "wayland-1");
        command
    }

    pub fn start_maze(&self, arguments: &str) -> Process {
        Process::start(&mut self.client(maze(arguments)))
    }

    fn run(&self, program: &str, arguments: &[&str]) -> Outcome {
        Outcome::of(self.client(Command::new(program)).args(arguments))
    }

    pub fn tell(&self, command: &str) -> String {
        let socket = self.home.path(&self.file("sway-ipc").unwrap());
        let words = [&["-s", &socket][..], &Vec::from_iter(command.split(' '))].concat();
        String::from_utf8(self.run("swaymsg", &words).ok()).unwrap()
    }

    /// The number of Xwayland's display, if the configuration has written it to `display`.
    pub fn x_display(&self) -> String {
        let read = || std::fs::read_to_string(self.home.path("display")).ok();
        wait_for("Xwayland", || read().filter(|text| text.ends_with('\n'))).trim().into()
    }

    pub fn picture(&self, output: u32) -> Picture {
        let output = format!("HEADLESS-{output}");
        Picture::from_png(&self.run("grim", &["-l", "0", "-o", &output, "-"]).ok())
    }

    #[track_caller]
    pub fn wait_for_picture(&self, output: u32, options: &str) {
        let expected = Picture::recorded(options);
        wait_until(options, || self.picture(output) == expected);
    }

    /// Types on a temporary virtual keyboard. A client binds a keyboard only after it appears, so
    /// the keyboard waits a moment before and after typing.
    pub fn type_keys(&self, keys: &str) {
        let words = format!("-s 400 {keys} -s 100");
        self.run("wtype", &Vec::from_iter(words.split(' '))).ok();
    }

    /// A keyboard that stays plugged in, as a real one does.
    pub fn keyboard(&self) -> Process {
        let keyboard = Process::start(self.client(Command::new("wtype")).args(["-s", "600000"]));
        wait_until("a keyboard", || self.tell("-t get_inputs").contains("keyboard"));
        keyboard
    }

    pub fn mouse(&self) -> Mouse {
        let connection =
            Connection::from_socket(UnixStream::connect(&self.socket).unwrap()).unwrap();
        let (globals, queue) = registry_queue_init(&connection).unwrap();
        let pointers: Pointers = globals.bind(&queue.handle(), 1..=1, ()).unwrap();
        let mut mouse =
            Mouse { pointer: pointers.create_virtual_pointer(None, &queue.handle(), ()), queue };
        mouse.move_to(100, 100);
        mouse
    }
}

pub struct Mouse {
    pointer: Pointer,
    queue: EventQueue<Listener>,
}

impl Mouse {
    pub fn move_to(&mut self, x: u32, y: u32) {
        self.pointer.motion_absolute(0, x, y, 640, 480);
        self.send();
    }

    /// Clicks a button: 0 is the left button and 1 is the right, in the order of the kernel's
    /// codes.
    pub fn click(&mut self, button: u32) {
        for state in [ButtonState::Pressed, ButtonState::Released] {
            self.pointer.button(0, 0x110 + button, state);
        }
        self.send();
    }

    fn send(&mut self) {
        self.pointer.frame();
        self.queue.roundtrip(&mut Listener).unwrap();
    }
}

struct Listener;

impl Dispatch<WlRegistry, GlobalListContents> for Listener {
    fn event(
        _: &mut Self,
        _: &WlRegistry,
        _: wl_registry::Event,
        _: &GlobalListContents,
        _: &Connection,
        _: &QueueHandle<Self>,
    ) {
    }
}

delegate_noop!(Listener: Pointers);
delegate_noop!(Listener: Pointer);
