//! One maze of the screensaver: making it, and then building and solving it step by step.

use std::time::Duration;

use super::pane::Pane;
use super::replay::Replay;
use super::{Stats, Viewport, layout};
use crate::config::ShowSettings;
use crate::maze::generate::{Hole, Order};
use crate::maze::solve::{Knowledge, Solver, Solving};
use crate::maze::{Dice, MarkKind, Maze, Purpose};
use crate::paint::{FlatPainter, Palette};
use crate::scene::{Activity, Scene};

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
        let palette = settings.look.palette(seed, index, viewport.gamut);
        let build_time = settings.timing.build_time;
        let (maze, geometry, hole, generator, journal) =
            if let Some(place) = index.checked_rem(wanted.loaded.len() as u64) {
                let maze = wanted.loaded[place as usize].clone();
                let geometry = layout::fit(maze.grid.dimensions(), wanted, &viewport, seed, index);
                (maze, geometry, None, "file", None)
            } else {
                let (geometry, hole) = layout::plan(wanted, &viewport, seed, index);
                let (dimensions, journal) = (geometry.dimensions, !build_time.is_zero());
                let carved = wanted.recipe.make(Order { seed, index, dimensions, hole, journal });
                let mut dice = Dice::new(seed, index, Purpose::Gates);
                let maze = Maze::with_random_gates(carved.grid, &mut dice);
                (maze, geometry, hole, carved.generator.name, carved.journal)
            };
        let solver = wanted.solvers.pick(&mut Dice::new(seed, index, Purpose::Solver));
        let stats = Stats {
            seed,
            index,
            generator,
            solver: solver.name,
            cols: geometry.dimensions.cols,
            rows: geometry.dimensions.rows,
            cell: geometry.cell,
            x: geometry.x,
            y: geometry.y,
            entrance: geometry.position(maze.entrance.cell),
            exit: geometry.position(maze.exit.cell),
            logo: hole.map(|Hole { area, .. }| [area.col, area.row, area.cols, area.rows]),
            bridge: hole.is_some_and(|hole| hole.bridge.is_some()),
            ..Stats::default()
        };
        // Before the scene, which can then reuse the memory that drawing the logo took.
        let logo = wanted.logo.as_ref().zip(hole);
        let logo = logo.map(|(logo, hole)| logo.picture(hole, geometry, &palette));
        let mut scene = Scene { marks_exit: true, ..Scene::new(maze) };
        let replay = journal.map(|journal| Replay::new(journal, build_time, &mut scene));
        let painter = FlatPainter::new(viewport.size.rect(), geometry, palette.clone(), logo);
        let pane = Pane::new(scene, Box::new(painter));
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

    pub fn start_solving(&mut self, knowledge: Knowledge) {
        self.replay = None;
        let start =
            |scene: &mut Scene| (self.solver.start)(&scene.maze, &mut scene.trail, knowledge);
        self.solving = Some(self.pane.change(start));
    }

    pub fn steps(&self) -> u64 {
        self.stats.steps
    }

    pub fn is_solved(&self) -> bool {
        self.solving.as_ref().is_some_and(|solving| solving.is_done())
    }

    /// Takes steps toward that number in all.
    pub fn solve(&mut self, due: u64) {
        let Some(solving) = &mut self.solving else { return };
        let steps = &mut self.stats.steps;
        let limit = due.min(*steps + STEPS_AT_ONCE);
        self.pane.change(|scene| {
            while *steps < limit && !solving.is_done() {
                solving.step(&scene.maze, &mut scene.trail);
                *steps += 1;
            }
            scene.activity = if solving.is_done() { Activity::Still } else { Activity::Solving };
        });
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
