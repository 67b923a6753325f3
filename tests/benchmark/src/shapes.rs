//! The rows for shapes other than squares.

use std::hint::black_box;
use std::process::{Command, Stdio};
use std::time::Instant;

use amaze::generators::RecursiveBacktracker6;

use crate::Programs;
use crate::bulk::{rate_row, rates};
use crate::rig::{Server, side_by_side};
use crate::table::{highest, limit_row, means, median, share_row};

const SHAPES: [&str; 7] = ["square", "hex", "triangle", "polar", "organic", "weave", "sunflower"];

/// The seconds and the peak kilobytes of writing one maze as JSON.
fn cost(program: &str, shape: &str, side: u32) -> [f64; 2] {
    let arguments = format!("generate -format json -shape {shape} -size {side}x{side} -seed 1");
    let mut command = Command::new("time");
    let started = Instant::now();
    command.args(["-f", "%M", program]).args(arguments.split(' ')).stdout(Stdio::null());
    let kilobytes = String::from_utf8(command.output().unwrap().stderr).unwrap();
    [started.elapsed().as_secs_f64(), kilobytes.trim().parse().unwrap()]
}

fn hex_backtracker() {
    let (cells, by_us) = maze::benchmark::hex_backtracker(300);
    let rival = RecursiveBacktracker6::new_from_seed(1);
    let side = cells.isqrt();
    let by_rival = || drop(black_box(rival.generate(side, side)));
    let rates = rates(cells, 60, [&by_us, &by_rival]);
    rate_row("The backtracker on 90,000 hexagons, against amaze", rates, 2.0);
}

fn flow(program: &str) {
    let turns = Vec::from_iter((0..7).map(|_| [100, 316].map(|side| cost(program, "flow", side))));
    let time = median(turns.iter().map(|[small, _]| 1000.0 * small[0]));
    limit_row("A flow maze of 10,000 cells, written as JSON", "ms", time, 150.0);
    let growth = |[small, large]: &[[f64; 2]; 2]| (large[0] / small[0]).max(large[1] / small[1]);
    limit_row(
        "Ten times the cells of a flow maze: time or memory",
        "times",
        median(turns.iter().map(growth)),
        15.0,
    );
    for (style, cell) in [("glow", 16), ("ribbon", 16), ("relief", 30)] {
        let loads = |seed| {
            let look = format!("-style {style} -theme neon -grid-size {cell} -seed {seed}");
            side_by_side(["flow", "hex"], |server, shape| {
                server
                    .solving(program, &format!("{look} -solver wall-follower -shape {shape}"))
                    .load
            })
        };
        let work = format!("Solving a flow maze in `{style}`: CPU, against hexagons");
        share_row(&work, "%", means((1..=3).map(loads)), 1.3);
    }
}

pub fn all(programs: &Programs) {
    let server = Server::start(1920, 1080);
    let program = programs.ours.as_str();
    let load = |server: &Server, shape| {
        let arguments =
            format!("-style glow -theme neon -grid-size 16 -generator 0 -shape {shape}");
        server.solving(program, &arguments).load
    };
    let [of_squares, of_others @ ..] = means((0..2).map(|_| side_by_side(SHAPES, load)));
    let work = "The costliest shape in `glow`: CPU, against squares";
    share_row(work, "%", [highest(of_others), of_squares], 1.3);
    let start = |shape| {
        let cell = if shape == "polar" { 5 } else { 8 };
        let arguments = format!("-style glow -shape {shape} -grid-size {cell}");
        median((0..3).map(|_| server.time_to_picture(program, &arguments)))
    };
    let work = "The slowest shape, 30,000 cells: start to first picture";
    limit_row(work, "ms", highest(SHAPES.map(start)), 250.0);
    let growth = |shape| {
        // The sizes take turns, so that other load on the machine affects both equally.
        let turns = (0..3).map(|_| [200, 632].map(|side| cost(program, shape, side)));
        median(turns.map(|[small, large]| (large[0] / small[0]).max(large[1] / small[1])))
    };
    let work = "Ten times the cells, in any shape: time or memory";
    limit_row(work, "times", highest(SHAPES.map(growth)), 15.0);
    flow(program);
    hex_backtracker();
}
