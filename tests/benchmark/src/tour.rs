//! The rows for one round of the tour in each style: its frames, its memory and its answer to a key.

use std::io::{BufRead, BufReader};
use std::thread::sleep;
use std::time::{Duration, Instant};

use x11rb::protocol::xproto::KEY_PRESS_EVENT;

use crate::Programs;
use crate::rig::{ESCAPE_KEYCODE, Process, Server};
use crate::table::{highest, limit_row, percentile};

const STYLES: [&str; 5] = ["relief", "ribbon", "glow", "hedge", "river"];

const ROUND: &str = "-tour -seed 1 -stats -solve-time 16s -post-delay 9s";
/// Each phase, with its start and its end in seconds from the moment at which the maze is solved.
const PHASES: [(&str, [f64; 2]); 6] = [
    ("build", [-20.7, -16.0]),
    ("solve", [-16.0, 0.0]),
    ("finale", [0.0, 4.0]),
    ("hold", [4.0, 6.0]),
    ("drain", [6.0, 9.0]),
    ("start of the next maze", [9.0, 12.0]),
];
/// The CPU clocks are read this many times in each frame.
const SAMPLES_IN_A_FRAME: usize = 4;
const WATCHED: Duration = Duration::from_secs(34);

const QUICK_ROUND: &str = "-tour -seed 1 -stats -build-time 500ms -solve-time 500ms -post-delay 2s";

pub fn all(programs: &Programs) {
    let uhd = Server::start(3840, 2160);
    let mut peak: f64 = 0.0;
    for style in STYLES {
        let mut hack = uhd.launch(&programs.ours, &format!("-root {ROUND} -style {style}"));
        let samples = cpu_samples(&uhd, &mut hack);
        let slow_frame = |(name, [from, to]): (_, [f64; 2])| {
            let samples = samples.iter().filter(|(time, _)| (from..to).contains(time));
            (name, slow_frame_in(&Vec::from_iter(samples.map(|&(_, spent)| spent))))
        };
        let phases = PHASES.map(slow_frame).into_iter();
        let (phase, time) = phases.max_by(|one, other| one.1.total_cmp(&other.1)).unwrap();
        let work =
            format!("`{style}` at 4K: the 99th percentile frame in its slowest phase, the {phase}");
        limit_row(&work, "ms", time, 8.0);
        peak = peak.max(hack.peak_megabytes());
    }
    let full_hd = Server::start(1920, 1080);
    let hack = full_hd.launch(&programs.ours, &format!("-root {QUICK_ROUND} -count 6"));
    sleep(Duration::from_secs(15));
    limit_row("`-tour` at 1080p: peak memory", "MB", hack.peak_megabytes(), 64.0);
    drop(hack);
    limit_row("`-tour` at 4K: peak memory", "MB", peak, 200.0);
    let slowest = highest((0..6).map(|run| answer_time(&uhd, &programs.ours, run)));
    limit_row(
        "A key while pictures are being prepared at 4K: the slowest of 6",
        "ms",
        slowest,
        50.0,
    );
}

/// Blocks until the hack has solved a maze.
fn await_solved(stats: impl std::io::Read) {
    BufReader::new(stats).read_line(&mut String::new()).unwrap();
}

/// The 99th percentile of the frames. The benchmark cannot see when a frame starts, and a wrong guess
/// would add up parts of two frames, so the start that gives the lowest figure is used.
fn slow_frame_in(samples: &[f64]) -> f64 {
    let from = |start| {
        percentile(99, samples[start..].chunks(SAMPLES_IN_A_FRAME).map(|it| it.iter().sum()))
    };
    (0..SAMPLES_IN_A_FRAME).map(from).fold(f64::MAX, f64::min)
}

/// For each sample: its time from the solve's end, and the CPU milliseconds that the
/// drawing thread and the server spent in it.
fn cpu_samples(server: &Server, hack: &mut Process) -> Vec<(f64, f64)> {
    let started = Instant::now();
    let mut stats = hack.0.stdout.take().unwrap();
    let solving = std::thread::spawn(move || {
        await_solved(&mut stats);
        (started.elapsed(), stats)
    });
    let cpu = || hack.main_thread_cpu() + server.process.cpu();
    let mut before = cpu();
    let mut samples = Vec::new();
    let rate = 60 * SAMPLES_IN_A_FRAME as u32;
    for sample in 1..=rate * WATCHED.as_secs() as u32 {
        let time = Duration::from_secs(1) * sample / rate;
        sleep(time.saturating_sub(started.elapsed()));
        let now = cpu();
        samples.push((time, 1000.0 * (now - std::mem::replace(&mut before, now))));
    }
    let solved = solving.join().unwrap().0.as_secs_f64();
    samples.into_iter().map(|(time, spent)| (time.as_secs_f64() - solved, spent)).collect()
}

/// The milliseconds from Escape until the program has exited, just after a maze has been solved.
fn answer_time(server: &Server, program: &str, run: usize) -> f64 {
    let style = STYLES[run % STYLES.len()];
    let mut hack =
        server.launch(program, &format!("-geometry 3840x2160+0+0 {QUICK_ROUND} -style {style}"));
    await_solved(hack.0.stdout.as_mut().unwrap());
    sleep(Duration::from_millis(20) * run as u32);
    let asked = Instant::now();
    server.tap(KEY_PRESS_EVENT, ESCAPE_KEYCODE);
    assert!(hack.0.wait().unwrap().success());
    asked.elapsed().as_secs_f64() * 1000.0
}
