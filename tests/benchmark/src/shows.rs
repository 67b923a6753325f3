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

/// All run at once, each on a server of its own, so that a busy spell falls on all alike.
pub fn all(programs: &Programs) {
    std::thread::scope(|scope| {
        let shows = [("-showcase", 1.0), ("-tour", 1.0), ("-clock", 0.5)];
        let runs = shows.map(|(flag, _)| scope.spawn(move || load(&programs.ours, flag)));
        let theirs = load(&programs.original, "-solve-delay 5000");
        for ((flag, most), run) in shows.into_iter().zip(runs) {
            let work = format!("`{flag}` for five minutes: CPU, against the original");
            share_row(&work, "%", [run.join().unwrap(), theirs], most);
        }
    });
}
