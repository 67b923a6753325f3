//! The one place where a request becomes final settings: it reads the files that are named, and
//! makes the values agree.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail, ensure};
use rand::TryRng;

use super::presets::{CALM_RATE, CLOCK_RATE};
use super::{
    ClockFormat, FileSettings, MaskSource, Mood, Placement, PlaySettings, Request, Resources,
    ShowSettings, Source, Target, VisualChoice, WindowGeometry, WindowSettings, themes,
};
use crate::catalog::{Choice, Entry};
use crate::formats::images::loader;
use crate::formats::{Album, MazeFile, Stamp, Writing};
use crate::maze::{Figure, Mask};
use crate::paint::Logo;
use crate::report::usage;

/// A host starts a program for each monitor. Those that start within one such time tour alike.
const SHARED_START: Duration = Duration::from_secs(120);

#[derive(Clone, Copy, PartialEq)]
pub enum Task {
    Show,
    Record,
    Play,
    WriteMazes,
}

pub struct Surroundings<'a> {
    pub task: Task,
    pub resources: &'a Resources,
    /// Whether a screensaver host runs the program.
    pub is_hosted: bool,
    pub time_of_day: Duration,
    pub check_visual: &'a dyn Fn(VisualChoice) -> Result<()>,
}

pub struct Settings {
    pub show: Arc<ShowSettings>,
    pub window: WindowSettings,
    pub files: FileSettings,
    pub play: PlaySettings,
    pub seed: u64,
    pub is_seed_given: bool,
    pub stats: bool,
    pub density: f32,
    /// Whether a maze that cannot be laid out as asked is an error, and not just a warning.
    pub insists_on_layout: bool,
    /// Whether the levels of a game may choose their own shapes.
    pub has_free_shape: bool,
    /// False if a loaded file had damaged records.
    pub faultless: bool,
    /// The files that the options name as inputs.
    pub inputs: Vec<PathBuf>,
}

struct Settler<'a> {
    request: Request,
    surroundings: &'a Surroundings<'a>,
    warnings: Vec<String>,
}

/// The settings, and what the user is to be warned of. The files of colours are stamped.
pub fn settle(
    request: Request,
    surroundings: &Surroundings,
    stamps: &mut Vec<Stamp>,
) -> Result<(Settings, Vec<String>)> {
    let inputs = request.inputs();
    let mut settler = Settler { request, surroundings, warnings: Vec::new() };
    let sources = settler.request.sources;
    settler.request.show.sources = sources;
    settler.window()?;
    settler.photos()?;
    settler.attempt(sources.logo, read_logo)?;
    // A shape from the file may be what leaves no room for a mask.
    let mask_source = if sources.shape == Source::File { Source::File } else { sources.mask };
    settler.attempt(mask_source, |request| read_mask(request, surroundings.time_of_day))?;
    settler
        .attempt(sources.theme, |request| themes::load(request, surroundings.resources, stamps))?;
    settler.timing();
    let faultless = settler.mazes()?;
    let of_layout = [sources.mask, sources.grid_size];
    let insists_on_layout =
        of_layout.iter().any(|&it| settler.insists(it)) && !of_layout.contains(&Source::File);

    let Request { mut show, window, mut files, play, seed, stats, .. } = settler.request;
    let start = surroundings.time_of_day.as_secs() / SHARED_START.as_secs();
    let shared_seed = seed.or(surroundings.is_hosted.then_some(start));
    let is_seed_given = seed.is_some();
    let seed = seed.map_or_else(random_seed, Ok)?;
    show.shared_seed = shared_seed.unwrap_or(seed);
    settler.warnings.extend(show.clock.iter().flat_map(ClockFormat::warnings));
    let has_style = show.look.styles != Choice::default() && show.maze.album.is_none();
    let has_look = sources.theme >= Source::File || has_style;
    let look = has_look.then(|| show.look.clone());
    files.writing = Writing { look, seed, cell: show.maze.grid_size, ..files.writing };
    let settings = Settings {
        show: Arc::new(show),
        window,
        files,
        play,
        seed,
        is_seed_given,
        stats,
        density: surroundings.resources.density(),
        insists_on_layout,
        has_free_shape: sources.shape < Source::File,
        faultless,
        inputs,
    };
    Ok((settings, settler.warnings))
}

impl Settings {
    /// Whether a running show can change over to the others in the windows that it has.
    pub fn can_turn_into(&self, other: &Self) -> bool {
        let fixed = |it: &Self| {
            let given_seed = it.is_seed_given.then_some(it.seed);
            (it.play, it.files.reading.size, it.stats, it.show.timing.duration, given_seed)
        };
        self.window == other.window
            && self.files.output == other.files.output
            && fixed(self) == fixed(other)
    }
}

