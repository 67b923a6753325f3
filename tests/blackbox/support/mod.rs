//! Servers, processes and pictures for the tests, and waiting on conditions.

#[cfg(feature = "wayland")]
pub mod compositor;
mod dpms;
mod picture;
mod process;
mod server;

use std::time::{Duration, Instant};

pub use picture::{BLACK, BLUE, Color, GREEN, Picture, RED, WHITE};
pub use process::{MAZE, Outcome, Process, Scratch, convert, listed, maze, running, tool};
pub use server::Server;

/// Options that solve one maze at once, report it, and keep it on screen.
pub const SOLVE_AND_STAY: &str = "-stats -pre-delay 0 -solve-delay 0 -post-delay 600000000";
/// Options that draw one maze and keep it on screen, unsolved.
pub const DRAW_AND_STAY: &str = "-pre-delay 600000000";
/// A solve that outlasts any test, with something new in every frame.
pub const SOLVE_SLOWLY: &str =
    "-seed 1 -generator 0 -ignorant -grid-size 4 -pre-delay 0 -solve-delay 15000";

/// The longest wait for a condition. Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(25);

#[track_caller]
pub fn wait_for<T>(what: &str, mut attempt: impl FnMut() -> Option<T>) -> T {
    let deadline = Instant::now() + PATIENCE;
    loop {
        if let Some(value) = attempt() {
            return value;
        }
        assert!(Instant::now() < deadline, "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(5));
    }
}

#[track_caller]
pub fn wait_until(what: &str, mut condition: impl FnMut() -> bool) {
    wait_for(what, || condition().then_some(()));
}
