//! Reads the files that a request names: photographs, the logo, the mask, themes and mazes.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Result, anyhow, ensure};

use super::{
    ClockFormat, MaskSource, Request, ShowSettings, Source, Surroundings, Task, themes,
    xscreensaver,
};
use crate::catalog::Entry;
use crate::formats::images::loader;
use crate::formats::{Album, Cancellation, MazeFile, Stamp};
use crate::maze::{Figure, Mask, Maze};
use crate::paint::{Logo, Themes};
use crate::report::usage;

/// What has been read. A field is `None` if no file was named for it, or if the file is unusable.
pub struct Inputs {
    pub logo: Option<Logo>,
    pub masks: Option<Vec<Mask>>,
    pub themes: Option<Themes>,
    pub mazes: Option<LoadedMazes>,
}

pub struct LoadedMazes {
    pub mazes: Arc<[Maze]>,
    /// False if the file had damaged records.
    pub faultless: bool,
}

pub struct InputReader<'a> {
    pub surroundings: &'a Surroundings<'a>,
    pub warnings: Vec<String>,
}

impl InputReader<'_> {
    /// Reads one input. If reading fails and the failure is only a warning, a running show keeps
    /// the value that `earlier` takes from its settings, and a new show runs without the input.
    fn read<T>(
        &mut self,
        source: Source,
        read: impl FnOnce() -> Result<T>,
        earlier: impl FnOnce(&ShowSettings) -> Option<T>,
    ) -> Result<Option<T>> {
        self.surroundings.cancellation.check()?;
        let error = match read() {
            Ok(value) => return Ok(Some(value)),
            Err(error) if self.surroundings.is_fatal_from(source) => return Err(error),
            Err(error) => error,
        };
        let kept = self.surroundings.running.and_then(earlier);
        let outcome = if kept.is_some() { "keeps its earlier value" } else { "is ignored" };
        self.warnings.push(format!("{error} (for now, that setting {outcome})"));
        Ok(kept)
    }

    pub fn album(&mut self, request: &Request, stamps: &mut Vec<Stamp>) -> Result<Option<Album>> {
        let Surroundings { task, running, cancellation, .. } = *self.surroundings;
        let source = request.sources.picture;
        let mut roots = request.pictures.clone();
        if request.uses_xscreensaver_pictures {
            roots.extend(self.read(source, || xscreensaver::image_directory(stamps), |_| None)?);
        }
        if roots.is_empty() {
            return Ok(None);
        }
        let open = || Album::open(&roots, request.order, request.show.look.fit, cancellation);
        let Some(album) = self.read(source, open, |show| show.maze.album.clone())? else {
            // A network drive is often mounted after the desktop has started.
            let is_awaited = task == Task::Show && running.is_none() && !roots[0].is_file();
            return Ok(is_awaited.then(|| Album::empty_for_now(&roots, request.order)));
        };
        if roots.len() > 1 {
            for error in roots.iter().filter_map(|root| Album::check_readable(root).err()) {
                if self.surroundings.is_fatal_from(source) {
                    return Err(error);
                }
                self.warnings.push(format!("{error} (for now, only the other pictures are shown)"));
            }
        }
        Ok(Some(album))
    }

    /// Reads every input except the photographs, and adds the theme files to `stamps`.
    pub fn others(&mut self, request: &Request, stamps: &mut Vec<Stamp>) -> Result<Inputs> {
        let Surroundings { resources, cancellation, .. } = self.surroundings;
        let sources = request.sources;
        let mut inputs = Inputs { logo: None, masks: None, themes: None, mazes: None };
        if let Some(path) = &request.logo {
            let read = || Ok(Logo::Custom(Arc::new(loader::read_logo(path, cancellation)?)));
            inputs.logo = self.read(sources.logo, read, |show| show.maze.logo.clone())?;
        }
        if let Some(mask) = &request.mask {
            // A shape from the settings file may be the reason why the mask cannot be used.
            let source = if sources.shape == Source::File { Source::File } else { sources.mask };
            let surroundings = self.surroundings;
            let earlier = |show: &ShowSettings| {
                let is_usable = can_be_masked(request) && show.clock.is_none();
                (is_usable && show.maze.is_masked()).then(|| show.maze.masks.clone())
            };
            inputs.masks =
                self.read(source, || read_masks(mask, request, surroundings), earlier)?;
        }
        if !request.themes.is_empty() {
            let read = || themes::load(&request.themes, resources, stamps);
            inputs.themes =
                self.read(sources.theme, read, |show| Some(show.look.themes.clone()))?;
        }
        if let Some(path) = &request.load {
            let read = || {
                let mut file = MazeFile::open(path, request.files.read_options)?;
                Ok(LoadedMazes { mazes: file.load()?.into(), faultless: file.faultless })
            };
            let earlier = |show: &ShowSettings| {
                let mazes = Arc::clone(&show.maze.loaded);
                (!mazes.is_empty()).then_some(LoadedMazes { mazes, faultless: true })
            };
            inputs.mazes = self.read(sources.load, read, earlier)?;
        }
        Ok(inputs)
    }
}

fn can_be_masked(request: &Request) -> bool {
    request.show.maze.recipe.shapes.entries().iter().any(|shape| !shape.is_disc())
}

pub fn clock_format(request: &Request) -> ClockFormat {
    request.clock_format.clone().unwrap_or(ClockFormat("%H:%M".into()))
}

fn read_masks(
    source: &MaskSource,
    request: &Request,
    surroundings: &Surroundings,
) -> Result<Vec<Mask>> {
    ensure!(
        can_be_masked(request),
        usage!(
            "a polar maze is always a disc, so it cannot have a mask or text; give another -shape"
        )
    );
    match source {
        MaskSource::Text(text) => Ok(vec![Mask::Text(text.clone())]),
        MaskSource::Named(names) => {
            names.iter().map(|name| named_mask(name, surroundings.cancellation)).collect()
        }
        // The first maze's text shows whether the cells are small enough for the clock.
        MaskSource::Clock => {
            Ok(vec![Mask::Time(clock_format(request).spell(surroundings.time_of_day)?)])
        }
    }
}

fn named_mask(path: &Path, cancellation: &Cancellation) -> Result<Mask> {
    if let Some(figure) = path.to_str().and_then(Figure::named) {
        return Ok(Mask::Figure(figure));
    }
    let figures = Figure::names().join(", ");
    ensure!(
        path.extension().is_some() || path.exists(),
        "there is no mask {path:?}; give a picture file, or one of {figures}"
    );
    let picture = loader::read_mask(path, cancellation)?;
    let blank = || {
        anyhow!("the mask {path:?} is blank; draw a figure on a plain or transparent background")
    };
    Mask::of_picture(picture.size, &picture.pixels).ok_or_else(blank)
}
