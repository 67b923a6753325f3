//! The settings file, whose keys are the options' names.

use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

use anyhow::{Result, ensure};

use super::layers::Setting;
use super::options::{self, CONFIGURABLE_VERBS};
use super::value::PATH_SEPARATOR;
use super::{Opt, OptionKind, Value, Verb, spelling};
use crate::config::toml_file::{BROKEN_SECTION, Statement, statements};
use crate::config::{Placement, Source, Target, WindowSettings, folders};
use crate::report::warn;

/// The most warnings that are printed. A file with more bad lines is probably not a settings file.
const MOST_WARNINGS: usize = 20;

#[derive(Clone, Copy, PartialEq)]
pub enum Section {
    Desktop,
    Saver,
    Root,
    Window,
    Play,
}

/// Each section, with its name and the comment that the starter file has above it.
pub const SECTIONS: [(Section, &str, &str); 5] = [
    (Section::Desktop, "desktop", "Settings for the wallpaper (maze -desktop)"),
    (Section::Saver, "saver", "Settings for the stand-alone screensaver (maze -saver)"),
    (
        Section::Root,
        "root",
        "Settings for xscreensaver and similar programs (maze -root or -window-id)",
    ),
    (Section::Window, "window", "Settings for an ordinary window (maze, or maze -fullscreen)"),
    (Section::Play, "play", "Settings for the game (maze play)"),
];

impl Section {
    /// The section that applies to a command. Only a live show or a game has a section.
    pub fn of(verb: Verb, window: &WindowSettings) -> Option<Self> {
        Some(match (verb, window.target) {
            (Verb::Play, _) => Self::Play,
            (Verb::Show, _) if !window.opens_a_window() => Self::Root,
            (Verb::Show, Target::Own(Placement::Desktop)) => Self::Desktop,
            (Verb::Show, Target::Own(Placement::Saver)) => Self::Saver,
            (Verb::Show, _) => Self::Window,
            _ => return None,
        })
    }

    fn named(name: &str) -> Option<Self> {
        SECTIONS.iter().find(|row| row.1 == name).map(|row| row.0)
    }

    fn verb(self) -> Verb {
        if self == Self::Play { Verb::Play } else { Verb::Show }
    }
}

/// The settings in a file, each with its section. The keys at the top of the file have no section.
#[derive(Clone, Default)]
pub struct Keys(Vec<(Option<Section>, Setting)>);

impl Keys {
    /// Parses the file, and warns of each line that cannot be used, in any section.
    ///
    /// During a reload, `earlier` is what the file said before. A misspelt key or section, or a key
    /// with a bad value, then keeps its earlier value, and a syntax error is an error, because the user may be in mid-edit.
    pub fn read(path: &Path, text: &str, verb: Verb, earlier: Option<&Self>) -> Result<Self> {
        let mut keys = Self::default();
        let mut complaints = Vec::new();
        for (line, statement) in statements(text, &SECTIONS.map(|row| row.1)) {
            let is_fatal = matches!(statement, Statement::SyntaxError(_)) && earlier.is_some();
            if let Err(complaint) = keys.add(statement, path, verb, earlier) {
                let complaint = format!("{}, line {line}: {complaint}", path.display());
                ensure!(!is_fatal, complaint);
                complaints.push(complaint);
            }
        }
        complaints.iter().take(MOST_WARNINGS).for_each(warn);
        if complaints.len() > MOST_WARNINGS {
            warn(format_args!(
                "{} has more bad lines; `maze describe config` prints a valid settings file",
                path.display()
            ));
        }
        Ok(keys)
    }

    fn add(
        &mut self,
        statement: Statement,
        path: &Path,
        verb: Verb,
        earlier: Option<&Self>,
    ) -> Result<(), String> {
        let (section, key, values) = match statement {
            Statement::SyntaxError(message) => return Err(message),
            Statement::Section(name)
                if Section::named(&name).is_some() || name == BROKEN_SECTION =>
            {
                return Ok(());
            }
            Statement::Section(name) => {
                if let Some(meant) = nearest_section(&name).and_then(Section::named) {
                    self.keep(earlier, |section, _| section == Some(meant));
                }
                return Err(unknown_section(&name));
            }
            Statement::Pair { section, key, values } => (section, key, values),
        };
        let section = match section.as_deref().map(Section::named) {
            // The warning for an unknown section has already been given at its heading.
            Some(None) => return Ok(()),
            known => known.flatten(),
        };
        let option = option_for(&key, section, verb).inspect_err(|_| {
            let meant = nearest_key(&key);
            self.keep(earlier, |place, name| place == section && Some(name) == meant);
        });
        let Some(option) = option? else { return Ok(()) };
        let value = value_for(option, &values, path);
        match value.and_then(|value| Setting::new(option, value, Source::File)) {
            Ok(setting) => self.0.push((section, setting)),
            Err(accepted) => {
                self.keep(earlier, |place, name| place == section && name == option.name());
                return Err(format!(
                    "bad value {:?} for {key}; expected {accepted}",
                    values.join(",")
                ));
            }
        }
        Ok(())
    }

