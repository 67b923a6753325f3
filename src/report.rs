//! Messages for the user, one line each.

use std::fmt;
use std::io::{self, Write};

/// An error in the command line, which ends the program with status 2.
#[derive(Debug)]
pub struct Usage(pub String);

impl fmt::Display for Usage {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Usage {}

/// Writes to stderr. Unlike `eprintln!`, it does not mind if nobody is listening.
pub fn warn(message: impl fmt::Display) {
    let line = format!("maze: {message}").replace(char::is_control, " ") + "\n";
    let _ = io::stderr().write_all(line.as_bytes());
}

/// What went wrong, without its error number.
pub fn reason(error: &io::Error) -> String {
    let text = error.to_string();
    text.split(" (os error").next().unwrap_or(&text).to_lowercase()
}

/// A bar on a terminal, once the work has proved to be long; nothing anywhere else.
pub struct Progress {
    bar: indicatif::ProgressBar,
    started: std::time::Instant,
}

impl Progress {
    const PATIENCE: std::time::Duration = std::time::Duration::from_millis(300);

    /// `figures` follows the bar, in indicatif's template language.
    pub fn new(total: u64, figures: &str) -> Self {
        let style = indicatif::ProgressStyle::with_template(&format!(
            "[{{wide_bar}}] {figures}, {{eta}} left"
        ));
        let style =
            style.unwrap_or_else(|_| indicatif::ProgressStyle::default_bar()).progress_chars("=> ");
        let bar = indicatif::ProgressBar::with_draw_target(
            Some(total),
            indicatif::ProgressDrawTarget::hidden(),
        );
        Self { bar: bar.with_style(style), started: std::time::Instant::now() }
    }

    pub fn set(&self, done: u64) {
        if self.bar.is_hidden() && self.started.elapsed() > Self::PATIENCE {
            self.bar.set_draw_target(indicatif::ProgressDrawTarget::stderr());
        }
        self.bar.set_position(done);
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
