//! Reads the command line, once, and layers what it says over the X resources.

use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::OsStrExt;

use super::option::{Kind, Opt};
use super::value::Value;
use super::verb::VERBS;
use super::{Arguments, Verb, help, options, spelling};
use crate::config::resources::Resources;
use crate::report::{Usage, warn};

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
    pub arguments: Arguments,
    /// In the order given, so that the later of two wins.
    flags: Vec<(&'static Opt, OsString)>,
}

/// `words` are the arguments after the program's name. As in other X programs, a long option may
/// have one dash, and its value may start with one.
pub fn parse(words: impl IntoIterator<Item = OsString>) -> Result<Request, Usage> {
    let mut words = words.into_iter().peekable();
    let named = VERBS[1..].iter().find(|info| words.next_if(|word| word == info.name).is_some());
    let verb = named.map_or(Verb::Show, |info| info.verb);
    let (mut flags, mut operands) = (Vec::new(), Vec::new());
    while let Some(word) = words.next().filter(|word| word != "--") {
        let Some((name, attached)) = split_flag(&word) else {
            operands.push(word);
            continue;
        };
        match name.as_str() {
            "h" | "help" => return Ok(Request::Print(help::help(verb))),
            "version" => {
                return Ok(Request::Print(format!("maze {}\n", env!("CARGO_PKG_VERSION"))));
            }
            _ => {}
        }
        let option = spelling::resolve(verb, &name).map_err(Usage)?;
        flags.push((option, value_of(option, attached, &mut words)?));
    }
    operands.extend(words);
    let operand = spelling::operand(verb, operands).map_err(Usage)?;
    let mut arguments = Arguments::default_for(verb);
    apply(&flags, &mut arguments)?;
    Ok(Request::Run(Box::new(Invocation { verb, operand, arguments, flags })))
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
        Kind::Switch(_) if attached.is_some() => Err(Usage(format!("-{name} takes no value"))),
        Kind::Switch(value) => Ok(value.into()),
        Kind::Valued(what) => attached
            .or_else(|| words.next())
            .ok_or_else(|| Usage(format!("-{name} needs a value, as in -{name} {what}"))),
    }
}

impl Invocation {
    /// The flags, over the resources, over the defaults.
    pub fn over(&self, resources: &Resources) -> Result<Arguments, Usage> {
        let mut arguments = Arguments::default_for(self.verb);
        let program = &self.arguments.window.name;
        for option in options::of(self.verb) {
            if let Some(resource) = option.resource
                && let Some(value) = resources.get(&[program], resource)
                && let Err(accepted) = (option.set)(&mut arguments, Value(value.as_ref()))
            {
                warn(format_args!(
                    "bad value {value:?} for the resource {program}.{resource}, \
                     so the default is used; it takes {accepted}"
                ));
            }
        }
        apply(&self.flags, &mut arguments)?;
        Ok(arguments)
    }
}

fn apply(flags: &[(&Opt, OsString)], arguments: &mut Arguments) -> Result<(), Usage> {
    flags.iter().try_for_each(|(option, value)| {
        (option.set)(arguments, Value(value)).map_err(|accepted| {
            Usage(format!("bad value {value:?} for -{}; it takes {accepted}", option.name()))
        })
    })
}
