//! The rows for the shows that run all day.

use std::time::Duration;

use crate::Programs;
use crate::rig::Server;
use crate::table::{mean, share_row};

const WATCHED: Duration = Duration::from_secs(300);

fn load(program: &str, arguments: &str) -> f64 {
    let server = Server::start(1920, 1080);
    let hack = server.launch(program, &format!("-root {arguments}"));
    server.load_during(&hack, WATCHED)
}

/// A dear show runs alone, since the two cores may be halves of one.
pub fn all(programs: &Programs) {
    let solving = || Server::start(1920, 1080).original_solving(programs);
    let before = solving();
    let tour = load(&programs.ours, "-tour -seed 1");
    let between = solving();
    let cheap = ["-calm -seed 1", "-showcase", "-clock"];
    let ([calm, showcase, clock], with_delays) = std::thread::scope(|scope| {
        let runs = cheap.map(|flags| scope.spawn(move || load(&programs.ours, flags)));
        let theirs = load(&programs.original, "-solve-delay 5000");
        (runs.map(|run| run.join().unwrap()), theirs)
    });
    let solving = mean([before, between, solving()]);
    for (flag, other, loads, most) in [
        ("-tour", "the original as it solves", [tour, solving], 1.3),
        ("-calm", "the original as it solves", [calm, solving], 0.3),
        ("-showcase", "the original", [showcase, with_delays], 1.0),
        ("-clock", "the original", [clock, with_delays], 0.5),
    ] {
        share_row(&format!("`{flag}` for five minutes: CPU, against {other}"), "%", loads, most);
    }
}
