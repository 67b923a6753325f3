//! Messages for the user, one line each.

use std::fmt;
use std::io::{self, Write};
use std::process::ExitCode;

/// An error in the command line, which ends the program with status 2.
#[derive(Debug)]
pub struct Usage(pub String);

impl fmt::Display for Usage {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Usage {}

/// A failure whose cause has already been printed.
#[derive(Debug)]
pub struct Reported;

impl fmt::Display for Reported {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("of the faults above; correct them, or write to a new file")
    }
}

impl std::error::Error for Reported {}

/// Writes one line to stderr. Unlike `eprintln!`, this does not panic if stderr is closed.
pub fn warn(message: impl fmt::Display) {
    let line = format!("maze: {message}").replace(char::is_control, " ") + "\n";
    let _ = io::stderr().write_all(line.as_bytes());
}

/// The text of an I/O error, without its error number.
pub fn reason(error: &io::Error) -> String {
    let text = error.to_string();
    text.split(" (os error").next().unwrap_or(&text).to_lowercase()
}

/// The exit status of a command that has run to its end.
pub fn status(faultless: bool) -> ExitCode {
    if faultless { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

/// Builds a [`Usage`] from the same arguments as `format!`.
macro_rules! usage {
    ($($words:tt)*) => {
        $crate::report::Usage(format!($($words)*))
    };
}
pub(crate) use usage;
