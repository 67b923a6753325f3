//! The settings file, whose keys are the options' names.

use std::ffi::{OsStr, OsString};
use std::path::Path;

use super::options::{self, CONFIGURED};
use super::setting::{Origin, Setting};
use super::{Kind, Opt, Value, Verb, spelling};
use crate::config::toml_lines::{Statement, statements};
use crate::config::{Placement, Target, WindowSettings, folders};
use crate::report::warn;

/// After so many, it is no settings file at all.
const MOST_WARNINGS: usize = 20;

#[derive(Clone, Copy, PartialEq)]
pub enum Section {
    Desktop,
    Saver,
    Root,
    Window,
    Play,
}

/// Each with its name, and what it is for.
pub const SECTIONS: [(Section, &str, &str); 5] = [
    (Section::Desktop, "desktop", "The wallpaper: maze -desktop"),
    (Section::Saver, "saver", "maze -saver"),
    (Section::Root, "root", "Under xscreensaver and other hosts: maze -root, or -window-id"),
    (Section::Window, "window", "A window of its own, or -fullscreen"),
    (Section::Play, "play", "maze play"),
];

impl Section {
    /// Only a live show has one.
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

/// What a file says. Those with no section are the keys at its top.
#[derive(Default)]
pub struct Keys(Vec<(Option<Section>, Setting)>);

impl Keys {
    /// It warns of each line that it cannot use, in any section.
    pub fn read(path: &Path, text: &str, verb: Verb) -> Self {
        let mut keys = Self::default();
        let mut warnings = 0;
        for (line, statement) in statements(text) {
            let Err(complaint) = keys.take(statement, path, verb) else { continue };
            warnings += 1;
            if warnings > MOST_WARNINGS {
                continue;
            }
            warn(format_args!("{}, line {line}: {complaint}", path.display()));
        }
        if warnings > MOST_WARNINGS {
            let more = warnings - MOST_WARNINGS;
            warn(format_args!(
                "{} has {more} more such lines; `maze describe config` prints a good file",
                path.display()
            ));
        }
        keys
    }

    fn take(&mut self, statement: Statement, path: &Path, verb: Verb) -> Result<(), String> {
        let (section, key, values) = match statement {
            Statement::Unreadable(cause) => return Err(cause),
            Statement::Section(name) if Section::named(&name).is_some() => return Ok(()),
            Statement::Section(name) => return Err(unknown_section(&name)),
            Statement::Pair { section, key, values } => (section, key, values),
        };
        let section = match section.as_deref().map(Section::named) {
            // Its heading has had the warning.
            Some(None) => return Ok(()),
            known => known.flatten(),
        };
        let Some(option) = option_for(&key, section, verb)? else { return Ok(()) };
        let bad =
            |accepted| format!("bad value {:?} for {key}; it takes {accepted}", values.join(","));
        let value = value_for(option, &values, path).map_err(bad)?;
        let setting = Setting::new(option, value, Origin::File).map_err(bad)?;
        self.0.retain(|(other, it)| *other != section || !std::ptr::eq(it.option, option));
        self.0.push((section, setting));
        Ok(())
    }

    /// Those at the top, and then those of a section.
    pub fn of(&self, section: Option<Section>) -> impl Iterator<Item = &Setting> {
        let within = |wanted| self.0.iter().filter(move |it| it.0 == wanted).map(|it| &it.1);
        within(None).chain(within(section).filter(move |_| section.is_some()))
    }

    pub fn retain(&mut self, keep: impl Fn(&Opt) -> bool) {
        self.0.retain(|(_, setting)| keep(setting.option));
    }
}

fn unknown_section(name: &str) -> String {
    let names = SECTIONS.map(|row| row.1);
    match spelling::nearest(name, names.into_iter()) {
        Some(meant) => format!("unknown section [{name}]; did you mean [{meant}]?"),
        None => format!("unknown section [{name}]; there are [{}]", names.join("], [")),
    }
}

/// `None` for a key at the top that is meant for another command.
fn option_for(
    key: &str,
    section: Option<Section>,
    verb: Verb,
) -> Result<Option<&'static Opt>, String> {
    let own = options::named(section.map_or(verb, Section::verb), key);
    let any = own.or_else(|| CONFIGURED.iter().find_map(|&verb| options::named(verb, key)));
    match any {
        Some(option) if option.is_flag_only => {
            Err(format!("{key} has no effect in this file; give -{key} on the command line"))
        }
        Some(_) if own.is_none() && section.is_some() => {
            Err(format!("{key} has no effect in this section; move it, or take it out"))
        }
        Some(_) => Ok(own),
        None => {
            let known = CONFIGURED.iter().flat_map(|&verb| options::of(verb)).map(Opt::name);
            Err(match spelling::nearest(key, known) {
                Some(meant) => format!("unknown key {key:?}; did you mean {meant}?"),
                None => format!("unknown key {key:?}; `maze describe config` lists the keys"),
            })
        }
    }
}

/// As it would be written on the command line.
fn value_for(option: &Opt, values: &[String], file: &Path) -> Result<OsString, String> {
    let resolved = |written: &String| {
        let path = folders::named_in(file, written);
        // Some of these words are names, such as a theme's, unless there is such a file.
        let is_name = !written.contains(['/', '.', '~'])
            && (Value(written.as_ref()).is_built_in() || !path.is_file());
        let may_be_name = matches!(option.name(), "theme" | "mask");
        let is_path = option.takes_paths && !written.is_empty() && !(may_be_name && is_name);
        if is_path { path.into_os_string() } else { written.into() }
    };
    let value = Vec::from_iter(values.iter().map(resolved)).join(OsStr::new(","));
    match option.kind {
        Kind::Switch(_) => Ok(option.turned(Value(&value).on()?).unwrap_or_default().into()),
        Kind::Valued(_) => Ok(value),
    }
}
