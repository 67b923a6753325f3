//! Turns a request into the final settings, which nothing changes afterwards.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use rand::TryRng;

use super::inputs::{InputReader, Inputs, clock_format};
use super::{
    ClockFormat, FileSettings, MazeSettings, Mood, PhotoPreset, Placement, PlaySettings, Request,
    Resources, ShowSettings, Source, Target, Timing, WindowSettings,
};
use crate::catalog::Choice;
use crate::formats::{Album, Cancellation, Stamp, WriteOptions};
use crate::maze::{Mask, Recipe};
use crate::paint::{LookSettings, Themes};

/// A host starts one program for each monitor. Programs that start within the same period of this
/// length share a seed, so that their tours change together.
const SHARED_START: Duration = Duration::from_secs(120);

/// The frame rate of a live clock or calm tour, which move slowly and run for hours.
const SLOW_SHOW_RATE: u32 = 20;

#[derive(Clone, Copy, PartialEq)]
pub enum Task {
    Show,
    Record,
    Play,
    WriteMazes,
}

/// Everything besides the request that the settings depend on.
pub struct Surroundings<'a> {
    pub task: Task,
    pub resources: &'a Resources,
    /// Whether a screensaver host runs the program.
    pub is_hosted: bool,
    pub time_of_day: Duration,
    /// The settings of the show that is running, during a reload.
    pub running: Option<&'a ShowSettings>,
    pub cancellation: &'a Cancellation,
}

impl Surroundings<'_> {
    /// Whether an unusable value from `source` is an error instead of a warning. It is an error
    /// only on the command line and outside a host, because a host shows an error on the screen
    /// when its screensaver exits.
    pub(super) fn is_fatal_from(&self, source: Source) -> bool {
        source == Source::Flag && !self.is_hosted
    }
}

pub struct Settings {
    pub show: Arc<ShowSettings>,
    pub window: WindowSettings,
    pub files: FileSettings,
    pub play: PlaySettings,
    pub seed: u64,
    pub is_seed_given: bool,
    pub stats: bool,
    pub rests_on_battery: bool,
    /// The desktop's HiDPI factor.
    pub density: f32,
    /// Whether a maze that cannot be laid out as asked is an error, and not just a warning.
    pub is_bad_layout_fatal: bool,
    /// Whether the show may use another monitor if the named one does not exist.
    pub is_monitor_optional: bool,
    /// Whether the levels of a game may choose their own shapes.
    pub has_free_shape: bool,
    /// False if a loaded file had damaged records.
    pub faultless: bool,
    /// The files that the options name as inputs.
    pub inputs: Vec<PathBuf>,
}

impl Settings {
    /// Whether a running show can change over to the other settings without opening new windows.
    pub fn can_reuse_windows_for(&self, other: &Self) -> bool {
        let fixed = |it: &Self| {
            let given_seed = it.is_seed_given.then_some(it.seed);
            (it.play, it.files.read_options.size, it.stats, it.show.timing.duration, given_seed)
        };
        self.window == other.window
            && self.files.output == other.files.output
            && fixed(self) == fixed(other)
    }
}

/// Returns the settings and the warnings for the user. `merge` merges the layers of settings, with
/// a preset for photographs if it is given one. The files of colours are added to `stamps`.
pub fn settle(
    merge: &dyn Fn(Option<PhotoPreset>) -> Request,
    surroundings: &Surroundings,
    stamps: &mut Vec<Stamp>,
) -> Result<(Settings, Vec<String>)> {
    let Surroundings { task, .. } = *surroundings;
    let mut reader = InputReader { surroundings, warnings: Vec::new() };
    let plain = merge(None);
    let album = reader.album(&plain, stamps)?;
    let is_photo_tour = album.is_some() && plain.show.tour.is_some();
    let request = match task {
        _ if album.is_none() || is_photo_tour => plain,
        Task::WriteMazes => merge(Some(PhotoPreset::Printed)),
        _ => merge(Some(PhotoPreset::Shown)),
    };
    let inputs = reader.others(&request, stamps)?;

    let seed = request.seed.map_or_else(random_seed, Ok)?;
    let period = surroundings.time_of_day.as_secs() / SHARED_START.as_secs();
    let shared_seed = request.seed.unwrap_or(if surroundings.is_hosted { period } else { seed });
    let show_of = |request| ShowSettings { shared_seed, ..show(request, &inputs, &album, task) };
    let in_tour = is_photo_tour.then(|| merge(Some(PhotoPreset::InTour)));
    let photo_rounds = in_tour.as_ref().map(|request| Arc::new(show_of(request)));
    let show = ShowSettings { photo_rounds, ..show_of(&request) };
    reader.warnings.extend(show.clock.iter().flat_map(ClockFormat::warnings));

    let sources = request.sources;
    let of_layout = [sources.mask, sources.grid_size];
    let settings = Settings {
        window: window(&request, task),
        files: files(&request, &show, seed),
        show: Arc::new(show),
        play: request.play,
        seed,
        is_seed_given: request.seed.is_some(),
        stats: request.stats,
        rests_on_battery: request.rests_on_battery,
        density: surroundings.resources.density(),
        is_bad_layout_fatal: of_layout.iter().any(|&source| surroundings.is_fatal_from(source))
            && !of_layout.contains(&Source::File),
        is_monitor_optional: sources.monitor == Source::File,
        has_free_shape: !sources.shape.is_explicit(),
        faultless: inputs.mazes.as_ref().is_none_or(|loaded| loaded.faultless),
        inputs: request.inputs(),
    };
    Ok((settings, reader.warnings))
}

