//! One file for each subcommand, joining the stages.

mod check;
mod describe;
mod generate;
mod install;
mod play;
mod record;
mod render;
mod screensaver;
mod solve;

use std::path::Path;
use std::process::ExitCode;

use anyhow::Result;

use crate::cli::{self, Outcome, Verb};
use crate::config::Request;
use crate::formats::print_text;

pub fn run(outcome: Outcome) -> Result<ExitCode> {
    let mut invocation = match outcome {
        Outcome::Print(text) => return print_text(text),
        Outcome::Run(invocation) => invocation,
    };
    if matches!(invocation.verb, Verb::Generate | Verb::Check | Verb::Solve | Verb::Render) {
        invocation.adopt_keys()?;
    }
    let Request { files, install, .. } = &invocation.request;
    let operand = Path::new(&invocation.operand);
    match invocation.verb {
        Verb::Show => screensaver::run(&invocation),
        Verb::Record => record::run(&invocation),
        Verb::Play => play::run(&invocation),
        Verb::Generate => generate::run(&mut invocation),
        Verb::Check => check::run(operand, files),
        Verb::Solve => solve::run(operand, files),
        Verb::Render => render::run(&mut invocation),
        Verb::List => print_text(describe::list()),
        Verb::Install => install::install(install),
        Verb::Uninstall => install::uninstall(install),
        Verb::Completions => print_text(cli::completions(&invocation.operand)?),
        Verb::Describe => print_text(describe::page(&invocation.operand)?),
    }
}
