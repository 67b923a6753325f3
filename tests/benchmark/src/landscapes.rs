//! The rows for `hedge` and `river`.

use std::io::{BufRead, BufReader};
use std::time::Instant;

use crate::Programs;
use crate::rig::{Server, side_by_side};
use crate::table::{highest, limit_row, mean, median, share_row};

const STYLES: [&str; 2] = ["hedge", "river"];
/// A style's acts in the tour differ in cost, so this many seeds are measured.
const SEEDS: usize = 4;

pub fn all(programs: &Programs) {
    let solving = programs.original_solving();
    let cases: [_; STYLES.len() * SEEDS] =
        std::array::from_fn(|case| (STYLES[case / SEEDS], 1 + case % SEEDS));
    let rounds = side_by_side(cases, |server, (style, seed)| {
        whole_round(server, &programs.ours, style, seed)
    });
    for (style, rounds) in STYLES.into_iter().zip(rounds.chunks(SEEDS)) {
        let load = mean(rounds.iter().map(|&(load, _)| load));
        let work = format!("A whole round of `{style}`: CPU, against the original as it solves");
        share_row(&work, "%", [load, solving], 1.3);
    }
    let peak = highest(rounds.map(|(_, megabytes)| megabytes));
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
fn whole_round(server: &Server, program: &str, style: &str, seed: usize) -> (f64, f64) {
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
