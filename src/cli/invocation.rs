//! A command as it was called, and how its flags are layered over a file and the X resources.

use std::ffi::OsString;
use std::io::ErrorKind;
use std::path::PathBuf;

use anyhow::{Result, bail};

use super::setting::{Origin, Setting, applied};
use super::settings_file::{Keys, Section};
use super::{Opt, Verb, options};
use crate::config::{Request, Resources, SettingsFile, Source, folders};
use crate::formats::{Format, Stamp, read_text};
use crate::report::{Usage, reason, usage, warn};

/// What hosts know it as, beside the original, which is `maze`. Its other names start with this.
pub const INSTALLED_NAME: &str = "maze-rs";

pub struct Invocation {
    pub verb: Verb,
    /// Empty for a subcommand that takes none.
    pub operand: OsString,
    /// What the flags say, over the keys that have been adopted.
    pub request: Request,
    pub context: Context,
    /// In the order given, so that the later of two wins.
    flags: Vec<Setting>,
    adopted: Keys,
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

impl Invocation {
    pub(super) fn new(
        verb: Verb,
        operand: OsString,
        context: Context,
        flags: Vec<Setting>,
    ) -> Self {
        let request = applied(verb.defaults(), &flags);
        Self { verb, operand, request, context, flags, adopted: Keys::default() }
    }

    /// Reads the settings file, if there is one for this command.
    pub fn keys(&self, stamps: &mut Vec<Stamp>) -> Result<Keys> {
        let is_live = matches!(self.verb, Verb::Show | Verb::Play);
        let (path, is_named) = match &self.request.settings_file {
            SettingsFile::Named(path) => (Some(path.clone()), true),
            SettingsFile::Usual if is_live => (folders::settings_file(), false),
            _ => (None, false),
        };
        let Some(path) = path else { return Ok(Keys::default()) };
        stamps.push(Stamp::of(&path));
        match read_text(&path) {
            Ok(text) => return Ok(Keys::read(&path, &text, self.verb)),
            Err(cause)
                if !is_named
                    && matches!(cause.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {}
            Err(cause) => {
                let failure = format!("cannot read the settings file {path:?}: {}", reason(&cause));
                if is_named && !self.context.is_hosted {
                    bail!("{failure}; `maze describe config` prints one to start from");
                }
                warn(format_args!("{failure}; going on without it"));
            }
        }
        Ok(Keys::default())
    }

    /// For a command that has no resources, and reads its settings once.
    pub fn adopt_keys(&mut self) -> Result<()> {
        self.adopted = self.keys(&mut Vec::new())?;
        self.apply_adopted();
        Ok(())
    }

    fn apply_adopted(&mut self) {
        self.request = applied(self.verb.defaults(), self.adopted.of(None).chain(&self.flags));
    }

    /// Refuses a flag that the format has no place for, and leaves out such a key.
    pub fn suit_to(&mut self, format: &Format) -> Result<(), Usage> {
        let fits = |option: &Opt| option.media.is_empty() || option.media.contains(&format.medium);
        let Some(option) = self.flags.iter().map(|flag| flag.option).find(|it| !fits(it)) else {
            self.adopted.retain(fits);
            self.apply_adopted();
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

    /// In the table's order. `resources` hold the lines of `-xrm` too.
    fn resource_settings(&self, resources: &Resources) -> Vec<Setting> {
        let names = self.resource_names();
        let xrm = Resources::default().with_lines(&self.request.xrm);
        let setting = |option: &'static Opt| {
            let resource = option.resource?;
            let value = resources.get(&names, resource)?;
            let origin = xrm.get(&names, resource).map_or(Origin::Desktop, |_| Origin::Xrm);
            let setting = Setting::new(option, value.into(), origin).inspect_err(|accepted| {
                warn(format_args!(
                    "bad value {value:?} for the resource {}.{resource}, \
                     so the default is used; it takes {accepted}",
                    names[0]
                ))
            });
            setting.ok()
        };
        options::of(self.verb).filter_map(setting).collect()
    }

    /// The flags, over `-xrm`, over the file, over the desktop's resources, over the defaults.
    pub fn over(&self, resources: &Resources, keys: &Keys) -> Request {
        let mut defaults = self.verb.defaults();
        if let Some(name) = &self.context.resource_name {
            defaults.window.name.clone_from(name);
        }
        let resources = self.resource_settings(resources);
        let with = |section| {
            applied(defaults.clone(), resources.iter().chain(keys.of(section)).chain(&self.flags))
        };
        with(Section::of(self.verb, &with(None).window))
    }
}
