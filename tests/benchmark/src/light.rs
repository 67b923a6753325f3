//! The rows for `glow` and `ribbon`.

use std::thread::sleep;
use std::time::{Duration, Instant};

use crate::rig::{FOR_EVER, Server};
use crate::{Programs, limit_row, mean, median, share_row};

/// The mean load and the highest memory of a solve of each classic generator's maze.
pub fn solving(server: &Server, program: &str, arguments: &str) -> (f64, f64) {
    let run = |number| server.solving_load(program, || format!("{arguments} -generator {number}"));
    let runs = [0, 1, 2].map(run);
    (mean(runs.map(|run| run.0)), runs.into_iter().map(|run| run.1).fold(0.0, f64::max))
}

/// The CPU milliseconds of each sixtieth of a second in which anything was drawn.
fn frame_times(server: &Server, program: &str, arguments: &str) -> Vec<f64> {
    let delays = format!("-pre-delay 1000000 -post-delay {FOR_EVER}");
    let hack = server.launch(program, &format!("-root {arguments} {delays}"));
    sleep(Duration::from_millis(900));
    let cpu = || 1000.0 * (hack.cpu() + server.process.cpu());
    let (started, mut before, mut times, mut idle) = (Instant::now(), cpu(), Vec::new(), 0);
    for frame in 1.. {
        sleep(
            (started + Duration::from_secs(frame) / 60).saturating_duration_since(Instant::now()),
        );
        let now = cpu();
        let spent = now - std::mem::replace(&mut before, now);
        times.extend((spent > 0.0).then_some(spent));
        idle = if spent > 0.0 { 0 } else { idle + 1 };
        if idle > 30 {
            break;
        }
    }
    times
}

pub fn all(programs: &Programs) {
    let (full_hd, uhd) = (Server::start(1920, 1080), Server::start(3840, 2160));
    let (original, _) = solving(&full_hd, &programs.original, "-grid-size 7");
    for style in ["glow", "ribbon"] {
        let options = |grid: u32| format!("-style {style} -theme neon -grid-size {grid}");
        let (load, memory) = solving(&full_hd, &programs.ours, &options(16));
        let work = format!("`{style}`, 1080p, grid 16: CPU, against the original at grid 7");
        share_row(&work, "%", load, original, 1.0);
        let (large_load, large_memory) = solving(&uhd, &programs.ours, &options(32));
        share_row(
            &format!("`{style}`, 4K, grid 32: CPU, against 1080p"),
            "%",
            large_load,
            load,
            4.5,
        );

        let mut times = frame_times(&uhd, &programs.ours, &format!("{} -seed 1", options(32)));
        times.sort_by(f64::total_cmp);
        let work = format!("`{style}`, 4K: 99th percentile of {} frames", times.len());
        limit_row(&work, "ms", times[times.len() * 99 / 100], 8.0);
        for (name, server, grid, memory, limits) in [
            ("1080p", &full_hd, 16, memory, [100.0, 12.0]),
            ("4K", &uhd, 32, large_memory, [300.0, 40.0]),
        ] {
            let time =
                median((0..5).map(|_| server.time_to_picture(&programs.ours, &options(grid))));
            limit_row(&format!("`{style}`, {name}: start to first picture"), "ms", time, limits[0]);
            limit_row(&format!("`{style}`, {name}: peak memory"), "MB", memory, limits[1]);
        }
    }
}
