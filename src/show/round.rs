//! One maze of the screensaver, with all that is on screen for it: a pane for each solver, and
//! the words.

use std::sync::Once;
use std::time::Duration;

use super::pace::Pace;
use super::runner::Runner;
use super::split::Split;
use super::{Pane, Replay, Stats, caption, layout};
use crate::config::ShowSettings;
use crate::dice::{MazeId, Purpose};
use crate::geometry::Rect;
use crate::maze::{Generator, Knowledge, Maker, Mask, Topology};
use crate::paint::{
    CellSize, Extras, Frame, Gamut, Label, Occasion, Outline, PainterChoice, Palette, Photo, Sheet,
    Style, Viewport,
};
use crate::report::warn;
use crate::scene::{Hold, Scene};

/// Figures change no more often than this, which is as fast as they can be read.
const READING_TIME: Duration = Duration::from_millis(100);

/// In cells.
const MOST_DRAINED: usize = 1 << 18;

pub struct Round {
    pub viewport: Viewport,
    pub palette: Palette,
    pub pace: Pace,
    generator: Option<&'static Generator>,
    knowledge: Knowledge,
    runners: Vec<Runner>,
    /// The name above each pane of a race, and then the caption's lines.
    labels: Vec<Label>,
    has_caption: bool,
    /// When the words last changed, and how many runners had started and finished by then.
    narrated: Option<(Duration, usize)>,
    /// What no pane draws, and the parts of that which have lost their pixels.
    margins: Vec<Rect>,
    uncleared: Vec<Rect>,
}

fn can_show_photos(palette: &Palette) -> bool {
    static WARNING: Once = Once::new();
    let is_fit = palette.gamut == Gamut::Full;
    if !is_fit {
        WARNING.call_once(|| warn("a photograph needs full colour, so -picture is left out"));
    }
    is_fit
}

impl Round {
    /// A large one takes a while.
    pub fn new(
        settings: &ShowSettings,
        viewport: Viewport,
        id: MazeId,
        photo: Option<&Photo>,
    ) -> Self {
        let ShowSettings { maze: wanted, timing, look, .. } = settings;
        let palette = look.palette(id, viewport.gamut);
        let photo = photo.filter(|_| can_show_photos(&palette));
        let loaded = wanted.loaded_maze(id.index);
        let shape = loaded.as_ref().map_or(wanted.recipe.shape(id), |it| it.maze.grid.shape());
        let split = Split::new(settings, &viewport, shape.is_disc());
        let pane = split.viewport(&viewport);
        let outline = match *pane.voids {
            _ if loaded.is_some() || wanted.mask.is_some() => Outline::Given,
            [] => Outline::Free,
            _ => Outline::Cut,
        };
        let mut choice = PainterChoice {
            viewport: pane,
            view: look.view(id, shape, outline, pane.size),
            style: photo.map_or(look.style(id), |_| Style::Photo),
            photo,
            palette: &palette,
            cell: CellSize::AtMost(wanted.grid_size.unwrap_or(i32::MAX)),
            occasion: Occasion::Show(id),
        };
        let mut mask = None;
        let made = loaded.unwrap_or_else(|| {
            let (maker, cell) = layout::plan(wanted, id, &choice);
            choice.cell = CellSize::Exactly(cell);
            mask = wanted.mask.as_ref().filter(|_| maker.stencil.is_some());
            let maker = Maker { keeps_journal: !timing.build_time.is_zero(), ..maker };
            if wanted.is_far_ranging {
                maker.make_far_ranging(id.index)
            } else {
                maker.make(id.index)
            }
        });
        let chosen = [wanted.solvers.pick(&mut id.dice(Purpose::Solver))];
        let solvers = wanted.race.as_ref().map_or(&chosen[..], |race| race.entries());
        let steps = || solvers.iter().map(|it| it.count_steps(&made.maze, wanted.knowledge)).max();
        let pace = match timing.solve_time {
            Some(time) => Pace::new(time, steps().unwrap_or(1)),
            None => Pace::new(timing.solve_delay, 1),
        };
        let generator = made.generator;
        let copies = std::iter::repeat_n(made, solvers.len());
        let runners = copies.zip(solvers).zip(&split.mazes).map(|((made, &solver), &area)| {
            let mut scene = Scene { marks_exit: true, ..Scene::new(made.maze) };
            let route_length = || scene.maze.route_length();
            let logo = wanted.logo.as_ref().zip(made.clearing);
            let window = viewport.window();
            let extras = Extras {
                logo,
                window,
                is_cut_to_monitors: outline == Outline::Cut,
                ..Extras::new(area, &route_length)
            };
            let painter = choice.painter(&scene, extras);
            let stats = Stats {
                generator: generator.map_or("file", |generator| generator.name),
                solver: solver.name,
                theme: palette.theme,
                picture: photo.map(|photo| photo.name.clone()),
                text: mask.and_then(Mask::text),
                ..Stats::new(id, &scene.maze, made.clearing, &*painter)
            };
            let replay = made.journal.map(|it| Replay::new(it, timing.build_time, &mut scene));
            Runner::new(Pane::new(scene, painter), replay, solver, stats)
        });
        let strips = split.names.iter().chain(split.caption.iter().flatten());
        Self {
            viewport,
            pace,
            generator,
            knowledge: wanted.knowledge,
            runners: runners.collect(),
            labels: strips.map(|&strip| Label::new(strip, &palette)).collect(),
            has_caption: split.caption.is_some(),
            narrated: None,
            margins: viewport.size.rect().minus_all(split.mazes.iter().copied()),
            uncleared: Vec::new(),
            palette,
        }
    }

