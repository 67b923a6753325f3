//! Settles a show's settings: the resources under the flags, and the files that they name.

use std::path::Path;
use std::sync::Arc;

use anyhow::Result;

use super::maze_file::MazeFile;
use super::{masks, themes};
use crate::app::{Application, EventLoop, Watchdog};
use crate::cli::{Arguments, Invocation, Verb};
use crate::config::resources::Resources;
use crate::config::{
    FileSettings, Placement, PlaySettings, ShowSettings, Target, Timing, VisualChoice,
    WindowSettings,
};
use crate::dice::MazeId;
use crate::formats::png;
use crate::geometry::Size;
use crate::maze::Maze;
use crate::paint::{Gamut, Logo, Viewport};
use crate::platform::{self, Platform, Waker, WindowDefaults};
use crate::report::warn;
use crate::show::check_layout;

pub struct Setup {
    pub show: Arc<ShowSettings>,
    pub window: WindowSettings,
    pub seed: u64,
    pub stats: bool,
    pub density: f32,
    /// Whether a maze that cannot be laid out as asked is an error, and not just a warning.
    insists_on_layout: bool,
    /// False if a loaded file had damaged records.
    pub faultless: bool,
    pub files: FileSettings,
    pub play: PlaySettings,
}

impl Setup {
    /// Runs `session` on the display that suits the settings, and puts its failure in a user's
    /// terms.
    pub fn with_display(
        invocation: &Invocation,
        waker: &Waker,
        session: impl FnOnce(Self, &mut dyn Platform) -> Result<()>,
    ) -> Result<()> {
        let flags = &invocation.arguments.window;
        let silent = || {
            warn("the display has not answered within -duration; run maze again once it does");
            1
        };
        let connecting = Watchdog::start(waker, invocation.arguments.show.timing.duration, silent)?;
        let first = platform::connect(flags)?;
        drop(connecting);
        platform::outcome(Self::new(invocation, Some(&*first)).and_then(|setup| {
            let status = i32::from(!setup.faultless);
            let _showing = Watchdog::start(waker, setup.show.timing.duration, move || status)?;
            let mut platform = platform::reconsider(first, flags, &setup.window)?;
            session(setup, &mut *platform)
        }))
    }

    /// With no platform, the only resources are those of `-xrm`.
    pub fn new(invocation: &Invocation, platform: Option<&dyn Platform>) -> Result<Self> {
        let flags = &invocation.arguments;
        let on_server = platform.map(Platform::resources).transpose()?;
        let resources = on_server.as_ref().map(Resources::of_desktop).unwrap_or_default();
        let resources = resources.with_lines(&flags.sources.xrm);
        let arguments = invocation.over(&resources)?;
        let seed = arguments.seed()?;
        let Arguments { mut show, mut window, mut sources, files, play, stats, .. } = arguments;

        let is_strict = |flag| invocation.has_flag(flag) && !invocation.context.is_hosted;

        if let Some(platform) = platform.filter(|_| window.opens_a_window())
            && lenient(platform.check_visual(window.visual), false)?.is_none()
        {
            window.visual = VisualChoice::Default;
        }
        let fills_monitors =
            matches!(window.target, Target::Own(Placement::Fullscreen | Placement::Desktop));
        if !fills_monitors && window.monitor.take().is_some() && invocation.has_flag("monitor") {
            warn("-monitor is ignored without -desktop or -fullscreen");
        }
        if invocation.has_flag("desktop") {
            // The geometry in the resources is that of the ordinary window.
            window.geometry = flags.window.geometry;
        }
        if invocation.has_flag("size") && sources.load.is_none() && invocation.verb != Verb::Play {
            warn("-size is ignored without -load; -geometry and -grid-size decide a maze's size");
        }
        if let Some(path) = &sources.logo
            && let Some(sprite) = lenient(png::read_logo(path), is_strict("logo"))?
        {
            show.maze.logo = Some(Logo::Custom(Arc::new(sprite)));
        }
        let has_strict_mask = ["mask", "text", "clock"].into_iter().any(is_strict);
        lenient(masks::apply(&sources, &mut show), has_strict_mask)?;
        if show.timing.duration.is_some()
            && invocation.verb == Verb::Record
            && !invocation.has_flag("count")
        {
            show.timing.count = None;
        }
        let has_rate = invocation.has_flag("frame-rate")
            || show.timing.frame_rate != Timing::default().frame_rate;
        if platform.is_some() && !has_rate {
            let rate = show.clock.as_ref().map(|_| 20).or(show.is_tour.then_some(30));
            show.timing.frame_rate = rate.unwrap_or(show.timing.frame_rate);
        }
        let has_bridges = show.maze.recipe.shapes.entries().iter().any(|shape| shape.has_squares);
        if show.maze.bridge && !has_bridges && invocation.has_flag("bridge") {
            warn("-bridge is for squares and weaves, so it is ignored");
        }
        if !sources.themes.is_empty()
            && let Some(themes) =
                lenient(themes::load(&sources.themes, &resources), is_strict("theme"))?
        {
            show.look.themes = themes;
        }
        // A resource that has the screensaver show a file says nothing of a game.
        let is_game = invocation.verb == Verb::Play;
        if is_game && !invocation.has_flag("load") {
            sources.load = None;
        }
        let mut faultless = true;
        if let Some(path) = &sources.load
            && let Some(loaded) = lenient(load(path, &files), is_strict("load"))?
        {
            show.maze.loaded = loaded.0.into();
            faultless = loaded.1;
        }
        Ok(Self {
            show: Arc::new(show),
            window,
            seed,
            stats,
            density: resources.density(),
            files,
            play,
            insists_on_layout: has_strict_mask || is_strict("grid-size"),
            faultless,
        })
    }

    pub fn window_defaults(&self, size: Size, interactive: bool) -> WindowDefaults {
        let floor = self.show.look.palette(MazeId { seed: self.seed, index: 0 }, Gamut::Full).floor;
        WindowDefaults { size, floor, interactive }
    }

    pub fn event_loop<'a, A: Application>(
        &self,
        platform: &'a mut dyn Platform,
        waker: &'a Waker,
        application: &'a mut A,
    ) -> EventLoop<'a, A> {
        EventLoop {
            platform,
            waker,
            application,
            density: self.density,
            shows_fps: self.window.fps,
            duration: self.show.timing.duration,
        }
    }

    /// Finds out, once the size is known, whether the mazes can be laid out as asked.
    pub fn check_layout(&self, viewport: &Viewport) -> Result<()> {
        lenient(check_layout(&self.show, viewport).map_err(Into::into), self.insists_on_layout)?;
        Ok(())
    }
}

/// What a flag asks for must work. What a resource or a host asks for only warns, since a
/// screensaver that exits leaves its host with an error on the screen.
fn lenient<T>(result: Result<T>, is_strict: bool) -> Result<Option<T>> {
    match result {
        Err(error) if !is_strict => {
            warn(format_args!("{error}; going on without it"));
            Ok(None)
        }
        result => result.map(Some),
    }
}

/// The file's mazes, and whether it was free of faults.
fn load(path: &Path, settings: &FileSettings) -> Result<(Vec<Maze>, bool)> {
    let mut file = MazeFile::open(path, settings.reading())?;
    let mut mazes = Vec::new();
    while let Some(record) = file.next_usable()? {
        if !record.is_mazer() {
            file.route(&record);
        }
        mazes.push(record.maze);
    }
    if mazes.is_empty() { file.fail_as_empty() } else { Ok((mazes, file.faultless)) }
}
