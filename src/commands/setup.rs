//! Settles a show's settings: the resources under the flags, and the files that they name.

use std::path::Path;
use std::sync::Arc;

use anyhow::Result;

use super::mazer_file::MazerFile;
use crate::cli::{Invocation, Settings};
use crate::formats::png;
use crate::maze::Maze;
use crate::paint::{Geometry, Logo, Size};
use crate::report::{Usage, warn};
use crate::show::Script;
use crate::x11::resources::Resources;
use crate::x11::{Display, VisualChoice};

pub struct Setup {
    pub settings: Settings,
    pub script: Arc<Script>,
    pub seed: u64,
    pub density: f32,
    /// False if a loaded file had damaged records.
    pub sound: bool,
}

impl Setup {
    /// With no display, the only resources are those of `-xrm`.
    pub fn new(invocation: &Invocation, display: Option<&Display>) -> Result<Self> {
        let flags = &invocation.settings;
        let resources =
            display.map(Resources::of).transpose()?.unwrap_or_default().with_lines(&flags.xrm);
        let mut settings = invocation.settings_over(&resources)?;

        if let Some(display) = display.filter(|_| settings.window.opens_a_window()) {
            let checked =
                settings.window.visual.check(display).map_err(|complaint| Usage(complaint).into());
            if lenient(checked, flags.window.visual != VisualChoice::Default)?.is_none() {
                settings.window.visual = VisualChoice::Default;
            }
        }
        if let Some(path) = &settings.logo
            && let Some(sprite) = lenient(png::read_logo(path), flags.logo.is_some())?
        {
            settings.script.logo = Some(Logo::Custom(Arc::new(sprite)));
        }
        let mut sound = true;
        if let Some(path) = &settings.load
            && let Some((mazes, all_sound)) = lenient(load(path, &settings), flags.load.is_some())?
        {
            (settings.script.shelf, sound) = (mazes.into(), all_sound);
        }
        let (script, seed) = (Arc::new(settings.script.clone()), settings.seed()?);
        Ok(Self { settings, script, seed, density: resources.density(), sound })
    }

    pub fn warn_of_cropping(&self, room: Size) {
        let mut sizes = self.script.shelf.iter().map(|maze| maze.grid.dimensions());
        if let Some(size) = sizes.find(|&size| !Geometry::new(size, Geometry::MIN_CELL).fits(room))
        {
            let Size { width, height } = Geometry::new(size, Geometry::MIN_CELL).size();
            warn(format_args!(
                "only a part of the {size} maze will show; the whole needs -geometry {width}x{height}"
            ));
        }
    }
}

/// What a flag asks for must work. What a resource asks for only warns, since a screensaver that
/// exits leaves its host with an error on the screen.
fn lenient<T>(result: Result<T>, from_flag: bool) -> Result<Option<T>> {
    match result {
        Err(error) if !from_flag => {
            warn(format_args!("{error}; going on without that resource"));
            Ok(None)
        }
        result => result.map(Some),
    }
}

fn load(path: &Path, settings: &Settings) -> Result<(Vec<Maze>, bool)> {
    let mut file = MazerFile::open(path, settings.size)?;
    let mut mazes = Vec::new();
    while let Some(record) = file.next_usable()? {
        mazes.push(record.maze);
    }
    if mazes.is_empty() { file.fail_as_empty() } else { Ok((mazes, file.sound)) }
}
