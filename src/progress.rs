//! A progress bar. It appears only if stderr is a terminal and the work takes more than a moment.
//!
//! The usual crate for this links libm, which adds a fifteenth to the screensaver's memory.

use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

const FIRST_AFTER: Duration = Duration::from_millis(300);
const EVERY: Duration = Duration::from_millis(100);
const CLEAR_LINE: &str = "\r\x1b[K";

pub struct Progress {
    total: u64,
    unit: &'static str,
    started: Instant,
    /// When the bar is next drawn, measured from the start. `None` if the bar is hidden.
    due: Option<Duration>,
    shown: bool,
}

impl Progress {
    pub fn is_visible() -> bool {
        io::stderr().is_terminal()
    }

    pub fn new(total: u64, unit: &'static str) -> Self {
        let due = Self::is_visible().then_some(FIRST_AFTER);
        Self { total, unit, started: Instant::now(), due, shown: false }
    }

    /// Hides the bar if `hidden` is true. Use this when the bar would overwrite the work's own
    /// output.
    pub fn hidden_if(mut self, hidden: bool) -> Self {
        if hidden {
            self.due = None;
        }
        self
    }

    pub fn set(&mut self, done: u64) {
        let elapsed = self.started.elapsed();
        if self.due.is_none_or(|due| elapsed < due) || done == 0 {
            return;
        }
        self.due = Some(elapsed + EVERY);
        self.shown = true;
        let share = (done as f64 / self.total as f64).min(1.0);
        let left = (elapsed.as_secs_f64() * (1.0 - share) / share) as u64;
        let figures =
            format!("{done} of {} {}, {}:{:02} left", self.total, self.unit, left / 60, left % 60);
        let size = rustix::termios::tcgetwinsize(io::stderr()).ok();
        let columns = size.map(|size| size.ws_col).filter(|&columns| columns > 0);
        let width = usize::from(columns.unwrap_or(80)).saturating_sub(figures.len() + 4).min(40);
        let bar = "=".repeat((share * width as f64) as usize);
        let _ = io::stderr().write_all(format!("{CLEAR_LINE}[{bar:width$}] {figures}").as_bytes());
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if self.shown {
            let _ = io::stderr().write_all(CLEAR_LINE.as_bytes());
        }
    }
}