fn show(request: &Request, inputs: &Inputs, album: &Option<Album>, task: Task) -> ShowSettings {
    let ShowSettings { maze, look, .. } = request.show.clone();
    let logo = if request.logo.is_some() { inputs.logo.clone().or(maze.logo) } else { maze.logo };
    // A disc cannot be masked, so it is left out of a list of shapes.
    let shapes = maze.recipe.shapes.filtered(|shape| inputs.masks.is_none() || !shape.is_disc());
    let maze = MazeSettings {
        recipe: Recipe { shapes: shapes.unwrap_or(maze.recipe.shapes), ..maze.recipe },
        loaded: inputs.mazes.as_ref().map_or(maze.loaded, |loaded| Arc::clone(&loaded.mazes)),
        size: request.files.read_options.size,
        masks: inputs.masks.clone().unwrap_or_default(),
        album: album.clone(),
        logo,
        ..maze
    };
    let themes = match &inputs.themes {
        Some(themes) if !request.themes.is_empty() => themes.clone(),
        _ if would_flash(request) => {
            Themes::of(look.themes.entries().iter().copied().filter(|it| !it.floor.is_light()))
        }
        _ => look.themes,
    };
    let clock = matches!(maze.masks[..], [Mask::Time(_)]).then(|| clock_format(request));
    let timing = timing(request, task, clock.is_some());
    ShowSettings {
        maze,
        look: LookSettings { themes, ..look },
        timing,
        clock,
        ..request.show.clone()
    }
}

/// Whether the tour's own mix of dark and light themes would flash with the user's timing.
fn would_flash(request: &Request) -> bool {
    let ShowSettings { tour, timing, look, .. } = &request.show;
    tour.is_some()
        && request.sources.theme == Source::Default
        && look.themes.entries().iter().any(|theme| !theme.floor.is_light())
        && !timing.can_brighten_slowly()
}

fn timing(request: &Request, task: Task, is_clock: bool) -> Timing {
    let timing = request.show.timing.clone();
    let is_slow = task == Task::Show && (is_clock || request.show.tour == Some(Mood::Calm));
    let usual_rate = if is_slow { SLOW_SHOW_RATE } else { timing.frame_rate };
    // A recording has to end.
    let usual_count = (task == Task::Record && timing.duration.is_none()).then_some(1);
    Timing {
        frame_rate: request.frame_rate.unwrap_or(usual_rate),
        count: timing.count.or(usual_count),
        ..timing
    }
}

fn window(request: &Request, task: Task) -> WindowSettings {
    let given = &request.window;
    let is_big_game = task == Task::Play && request.play.big;
    let target = if is_big_game { Target::Own(Placement::Fullscreen) } else { given.target };
    let fills_a_monitor = matches!(target, Target::Own(Placement::Fullscreen | Placement::Desktop));
    WindowSettings {
        target,
        monitor: if fills_a_monitor { given.monitor.clone() } else { None },
        spans: given.spans && given.covers_monitors() && given.opens_a_window(),
        ..given.clone()
    }
}

fn files(request: &Request, show: &ShowSettings, seed: u64) -> FileSettings {
    // Without a theme or a style of the user's, a picture is black on white.
    let has_style = show.look.styles != Choice::default() && show.maze.album.is_none();
    let look = (has_style || request.sources.theme.is_explicit()).then(|| show.look.clone());
    let write_options = WriteOptions {
        look,
        seed,
        cell: show.maze.grid_size,
        ..request.files.write_options.clone()
    };
    FileSettings { write_options, ..request.files.clone() }
}

/// The seed is below 2^53, so that every JSON reader holds it exactly.
fn random_seed() -> Result<u64> {
    let bits = rand::rngs::SysRng.try_next_u64();
    Ok(bits.context("the system has no random numbers; give -seed")? >> 11)
}
