//! The rows for shapes other than squares.

use std::hint::black_box;
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::time::Instant;

use amaze::generators::RecursiveBacktracker6;

use crate::bulk::{rate_row, rates};
use crate::catalog::{Choice, Entry};
use crate::dice::{MazeId, Purpose};
use crate::maze::topology::Cut;
use crate::maze::{Dimensions, Mesh, Recipe, Shape};
use crate::rig::Server;
use crate::{Programs, limit_row, mean, median, share_row};

/// The least seconds, and the peak kilobytes, of writing one maze as JSON.
fn cost(program: &str, shape: &str, side: u32) -> [f64; 2] {
    let arguments = format!("generate -format json -shape {shape} -size {side}x{side} -seed 1");
    let run = |_| {
        let (mut command, started) = (Command::new("time"), Instant::now());
        command.args(["-f", "%M", program]).args(arguments.split(' ')).stdout(Stdio::null());
        let kilobytes = String::from_utf8(command.output().unwrap().stderr).unwrap();
        [started.elapsed().as_secs_f64(), kilobytes.trim().parse().unwrap()]
    };
    (0..3).map(run).min_by(|a, b| a[0].total_cmp(&b[0])).unwrap()
}

fn hex_backtracker() {
    const SIDE: u32 = 300;
    let (shape, frame) = (Shape::named("hex").unwrap(), Dimensions::new(SIDE, SIDE).extent());
    let id = MazeId { seed: 1, index: 0 };
    let cut = Cut { shape, frame, stencil: None, logo: None };
    let tiling = Arc::new(cut.make(&mut id.dice(Purpose::Tiling)).0);
    let recipe = Recipe { generators: Choice::named(&["backtracker"]), ..Recipe::default() };
    let by_us = || drop(black_box(recipe.carve(Mesh::new(Arc::clone(&tiling)), id, None, false)));
    let (rival, side) = (RecursiveBacktracker6::new_from_seed(1), tiling.len().isqrt());
    let by_rival = || drop(black_box(rival.generate(side, side)));
    let [ours, theirs] = rates(tiling.len(), 60, [&by_us, &by_rival]);
    rate_row("Backtracker, 90,000 hexagons, one core, against amaze", ours, theirs, 2.0);
}

pub fn all(programs: &Programs) {
    let (server, program) = (Server::start(1920, 1080), programs.ours.as_str());
    let load = |shape: &str| {
        let arguments =
            || format!("-style glow -theme neon -grid-size 16 -generator 0 -shape {shape}");
        mean((0..2).map(|_| server.solving_load(program, arguments).0))
    };
    let of_squares = load("square");
    for shape in ["hex", "triangle", "polar", "organic", "weave"] {
        let grid = if shape == "polar" { 5 } else { 8 };
        let arguments = format!("-style glow -shape {shape} -grid-size {grid}");
        let time = median((0..3).map(|_| server.time_to_picture(program, &arguments)));
        limit_row(&format!("`{shape}`, 30,000 cells, 1080p: start to picture"), "ms", time, 250.0);
        let work = format!("`{shape}`, solving in `glow`: CPU, against squares");
        share_row(&work, "%", load(shape), of_squares, 1.3);
        let [small, large] = [200, 632].map(|side| cost(program, shape, side));
        let worst = (large[0] / small[0]).max(large[1] / small[1]);
        limit_row(&format!("`{shape}`, ten times the cells: time or memory"), "times", worst, 15.0);
    }
    hex_backtracker();
}
