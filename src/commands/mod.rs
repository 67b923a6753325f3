//! The subcommands. Each file connects the settings, the mazes and the output for one command.

mod check;
mod control;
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

use crate::cli::{self, Action, Verb};
use crate::formats::print_text;

pub fn run(action: Action) -> Result<ExitCode> {
    let invocation = match action {
        Action::Print(text) => return print_text(text),
        Action::Run(invocation) => *invocation,
    };
    let operand = Path::new(&invocation.operand);
    let file_settings = || anyhow::Ok(invocation.layers_without_display()?.merge(None).files);
    match invocation.verb {
        Verb::Show => screensaver::run(invocation),
        Verb::Record => record::run(&invocation),
        Verb::Play => play::run(invocation),
        Verb::Control => {
            control::run(&invocation.operand, invocation.request().window.display.as_deref())
        }
        Verb::Generate => generate::run(&invocation),
        Verb::Check => check::run(operand, &file_settings()?),
        Verb::Solve => solve::run(operand, &file_settings()?),
        Verb::Render => render::run(&invocation),
        Verb::List => print_text(describe::list()),
        Verb::Install => install::install(&invocation.request().install),
        Verb::Uninstall => install::uninstall(&invocation.request().install),
        Verb::Completions => print_text(cli::completions(&invocation.operand)?),
        Verb::Describe => print_text(describe::page(&invocation.operand)?),
    }
}
