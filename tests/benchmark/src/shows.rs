//! The rows for the shows that run all day.

use std::time::Duration;

use crate::Programs;
use crate::rig::Server;
use crate::table::share_row;

const WATCHED: Duration = Duration::from_secs(300);

fn load(program: &str, arguments: &str) -> f64 {
    let server = Server::start(1920, 1080);
    let hack = server.launch(program, &format!("-root {arguments}"));
    server.load_during(&hack, WATCHED)
}

/// The shows run side by side, each on a server of its own.
pub fn all(programs: &Programs) {
    let solving = programs.original_solving();
    let shows = ["-tour -seed 1", "-calm -seed 1", "-showcase", "-clock"];
    let ([tour, calm, showcase, clock], with_delays) = std::thread::scope(|scope| {
        let runs = shows.map(|flags| scope.spawn(move || load(&programs.ours, flags)));
        let theirs = load(&programs.original, "-solve-delay 5000");
        (runs.map(|run| run.join().unwrap()), theirs)
    });
    for (flag, other, loads, most) in [
        ("-tour", "the original as it solves", [tour, solving], 1.3),
        ("-calm", "the original as it solves", [calm, solving], 0.3),
        ("-showcase", "the original", [showcase, with_delays], 1.0),
        ("-clock", "the original", [clock, with_delays], 0.5),
    ] {
        share_row(&format!("`{flag}` for five minutes: CPU, against {other}"), "%", loads, most);
    }
}
