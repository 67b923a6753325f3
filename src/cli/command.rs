//! Builds clap's description of a command from the table of options.

use clap::builder::{PossibleValuesParser, ValueParser};
use clap::{Arg, ArgAction, Command, ValueHint};

use super::{Opt, OptionKind, Verb, options};

/// The id of the words that are not options.
pub const OPERANDS: &str = "operands";

/// The options that every command has, and that print something instead of running it.
pub const GENERAL: [&str; 3] = ["h", "help", "version"];

fn general(name: &'static str) -> Arg {
    Arg::new(name).long(name).action(ArgAction::SetTrue)
}

/// The command for parsing. A value is checked by its option's row, so that resources and the
/// settings file accept the same values.
pub fn for_parsing(verb: Verb) -> Command {
    let argument = |option: &Opt| {
        let arg = Arg::new(option.name()).long(option.name()).action(ArgAction::Append);
        let arg = arg.value_parser(ValueParser::os_string());
        match option.kind {
            OptionKind::Valued(_) => arg,
            OptionKind::Switch(_) => {
                arg.num_args(0..=1).require_equals(true).default_missing_value("true")
            }
        }
    };
    Command::new(verb.info().name)
        .no_binary_name(true)
        .args_override_self(true)
        .arg(Arg::new(OPERANDS).action(ArgAction::Append).value_parser(ValueParser::os_string()))
        .args(GENERAL.map(general))
        .args(options::of(verb).map(argument))
}

/// The command for the shells' completions, with only the options that are worth offering.
pub fn for_completing(verb: Verb) -> Command {
    let info = verb.info();
    let operand = info.operand.map(|(name, meaning)| Arg::new(name).help(meaning));
    let operand = operand.map(|arg| arg.value_hint(ValueHint::FilePath));
    let options = options::of(verb).filter(|option| option.matters_to(verb)).map(with_hints);
    Command::new(info.name)
        .about(info.about)
        .args(operand)
        .args(["help", "version"].map(general))
        .args(options)
}

fn with_hints(option: &Opt) -> Arg {
    let arg = Arg::new(option.name()).long(option.name());
    let arg = arg.visible_aliases(&option.names[1..]).help(option.help);
    let OptionKind::Valued(value) = option.kind else { return arg.action(ArgAction::SetTrue) };
    let arg = arg.action(ArgAction::Append).value_name(value);
    let suggestions = (option.suggestions)();
    match value {
        "FILE" => arg.value_hint(ValueHint::FilePath),
        "DIR" => arg.value_hint(ValueHint::DirPath),
        _ if suggestions.is_empty() => arg.value_hint(ValueHint::Other),
        _ => arg.value_parser(PossibleValuesParser::new(suggestions)),
    }
}
