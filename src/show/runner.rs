//! One solver with its own copy of a maze, which is first built and then solved step by step.

use std::time::Duration;

use super::{Pane, Replay, Stats};
use crate::maze::{Knowledge, MarkKind, Solver, Solving};
use crate::scene::{Activity, StepInProgress};

/// The most steps in one call. They take a few milliseconds, so input is answered even when there
/// is no delay between steps.
const STEPS_AT_ONCE: u64 = 1 << 16;

pub struct Runner {
    pub pane: Pane,
    pub solver: &'static Solver,
    /// The solver's place in a race, counted from 1.
    pub place: Option<usize>,
    pub replay: Option<Replay>,
    solving: Option<Box<dyn Solving>>,
    /// The statistics, except for the place and the counts of marks, which [`Self::stats`] adds.
    stats: Stats,
}

impl Runner {
    pub fn new(pane: Pane, replay: Option<Replay>, solver: &'static Solver, stats: Stats) -> Self {
        Self { pane, solver, place: None, replay, solving: None, stats }
    }

    pub fn build_time(&self) -> Duration {
        self.replay.as_ref().map_or(Duration::ZERO, |replay| replay.length)
    }

    /// How many of the generator's changes have been shown, and how many there are.
    pub fn building_progress(&self) -> Option<(usize, usize)> {
        self.replay.as_ref().map(Replay::progress)
    }

    pub fn is_building(&self) -> bool {
        self.building_progress().is_some_and(|(played, all)| played < all)
    }

    /// Shows the building up to `elapsed`. Returns false if another call is needed to get there.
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

    pub fn has_started(&self) -> bool {
        self.solving.is_some()
    }

    pub fn steps(&self) -> u64 {
        self.stats.steps
    }

    /// Whether the last step has been taken, and its animation has ended.
    pub fn is_solved(&self) -> bool {
        self.solving.as_ref().is_some_and(|solving| solving.is_done())
            && self.pane.scene().activity != Activity::Solving
    }

    /// Takes steps until `due` have been taken in all, but no more than [`STEPS_AT_ONCE`] in a
    /// call. `share` is how much of the next step's time has passed. An animated style shows that
    /// step, so it takes each step at the start of the step's time.
    pub fn solve(&mut self, due: u64, share: f32) {
        let Some(solving) = &mut self.solving else { return };
        let steps = &mut self.stats.steps;
        let ahead = u64::from(self.pane.is_animated());
        let limit = due.saturating_add(ahead).min(*steps + STEPS_AT_ONCE);
        self.pane.change(|scene| {
            let mut from = scene.step_in_progress.take().map(|step| step.from).unwrap_or_default();
            while *steps < limit && !solving.is_done() {
                if ahead > 0 {
                    from.clone_from(&scene.trail.heads);
                }
                solving.step(&scene.maze, &mut scene.trail);
                *steps += 1;
            }
            let is_midway = *steps > due;
            scene.step_in_progress = is_midway.then_some(StepInProgress { from, share });
            let is_over = solving.is_done() && !is_midway;
            scene.activity = if is_over { Activity::Still } else { Activity::Solving };
        });
    }

    pub fn stats(&self) -> Stats {
        let trail = &self.pane.scene().trail;
        Stats {
            path: trail.count(MarkKind::Path),
            dead: trail.count(MarkKind::Dead) + trail.count(MarkKind::Explored),
            skipped: trail.count(MarkKind::Skipped),
            surrounded: trail.count(MarkKind::Surrounded),
            place: self.place,
            ..self.stats.clone()
        }
    }
}
