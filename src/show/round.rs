//! One maze of the screensaver: making it, and then building and solving it step by step.

use std::time::Duration;

use super::layout::Turn;
use super::making::{self, Made};
use super::pane::Pane;
use super::replay::Replay;
use super::{Stats, Viewport};
use crate::config::ShowSettings;
use crate::maze::solve::{Knowledge, Solver, Solving};
use crate::maze::{MarkKind, Purpose};
use crate::paint::Palette;
use crate::scene::{Activity, Scene, Stride};

/// A few milliseconds' worth, so that input is answered even with no delay.
const STEPS_AT_ONCE: u64 = 1 << 16;

pub struct Round {
    pub viewport: Viewport,
    pub palette: Palette,
    pub pane: Pane,
    replay: Option<Replay>,
    solver: &'static Solver,
    solving: Option<Box<dyn Solving>>,
    /// All but the counts of marks.
    stats: Stats,
}

impl Round {
    /// Maze number `index` of a seed. A large one takes a while.
    pub fn new(settings: &ShowSettings, viewport: Viewport, seed: u64, index: u64) -> Self {
        let wanted = &settings.maze;
        let turn = Turn::new(settings, viewport, seed, index);
        let build_time = settings.timing.build_time;
        let made = making::make(wanted, &turn, !build_time.is_zero());
        let solver = wanted.solvers.pick(&mut turn.dice(Purpose::Solver));
        let stats = Stats::new(&made, &turn, solver.name);
        let Made { maze, board, clearing, journal, .. } = made;
        let mut scene = Scene { marks_exit: true, ..Scene::new(maze) };
        let (palette, logo) = (turn.palette, wanted.logo.as_ref().zip(clearing));
        let painter = board.painter(&scene, viewport.size.rect(), &palette, logo);
        let replay = journal.map(|journal| Replay::new(journal, build_time, &mut scene));
        let pane = Pane::new(scene, painter);
        Self { viewport, palette, pane, replay, solver, solving: None, stats }
    }

    pub fn build_time(&self) -> Duration {
        self.replay.as_ref().map_or(Duration::ZERO, |replay| replay.length)
    }

    /// Builds toward that moment; false if there is more to build before it.
    pub fn build(&mut self, elapsed: Duration) -> bool {
        let Some(replay) = &mut self.replay else { return true };
        self.pane.change(|scene| replay.play(elapsed, scene))
    }

    pub fn start_solving(&mut self, knowledge: Knowledge, pace: Duration) {
        self.replay = None;
        self.solving = Some(self.pane.change(|scene| {
            scene.pace = pace;
            (self.solver.start)(&scene.maze, &mut scene.trail, knowledge)
        }));
    }

    pub fn steps(&self) -> u64 {
        self.stats.steps
    }

    /// Whether the last step has been taken, and seen to its end.
    pub fn is_solved(&self) -> bool {
        self.solving.as_ref().is_some_and(|solving| solving.is_done())
            && self.pane.scene().activity != Activity::Solving
    }

    /// Takes steps toward that number in all. `share` is how much of the next one's time has
    /// passed, which a lively painter shows: for it each step is taken as its time starts.
    pub fn solve(&mut self, due: u64, share: f32) {
        let Some(solving) = &mut self.solving else { return };
        let (steps, ahead) = (&mut self.stats.steps, u64::from(self.pane.is_lively()));
        let limit = due.saturating_add(ahead).min(*steps + STEPS_AT_ONCE);
        self.pane.change(|scene| {
            let mut from = scene.stride.map(|stride| stride.from);
            while *steps < limit && !solving.is_done() {
                from = scene.trail.head;
                solving.step(&scene.maze, &mut scene.trail);
                *steps += 1;
            }
            let is_midway = *steps > due;
            scene.stride = from.filter(|_| is_midway).map(|from| Stride { from, share });
            let is_over = solving.is_done() && !is_midway;
            scene.activity = if is_over { Activity::Still } else { Activity::Solving };
        });
    }

    pub fn celebrate(&mut self, progress: f32) {
        if self.pane.is_lively() {
            self.pane.change(|scene| scene.activity = Activity::Finale(progress));
        }
    }

    pub fn stats(&self) -> Vec<Stats> {
        let trail = &self.pane.scene().trail;
        vec![Stats {
            path: trail.count(MarkKind::Path),
            dead: trail.count(MarkKind::Dead) + trail.count(MarkKind::Explored),
            skipped: trail.count(MarkKind::Skipped),
            surrounded: trail.count(MarkKind::Surrounded),
            ..self.stats.clone()
        }]
    }
}
