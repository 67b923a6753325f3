//! One file for each subcommand, joining the stages.

mod check;
mod generate;
mod install;
mod list;
mod live;
mod mazer_file;
mod play;
mod record;
mod render;
mod screensaver;
mod setup;
mod solve;

use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use anyhow::{Result, anyhow};

use crate::cli::{Invocation, Verb};
use crate::formats::output::Output;
use crate::report::reason;
use crate::show::Stats;

pub fn run(invocation: &Invocation) -> Result<ExitCode> {
    let (settings, operand) = (&invocation.settings, Path::new(&invocation.operand));
    match invocation.verb {
        Verb::Show => screensaver::run(invocation),
        Verb::Record => record::run(invocation),
        Verb::Play => play::run(invocation),
        Verb::Generate => generate::run(settings),
        Verb::Check => check::run(operand, settings),
        Verb::Solve => solve::run(operand, settings),
        Verb::Render => render::run(operand, settings),
        Verb::List => print(list::catalog()),
        Verb::Install => install::install(settings),
        Verb::Uninstall => install::uninstall(settings),
        Verb::Completions => print(list::completions(&invocation.operand)?),
    }
}

pub fn print(text: impl AsRef<[u8]>) -> Result<ExitCode> {
    write_to(None, |out| Ok(out.write_all(text.as_ref())?))?;
    Ok(ExitCode::SUCCESS)
}

/// The show goes on even if nobody is reading.
fn print_stats(stats: Stats, x: i32, y: i32) {
    let _ = io::stdout().write_all((stats.line(x, y) + "\n").as_bytes());
}

/// Runs `work` on standard output, or on a file that replaces `path` only if it succeeds.
fn write_to<T>(path: Option<&Path>, work: impl FnOnce(&mut Output) -> Result<T>) -> Result<T> {
    let attempt = || {
        let mut output = Output::create(path)?;
        let value = work(&mut output)?;
        output.commit()?;
        Ok(value)
    };
    attempt().map_err(|error| explain_write(path, error))
}

/// Names the file in an I/O error. A closed pipe stays as it is, for `main` to pass over.
fn explain_write(path: Option<&Path>, error: anyhow::Error) -> anyhow::Error {
    let Some(cause) =
        error.downcast_ref::<io::Error>().filter(|cause| cause.kind() != io::ErrorKind::BrokenPipe)
    else {
        return error;
    };
    let cure = match cause.kind() {
        io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded | io::ErrorKind::FileTooLarge => {
            "make room, or write elsewhere"
        }
        _ => "name a file that you may write, in a directory that exists",
    };
    let name = path.map_or("standard output".into(), |path| format!("{path:?}"));
    anyhow!("cannot write {name}: {}; {cure}", reason(cause))
}

fn status(sound: bool) -> ExitCode {
    if sound { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

/// The file's extension in lower case.
fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}
