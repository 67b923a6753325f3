//! An X server of the benchmark's own, and the meters on a process.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

use nix::time::ClockId;
use nix::unistd::Pid;
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{ConnectionExt, ImageFormat, MapState, Window};
use x11rb::protocol::xtest::ConnectionExt as _;
use x11rb::rust_connection::RustConnection;

/// Ended when dropped.
pub struct Process(pub Child);

impl Drop for Process {
    fn drop(&mut self) {
        let _ = nix::sys::signal::kill(self.pid(), nix::sys::signal::SIGTERM);
        let _ = self.0.wait();
    }
}

impl Process {
    fn pid(&self) -> Pid {
        Pid::from_raw(self.0.id() as i32)
    }

    /// In seconds, of all its threads, past and present.
    pub fn cpu(&self) -> f64 {
        let time = ClockId::pid_cpu_clock_id(self.pid()).and_then(ClockId::now);
        Duration::from(time.expect("the program has died")).as_secs_f64()
    }

    fn status(&self, field: &str) -> f64 {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.0.id())).unwrap();
        let value =
            status.lines().find_map(|line| line.strip_prefix(field)).expect("the program has died");
        value.split_whitespace().next().unwrap().parse().unwrap()
    }

    pub fn wake_ups(&self) -> f64 {
        self.status("voluntary_ctxt_switches:")
    }

    pub fn peak_megabytes(&self) -> f64 {
        self.status("VmHWM:") * 1024.0 / 1e6
    }
}

pub struct Server {
    pub conn: RustConnection,
    pub process: Process,
    pub root: Window,
    display: String,
    size: (u16, u16),
}

impl Server {
    pub fn start(width: u16, height: u16) -> Self {
        let mut xvfb = Command::new("Xvfb");
        xvfb.args([
            "-displayfd",
            "1",
            "-nolisten",
            "tcp",
            "-noreset",
            "-screen",
            "0",
            &format!("{width}x{height}x24"),
        ]);
        let mut process = Process(
            xvfb.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().expect("install xvfb"),
        );
        let mut number = String::new();
        BufReader::new(process.0.stdout.take().unwrap()).read_line(&mut number).unwrap();
        let display = format!(":{}", number.trim());
        let (conn, _) = RustConnection::connect(Some(&display)).unwrap();
        let server = Self {
            root: conn.setup().roots[0].root,
            conn,
            process,
            display,
            size: (width, height),
        };
        server.clear();
        server
    }

    pub fn clear(&self) {
        self.conn.clear_area(false, self.root, 0, 0, 0, 0).unwrap().check().unwrap();
    }

    pub fn launch(&self, program: &str, arguments: &str) -> Process {
        let mut command = Command::new(program);
        command.args(arguments.split_whitespace()).env_clear().env("DISPLAY", &self.display);
        Process(command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap())
    }

    pub fn picture(&self) -> Vec<u8> {
        self.conn
            .get_image(ImageFormat::Z_PIXMAP, self.root, 0, 0, self.size.0, self.size.1, !0)
            .unwrap()
            .reply()
            .unwrap()
            .data
    }

    /// The CPU seconds of a hack and the server together over a stretch of time.
    pub fn cpu_during(&self, hack: &Process, time: Duration) -> f64 {
        let cpu = || hack.cpu() + self.process.cpu();
        let before = cpu();
        sleep(time);
        cpu() - before
    }

    pub fn mapped_window(&self) -> Window {
        loop {
            let shown = |window: &Window| {
                self.conn
                    .get_window_attributes(*window)
                    .unwrap()
                    .reply()
                    .is_ok_and(|a| a.map_state == MapState::VIEWABLE)
            };
            if let Some(window) = self
                .conn
                .query_tree(self.root)
                .unwrap()
                .reply()
                .unwrap()
                .children
                .into_iter()
                .find(shown)
            {
                return window;
            }
            sleep(Duration::from_millis(2));
        }
    }

    /// `press` is the type of the event; that of its release follows it.
    pub fn tap(&self, press: u8, detail: u8) {
        for kind in [press, press + 1] {
            self.conn.xtest_fake_input(kind, detail, 0, self.root, 0, 0, 0).unwrap();
        }
        self.conn.flush().unwrap();
    }
}
