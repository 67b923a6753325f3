//! What the user has asked for, as the options fill it in, before any file is read.

use std::path::PathBuf;

use super::{ClockFormat, Placement, ShowSettings, Target, WindowSettings};
use crate::catalog::Choice;
use crate::formats::{Format, Reading, Writing};
use crate::maze::Difficulty;
use crate::paint::{Logo, Theme};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Request {
    pub show: ShowSettings,
    pub window: WindowSettings,
    pub files: FileSettings,
    pub play: PlaySettings,
    pub install: InstallSettings,
    pub seed: Option<u64>,
    pub stats: bool,
    pub settings_file: SettingsFile,
    /// Lines of X resources.
    pub xrm: Vec<String>,
    pub logo: Option<PathBuf>,
    pub load: Option<PathBuf>,
    pub picture: Option<PathBuf>,
    pub mask: Option<MaskSource>,
    /// `None` is hours and minutes.
    pub clock_format: Option<ClockFormat>,
    /// The themes to choose among, if any of them has to be read.
    pub themes: Vec<ThemeSource>,
    pub sources: Sources,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum SettingsFile {
    /// Only a live show reads it.
    #[default]
    Usual,
    Named(PathBuf),
    Ignored,
}

/// From the weakest to the strongest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Source {
    #[default]
    Default,
    /// An option that stands for several, such as `-showcase`.
    Preset,
    Resource,
    File,
    Flag,
}

/// Where each value came from, for those whose meaning depends on it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Sources {
    pub bridge: Source,
    pub build_time: Source,
    pub count: Source,
    pub desktop: Source,
    pub frame_rate: Source,
    pub generator: Source,
    pub geometry: Source,
    pub grid_size: Source,
    pub load: Source,
    pub logo: Source,
    pub mask: Source,
    pub monitor: Source,
    pub name: Source,
    /// Of the delay between steps, or the time to solve.
    pub pace: Source,
    pub picture: Source,
    pub post_delay: Source,
    pub pre_delay: Source,
    pub shape: Source,
    pub size: Source,
    pub solver: Source,
    pub span: Source,
    pub theme: Source,
}

#[derive(Clone, Debug, PartialEq)]
pub enum ThemeSource {
    Named(Choice<Theme>),
    Terminal,
    File(PathBuf),
}

#[derive(Clone, Debug, PartialEq)]
pub enum MaskSource {
    /// A figure's name, or else a picture's.
    Named(PathBuf),
    Text(String),
    Clock,
}

/// How mazes are read and written.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct FileSettings {
    /// Its size is also that of mazes to be made.
    pub reading: Reading,
    pub writing: Writing,
    pub output: Option<PathBuf>,
    pub format: Option<&'static Format>,
    pub difficulty: Option<Difficulty>,
    pub append: bool,
    pub unique: bool,
    pub json: bool,
    pub index: Option<u64>,
    /// Whether a recording ends on the frame that it starts with.
    pub loops: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PlaySettings {
    pub big: bool,
    pub no_save: bool,
    pub levels: bool,
    pub fog: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct InstallSettings {
    pub prefix: Option<PathBuf>,
    pub destdir: Option<PathBuf>,
    pub user: bool,
    pub autostart: bool,
    pub dry_run: bool,
}

impl InstallSettings {
    pub fn is_only_autostart(&self) -> bool {
        self.autostart && !self.user && self.prefix.is_none()
    }
}

impl Request {
    /// The files that the options name as inputs, apart from those of the themes.
    pub fn inputs(&self) -> Vec<PathBuf> {
        let mut files =
            Vec::from_iter([&self.logo, &self.load, &self.picture].into_iter().flatten());
        if let Some(MaskSource::Named(path)) = &self.mask {
            files.push(path);
        }
        if let SettingsFile::Named(path) = &self.settings_file {
            files.push(path);
        }
        files.into_iter().cloned().collect()
    }

    pub fn choose_themes(&mut self, sources: Vec<ThemeSource>) {
        match &sources[..] {
            [ThemeSource::Named(themes)] => {
                self.show.look.themes = themes.clone().into();
                self.themes.clear();
            }
            _ => self.themes = sources,
        }
    }

    /// The emblem stands in until a file has been read.
    pub fn choose_logo(&mut self, logo: Option<Logo>, file: Option<PathBuf>) {
        self.show.maze.logo = logo;
        self.logo = file;
    }

    /// Turning off a target that is not in force changes nothing.
    pub fn aim(&mut self, target: Target, on: bool) {
        if on {
            self.window.target = target;
        } else if self.window.target == target {
            self.window.target = Target::Own(Placement::Normal);
        }
    }
}
