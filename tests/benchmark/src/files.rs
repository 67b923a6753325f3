//! The rows for what is written to files.

use std::process::{Command, Stdio};
use std::time::Instant;

use crate::Programs;
use crate::table::limit_row;

/// The seconds that a run takes. Standard output is discarded, so that the disk's speed does not
/// count.
fn seconds(program: &str, arguments: &str) -> f64 {
    let started = Instant::now();
    let status = Command::new(program).args(arguments.split(' ')).stdout(Stdio::null()).status();
    assert!(status.unwrap().success());
    started.elapsed().as_secs_f64()
}

pub fn all(programs: &Programs) {
    let tour = "record - -tour -seed 1 -duration 1m -geometry 1920x1080";
    let book = "generate -format pdf -count 900 -solution -seed 1";
    for (work, arguments, limit) in [
        ("A minute of `-tour` as Y4M", tour, 20.0),
        ("A book of 900 mazes and their solutions", book, 5.0),
    ] {
        limit_row(work, "s", seconds(&programs.ours, arguments), limit);
    }
    for (extension, limit) in [("gif", 5.0), ("apng", 10.0)] {
        let file = std::env::temp_dir().join(format!("maze-{}.{extension}", std::process::id()));
        let film =
            format!("record {} -tour -seed 1 -duration 30s -geometry 1920x1080", file.display());
        let work = format!("30 s of `-tour` as `.{extension}`");
        limit_row(&work, "s", seconds(&programs.ours, &film), limit);
        std::fs::remove_file(file).unwrap();
    }
}
