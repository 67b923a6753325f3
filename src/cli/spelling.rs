//! Finds the option or operand that a word means, and suggests a correction for a word that is
//! unknown.

use std::ffi::OsString;

use super::verb::VERBS;
use super::{Opt, Verb, options};

/// How similar a typed word must be to a known word before that word is suggested, from 0 to 1.
const MIN_SIMILARITY: f64 = 0.75;

/// Finds an option by its name or an abbreviation. Only the original hack's options can be
/// abbreviated, so that a new option never breaks a script.
pub fn resolve(verb: Verb, name: &str) -> Result<&'static Opt, String> {
    if let Some(exact) = options::named(verb, name) {
        return Ok(exact);
    }
    let completed = |option: &'static Opt| {
        Some((option, option.names.iter().find(|full| full.starts_with(name))?))
    };
    match options::of(verb)
        .filter(|option| option.abbreviable && !name.is_empty())
        .filter_map(completed)
        .collect::<Vec<_>>()[..]
    {
        [(only, _)] => Ok(only),
        [] => Err(unknown(verb, name)),
        ref several => {
            let names: Vec<_> = several.iter().map(|(_, full)| format!("-{full}")).collect();
            Err(format!("-{name} is ambiguous; write {}", names.join(" or ")))
        }
    }
}

fn unknown(verb: Verb, name: &str) -> String {
    let command = verb.command_line();
    let has_it = |other: &Verb| options::named(*other, name).is_some();
    if let Some(other) = VERBS.iter().map(|info| info.verb).find(has_it) {
        return format!(
            "-{name} is an option of `{}`, not of `{command}`; see `{command} -help`",
            other.command_line()
        );
    }
    let known =
        options::of(verb).flat_map(|option| option.names).copied().chain(["help", "version"]);
    match nearest(name, known) {
        Some(meant) => format!("unknown option -{name}; did you mean -{meant}?"),
        None => format!("unknown option -{name}; `{command} -help` lists the options"),
    }
}

pub fn nearest<'a>(typed: &str, known: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let scored = known.map(|name| (strsim::jaro_winkler(&typed.to_lowercase(), name), name));
    let near = scored.filter(|&(score, _)| score > MIN_SIMILARITY);
    near.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, name)| name)
}

/// The one word that a command takes besides options, or an empty one if it takes none.
pub fn operand(verb: Verb, operands: Vec<OsString>) -> Result<OsString, String> {
    let command = verb.command_line();
    let extra = match (verb.info().operand, &operands[..]) {
        (None, []) => return Ok(OsString::new()),
        (Some(_), [only]) => return Ok(only.clone()),
        (Some((name, meaning)), []) => return Err(format!("`{command}` needs {name}: {meaning}")),
        (None, [extra, ..]) | (Some(_), [_, extra, ..]) => extra,
    };
    let subcommands = if verb == Verb::Show { &VERBS[1..] } else { &[] };
    let verbs = subcommands.iter().map(|info| info.name);
    Err(match nearest(&extra.to_string_lossy(), verbs) {
        Some(meant) if *extra == *meant => {
            format!("the subcommand must come first, as in `maze {meant} ...`")
        }
        Some(meant) => format!("unknown subcommand {extra:?}; did you mean `maze {meant}`?"),
        None => format!("unexpected argument {extra:?}; `{command} -help` shows what is accepted"),
    })
}
