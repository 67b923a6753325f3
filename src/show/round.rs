//! One maze of the screensaver, with all that is on screen for it: a pane for each solver, and
//! the words.

use std::time::Duration;

use super::layout::Turn;
use super::making::{self, Made};
use super::pace::Pace;
use super::pane::Pane;
use super::panes::Panes;
use super::replay::Replay;
use super::runner::Runner;
use super::{Stats, Viewport, caption};
use crate::config::ShowSettings;
use crate::dice::Purpose;
use crate::geometry::Rect;
use crate::maze::generate::Generator;
use crate::maze::solve::Knowledge;
use crate::paint::{Frame, Label, Palette, Sheet};
use crate::scene::Scene;

/// Figures change no more often than this, which is as fast as they can be read.
const READING_TIME: Duration = Duration::from_millis(100);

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

impl Round {
    /// Maze number `index` of a seed. A large one takes a while.
    pub fn new(settings: &ShowSettings, viewport: Viewport, seed: u64, index: u64) -> Self {
        let ShowSettings { maze: wanted, timing, .. } = settings;
        let panes = Panes::new(settings, &viewport);
        let turn = Turn::new(settings, panes.viewport(&viewport), seed, index);
        let made = making::make(wanted, &turn, !timing.build_time.is_zero());
        let chosen = [wanted.solvers.pick(&mut turn.dice(Purpose::Solver))];
        let solvers = wanted.race.as_ref().map_or(&chosen[..], |race| race.entries());
        let steps = || solvers.iter().map(|it| it.count_steps(&made.maze, wanted.knowledge)).max();
        let pace = match timing.solve_time {
            Some(time) => Pace::new(time, steps().unwrap_or(1)),
            None => Pace::new(timing.solve_delay, 1),
        };
        let generator = made.generator;
        let copies = std::iter::repeat_n(made, solvers.len());
        let runners = copies.zip(solvers).zip(&panes.mazes).map(|((made, &solver), &area)| {
            let stats = Stats::new(&made, &turn, solver.name, wanted).shifted(area.left, area.top);
            let Made { maze, board, clearing, journal, .. } = made;
            let mut scene = Scene { marks_exit: true, ..Scene::new(maze) };
            let (board, logo) =
                (board.shifted(area.left, area.top), wanted.logo.as_ref().zip(clearing));
            let painter = board.painter(&scene, area, &turn.palette, logo);
            let replay = journal.map(|journal| Replay::new(journal, timing.build_time, &mut scene));
            Runner::new(Pane::new(scene, painter), replay, solver, stats)
        });
        let strips = panes.names.iter().chain(panes.caption.iter().flatten());
        Self {
            viewport,
            pace,
            generator,
            knowledge: wanted.knowledge,
            runners: runners.collect(),
            labels: strips.map(|&strip| Label::new(strip, &turn.palette)).collect(),
            has_caption: panes.caption.is_some(),
            narrated: None,
            margins: viewport.size.rect().minus_all(panes.mazes.iter().copied()),
            uncleared: Vec::new(),
            palette: turn.palette,
        }
    }

    pub fn is_lively(&self) -> bool {
        self.runners[0].pane.is_lively()
    }

    /// Tells each scene the time, and says whether any picture will go on changing with it.
    pub fn tick(&mut self, now: Duration) -> bool {
        self.runners.iter_mut().map(|runner| runner.pane.tick(now)).filter(|&it| it).count() > 0
    }

    pub fn build_time(&self) -> Duration {
        self.runners[0].build_time()
    }

    /// Builds toward that moment; false if there is more to build before it.
    pub fn build(&mut self, elapsed: Duration) -> bool {
        self.runners.iter_mut().map(|runner| runner.build(elapsed)).filter(|&it| !it).count() == 0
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

    pub fn celebrate(&mut self, progress: f32) {
        self.runners.iter_mut().for_each(|runner| runner.celebrate(progress));
    }

    pub fn stats(&self) -> Vec<Stats> {
        self.runners.iter().map(Runner::stats).collect()
    }

    /// Brings the words up to date, if it is time to or something has begun or ended.
    pub fn narrate(&mut self, now: Duration) {
        let (first, palette) = (&self.runners[0], &self.palette);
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