impl Settler<'_> {
    /// What a flag asks for must work. What a resource, a file or a host asks for only warns, since
    /// a screensaver that exits leaves its host with an error on the screen.
    fn insists(&self, source: Source) -> bool {
        source == Source::Flag && !self.surroundings.is_hosted
    }

    fn attempt<T>(
        &mut self,
        source: Source,
        step: impl FnOnce(&mut Request) -> Result<T>,
    ) -> Result<Option<T>> {
        match step(&mut self.request) {
            Err(error) if !self.insists(source) => {
                self.warnings.push(format!("{error}; going on without it"));
                Ok(None)
            }
            result => result.map(Some),
        }
    }

    /// A resource may well be meant for another use of the program, so only a flag is remarked on.
    fn ignore(&mut self, source: Source, warning: &str) {
        self.warnings.extend((source == Source::Flag).then(|| warning.into()));
    }

    fn window(&mut self) -> Result<()> {
        let Request { sources, .. } = self.request;
        let check = self.surroundings.check_visual;
        if self.request.window.opens_a_window()
            && self.attempt(Source::Resource, |request| check(request.window.visual))?.is_none()
        {
            self.request.window.visual = VisualChoice::Default;
        }
        let window = &mut self.request.window;
        let is_wallpaper = window.is_wallpaper() && sources.desktop >= Source::File;
        if is_wallpaper && sources.geometry == Source::Resource {
            // That is the geometry of the ordinary window.
            window.geometry = WindowGeometry::default();
        }
        if self.surroundings.task == Task::Play && self.request.play.big {
            window.target = Target::Own(Placement::Fullscreen);
        }
        if !matches!(window.target, Target::Own(Placement::Fullscreen | Placement::Desktop)) {
            window.monitor = None;
            self.ignore(sources.monitor, "-monitor is ignored without -desktop or -fullscreen");
        }
        let window = &mut self.request.window;
        if window.spans && !(window.covers_monitors() && window.opens_a_window()) {
            window.spans = false;
            self.ignore(sources.span, "-span is ignored without -desktop or -saver");
        }
        Ok(())
    }

    fn photos(&mut self) -> Result<()> {
        let Some(path) = self.request.picture.take() else { return Ok(()) };
        let album = self.attempt(self.request.sources.picture, |_| Album::open(&path))?;
        let show = &mut self.request.show;
        show.maze.album = album;
        match self.surroundings.task {
            _ if show.maze.album.is_none() || show.tour.is_some() => {}
            Task::WriteMazes => show.suit_to_printed_photo(),
            _ => show.suit_to_photo(),
        }
        Ok(())
    }

    fn timing(&mut self) {
        let Request { show: ShowSettings { timing, clock, tour, .. }, sources, .. } =
            &mut self.request;
        match self.surroundings.task {
            Task::Record if timing.duration.is_some() && sources.count < Source::File => {
                timing.count = None
            }
            Task::Show if sources.frame_rate == Source::Default => {
                let calm = tour.filter(|&mood| mood == Mood::Calm).map(|_| CALM_RATE);
                let rate = clock.as_ref().map(|_| CLOCK_RATE).or(calm);
                timing.frame_rate = rate.unwrap_or(timing.frame_rate);
            }
            _ => {}
        }
    }

    /// False if a loaded file had faults.
    fn mazes(&mut self) -> Result<bool> {
        let Request { sources, .. } = self.request;
        let task = self.surroundings.task;
        let ShowSettings { maze, look, .. } = &self.request.show;
        if maze.bridge && look.has_relief() {
            self.ignore(sources.bridge, "relief has no bridge, so -bridge is left out of it");
        } else if maze.bridge && !maze.recipe.shapes.entries().iter().any(|it| it.has_squares) {
            self.ignore(sources.bridge, "-bridge is for squares and weaves, so it is ignored");
        }
        if self.request.load.is_none() && matches!(task, Task::Show | Task::Record) {
            let cause =
                "-size is ignored without -load; -geometry and -grid-size decide a maze's size";
            self.ignore(sources.size, cause);
        }
        // A resource that has the screensaver show a file says nothing of a game.
        let is_meant = |_: &_| task != Task::Play || sources.load >= Source::File;
        let Some(path) = self.request.load.take().filter(is_meant) else { return Ok(true) };
        let faultless = self.attempt(sources.load, |request| {
            let mut file = MazeFile::open(&path, request.files.reading)?;
            request.show.maze.loaded = file.load()?.into();
            Ok(file.faultless)
        })?;
        Ok(faultless.unwrap_or(true))
    }
}

/// It is below 2^53, which every JSON reader holds exactly.
fn random_seed() -> Result<u64> {
    let bits = rand::rngs::SysRng.try_next_u64();
    Ok(bits.context("the system has no random numbers; give -seed")? >> 11)
}

fn read_logo(request: &mut Request) -> Result<()> {
    if let Some(path) = &request.logo {
        request.show.maze.logo = Some(Logo::Custom(Arc::new(loader::read_logo(path)?)));
    }
    Ok(())
}

/// A disc cannot be masked, so it is left out of a list of shapes.
fn read_mask(request: &mut Request, time_of_day: Duration) -> Result<()> {
    let Request { mask: Some(source), show, clock_format, .. } = request else { return Ok(()) };
    let Some(shapes) = show.maze.recipe.shapes.filtered(|shape| !shape.is_disc()) else {
        bail!(usage!(
            "a polar maze is always a disc, and takes no mask or text; give another -shape"
        ));
    };
    show.maze.mask = Some(match source {
        MaskSource::Text(text) => Mask::Text(text.clone()),
        MaskSource::Named(path) => named_mask(path)?,
        MaskSource::Clock => {
            let format = clock_format.take().unwrap_or(ClockFormat("%H:%M".into()));
            // What the first maze will spell, by which to judge whether the cells are small enough.
            Mask::Time(show.clock.insert(format).spell(time_of_day)?)
        }
    });
    show.maze.recipe.shapes = shapes;
    Ok(())
}

fn named_mask(path: &Path) -> Result<Mask> {
    if let Some(figure) = path.to_str().and_then(Figure::named) {
        return Ok(Mask::Figure(figure));
    }
    let figures = Figure::names().join(", ");
    ensure!(
        path.extension().is_some() || path.exists(),
        "there is no mask {path:?}; name a picture, or {figures}"
    );
    let picture = loader::read_mask(path)?;
    let blank =
        || anyhow!("the mask {path:?} is blank; draw a figure on a plain or transparent ground");
    Mask::of_picture(picture.size, &picture.pixels).ok_or_else(blank)
}
