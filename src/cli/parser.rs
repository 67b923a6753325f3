//! Reads the command line, once, and layers what it says over the X resources.

use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::OsStrExt;
use std::path::PathBuf;

use super::option::SHOWS;
use super::verb::VERBS;
use super::{Kind, Opt, Verb, help, options, spelling};
use crate::config::{Request, Resources, Source};
use crate::formats::Format;
use crate::number::integer;
use crate::report::{Usage, usage, warn};

/// What hosts know it as, beside the original, which is `maze`. Its other names start with this.
pub const INSTALLED_NAME: &str = "maze-rs";

pub enum Outcome {
    /// Help, or the version.
    Print(String),
    Run(Box<Invocation>),
}

pub struct Invocation {
    pub verb: Verb,
    /// Empty for a subcommand that takes none.
    pub operand: OsString,
    /// What the flags alone say.
    pub request: Request,
    pub context: Context,
    /// In the order given, so that the later of two wins.
    flags: Vec<(&'static Opt, OsString)>,
}

/// How the program was started, apart from its arguments.
#[derive(Default)]
pub struct Context {
    /// The name of its file.
    pub program: String,
    /// RESOURCE_NAME.
    pub resource_name: Option<String>,
    /// Whether a screensaver host runs it. Such a host shows a crash box for any exit, and its
    /// dialog lets a user type anything, so there a bad value only warns.
    pub is_hosted: bool,
}

impl Context {
    pub fn of_process() -> Self {
        let variable = |name| std::env::var(name).ok().filter(|value| !value.is_empty());
        let path = PathBuf::from(std::env::args_os().next().unwrap_or_default());
        Self {
            program: path.file_name().unwrap_or_default().to_string_lossy().into_owned(),
            resource_name: variable("RESOURCE_NAME"),
            is_hosted: variable("XSCREENSAVER_WINDOW").is_some(),
        }
    }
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
        if let Some(option) = turned_off(verb, &word) {
            flags.push((option, "false".into()));
            continue;
        }
        let Some((name, attached)) = split_flag(&word) else {
            operands.push(word);
            continue;
        };
        match name.as_str() {
            "h" | "help" => return Ok(Outcome::Print(help::help(verb))),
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
    let mut request = verb.defaults();
    if context.is_hosted {
        flags.retain(|flag| {
            let applied = apply(std::slice::from_ref(flag), &mut request.clone());
            applied.map_err(|usage| warn(format_args!("{usage}; going on without it"))).is_ok()
        });
    }
    apply(&flags, &mut request)?;
    Ok(Outcome::Run(Box::new(Invocation { verb, operand, request, context, flags })))
}

/// The toolkit's way to turn a switch off, as in `+rv`.
fn turned_off(verb: Verb, word: &OsStr) -> Option<&'static Opt> {
    let option = spelling::resolve(verb, word.to_str()?.strip_prefix('+')?).ok()?;
    ["reverse", "synchronous"].contains(&option.name()).then_some(option)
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
        Kind::Switch(_) if attached.is_some() => Err(usage!("-{name} takes no value")),
        Kind::Switch(value) => Ok(value.into()),
        Kind::Valued(what) => attached
            .or_else(|| words.next())
            .ok_or_else(|| usage!("-{name} needs a value, as in -{name} {what}")),
    }
}

impl Invocation {
    /// Refuses a flag that the format has no place for.
    pub fn check_format(&self, format: &Format) -> Result<(), Usage> {
        let is_misplaced =
            |option: &&Opt| !option.media.is_empty() && !option.media.contains(&format.medium);
        let Some(option) = self.flags.iter().map(|flag| flag.0).find(is_misplaced) else {
            return Ok(());
        };
        let fitting =
            Format::named().into_iter().filter(|(_, it)| option.media.contains(&it.medium));
        let mut names = Vec::from_iter(fitting.map(|(name, _)| name)).join(", ");
        if let Some(comma) = names.rfind(',') {
            names.replace_range(comma..=comma, " or");
        }
        Err(usage!("-{} has no place in this format; give -format {names}", option.name()))
    }

    /// The names to which its resources answer, the most particular first.
    fn resource_names(&self) -> Vec<&str> {
        if self.request.sources.name == Source::Flag {
            return vec![&self.request.window.name];
        }
        let Context { program, resource_name, .. } = &self.context;
        let installed = program.starts_with(INSTALLED_NAME).then_some(INSTALLED_NAME);
        let names = [resource_name.as_deref(), Some(program), installed, Some("maze")];
        names.into_iter().flatten().filter(|name| !name.is_empty()).collect()
    }

    /// The flags, over the resources, over the defaults.
    pub fn over(&self, resources: &Resources) -> Result<Request, Usage> {
        let mut request = self.verb.defaults();
        let names = self.resource_names();
        let program = names[0];
        if let Some(name) = &self.context.resource_name {
            request.window.name.clone_from(name);
        }
        for option in options::of(self.verb) {
            if let Some(resource) = option.resource
                && let Some(value) = resources.get(&names, resource)
                && let Err(accepted) = option.apply(&mut request, value.as_ref(), Source::Resource)
            {
                warn(format_args!(
                    "bad value {value:?} for the resource {program}.{resource}, \
                     so the default is used; it takes {accepted}"
                ));
            }
        }
        apply(&self.flags, &mut request)?;
        Ok(request)
    }
}

fn apply(flags: &[(&Opt, OsString)], request: &mut Request) -> Result<(), Usage> {
    flags.iter().try_for_each(|(option, value)| {
        let bad = |what| usage!("bad value {value:?} for -{}; it takes {what}", option.name());
        option.apply(request, value, Source::Flag).map_err(bad)
    })
}
