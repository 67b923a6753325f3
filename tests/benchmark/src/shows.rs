//! The rows for the shows that run all day.

use std::time::Duration;

use crate::Programs;
use crate::rig::side_by_side;
use crate::table::share_row;

const WATCHED: Duration = Duration::from_secs(300);

/// The shows run side by side, each on a server of its own.
pub fn all(programs: &Programs) {
    let solving = programs.original_solving();
    let ours = |flags| (&programs.ours, flags);
    let shows = [
        ours("-tour -seed 1"),
        ours("-calm -seed 1"),
        ours("-showcase"),
        ours("-clock"),
        (&programs.original, "-solve-delay 5000"),
    ];
    let [tour, calm, showcase, clock, with_delays] =
        side_by_side(shows, |server, (program, flags)| {
            server.load_from_start(program, flags, WATCHED)
        });
    for (flag, other, loads, most) in [
        ("-tour", "the original as it solves", [tour, solving], 1.5),
        ("-calm", "the original as it solves", [calm, solving], 0.3),
        ("-showcase", "the original", [showcase, with_delays], 1.0),
        ("-clock", "the original", [clock, with_delays], 0.5),
    ] {
        share_row(&format!("`{flag}` for five minutes: CPU, against {other}"), "%", loads, most);
    }
}
