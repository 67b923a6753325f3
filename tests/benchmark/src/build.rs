//! The row for the wait before a new user sees anything.

use std::process::Command;
use std::time::Instant;

use crate::Programs;
use crate::table::limit_row;

const MOST_SECONDS: f64 = 115.0;

pub fn all(_: &Programs) {
    let target = std::env::temp_dir().join(format!("maze-build-{}", std::process::id()));
    let mut cargo = Command::new("cargo");
    cargo.args(["build", "--profile=quick", "--locked", "--quiet", "--target-dir"]).arg(&target);
    let started = Instant::now();
    assert!(cargo.status().unwrap().success());
    let seconds = started.elapsed().as_secs_f64();
    std::fs::remove_dir_all(target).unwrap();
    limit_row("The README's first build, two cores", "s", seconds, MOST_SECONDS);
}
