//! The shells' completion scripts, which clap writes from the table of options.

use std::ffi::OsStr;

use clap::builder::PossibleValuesParser;
use clap::{Arg, ArgAction, Command, ValueHint};
use clap_complete::Shell;

use super::verb::VERBS;
use super::{Kind, Opt, Verb, options};
use crate::report::{Usage, usage};

/// The generated version of this function gives up on an option that still lacks its value, which
/// is just when values are wanted. Here a subcommand can only be the first word.
const FISH_SUBCOMMAND: &str = "
function __fish_maze_needs_command
    set -l words (commandline -opc)
    not string match -r -- '^[^-].*' $words[2]
end
";

pub fn completions(shell: &OsStr) -> Result<Vec<u8>, Usage> {
    let known: Option<Shell> = shell.to_str().and_then(|name| name.parse().ok());
    let known = known.ok_or_else(|| usage!("unknown shell {shell:?}; name bash, zsh or fish"))?;
    let mut whole =
        command(Verb::Show).subcommands(VERBS[1..].iter().map(|info| command(info.verb)));
    let mut script = Vec::new();
    clap_complete::generate(known, &mut whole, "maze", &mut script);
    if known == Shell::Fish {
        script.extend(FISH_SUBCOMMAND.bytes());
    }
    Ok(script)
}

fn command(verb: Verb) -> Command {
    let info = verb.info();
    let operand = info.operand.map(|(name, meaning)| Arg::new(name).help(meaning));
    let operand = operand.map(|arg| arg.value_hint(ValueHint::FilePath));
    let general =
        ["help", "version"].map(|name| Arg::new(name).long(name).action(ArgAction::SetTrue));
    let options = options::of(verb).filter(|option| option.matters_to(verb)).map(argument);
    Command::new(info.name).about(info.about).args(operand).args(general).args(options)
}

fn argument(option: &Opt) -> Arg {
    let arg = Arg::new(option.name()).long(option.name());
    let arg = arg.visible_aliases(&option.names[1..]).help(option.help);
    let Kind::Valued(value) = option.kind else { return arg.action(ArgAction::SetTrue) };
    let arg = arg.action(ArgAction::Append).value_name(value);
    let suggestions = (option.suggestions)();
    match value {
        "FILE" => arg.value_hint(ValueHint::FilePath),
        "DIR" => arg.value_hint(ValueHint::DirPath),
        _ if suggestions.is_empty() => arg.value_hint(ValueHint::Other),
        _ => arg.value_parser(PossibleValuesParser::new(suggestions)),
    }
}
