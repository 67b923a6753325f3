//! The rows for `glow` and `ribbon`.

use std::thread::sleep;
use std::time::{Duration, Instant};

use crate::Programs;
use crate::rig::{FOR_EVER, Server};
use crate::table::{highest, limit_row, median, percentile, ratio_row};

const STYLES: [&str; 2] = ["glow", "ribbon"];

const ROUND: &str =
    "-theme aurora -generator wilson -build-time 3s -pre-delay 500ms -solve-time 6s";
const ROUND_TIME: Duration = Duration::from_secs(12);

pub fn all(programs: &Programs) {
    let full_hd = Server::start(1920, 1080);
    let uhd = Server::start(3840, 2160);
    let peak = highest(STYLES.map(|style| rounds(programs, &full_hd, style)));
    limit_row("`glow` or `ribbon`: peak memory", "MB", peak, 32.0);
    for style in STYLES {
        let times = frame_times(&uhd, &programs.ours, &format!("-style {style} -grid-size 32"));
        limit_row(
            &format!("`{style}` at 4K: the 99th percentile frame"),
            "ms",
            percentile(99, times),
            8.0,
        );
    }
    for (screen, server, cell, most) in [("1080p", &full_hd, 16, 100.0), ("4K", &uhd, 32, 300.0)] {
        let time = |style| {
            let arguments = format!("-style {style} -grid-size {cell}");
            median((0..3).map(|_| server.time_to_picture(&programs.ours, &arguments)))
        };
        let work = format!("`glow` or `ribbon` at {screen}: start to first picture");
        limit_row(&work, "ms", highest(STYLES.map(time)), most);
    }
}

/// Prints the CPU of a whole round with each of two solvers, and returns the peak memory.
fn rounds(programs: &Programs, server: &Server, style: &str) -> f64 {
    highest(["smart", "flood"].map(|solver| {
        let arguments =
            format!("-root -style {style} -solver {solver} -seed 1 -grid-size 28 {ROUND}");
        let before = server.process.cpu();
        let hack = server.launch(&programs.ours, &arguments);
        sleep(ROUND_TIME);
        let load = 100.0 * (server.cpu_with(&hack) - before) / ROUND_TIME.as_secs_f64();
        let work =
            format!("A round of `{style}` with `{solver}`: CPU, against the original as it solves");
        ratio_row(&work, "%", [load, programs.original_solving()]);
        hack.peak_megabytes()
    }))
}

/// The CPU milliseconds of each sixtieth of a second in which anything was drawn.
fn frame_times(server: &Server, program: &str, arguments: &str) -> Vec<f64> {
    const IDLE_FRAMES_AT_END: u32 = 30;
    let delays = format!("-pre-delay 1s -post-delay {FOR_EVER}");
    let hack = server.launch(program, &format!("-root -theme neon -seed 1 {arguments} {delays}"));
    sleep(Duration::from_millis(900));
    let mut next_frame = Instant::now();
    let mut before = server.cpu_with(&hack);
    let mut times = Vec::new();
    let mut idle = 0;
    while idle < IDLE_FRAMES_AT_END {
        next_frame += Duration::from_secs(1) / 60;
        sleep(next_frame.saturating_duration_since(Instant::now()));
        let now = server.cpu_with(&hack);
        let spent = now - std::mem::replace(&mut before, now);
        times.extend((spent > 0.0).then_some(1000.0 * spent));
        idle = if spent > 0.0 { 0 } else { idle + 1 };
    }
    times
}
