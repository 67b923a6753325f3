//! `maze control`: sends a command to the shows that are running.

use std::ffi::OsStr;
use std::process::ExitCode;

use anyhow::{Result, ensure};

use crate::platform::{Command, DisplayName};
use crate::report::usage;

pub fn run(name: &OsStr, display: Option<&str>) -> Result<ExitCode> {
    let command = name.to_str().and_then(Command::named).ok_or_else(|| {
        let names = Command::NAMED.map(|(name, _)| name).join(", ");
        usage!("there is no action {name:?}; give one of {names}")
    })?;
    let reached = command.send(&DisplayName::of_this_desktop(display))?;
    ensure!(
        reached > 0,
        "no show of yours is running on this display; start one, as with `maze -desktop`"
    );
    Ok(ExitCode::SUCCESS)
}
