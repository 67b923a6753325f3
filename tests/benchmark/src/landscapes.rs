//! The rows for `hedge` and `river`.

use std::io::{BufRead, BufReader};
use std::time::Instant;

use crate::Programs;
use crate::rig::{Server, side_by_side};
use crate::table::{highest, limit_row, mean, median, share_row};

const STYLES: [&str; 2] = ["hedge", "river"];
/// A style's acts in the tour differ in cost, so several are measured.
const SEEDS: [u32; 4] = [1, 2, 3, 4];

pub fn all(programs: &Programs) {
    let solving = programs.original_solving();
    let mut peak: f64 = 0.0;
    for style in STYLES {
        let rounds =
            side_by_side(SEEDS, |server, seed| whole_round(server, &programs.ours, style, seed));
        let load = mean(rounds.map(|(load, _)| load));
        let work = format!("A whole round of `{style}`: CPU, against the original as it solves");
        share_row(&work, "%", [load, solving], 1.3);
        peak = peak.max(highest(rounds.map(|(_, megabytes)| megabytes)));
    }
    limit_row("`hedge` or `river` at 1080p: peak memory", "MB", peak, 64.0);
    let server = Server::start(1920, 1080);
    let time = |style| {
        let arguments = format!("-style {style} -seed 1 -build-time 0");
        median((0..3).map(|_| server.time_to_picture(&programs.ours, &arguments)))
    };
    limit_row(
        "`hedge` or `river`: start to the whole maze",
        "ms",
        highest(STYLES.map(time)),
        500.0,
    );
}

/// The CPU load from one solved maze of a tour to the next, and the peak memory in megabytes.
fn whole_round(server: &Server, program: &str, style: &str, seed: u32) -> (f64, f64) {
    let mut hack =
        server.launch(program, &format!("-root -tour -seed {seed} -stats -style {style}"));
    let mut solved = BufReader::new(hack.0.stdout.take().unwrap()).lines();
    let mut next_solved = || {
        solved.next().expect("the program has died").unwrap();
        (server.cpu_with(&hack), Instant::now())
    };
    let ((before, started), (after, ended)) = (next_solved(), next_solved());
    (100.0 * (after - before) / (ended - started).as_secs_f64(), hack.peak_megabytes())
}
