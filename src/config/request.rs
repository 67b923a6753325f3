//! What the user has asked for: the merged layers of settings, before any file that they name is
//! read.

use std::path::PathBuf;

use super::{ClockFormat, Placement, ShowSettings, Target, WindowSettings};
use crate::catalog::Choice;
use crate::formats::{Format, Order, ReadOptions, WriteOptions};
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
    /// `None` leaves the frame rate to the kind of show.
    pub frame_rate: Option<u32>,
    pub stats: bool,
    pub rests_on_battery: bool,
    pub settings_file: SettingsFile,
    /// Lines of X resources.
    pub xrm: Vec<String>,
    pub logo: Option<PathBuf>,
    pub load: Option<PathBuf>,
    pub pictures: Vec<PathBuf>,
    /// Whether xscreensaver's own directory of pictures is added to `pictures`.
    pub uses_xscreensaver_pictures: bool,
    pub order: Order,
    pub mask: Option<MaskSource>,
    /// `None` stands for hours and minutes.
    pub clock_format: Option<ClockFormat>,
    /// The themes to choose among, if any of them has to be read.
    pub themes: Vec<ThemeSource>,
    pub sources: Sources,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum SettingsFile {
    /// The file in the user's configuration directory, which only a live show reads.
    #[default]
    Usual,
    Named(PathBuf),
    Ignored,
}

/// The kinds of place that a value can come from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Source {
    #[default]
    Default,
    /// The desktop's X resources, or `-xrm`.
    Resource,
    File,
    Flag,
}

impl Source {
    /// Whether the user chose the value for this program alone.
    pub fn is_explicit(self) -> bool {
        matches!(self, Self::File | Self::Flag)
    }
}

/// The source of each value that can turn out to be unusable. The source decides whether an
/// unusable value is an error or a warning.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Sources {
    pub grid_size: Source,
    pub load: Source,
    pub logo: Source,
    pub mask: Source,
    pub monitor: Source,
    pub picture: Source,
    pub shape: Source,
    pub theme: Source,
}

#[derive(Clone, Debug, PartialEq)]
pub enum ThemeSource {
    Named(Choice<Theme>),
    Terminal,
    File(PathBuf),
    /// A value with commas. It is a file if there is one of that name, and otherwise this list.
    FileOrList(PathBuf, Vec<Self>),
}

impl ThemeSource {
    pub fn has_terminal(&self) -> bool {
        match self {
            Self::FileOrList(_, list) => list.contains(&Self::Terminal),
            source => *source == Self::Terminal,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum MaskSource {
    /// Names of built-in figures, and paths of pictures.
    Named(Vec<PathBuf>),
    Text(String),
    Clock,
}

/// How mazes are read and written.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct FileSettings {
    /// `read_options.size` is also the size of the mazes that are made.
    pub read_options: ReadOptions,
    pub write_options: WriteOptions,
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
    /// The level to start at, counted from 0.
    pub first_level: u64,
    pub fog: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct InstallSettings {
    pub prefix: Option<PathBuf>,
    pub destdir: Option<PathBuf>,
    pub user: bool,
    pub selects: bool,
    pub autostart: bool,
    pub dry_run: bool,
}

impl InstallSettings {
    pub fn is_only_autostart(&self) -> bool {
        self.autostart && !self.user && self.prefix.is_none()
    }
}

impl Request {
    /// The files that the options name as inputs, except for theme files.
    pub fn inputs(&self) -> Vec<PathBuf> {
        let mut files =
            Vec::from_iter([&self.logo, &self.load].into_iter().flatten().chain(&self.pictures));
        if let Some(MaskSource::Named(paths)) = &self.mask {
            files.extend(paths);
        }
        if let SettingsFile::Named(path) = &self.settings_file {
            files.push(path);
        }
        files.into_iter().cloned().collect()
    }

    /// A copy of the request without the settings that need a file to be read.
    pub fn without_inputs(self) -> Self {
        let (pictures, themes) = Default::default();
        Self {
            logo: None,
            load: None,
            pictures,
            uses_xscreensaver_pictures: false,
            mask: None,
            themes,
            ..self
        }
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

    /// Sets the logo. If `file` is given, `logo` is the fallback for when the file cannot be read.
    pub fn choose_logo(&mut self, logo: Option<Logo>, file: Option<PathBuf>) {
        self.show.maze.logo = logo;
        self.logo = file;
    }

    /// Turning off a target that is not in force changes nothing.
    pub fn choose_target(&mut self, target: Target, on: bool) {
        if on {
            self.window.target = target;
        } else if self.window.target == target {
            self.window.target = Target::Own(Placement::Normal);
        }
    }
}
