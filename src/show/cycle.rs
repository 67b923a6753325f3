//! The screensaver's round as a state machine: build, wait, solve, wait, wipe.
//!
//! Each phase starts when the last one was due to end, not when that was noticed, so nothing drifts.

use std::sync::Arc;
use std::time::Duration;

use super::replay::Replay;
use super::round::Facts;
use super::script::nanos;
use super::{Commission, Round, Script, Stage, Stats, Wipe};
use crate::maze::solve::Solving;
use crate::maze::{Dice, Purpose};
use crate::paint::{Easel, Frame, Rect, Rgb, Scene};

/// A few milliseconds' worth, so that input is answered even with no delay.
const STEPS_AT_ONCE: u64 = 1 << 16;

/// What a show wants once a frame has been drawn.
pub enum Next {
    /// To be advanced again straight away.
    Now,
    At(Duration),
    /// To be handed the result through [`Show::deliver`].
    Make(Commission),
    /// Like `Now`; the maze just drawn is solved.
    Solved(Stats),
    /// Nothing, until something happens to it.
    Idle,
    Finished,
}

enum Phase {
    /// A maze is to be ordered.
    Ordering,
    Awaiting,
    /// The maze is here, and is being painted.
    Unveiling(Facts, Option<Replay>),
    Building(Facts, Replay),
    Waiting(Facts),
    Solving {
        facts: Facts,
        solver: Box<dyn Solving>,
        steps: u64,
    },
    Resting,
    Wiping {
        wipe: &'static Wipe,
        floor: Rgb,
        covered: Vec<Rect>,
    },
    Finished,
}

pub struct Show {
    script: Arc<Script>,
    seed: u64,
    stage: Stage,
    easel: Easel,
    phase: Phase,
    /// When the phase began, or `None` for as soon as it can.
    since: Option<Duration>,
    /// The number of the maze in hand, or of the next one once that is solved.
    index: u64,
    solved: u64,
    pub paused: bool,
}

impl Show {
    pub fn new(script: Arc<Script>, seed: u64, stage: Stage) -> Self {
        let easel = Easel::new(stage.size.rect(), script.palette(seed, 0, stage.gamut).floor);
        let phase = Phase::Ordering;
        Self { script, seed, stage, easel, phase, since: None, index: 0, solved: 0, paused: false }
    }

    /// The colours of the floor and of text on it, while there is a maze on the stage.
    pub fn colors(&self) -> Option<(Rgb, Rgb)> {
        self.easel.scene().map(|scene| (scene.palette.floor, scene.palette.text()))
    }

    pub fn expose(&mut self, area: Rect) {
        self.easel.expose(area);
    }

    /// Clears the stage and goes on to the next maze.
    pub fn skip(&mut self) {
        if matches!(
            self.phase,
            Phase::Unveiling(..) | Phase::Building(..) | Phase::Waiting(_) | Phase::Solving { .. }
        ) {
            self.index += 1;
        }
        self.paused = false;
        self.restart();
    }

    /// A maze that is not yet solved keeps its number, so that a window manager's first resize
    /// does not change which mazes a seed gives.
    pub fn resize(&mut self, stage: Stage) {
        self.stage = stage;
        self.restart();
    }

    fn restart(&mut self) {
        self.easel = Easel::new(self.stage.size.rect(), self.next_floor());
        self.since = None;
        if !matches!(self.phase, Phase::Awaiting | Phase::Finished) {
            self.phase = Phase::Ordering;
        }
    }

    fn next_floor(&self) -> Rgb {
        self.script.palette(self.seed, self.index, self.stage.gamut).floor
    }

    pub fn deliver(&mut self, round: Round) {
        self.phase = if round.stage == self.stage {
            self.easel.mount(round.scene);
            Phase::Unveiling(round.facts, round.replay)
        } else {
            Phase::Ordering
        };
    }

    /// Does a bounded share of what is due at `now`, and adds it to the frame.
    pub fn advance(&mut self, now: Duration, frame: &mut Frame) -> Next {
        let next = if self.easel.is_up_to_date() { self.act(now, frame) } else { Next::Now };
        if !self.easel.is_up_to_date() {
            self.easel.paint(frame, |area, frame| {
                if let Phase::Wiping { floor, covered, .. } = &self.phase {
                    frame.fill(*floor, covered.iter().filter_map(|rect| rect.clip(area)));
                }
            });
        }
        match next {
            Next::At(_) if !self.easel.is_up_to_date() => Next::Now,
            next => next,
        }
    }

