//! The settings that name files, and those of the commands that work on files.

use std::path::PathBuf;

use super::ClockFormat;
use crate::catalog::Choice;
use crate::formats::drawn::WantedEnds;
use crate::formats::pdf::PageLayout;
use crate::formats::{Kind, Reading};
use crate::maze::Dimensions;
use crate::paint::Theme;

/// What a show reads before it starts.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sources {
    /// Lines of X resources.
    pub xrm: Vec<String>,
    pub logo: Option<PathBuf>,
    pub load: Option<PathBuf>,
    pub mask: Option<MaskSource>,
    /// `None` is hours and minutes.
    pub clock_format: Option<ClockFormat>,
    /// The themes to choose among, if any of them has to be read.
    pub themes: Vec<ThemeSource>,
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

/// What mazes can be written as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Mazer,
    Json,
    Text,
    Ascii,
    Tiles,
    Svg,
    Png,
    Pdf,
}

impl Format {
    pub const NAMED: [(&str, Self); 8] = [
        ("mazer", Self::Mazer),
        ("json", Self::Json),
        ("text", Self::Text),
        ("ascii", Self::Ascii),
        ("tiles", Self::Tiles),
        ("svg", Self::Svg),
        ("png", Self::Png),
        ("pdf", Self::Pdf),
    ];

    pub fn of_extension(extension: &str) -> Option<Self> {
        let others = [("jsonl", Self::Json), ("txt", Self::Text), ("asc", Self::Ascii)];
        Self::NAMED.into_iter().chain(others).find(|&(name, _)| name == extension).map(|(_, it)| it)
    }

    /// Whether a file of it shows only one maze.
    pub fn is_picture(self) -> bool {
        matches!(self, Self::Svg | Self::Png)
    }
}

/// How mazes are read and written.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct FileSettings {
    pub size: Option<Dimensions>,
    pub from: Option<Kind>,
    pub ends: WantedEnds,
    pub wall_width: Option<i32>,
    pub page: PageLayout,
    pub title: Option<String>,
    pub output: Option<PathBuf>,
    pub format: Option<Format>,
    pub append: bool,
    pub unique: bool,
    pub json: bool,
    pub index: Option<u64>,
    pub solution: bool,
    /// Whether a recording ends on the frame that it starts with.
    pub loops: bool,
}

impl FileSettings {
    /// The size of the Amiga's mazes.
    pub const MAZER_SIZE: Dimensions = Dimensions::new(7, 7);

    pub fn reading(&self) -> Reading {
        Reading { kind: self.from, size: self.size, ends: self.ends }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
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
    pub dry_run: bool,
}
