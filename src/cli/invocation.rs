//! A command as it was called, and the reading of the other layers of its settings.

use std::ffi::OsString;
use std::io::ErrorKind;
use std::path::PathBuf;

use anyhow::{Result, bail};

use super::layers::{Layers, Setting};
use super::settings_file::Keys;
use super::{Opt, Verb, options};
use crate::config::{Request, Resources, SettingsFile, Source, folders};
use crate::formats::read_text;
use crate::report::{reason, warn};

/// The name under which the program is installed for hosts, because `maze` is taken by the original
/// hack. The names of the other installed programs start with this name.
pub const INSTALLED_NAME: &str = "maze-rs";

pub struct Invocation {
    pub verb: Verb,
    /// The word after the subcommand, which is empty if the subcommand takes none.
    pub operand: OsString,
    pub context: Context,
    /// The options in the order given. If an option is repeated, the last value is used.
    pub(super) flags: Vec<Setting>,
}

/// How the program was started, apart from its arguments.
#[derive(Default)]
pub struct Context {
    /// The name of the program's file.
    pub program: String,
    /// The value of RESOURCE_NAME.
    pub resource_name: Option<String>,
    /// Whether a screensaver host runs the program. A host shows a crash message whenever the
    /// program exits, and its dialog lets a user type anything, so under a host a bad value is only
    /// a warning.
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
    /// The request that the command line makes without any other layer.
    pub fn request(&self) -> Request {
        self.layers(&Resources::default(), Keys::default()).merge(None)
    }

    /// The path of the settings file, if this command reads one.
    pub fn settings_file(&self) -> Option<PathBuf> {
        match self.request().settings_file {
            SettingsFile::Named(path) => Some(path),
            SettingsFile::Usual if matches!(self.verb, Verb::Show | Verb::Play) => {
                folders::settings_file()
            }
            _ => None,
        }
    }

    /// Reads the settings file. During a reload, `earlier` is what the file said before.
    pub fn keys(&self, earlier: Option<&Keys>) -> Result<Keys> {
        let Some(path) = self.settings_file() else { return Ok(Keys::default()) };
        let cause = match read_text(&path) {
            Ok(text) => return Keys::read(&path, &text, self.verb, earlier),
            Err(cause) => cause,
        };
        let is_named = self.request().settings_file != SettingsFile::Usual;
        if !is_named && matches!(cause.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) {
            return Ok(Keys::default());
        }
        let failure = format!("cannot read the settings file {path:?}: {}", reason(&cause));
        if earlier.is_some() {
            bail!(failure);
        } else if is_named && !self.context.is_hosted {
            bail!("{failure}; `maze describe config` prints a template for one");
        }
        warn(format_args!("{failure} (for now, the file is ignored)"));
        Ok(Keys::default())
    }

    /// The layers of a command that has no display, and so none of the desktop's resources.
    pub fn layers_without_display(&self) -> Result<Layers> {
        Ok(self.with_xrm(self.layers(&Resources::default(), self.keys(None)?)))
    }

    /// The layers of a live show.
    pub fn layers_on(&self, desktop: &Resources, file: Keys) -> Layers {
        self.with_xrm(self.layers(desktop, file))
    }

    fn with_xrm(&self, layers: Layers) -> Layers {
        let xrm = Resources::default().with_lines(&self.request().xrm);
        Layers { xrm: self.settings_in(&xrm), ..layers }
    }

    fn layers(&self, desktop: &Resources, file: Keys) -> Layers {
        let mut defaults = self.verb.defaults();
        if let Some(name) = &self.context.resource_name {
            defaults.window.name.clone_from(name);
        }
        let (desktop, flags) = (self.settings_in(desktop), self.flags.clone());
        Layers { verb: self.verb, defaults, desktop, file, xrm: Vec::new(), flags }
    }

    /// The names under which the program looks for its resources, the most particular first.
    fn resource_names(&self) -> Vec<&str> {
        if let Some(flag) = self.flags.iter().rfind(|flag| flag.option.name() == "name") {
            return vec![flag.value.to_str().unwrap_or_default()];
        }
        let Context { program, resource_name, .. } = &self.context;
        let installed = program.starts_with(INSTALLED_NAME).then_some(INSTALLED_NAME);
        let names = [resource_name.as_deref(), Some(program), installed, Some("maze")];
        names.into_iter().flatten().filter(|name| !name.is_empty()).collect()
    }

    /// The settings that some resources give, in the order of the table of options.
    fn settings_in(&self, resources: &Resources) -> Vec<Setting> {
        let names = self.resource_names();
        let setting = |option: &'static Opt| {
            let resource = option.resource?;
            let value = resources.get(&names, resource)?;
            let setting = Setting::new(option, value.into(), Source::Resource);
            if let Err(accepted) = &setting {
                let name = names[0];
                warn(format_args!(
                    "bad value {value:?} for the resource {name}.{resource}, \
                     so it is ignored; expected {accepted}"
                ));
            }
            setting.ok()
        };
        options::of(self.verb).filter_map(setting).collect()
    }
}
