//! `maze generate`, as a whole process that writes a file, against libraries that only generate.

use std::fs::File;
use std::hint::black_box;
use std::process::Command;
use std::time::Instant;

use amaze::generators::{Kruskal4, MazeGenerator2D};
use mazeir::algorithm::DepthFirst;
use mazeir::map::Orthogonal;

use crate::Programs;
use crate::table::{gain_row, limit_row};

type Rival = fn(usize, u64);

fn mazeir(side: usize, seed: u64) {
    let mut maze = Orthogonal::new(side, side);
    maze.depth_first_with_seed(u128::from(seed + 1).to_le_bytes());
    black_box(maze);
}

fn amaze(side: usize, seed: u64) {
    black_box(Kruskal4::new_from_seed(seed + 1).generate(side, side));
}

/// The best rate of each piece of work, in millions of cells per second. The pieces take turns, so
/// that other load on the machine affects all of them equally.
pub fn rates<const N: usize>(cells: usize, rounds: u32, works: [&dyn Fn(); N]) -> [f64; N] {
    let mut best = [0.0f64; N];
    for _ in 0..rounds {
        for (work, best) in works.iter().zip(&mut best) {
            let started = Instant::now();
            work();
            *best = best.max(cells as f64 / started.elapsed().as_secs_f64() / 1e6);
        }
    }
    best
}

pub fn rate_row(work: &str, rates: [f64; 2], least: f64) {
    gain_row(work, "M cells/s", rates, rates[0] / rates[1], least);
}

pub fn all(programs: &Programs) {
    let output = std::env::temp_dir().join(format!("maze-benchmark-{}", std::process::id()));
    let generate = |wrapper: &[&str], arguments: &str| {
        let _ = std::fs::remove_file(&output);
        let mut command = Command::new(wrapper[0]);
        command.args(&wrapper[1..]).args([&programs.ours, "generate"]).args(arguments.split(' '));
        let result = command.stdout(File::create(&output).unwrap()).output().unwrap();
        assert!(result.status.success(), "{result:?}");
        String::from_utf8(result.stderr).unwrap()
    };
    let rivals: [(&str, &str, Rival, f64); 2] =
        [("backtracker", "Mazeir", mazeir, 2.2), ("sets", "amaze", amaze, 3.0)];
    for (generator, name, rival, least) in rivals {
        for (side, count, turns) in [(7, 500_000, 12), (1000, 1, 40)] {
            let arguments = format!("-generator {generator} -size {side}x{side} -count {count}");
            let on = |cores| drop(generate(&["taskset", "-c", cores], &arguments));
            let by_rival = || (0..count as u64).for_each(|seed| rival(side, seed));
            let [ours, on_two, theirs] =
                rates(side * side * count, turns, [&|| on("0"), &|| on("0,1"), &by_rival]);
            let work = format!("`generate`, {generator}, {side}x{side}");
            rate_row(&format!("{work}, one core, against {name}"), [ours, theirs], least);
            if count > 1 {
                rate_row(&format!("{work}, two cores, against one"), [on_two, ours], 1.7);
            }
        }
    }
    let kilobytes = generate(&["time", "-f", "%M"], "-generator backtracker -size 8192x8192");
    let bytes = kilobytes.trim().parse::<f64>().unwrap() * 1024.0;
    let work = "`generate`, backtracker, 8192x8192: peak memory";
    limit_row(work, "bytes a room", bytes / (8192.0 * 8192.0), 2.0);
    std::fs::remove_file(output).unwrap();
}