    /// The one that is really drawn.
    pub fn style(&self) -> Style {
        self.runners[0].pane.painter().style()
    }

    /// Tells each scene the time, and says whether any picture will go on changing with it.
    pub fn tick(&mut self, now: Duration) -> bool {
        self.runners.iter_mut().fold(false, |is_fading, runner| runner.pane.tick(now) | is_fading)
    }

    pub fn build_time(&self) -> Duration {
        self.runners[0].build_time()
    }

    /// Builds toward that moment; false if there is more to build before it.
    pub fn build(&mut self, elapsed: Duration) -> bool {
        self.runners.iter_mut().fold(true, |is_built, runner| runner.build(elapsed) & is_built)
    }

    pub fn start_solving(&mut self) {
        let pace = self.pace.time_of(1);
        self.runners.iter_mut().for_each(|runner| runner.start_solving(self.knowledge, pace));
    }

    /// Those of the slowest solver.
    pub fn steps(&self) -> u64 {
        self.runners.iter().map(Runner::steps).max().unwrap_or_default()
    }

    pub fn is_solved(&self) -> bool {
        self.runners.iter().all(Runner::is_solved)
    }

    pub fn solve(&mut self, elapsed: Duration) {
        let (due, share) = self.pace.progress(elapsed);
        self.runners.iter_mut().filter(|it| !it.is_solved()).for_each(|it| it.solve(due, share));
        if self.runners.len() > 1 {
            let finished = self.runners.iter().filter(|it| it.is_solved()).map(Runner::steps);
            let finished = Vec::from_iter(finished);
            for runner in self.runners.iter_mut().filter(|it| it.is_solved()) {
                runner.place = Some(1 + finished.iter().filter(|&&it| it < runner.steps()).count());
            }
        }
    }

    pub fn celebrate(&mut self, progress: f32, hold: Option<Hold>) {
        self.runners.iter_mut().for_each(|runner| runner.celebrate(progress, hold));
    }

    /// A drain needs colours to fade through, and is worked out between two frames.
    pub fn can_drain(&self) -> bool {
        let cells = self.runners[0].pane.scene().maze.grid.len();
        self.palette.gamut == Gamut::Full && cells <= MOST_DRAINED
    }

    pub fn drain(&mut self, progress: f32, steps: u8) {
        self.runners.iter_mut().for_each(|runner| runner.drain(progress, steps));
    }

    pub fn stats(&self) -> Vec<Stats> {
        self.runners.iter().map(Runner::stats).collect()
    }

    /// Brings the words up to date, if it is time to or something has begun or ended.
    pub fn narrate(&mut self, now: Duration) {
        let first = &self.runners[0];
        let palette = &self.palette;
        let stage = usize::from(!first.pane.scene().is_building())
            + usize::from(first.has_started())
            + self.runners.iter().filter(|runner| runner.is_solved()).count();
        let is_fresh = |(then, was): (Duration, usize)| was == stage && now < then + READING_TIME;
        if self.labels.is_empty() || self.narrated.is_some_and(is_fresh) {
            return;
        }
        self.narrated = Some((now, stage));
        let is_race = self.runners.len() > 1;
        let names = self.runners.iter().filter(|_| is_race).map(|it| caption::name(it, palette));
        let lines = self.has_caption.then(|| match self.generator {
            Some(generator) if !first.has_started() => caption::building(generator, first, palette),
            _ if is_race => caption::racing(&self.runners, palette),
            _ => caption::solving(first, palette),
        });
        let lines = names.chain(lines.into_iter().flatten());
        self.labels.iter_mut().zip(lines).for_each(|(label, line)| label.set(line));
    }

    pub fn expose(&mut self, area: Rect) {
        self.uncleared.extend(self.margins.iter().filter_map(|margin| margin.clip(area)));
        self.runners.iter_mut().for_each(|runner| runner.pane.expose(area));
        self.labels.iter_mut().for_each(|label| label.expose(area));
    }

    pub fn is_up_to_date(&self) -> bool {
        self.uncleared.is_empty()
            && self.labels.iter().all(Label::is_up_to_date)
            && self.runners.iter().all(|runner| runner.pane.is_up_to_date())
    }

    fn paint_margins(&mut self, frame: &mut Frame) {
        frame.fill(self.palette.floor, std::mem::take(&mut self.uncleared));
        self.labels.iter_mut().for_each(|label| label.paint(frame));
    }

    pub fn paint(&mut self, frame: &mut Frame) {
        self.paint_margins(frame);
        self.runners.iter_mut().for_each(|runner| runner.pane.paint(frame));
    }

    pub fn describe(&mut self, sheet: &mut Sheet) {
        self.margins.clone_into(&mut self.uncleared);
        self.labels.iter_mut().for_each(|label| label.expose(self.viewport.size.rect()));
        self.paint_margins(&mut sheet.frame);
        self.runners.iter_mut().for_each(|runner| runner.pane.describe(sheet));
    }
}
