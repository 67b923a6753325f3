//! X programs take long options with one dash, abbreviated at will, and values that start with a
//! dash. This turns such words into the `--name=value` that clap reads.

use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::OsStrExt;

use super::option::{Kind, Opt};
use super::verb::VERBS;
use super::{Verb, options};

pub fn normalise(
    verb: Verb,
    mut words: impl Iterator<Item = OsString>,
) -> Result<Vec<OsString>, String> {
    let (mut flags, mut operands) = (Vec::new(), Vec::new());
    while let Some(word) = words.next() {
        let (name, attached) = match word.as_bytes() {
            b"--" => break,
            [b'-', b'-', flag @ ..] | [b'-', flag @ ..] if !flag.is_empty() => split_value(flag),
            _ => {
                operands.push(word);
                continue;
            }
        };
        match name.as_str() {
            "h" | "help" => return Ok(vec!["--help".into()]),
            "version" => return Ok(vec!["--version".into()]),
            _ => {}
        }
        let option = resolve(verb, &name)?;
        let mut flag = OsString::from(format!("--{}", option.name()));
        match (option.kind, attached) {
            (Kind::Switch(_), None) => {}
            (Kind::Switch(_), Some(_)) => return Err(format!("-{} takes no value", option.name())),
            (Kind::Valued(what), attached) => {
                let missing = || format!("-{0} needs a value, as in -{0} {what}", option.name());
                flag.extend(["=".into(), attached.or_else(|| words.next()).ok_or_else(missing)?]);
            }
        }
        flags.push(flag);
    }
    operands.extend(words);
    check_operands(verb, &operands)?;
    Ok([flags, vec!["--".into()], operands].concat())
}

fn split_value(flag: &[u8]) -> (String, Option<OsString>) {
    let mut parts = flag.splitn(2, |&byte| byte == b'=');
    let name = String::from_utf8_lossy(parts.next().unwrap_or_default()).into_owned();
    (name, parts.next().map(|value| OsStr::from_bytes(value).into()))
}

/// Only the original's options can be abbreviated, so that a new option never breaks a script.
fn resolve(verb: Verb, name: &str) -> Result<&'static Opt, String> {
    if let Some(exact) = options::of(verb).find(|option| option.names.contains(&name)) {
        return Ok(exact);
    }
    let completed = |option: &'static Opt| {
        Some((option, option.names.iter().find(|full| full.starts_with(name))?))
    };
    match options::of(verb)
        .filter(|option| option.original && !name.is_empty())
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
    let has_it = |other: &Verb| options::of(*other).any(|option| option.names.contains(&name));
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

fn nearest<'a>(typed: &str, known: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let scored = known.map(|name| (strsim::jaro_winkler(&typed.to_lowercase(), name), name));
    scored
        .filter(|&(score, _)| score > 0.75)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, name)| name)
}

fn check_operands(verb: Verb, operands: &[OsString]) -> Result<(), String> {
    let command = verb.command_line();
    let extra = match (verb.info().operand, operands) {
        (None, []) | (Some(_), [_]) => return Ok(()),
        (Some((name, meaning)), []) => return Err(format!("`{command}` needs {name}: {meaning}")),
        (None, [extra, ..]) | (Some(_), [_, extra, ..]) => extra,
    };
    let verbs = VERBS[1..].iter().map(|info| info.name).filter(|_| verb == Verb::Show);
    Err(match nearest(&extra.to_string_lossy(), verbs) {
        Some(meant) if *extra == *meant => {
            format!("the subcommand comes first, as in `maze {meant} ...`")
        }
        Some(meant) => format!("unknown subcommand {extra:?}; did you mean `maze {meant}`?"),
        None => format!("unexpected word {extra:?}; `{command} -help` shows what is accepted"),
    })
}
