//! The rows for `glow` and `ribbon`.

use std::time::Duration;

use crate::Programs;
use crate::rig::{Server, side_by_side};
use crate::table::{highest, limit_row, median, ratio_row};

const STYLES: [&str; 2] = ["glow", "ribbon"];

const ROUND: &str =
    "-theme aurora -generator wilson -build-time 3s -pre-delay 500ms -solve-time 6s";
const ROUND_TIME: Duration = Duration::from_secs(12);

pub fn all(programs: &Programs) {
    let full_hd = Server::start(1920, 1080);
    let uhd = Server::start(3840, 2160);
    for style in STYLES {
        rounds(programs, style);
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

/// Prints the CPU of a whole round with each of two solvers.
fn rounds(programs: &Programs, style: &str) {
    const SOLVERS: [&str; 2] = ["smart", "flood"];
    let loads = side_by_side(SOLVERS, |server, solver| {
        let arguments = format!("-style {style} -solver {solver} -seed 1 -grid-size 28 {ROUND}");
        server.load_from_start(&programs.ours, &arguments, ROUND_TIME)
    });
    for (solver, load) in SOLVERS.into_iter().zip(loads) {
        let work =
            format!("A round of `{style}` with `{solver}`: CPU, against the original as it solves");
        ratio_row(&work, "%", [load, programs.original_solving()]);
    }
}
