//! One file for each subcommand, joining the stages.

mod bulk;
mod check;
mod describe;
mod export;
mod generate;
mod install;
mod masks;
mod maze_file;
mod play;
mod record;
mod render;
mod screensaver;
mod setup;
mod solve;
mod stats_printer;
mod themes;
mod writing;

use std::path::Path;
use std::process::ExitCode;

use anyhow::Result;
use writing::print;

use crate::cli::{self, Request, Verb};

pub fn run(request: Request) -> Result<ExitCode> {
    let invocation = match request {
        Request::Print(text) => return print(text),
        Request::Run(invocation) => invocation,
    };
    let (arguments, operand) = (&invocation.arguments, Path::new(&invocation.operand));
    match invocation.verb {
        Verb::Show => screensaver::run(&invocation),
        Verb::Record => record::run(&invocation),
        Verb::Play => play::run(&invocation),
        Verb::Generate => generate::run(&invocation),
        Verb::Check => check::run(operand, &arguments.files),
        Verb::Solve => solve::run(operand, &arguments.files),
        Verb::Render => render::run(operand, &invocation),
        Verb::List => print(describe::list()),
        Verb::Install => install::install(&arguments.install),
        Verb::Uninstall => install::uninstall(&arguments.install),
        Verb::Completions => print(cli::completions(&invocation.operand)?),
        Verb::Describe => print(describe::page(&invocation.operand)?),
    }
}
