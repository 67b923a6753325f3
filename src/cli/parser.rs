//! Gives the table of options to clap, and layers what it finds over the X resources.

use std::ffi::OsString;

use clap::builder::{PossibleValuesParser, ValueParser};
use clap::error::ErrorKind;
use clap::{Arg, ArgAction, ArgMatches, Command, ValueHint};

use super::option::{Kind, Opt};
use super::value::Value;
use super::verb::VERBS;
use super::{Settings, Verb, options, spelling};
use crate::report::{Usage, warn};
use crate::x11::resources::Resources;

const OPERAND: &str = "operand";

const FOOTNOTE: &str = "Options take one dash or two. Colours are X names, #RGB to #RRRRGGGGBBBB, rgb:R/G/B or rgbi:R/G/B.\n\
    Left button, n or Return: a new maze. Middle button or Space: pause. f or F11: full screen.\n\
    Right button, q, Escape or Ctrl-C: exit.";

pub enum Request {
    /// Help, or the version.
    Print(String),
    Run(Box<Invocation>),
}

pub struct Invocation {
    pub verb: Verb,
    /// Empty for a subcommand that takes none.
    pub operand: OsString,
    /// What the flags alone say.
    pub settings: Settings,
    flags: Vec<(&'static Opt, OsString)>,
}

/// `words` are the arguments after the program's name.
pub fn parse(words: impl IntoIterator<Item = OsString>) -> Result<Request, Usage> {
    let mut words = words.into_iter().peekable();
    let named = VERBS[1..].iter().find(|info| words.next_if(|word| word == info.name).is_some());
    let verb = named.map_or(Verb::Show, |info| info.verb);
    let words = spelling::normalise(verb, words).map_err(Usage)?;
    let matches = match command(verb).try_get_matches_from(words) {
        Ok(matches) => matches,
        Err(error) if error.kind() == ErrorKind::DisplayHelp => {
            return Ok(Request::Print(help(verb)));
        }
        Err(error) if error.kind() == ErrorKind::DisplayVersion => {
            return Ok(Request::Print(error.to_string()));
        }
        Err(error) => return Err(Usage(error.kind().to_string())),
    };
    let operand =
        verb.info().operand.and_then(|_| matches.get_one(OPERAND)).cloned().unwrap_or_default();
    let (flags, mut settings) = (flags_in_order(verb, &matches), Settings::default_for(verb));
    apply(&flags, &mut settings)?;
    Ok(Request::Run(Box::new(Invocation { verb, operand, settings, flags })))
}

impl Invocation {
    /// The flags, over the resources, over the defaults.
    pub fn settings_over(&self, resources: &Resources) -> Result<Settings, Usage> {
        let mut settings = Settings::default_for(self.verb);
        let program = &self.settings.window.name;
        for option in options::of(self.verb) {
            if let Some(resource) = option.resource
                && let Some(value) = resources.get(program, resource)
                && let Err(accepted) = (option.set)(&mut settings, Value(value.as_ref()))
            {
                warn(format_args!(
                    "bad value {value:?} for the resource {program}.{resource}, so the default is used; it takes {accepted}"
                ));
            }
        }
        apply(&self.flags, &mut settings)?;
        Ok(settings)
    }
}

fn apply(flags: &[(&Opt, OsString)], settings: &mut Settings) -> Result<(), Usage> {
    flags.iter().try_for_each(|(option, value)| {
        let complain = |accepted| {
            Usage(format!("bad value {value:?} for -{}; it takes {accepted}", option.name()))
        };
        (option.set)(settings, Value(value)).map_err(complain)
    })
}

/// In the order given, so that the later of two wins.
fn flags_in_order(verb: Verb, matches: &ArgMatches) -> Vec<(&'static Opt, OsString)> {
    let mut flags = Vec::new();
    for option in options::of(verb) {
        let places = matches.indices_of(option.name()).into_iter().flatten();
        let values = matches.get_raw(option.name()).into_iter().flatten();
        flags.extend(places.zip(values).map(|(place, value)| (place, (option, value.to_owned()))));
    }
    flags.sort_by_key(|&(place, _)| place);
    flags.into_iter().map(|(_, flag)| flag).collect()
}

fn argument(option: &Opt) -> Arg {
    let arg = Arg::new(option.name())
        .long(option.name())
        .action(ArgAction::Append)
        .value_parser(ValueParser::os_string());
    match option.kind {
        Kind::Switch(value) => arg.num_args(0).default_missing_value(value),
        Kind::Valued(name @ "FILE") => arg.value_name(name).value_hint(ValueHint::FilePath),
        Kind::Valued(name @ "DIR") => arg.value_name(name).value_hint(ValueHint::DirPath),
        Kind::Valued(name) => arg.value_name(name).value_hint(ValueHint::Other),
    }
}

/// Just enough to parse with.
fn command(verb: Verb) -> Command {
    let operand = verb.info().operand.map(|(name, meaning)| {
        Arg::new(OPERAND)
            .value_name(name)
            .help(meaning)
            .required(true)
            .value_parser(ValueParser::os_string())
            .value_hint(ValueHint::FilePath)
    });
    Command::new("maze")
        .no_binary_name(true)
        .version(env!("CARGO_PKG_VERSION"))
        .args(operand)
        .args(options::of(verb).map(argument))
}

/// With everything that there is to say about it.
fn described(verb: Verb) -> Command {
    let mut command =
        command(verb).name(verb.info().name).about(verb.info().about).disable_help_subcommand(true);
    for group in &options::GROUPS {
        for option in group.options.iter().filter(|option| option.verbs.contains(&verb)) {
            let mut help = option.help.to_owned();
            help.extend(option.default.map(|value| format!(" [default: {value}]")));
            let describe = |arg: Arg| {
                arg.help(help).help_heading(group.title).visible_aliases(&option.names[1..])
            };
            command = command.mut_arg(option.name(), describe);
        }
    }
    command
}

fn help(verb: Verb) -> String {
    let info = verb.info();
    let mut usage = format!("{} [OPTIONS]", verb.command_line());
    usage.extend(info.operand.map(|(name, _)| format!(" {name}")));
    let mut closing = format!("Examples:\n  {}", info.examples.replace('\n', "\n  "));
    let mut command = described(verb);
    if verb == Verb::Show {
        usage += "\n       maze COMMAND [OPTIONS]";
        closing = format!("{FOOTNOTE}\n\n{closing}");
        command = command
            .subcommands(VERBS[1..].iter().map(|info| Command::new(info.name).about(info.about)));
    }
    let help =
        command.override_usage(usage).after_help(closing).term_width(100).render_help().to_string();
    help.replace("-V, --", "    --")
        .replace("-h, --", "    --")
        .replace("      --", "  -")
        .replace("--", "-")
}

/// The whole command line, for a shell to complete.
pub fn completion_command() -> Command {
    let suggesting = |verb: Verb| {
        let suggested = options::of(verb).map(|option| (option.name(), (option.suggestions)()));
        suggested.filter(|(_, values)| !values.is_empty()).fold(
            described(verb),
            |command, (name, values)| {
                command.mut_arg(name, |arg| arg.value_parser(PossibleValuesParser::new(values)))
            },
        )
    };
    suggesting(Verb::Show).subcommands(VERBS[1..].iter().map(|info| suggesting(info.verb)))
}
