//! Reads the command line.

use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::OsStrExt;

use super::option::SHOWS;
use super::setting::{Origin, Setting};
use super::verb::VERBS;
use super::{Context, Invocation, Kind, Opt, Verb, help, options, spelling};
use crate::number::integer;
use crate::report::{Usage, usage, warn};

pub enum Outcome {
    /// Help, or the version.
    Print(String),
    Run(Box<Invocation>),
}

/// `words` are the arguments after the program's name. As in other X programs, a long option may
/// have one dash, and its value may start with one.
pub fn parse(words: Vec<OsString>, mut context: Context) -> Result<Outcome, Usage> {
    let mut words = words.into_iter().peekable();
    let named = VERBS[1..].iter().find(|info| words.next_if(|word| word == info.name).is_some());
    let verb = named.map_or(Verb::Show, |info| info.verb);
    context.is_hosted &= verb == Verb::Show;
    let mut flags = Vec::new();
    let mut operands = Vec::new();
    while let Some(word) = words.next().filter(|word| word != "--") {
        if let Some((option, value)) = turned_off(verb, &word) {
            flags.push((option, value.into()));
            continue;
        }
        let Some((name, attached)) = split_flag(&word) else {
            operands.push(word);
            continue;
        };
        match name.as_str() {
            "h" => return Ok(Outcome::Print(help::brief_help(verb))),
            "help" => return Ok(Outcome::Print(help::help(verb))),
            "version" => {
                return Ok(Outcome::Print(format!("maze {}\n", env!("CARGO_PKG_VERSION"))));
            }
            _ => {}
        }
        let option = spelling::resolve(verb, &name).map_err(Usage)?;
        let value = with_stand_in(verb, option, value_of(option, attached, &mut words)?);
        flags.push((option, value));
    }
    operands.extend(words);
    let operand = spelling::operand(verb, operands).map_err(Usage)?;
    let mut settings = Vec::new();
    for (option, value) in flags {
        let bad = |what| usage!("bad value {value:?} for -{}; it takes {what}", option.name());
        match Setting::new(option, value.clone(), Origin::Flag).map_err(bad) {
            Ok(setting) => settings.push(setting),
            Err(usage) if context.is_hosted => warn(format_args!("{usage}; going on without it")),
            Err(usage) => return Err(usage),
        }
    }
    Ok(Outcome::Run(Box::new(Invocation::new(verb, operand, context, settings))))
}

/// `-no-` before any switch, or the toolkit's way, as in `+rv`.
fn turned_off(verb: Verb, word: &OsStr) -> Option<(&'static Opt, &'static str)> {
    let word = word.to_str()?;
    let option = match word.strip_prefix('+') {
        Some(name) => spelling::resolve(verb, name)
            .ok()
            .filter(|it| ["reverse", "synchronous"].contains(&it.name())),
        None => options::named(verb, word.strip_prefix("-no-").or(word.strip_prefix("--no-"))?),
    }?;
    Some((option, option.turned(false)?))
}

fn with_stand_in(verb: Verb, option: &Opt, value: OsString) -> OsString {
    let number = value.to_str().and_then(integer).filter(|_| SHOWS.contains(&verb));
    let Some(stand_in) = number.and_then(option.stand_in) else { return value };
    let name = option.name();
    warn(format_args!("-{name} {} is out of range, so {stand_in} is used", value.display()));
    stand_in.into()
}

/// A flag's name, and the value after its `=`.
fn split_flag(word: &OsStr) -> Option<(String, Option<OsString>)> {
    let bytes = word.as_bytes();
    let flag = bytes.strip_prefix(b"--").or(bytes.strip_prefix(b"-"))?;
    let mut parts = flag.splitn(2, |&byte| byte == b'=');
    let name = String::from_utf8_lossy(parts.next().filter(|_| !flag.is_empty())?).into_owned();
    Some((name, parts.next().map(|value| OsStr::from_bytes(value).into())))
}

fn value_of(
    option: &Opt,
    attached: Option<OsString>,
    words: &mut impl Iterator<Item = OsString>,
) -> Result<OsString, Usage> {
    let name = option.name();
    match option.kind {
        Kind::Switch(_) => {
            let on = attached.map_or(Some(true), |value| value.to_str()?.parse().ok());
            let on = on.ok_or_else(|| usage!("-{name} takes no value but true or false"))?;
            Ok(option.turned(on).unwrap_or_default().into())
        }
        Kind::Valued(what) => attached
            .or_else(|| words.next())
            .ok_or_else(|| usage!("-{name} needs a value, as in -{name} {what}")),
    }
}
