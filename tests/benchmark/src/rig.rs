//! A private X server for the benchmark, and ways to measure a process.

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

/// A delay that outlasts any measurement, in microseconds.
pub const FOR_EVER: u32 = 2_000_000_000;

pub const ESCAPE_KEYCODE: u8 = 9;

/// A child process, which is ended when this is dropped.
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

    /// The CPU time of all the process's threads, including finished threads, in seconds.
    pub fn cpu(&self) -> f64 {
        let time = ClockId::pid_cpu_clock_id(self.pid()).and_then(ClockId::now);
        Duration::from(time.expect("the program has died")).as_secs_f64()
    }

    /// The CPU time of the child processes that have ended, in seconds.
    pub fn children_cpu(&self) -> f64 {
        const TICKS_IN_A_SECOND: f64 = 100.0;
        let figures = std::fs::read_to_string(format!("/proc/{}/stat", self.0.id())).unwrap();
        let user_and_system = figures.rsplit(") ").next().unwrap().split(' ').skip(13).take(2);
        user_and_system.map(|it| it.parse::<f64>().unwrap()).sum::<f64>() / TICKS_IN_A_SECOND
    }

    /// The CPU time of the thread that draws the frames, in seconds.
    pub fn main_thread_cpu(&self) -> f64 {
        let id = self.0.id();
        let figures = std::fs::read_to_string(format!("/proc/{id}/task/{id}/schedstat")).unwrap();
        figures.split_whitespace().next().unwrap().parse::<f64>().unwrap() / 1e9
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

    fn megabytes(&self, field: &str) -> f64 {
        self.status(field) * 1024.0 / 1e6
    }

    pub fn peak_megabytes(&self) -> f64 {
        self.megabytes("VmHWM:")
    }

    pub fn resident_megabytes(&self) -> f64 {
        self.megabytes("VmRSS:")
    }

    /// The memory that no other process can share and the kernel cannot drop, in megabytes.
    pub fn private_megabytes(&self) -> f64 {
        self.megabytes("RssAnon:")
    }

    /// The number of wake-ups per second, measured over `time`.
    pub fn wake_rate(&self, time: Duration) -> f64 {
        let before = self.wake_ups();
        sleep(time);
        (self.wake_ups() - before) / time.as_secs_f64()
    }
}

/// What a hack costs while it solves.
#[derive(Clone, Copy)]
pub struct Solving {
    /// The CPU load of the hack and the server together, in percent of a core.
    pub load: f64,
    pub wake_rate: f64,
    pub private_megabytes: f64,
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

    /// The CPU seconds of a hack and the server together.
    pub fn cpu_with(&self, hack: &Process) -> f64 {
        hack.cpu() + self.process.cpu()
    }

    /// The CPU load of a hack and the server together over `time`, in percent of a core.
    pub fn load_during(&self, hack: &Process, time: Duration) -> f64 {
        let before = self.cpu_with(hack);
        sleep(time);
        100.0 * (self.cpu_with(hack) - before) / time.as_secs_f64()
    }

    /// The CPU load of a hack and the server together from the hack's start, in percent of a core.
    pub fn load_from_start(&self, program: &str, arguments: &str, time: Duration) -> f64 {
        let before = self.process.cpu();
        let hack = self.launch(program, &format!("-root {arguments}"));
        sleep(time);
        100.0 * (self.cpu_with(&hack) + hack.children_cpu() - before) / time.as_secs_f64()
    }

    /// Measures a hack while it solves at 5 ms per step. A solve that ends too soon would give too
    /// low a load, so it is repeated.
    pub fn solving(&self, program: &str, arguments: &str) -> Solving {
        const WATCHED: Duration = Duration::from_secs(4);
        let delays = format!("-pre-delay 0 -solve-delay 5000 -post-delay {FOR_EVER}");
        loop {
            let hack = self.launch(program, &format!("-root {arguments} {delays}"));
            sleep(Duration::from_millis(1200));
            let wake_ups = hack.wake_ups();
            let load = self.load_during(&hack, WATCHED);
            let wake_rate = (hack.wake_ups() - wake_ups) / WATCHED.as_secs_f64();
            let picture = self.picture();
            sleep(Duration::from_millis(100));
            if picture != self.picture() {
                let private_megabytes = hack.private_megabytes();
                return Solving { load, wake_rate, private_megabytes };
            }
        }
    }

    /// The milliseconds from a program's start until its last drawing before half a second of
    /// quiet.
    pub fn time_to_picture(&self, program: &str, arguments: &str) -> f64 {
        let conn = &self.conn;
        let damage = conn.generate_id().unwrap();
        conn.damage_query_version(1, 1).unwrap().reply().unwrap();
        conn.damage_create(damage, self.root, ReportLevel::NON_EMPTY).unwrap();
        let forget = || conn.damage_subtract(damage, 0u32, 0u32).unwrap().check().unwrap();
        forget();
        while conn.poll_for_event().unwrap().is_some() {}
        let started = Instant::now();
        let mut last: Option<Instant> = None;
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

    /// Presses and releases a key or a button. `press` is the type of the press event, and the
    /// release event has the next number.
    pub fn tap(&self, press: u8, detail: u8) {
        for kind in [press, press + 1] {
            self.conn.xtest_fake_input(kind, detail, 0, self.root, 0, 0, 0).unwrap();
        }
        self.conn.flush().unwrap();
    }
}

/// Takes several measurements at once, each on a 1080p server of its own. Other load on the machine
/// then affects them all equally.
pub fn side_by_side<T: Send, R: Send, const N: usize>(
    cases: [T; N],
    measure: impl Fn(&Server, T) -> R + Sync,
) -> [R; N] {
    let measure = &measure;
    std::thread::scope(|scope| {
        let start = |case| (Server::start(1920, 1080), case);
        let run = |(server, case)| scope.spawn(move || measure(&server, case));
        cases.map(start).map(run).map(|run| run.join().unwrap())
    })
}