    fn act(&mut self, now: Duration, frame: &mut Frame) -> Next {
        let script = Arc::clone(&self.script);
        let since = self.since.unwrap_or(now);
        let elapsed = now.saturating_sub(since);
        let next_frame = script.frame_after(now);
        // The phase that follows, and how long after the start of this one it is due.
        let (phase, length) = match std::mem::replace(&mut self.phase, Phase::Finished) {
            Phase::Finished => return Next::Finished,
            Phase::Ordering => {
                let Self { stage, seed, index, .. } = *self;
                return self
                    .stay(Phase::Awaiting, Next::Make(Commission { script, stage, seed, index }));
            }
            Phase::Awaiting => return self.stay(Phase::Awaiting, Next::Idle),
            phase if self.paused => return self.stay(phase, Next::Idle),
            Phase::Unveiling(facts, Some(replay)) => {
                (Phase::Building(facts, replay), Duration::ZERO)
            }
            Phase::Unveiling(facts, None) => (Phase::Waiting(facts), Duration::ZERO),
            Phase::Building(facts, mut replay) => {
                if !replay.play(elapsed, &mut self.easel) {
                    return self.stay(Phase::Building(facts, replay), Next::Now);
                } else if elapsed < replay.length {
                    let wake = next_frame.min(since + replay.length);
                    return self.stay(Phase::Building(facts, replay), Next::At(wake));
                }
                (Phase::Waiting(facts), replay.length)
            }
            Phase::Waiting(facts) if elapsed < script.pre_delay => {
                return self.stay(Phase::Waiting(facts), Next::At(since + script.pre_delay));
            }
            Phase::Waiting(facts) => {
                let Scene { maze, trail, .. } = self.scene();
                let solver = (facts.solver.start)(maze, trail, script.knowledge);
                (Phase::Solving { facts, solver, steps: 0 }, script.pre_delay)
            }
            Phase::Solving { facts, solver, steps } if solver.is_done() => {
                (self.index, self.solved) = (self.index + 1, self.solved + 1);
                self.begin(Phase::Resting, since + self.time_for(steps), now);
                return Next::Solved(Stats::new(facts, self.scene(), steps));
            }
            Phase::Solving { facts, mut solver, mut steps } => {
                steps += self.solve(solver.as_mut(), steps, elapsed);
                let next = match since + self.time_for(steps + 1) {
                    step if solver.is_done() || step <= now => Next::Now,
                    step if script.solve_delay < script.frame() => Next::At(step.max(next_frame)),
                    step => Next::At(step),
                };
                return self.stay(Phase::Solving { facts, solver, steps }, next);
            }
            Phase::Resting => {
                let wipe = self.wipe();
                let rest = script.post_delay - wipe.map_or(Duration::ZERO, |_| self.wipe_time());
                if elapsed < rest {
                    return self.stay(Phase::Resting, Next::At(since + rest));
                } else if self.is_last() {
                    return Next::Finished;
                } else if let Some(wipe) = wipe {
                    let covered = wipe.cover(self.stage.size, 0.0);
                    (Phase::Wiping { wipe, floor: self.next_floor(), covered }, rest)
                } else {
                    self.easel = Easel::new(self.stage.size.rect(), self.next_floor());
                    (Phase::Ordering, rest)
                }
            }
            Phase::Wiping { wipe, floor, covered } => {
                let length = self.wipe_time();
                let cover = wipe.cover(self.stage.size, elapsed.div_duration_f32(length));
                frame.fill(floor, cover.iter().zip(covered).flat_map(|(new, old)| new.minus(old)));
                if elapsed < length {
                    let wake = next_frame.min(since + length);
                    return self
                        .stay(Phase::Wiping { wipe, floor, covered: cover }, Next::At(wake));
                }
                self.easel = Easel::bare(self.stage.size.rect(), floor);
                (Phase::Ordering, length)
            }
        };
        self.begin(phase, since + length, now);
        Next::Now
    }

    fn stay(&mut self, phase: Phase, next: Next) -> Next {
        self.phase = phase;
        next
    }

    /// Ordinary lateness is made up for; time lost to heavy work is not taken from the new phase.
    fn begin(&mut self, phase: Phase, due: Duration, now: Duration) {
        self.phase = phase;
        self.since = Some(due.max(now.saturating_sub(2 * self.script.frame())));
    }

    fn scene(&mut self) -> &mut Scene {
        self.easel.scene_mut().expect("a delivered maze stays on the easel until its round ends")
    }

    fn time_for(&self, steps: u64) -> Duration {
        nanos(self.script.solve_delay.as_nanos() * u128::from(steps))
    }

    /// Takes the steps that are due, and returns how many.
    fn solve(&mut self, solver: &mut dyn Solving, done: u64, elapsed: Duration) -> u64 {
        let due = elapsed.as_nanos().checked_div(self.script.solve_delay.as_nanos());
        let allowed =
            due.map_or(u64::MAX, |due| (due as u64).saturating_sub(done)).min(STEPS_AT_ONCE);
        let scene = self.scene();
        let mut steps = 0;
        while steps < allowed && !solver.is_done() {
            solver.step(&scene.maze, &mut scene.trail);
            steps += 1;
        }
        let lights = if solver.is_done() { Vec::new() } else { scene.comet() };
        self.easel.set_lights(lights);
        steps
    }

    fn is_last(&self) -> bool {
        self.script.count.is_some_and(|count| self.solved >= count)
    }

    fn wipe_time(&self) -> Duration {
        self.script.wipe_time.min(self.script.post_delay / 2)
    }

    fn wipe(&self) -> Option<&'static Wipe> {
        let wipes = self
            .script
            .wipes
            .as_ref()
            .filter(|_| !self.is_last() && !self.wipe_time().is_zero())?;
        Some(wipes.pick(&mut Dice::new(self.seed, self.index, Purpose::Wipe)))
    }

    /// The whole picture as it stands, in one frame.
    pub fn still(&mut self) -> Frame {
        let mut frame = Frame::default();
        self.easel.expose(self.stage.size.rect());
        while !self.easel.is_up_to_date() {
            self.easel.paint(&mut frame, |_, _| {});
        }
        frame
    }
}
