//! Runs the command, and turns an error into one line and an exit status.

mod catalog;
mod cli;
mod commands;
mod formats;
mod maze;
mod number;
mod paint;
mod progress;
mod report;
mod show;
#[cfg(test)]
mod testing;
mod x11;

use std::io;
use std::process::ExitCode;

use cli::Request;

fn run() -> anyhow::Result<ExitCode> {
    match cli::parse(std::env::args_os().skip(1))? {
        Request::Print(text) => commands::print(text),
        Request::Run(invocation) => commands::run(&invocation),
    }
}

fn main() -> ExitCode {
    run().unwrap_or_else(|error| {
        if error.downcast_ref().map(io::Error::kind) == Some(io::ErrorKind::BrokenPipe) {
            return ExitCode::SUCCESS;
        }
        report::warn(&error);
        ExitCode::from(if error.is::<report::Usage>() { 2 } else { 1 })
    })
}
