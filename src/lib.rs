//! The whole of `maze`. This library only serves the program and its benchmark, and has no stable
//! API.

#![doc(hidden)]

mod app;
pub mod benchmark;
mod catalog;
mod cli;
mod commands;
mod config;
mod dice;
mod font;
mod formats;
mod geometry;
mod hosts;
mod maze;
mod number;
mod paint;
mod platform;
mod progress;
mod report;
mod scene;
mod show;
#[cfg(test)]
mod testing;

use std::io;
use std::process::ExitCode;

use formats::images::decoder::{self, DECODER_FLAG};

fn run() -> anyhow::Result<ExitCode> {
    let arguments = Vec::from_iter(std::env::args_os().skip(1));
    if arguments.first().is_some_and(|first| first == DECODER_FLAG) {
        return decoder::serve(&arguments[1..]).map(|()| ExitCode::SUCCESS);
    }
    commands::run(cli::parse(arguments, cli::Context::of_process())?)
}

/// Runs the command, and turns an error into one line and an exit status.
pub fn main() -> ExitCode {
    run().unwrap_or_else(|error| {
        if error.downcast_ref().map(io::Error::kind) == Some(io::ErrorKind::BrokenPipe) {
            return ExitCode::SUCCESS;
        }
        if !error.is::<report::Reported>() {
            report::warn(&error);
        }
        ExitCode::from(if error.is::<report::Usage>() { 2 } else { 1 })
    })
}
