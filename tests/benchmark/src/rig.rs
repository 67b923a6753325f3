//! An X server of the benchmark's own, and the meters on a process.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use nix::time::ClockId;
use nix::unistd::Pid;
use x11rb::connection::Connection;
use x11rb::protocol::damage::{ConnectionExt as _, ReportLevel};
use x11rb::protocol::xproto::{ConnectionExt, ImageFormat, MapState, Window};
use x11rb::protocol::xtest::ConnectionExt as _;
use x11rb::rust_connection::RustConnection;

/// In microseconds.
pub const FOR_EVER: u32 = 2_000_000_000;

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

    /// The percent of a core that a solve takes, and its peak memory. One that ends too soon would
    /// flatter its program, so `arguments` is asked for another.
    pub fn solving_load(&self, program: &str, mut arguments: impl FnMut() -> String) -> (f64, f64) {
        const WATCHED: Duration = Duration::from_secs(4);
        loop {
            let delays = format!("-pre-delay 0 -solve-delay 5000 -post-delay {FOR_EVER}");
            let hack = self.launch(program, &format!("-root {} {delays}", arguments()));
            sleep(Duration::from_millis(700));
            let load = 100.0 * self.cpu_during(&hack, WATCHED) / WATCHED.as_secs_f64();
            // Longer than a finale.
            sleep(Duration::from_millis(2100));
            let wake_ups = hack.wake_ups();
            sleep(Duration::from_millis(100));
            if hack.wake_ups() > wake_ups + 2.0 {
                return (load, hack.peak_megabytes());
            }
        }
    }

    /// Milliseconds from a program's start to the last damage before half a second of none.
    pub fn time_to_picture(&self, program: &str, arguments: &str) -> f64 {
        let (conn, damage) = (&self.conn, self.conn.generate_id().unwrap());
        conn.damage_query_version(1, 1).unwrap().reply().unwrap();
        conn.damage_create(damage, self.root, ReportLevel::NON_EMPTY).unwrap();
        let forget = || conn.damage_subtract(damage, 0u32, 0u32).unwrap().check().unwrap();
        forget();
        while conn.poll_for_event().unwrap().is_some() {}
        let (started, mut last) = (Instant::now(), None::<Instant>);
        let _hack = self.launch(program, &format!("-root {arguments} -pre-delay {FOR_EVER}"));
        while last.is_none_or(|last| last.elapsed() < Duration::from_millis(500)) {
            if conn.poll_for_event().unwrap().is_some() {
                forget();
                last = Some(Instant::now());
            }
            sleep(Duration::from_micros(300));
        }
        conn.damage_destroy(damage).unwrap();
        (last.unwrap() - started).as_secs_f64() * 1000.0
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
