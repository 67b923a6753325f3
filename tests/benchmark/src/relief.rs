//! The rows for `relief`.

use std::thread::sleep;
use std::time::Duration;

use crate::Programs;
use crate::rig::{FOR_EVER, Server};
use crate::table::{highest, limit_row, mean, median, ratio_row, share_row};

const LOOK: &str = "-style relief -theme aurora";
const MAZES: [&str; 4] = ["-shape square", "-shape hex", "-shape polar", "-solver flood"];
const SETTLING: Duration = Duration::from_secs(1);
const WATCHED: Duration = Duration::from_secs(8);

pub fn all(programs: &Programs) {
    let full_hd = Server::start(1920, 1080);
    let turns = (1..).zip(MAZES).map(|(seed, maze)| {
        let timing = format!("-pre-delay 0 -solve-time 15s -post-delay {FOR_EVER}");
        load(&full_hd, &programs.ours, &format!("{LOOK} {maze} -seed {seed} {timing}"))
    });
    let loads = [mean(turns), programs.original_solving()];
    share_row("`relief`, solving: CPU, against the original", "%", loads, 1.5);
    let maze3d = format!("{}3d", programs.original);
    let theirs = load(&full_hd, &maze3d, "");
    ratio_row(
        "`relief`, solving: CPU, against `maze3d`, which draws in software here",
        "%",
        [loads[0], theirs],
    );

    let uhd = Server::start(3840, 2160);
    for (screen, server, slowest) in [("1080p", &full_hd, 400.0), ("4K", &uhd, 1500.0)] {
        let time = |maze| {
            let arguments = format!("{LOOK} {maze} -seed 1");
            median((0..3).map(|_| server.time_to_picture(&programs.ours, &arguments)))
        };
        let work = format!("`relief` at {screen}: start to first picture");
        limit_row(&work, "ms", highest(MAZES.map(time)), slowest);
    }
}

fn load(server: &Server, program: &str, arguments: &str) -> f64 {
    let hack = server.launch(program, &format!("-root {arguments}"));
    sleep(SETTLING);
    server.load_during(&hack, WATCHED)
}