    /// Takes over the earlier settings whose section and name pass a test. They go first, so that a
    /// valid line for the same key overrides them.
    fn keep(&mut self, earlier: Option<&Self>, test: impl Fn(Option<Section>, &str) -> bool) {
        let all = earlier.iter().flat_map(|keys| &keys.0);
        let kept = all.filter(|(section, setting)| test(*section, setting.option.name()));
        self.0.splice(..0, kept.cloned());
    }

    /// The settings at the top of the file, and then the settings of a section.
    pub(super) fn of(&self, section: Option<Section>) -> impl Iterator<Item = &Setting> {
        let within = |wanted| self.0.iter().filter(move |it| it.0 == wanted).map(|it| &it.1);
        within(None).chain(section.into_iter().flat_map(move |it| within(Some(it))))
    }

    pub(super) fn retain(&mut self, keep: impl Fn(&Opt) -> bool) {
        self.0.retain(|(_, setting)| keep(setting.option));
    }
}

fn nearest_section(name: &str) -> Option<&'static str> {
    spelling::nearest(name, SECTIONS.iter().map(|row| row.1))
}

fn nearest_key(key: &str) -> Option<&'static str> {
    let options = CONFIGURABLE_VERBS.iter().flat_map(|&verb| options::of(verb));
    spelling::nearest(key, options.map(Opt::name))
}

fn unknown_section(name: &str) -> String {
    let names = SECTIONS.map(|row| row.1);
    match nearest_section(name) {
        Some(meant) => format!("unknown section [{name}]; did you mean [{meant}]?"),
        None => format!("unknown section [{name}]; the sections are [{}]", names.join("], [")),
    }
}

/// The option that a key sets. Returns `None` for a key at the top of the file that is meant for
/// another command.
fn option_for(
    key: &str,
    section: Option<Section>,
    verb: Verb,
) -> Result<Option<&'static Opt>, String> {
    let own = options::named(section.map_or(verb, Section::verb), key);
    let any = own.or_else(|| CONFIGURABLE_VERBS.iter().find_map(|&verb| options::named(verb, key)));
    match any {
        Some(option) if option.is_flag_only => {
            Err(format!("{key} has no effect in this file; give -{key} on the command line"))
        }
        Some(_) if own.is_none() && section.is_some() => Err(format!(
            "{key} has no effect in this section; move it to another section, or remove it"
        )),
        Some(_) => Ok(own),
        None => Err(match nearest_key(key) {
            Some(meant) => format!("unknown key {key:?}; did you mean {meant}?"),
            None => format!("unknown key {key:?}; `maze describe config` lists the keys"),
        }),
    }
}

/// The value of a key as it would be written on the command line.
fn value_for(option: &Opt, values: &[String], file: &Path) -> Result<OsString, String> {
    let may_be_name = matches!(option.name(), "theme" | "mask");
    let mut items = Vec::new();
    for written in values {
        if may_be_name && !folders::named_in(file, written).is_file() {
            items.extend(written.split(',').map(str::trim));
        } else {
            items.push(written);
        }
    }
    let resolved = |written: &str| {
        let path = folders::named_in(file, written);
        // A plain word is the name of a theme or a mask if that name is built in, or if no such
        // file exists.
        let is_name = !written.contains(['/', '.', '~'])
            && (Value(written.as_ref()).is_built_in() || !path.is_file());
        let is_path = option.takes_paths && !written.is_empty() && !(may_be_name && is_name);
        if is_path { path.into_os_string() } else { written.into() }
    };
    let separator = [if option.is_repeatable { PATH_SEPARATOR } else { b',' }];
    let value = Vec::from_iter(items.into_iter().map(resolved)).join(OsStr::from_bytes(&separator));
    match option.kind {
        OptionKind::Switch(_) => {
            Ok(option.switch_value(Value(&value).on()?).unwrap_or_default().into())
        }
        OptionKind::Valued(_) => Ok(value),
    }
}
