//! Reads the command line with clap, after rewriting its X-style words into clap's style.

use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::OsStrExt;

use clap::ArgMatches;

use super::command::{self, GENERAL, OPERANDS};
use super::layers::Setting;
use super::option::SHOWS;
use super::verb::VERBS;
use super::{Context, Invocation, Opt, OptionKind, Verb, help, options, spelling};
use crate::config::Source;
use crate::number::integer;
use crate::report::{Usage, usage, warn};

pub enum Action {
    /// Print the help or the version.
    Print(String),
    Run(Box<Invocation>),
}

/// `words` are the arguments after the program's name.
pub fn parse(words: Vec<OsString>, mut context: Context) -> Result<Action, Usage> {
    let mut words = words.into_iter().peekable();
    let named = VERBS[1..].iter().find(|info| words.next_if(|word| word == info.name).is_some());
    let verb = named.map_or(Verb::Show, |info| info.verb);
    context.is_hosted &= verb == Verb::Show;
    let matches = command::for_parsing(verb).try_get_matches_from(to_clap_syntax(verb, words)?);
    let matches =
        matches.map_err(|error| usage!("{}; see `{} -help`", error.kind(), verb.command_line()))?;
    if matches.get_flag("h") {
        return Ok(Action::Print(help::brief_help(verb)));
    } else if matches.get_flag("help") {
        return Ok(Action::Print(help::help(verb)));
    } else if matches.get_flag("version") {
        return Ok(Action::Print(format!("maze {}\n", env!("CARGO_PKG_VERSION"))));
    }
    let operands = matches.get_many::<OsString>(OPERANDS).into_iter().flatten().cloned();
    let operand = spelling::operand(verb, operands.collect()).map_err(Usage)?;
    let mut flags = Vec::new();
    for (option, word) in options_in_order(verb, &matches) {
        let value = value_of(verb, option, word)?;
        let bad = |what| usage!("bad value {value:?} for -{}; expected {what}", option.name());
        match Setting::new(option, value.clone(), Source::Flag).map_err(bad) {
            Ok(setting) => flags.push(setting),
            Err(usage) if context.is_hosted => {
                warn(format_args!("{usage} (for now, that option is ignored)"))
            }
            Err(usage) => return Err(usage),
        }
    }
    Ok(Action::Run(Box::new(Invocation { verb, operand, context, flags })))
}

/// Rewrites each option as `--name` or `--name=value`. As in other X programs, an option may have
/// one dash or be abbreviated, and `+rv` turns a switch off.
fn to_clap_syntax(
    verb: Verb,
    mut words: impl Iterator<Item = OsString>,
) -> Result<Vec<OsString>, Usage> {
    let mut rewritten = Vec::new();
    while let Some(word) = words.next() {
        if word == "--" {
            rewritten.push(word);
            rewritten.extend(words);
            break;
        } else if let Some(switch) = turned_off(verb, &word) {
            rewritten.push(format!("--{}=false", switch.name()).into());
        } else if let Some((name, attached)) = split_option(&word) {
            if GENERAL.contains(&name.as_str()) {
                return Ok(vec![format!("--{name}").into()]);
            }
            let option = spelling::resolve(verb, &name).map_err(Usage)?;
            let name = option.name();
            let value = match (option.kind, attached) {
                (OptionKind::Valued(what), None) => Some(
                    words
                        .next()
                        .ok_or_else(|| usage!("-{name} needs a value, as in -{name} {what}"))?,
                ),
                (_, attached) => attached,
            };
            let parts = [OsString::from(format!("--{name}"))].into_iter().chain(value);
            rewritten.push(Vec::from_iter(parts).join(OsStr::new("=")));
        } else {
            rewritten.push(word);
        }
    }
    Ok(rewritten)
}

/// The switch that a word turns off: `-no-` and its name, or the toolkit's `+rv`.
fn turned_off(verb: Verb, word: &OsStr) -> Option<&'static Opt> {
    let word = word.to_str()?;
    let option = match word.strip_prefix('+') {
        Some(name) => spelling::resolve(verb, name)
            .ok()
            .filter(|it| ["reverse", "synchronous"].contains(&it.name())),
        None => options::named(verb, word.strip_prefix("-no-").or(word.strip_prefix("--no-"))?),
    };
    option.filter(|option| matches!(option.kind, OptionKind::Switch(_)))
}

/// An option's name, and the value after its `=`.
fn split_option(word: &OsStr) -> Option<(String, Option<OsString>)> {
    let bytes = word.as_bytes();
    let option =
        bytes.strip_prefix(b"--").or(bytes.strip_prefix(b"-")).filter(|it| !it.is_empty())?;
    let mut parts = option.splitn(2, |&byte| byte == b'=');
    let name = String::from_utf8_lossy(parts.next()?).into_owned();
    Some((name, parts.next().map(|value| OsStr::from_bytes(value).into())))
}

fn options_in_order(
    verb: Verb,
    matches: &ArgMatches,
) -> impl Iterator<Item = (&'static Opt, &OsString)> {
    let mut found = Vec::new();
    for option in options::of(verb) {
        let places = matches.indices_of(option.name()).into_iter().flatten();
        let values = matches.get_many::<OsString>(option.name()).into_iter().flatten();
        found.extend(places.zip(values).map(|(place, value)| (place, option, value)));
    }
    found.sort_by_key(|&(place, ..)| place);
    found.into_iter().map(|(_, option, value)| (option, value))
}

/// The value to give to the option's setter. The original hack runs with some numbers that are out
/// of range, so such numbers are replaced instead of refused.
fn value_of(verb: Verb, option: &Opt, word: &OsStr) -> Result<OsString, Usage> {
    let name = option.name();
    if let OptionKind::Switch(_) = option.kind {
        let on = word.to_str().and_then(|word| word.parse().ok());
        let on = on.ok_or_else(|| {
            usage!("-{name} needs no value; if you give one, it must be true or false")
        })?;
        return Ok(option.switch_value(on).unwrap_or_default().into());
    }
    if SHOWS.contains(&verb)
        && let Some(substitute) = word.to_str().and_then(integer).and_then(option.substitute)
    {
        warn(format_args!("-{name} {} is out of range, so {substitute} is used", word.display()));
        return Ok(substitute.into());
    }
    Ok(word.into())
}
