//! The drain wipe. The passages empty toward the exit, each from its tip. A spotlight
//! then closes on the exit and takes the route, and the next maze's floor comes down like a curtain.

use std::time::Duration;

use super::{Backdrop, Next, Prepared, ScreensaverPhase};
use crate::geometry::Rect;
use crate::maze::{MarkKind, Topology};
use crate::paint::{Frame, Gamut, Mixer, Moments, Rgb, Schedule, Spotlight, Sweep};
use crate::scene::{Activity, Scene};
use crate::show::round::Round;
use crate::show::{Job, Screensaver};

/// The largest maze that is drained, in cells. A larger maze's cells are too small to follow.
const MOST_CELLS: usize = 1 << 18;

/// The curtain takes this last share of the wipe, if the floor changes. The drain has the rest.
const CURTAIN_SHARE: f32 = 0.2;
/// The spotlight closes in this last share of the drain.
const SPOTLIGHT_SHARE: f32 = 0.48;
/// The passages are empty when this share is left.
const EMPTY_SHARE: f32 = 0.3;

/// The curtain takes this much longer for each level by which the floors' lumas differ, beyond the first few.
const EXTRA_TIME_PER_LEVEL: Duration = Duration::from_millis(28);
const UNNOTICED_LEVELS: u8 = 20;

/// A margin around plain squares is painted over in strips of this width, in pixels.
const STRIP_WIDTH: i32 = 16;

/// A rectangle that is painted over when this share of the drain is left.
type Square = (f32, Rect);

/// How the screen turns to the next floor.
pub enum DrainPlan {
    /// A reveal leads to a picture of the route alone, and a spotlight closes on the exit.
    Pixels { route: Box<Mixer>, moments: Box<Moments>, spotlight: Spotlight },
    /// Plain squares are painted over, which needs no copy of the screen. The list is used from its
    /// end.
    Squares(Vec<Square>),
}

#[derive(Default)]
pub enum DrainStage {
    #[default]
    NotAsked,
    Preparing,
    Ready(DrainPlan),
    Running {
        since: Duration,
        squares: Vec<Square>,
    },
    /// The maze has gone, and the next floor comes down as a curtain.
    Curtain {
        is_down: bool,
    },
}

impl DrainStage {
    pub fn deliver(&mut self, plan: DrainPlan) {
        if matches!(self, Self::Preparing) {
            *self = Self::Ready(plan);
        }
    }
}

pub fn can_drain(round: &Round) -> bool {
    round.cell_count() <= MOST_CELLS && (round.palette.gamut == Gamut::Full || !round.is_shaded())
}

/// A solved scene without the cells that are off its route.
fn route_alone(solved: &Scene) -> Scene {
    let grid = &solved.maze.grid;
    let seen = Vec::from_iter(grid.cells().map(|it| solved.trail.get(it).kind == MarkKind::Path));
    let mut scene =
        Scene { step_in_progress: None, route_pulses: None, finale_spread: None, ..solved.clone() };
    for cell in grid.cells().filter(|cell| !seen[cell.index()]) {
        scene.trail.relabel(cell, MarkKind::Blank);
    }
    let activity =
        if solved.finale_progress().is_some() { Activity::AfterFinale } else { Activity::Still };
    Scene { seen: Some(seen), activity, ..scene }
}

/// The strips of a margin, which are painted over from the right of the screen to the left.
fn strips(margin: Rect, screen: Rect) -> impl Iterator<Item = Square> {
    (margin.left..margin.right).step_by(STRIP_WIDTH as usize).map(move |left| {
        let right = (left + STRIP_WIDTH).min(margin.right);
        (left as f32 / screen.width() as f32, Rect { left, right, ..margin })
    })
}

impl Screensaver {
    /// Returns the job that plans the drain, once the finale no longer needs its own pictures.
    pub(super) fn plan_drain(&mut self) -> Option<Job<Prepared>> {
        if !matches!(self.drain, DrainStage::NotAsked) || self.round().finale.has_pictures() {
            return None;
        }
        self.drain = DrainStage::Preparing;
        let (frame, length) = (self.timing.frame(), self.drain_length(self.next_floor()));
        let sweep = Sweep {
            length: length.mul_f32(1.0 - EMPTY_SHARE),
            frame,
            growth: self.round().style().building.growth(),
            light: None,
        };
        let round = self.round();
        let (area, floor) = (round.viewport.size.rect(), round.palette.floor);
        let mazes = round.placed_mazes();
        let mut squares = Vec::from_iter(round.margins().iter().flat_map(|&it| strips(it, area)));
        let paint_route = round.is_shaded().then(|| round.other_picture(route_alone));
        Some(Box::new(move || {
            let schedule = Schedule::long_branches_first(&mazes[0].maze);
            if let Some(paint_route) = paint_route {
                let schedule = schedule.with_route_spread_out(&mazes[0].maze);
                return Ok(Prepared::Drain(DrainPlan::Pixels {
                    route: Box::new(paint_route().0),
                    moments: Box::new(Moments::new(area, &mazes, &schedule, sweep)),
                    spotlight: Spotlight::new(area, mazes[0].pixel_of(schedule.origin), floor, 1.0),
                }));
            }
            // The route goes last, from the entrance to the exit.
            let along_route = Schedule::from_the_exit(&mazes[0].maze);
            for maze in &mazes {
                let both = maze.squares(&schedule).into_iter().zip(maze.squares(&along_route));
                squares.extend(both.map(|((time, square), (on_route, _))| match time {
                    0.0 => (EMPTY_SHARE * on_route, square),
                    _ => (EMPTY_SHARE + (1.0 - EMPTY_SHARE) * time, square),
                }));
            }
            squares.sort_by(|one, other| one.0.total_cmp(&other.0));
            Ok(Prepared::Drain(DrainPlan::Squares(squares)))
        }))
    }

    /// The part of the wipe's time that comes before the curtain.
    fn drain_length(&self, next_floor: Rgb) -> Duration {
        let share = if next_floor == self.floor() { 1.0 } else { 1.0 - CURTAIN_SHARE };
        self.timing.wipe_length().mul_f32(share)
    }

    /// The time that a tour adds to the curtain, so that it does not flash between a dark floor and a light
    /// one. A post-delay that the user has given is kept exactly.
    fn extra_curtain_time(&self, next_floor: Rgb) -> Duration {
        let levels =
            next_floor.luma().abs_diff(self.backdrop.floor.luma()).saturating_sub(UNNOTICED_LEVELS);
        if self.timing.stretches_post_delay {
            EXTRA_TIME_PER_LEVEL * levels.into()
        } else {
            Duration::ZERO
        }
    }

    /// If the plan is late, the drain is faster, so that the wipe still ends on time.
    pub(super) fn drain(
        &mut self,
        next_floor: Rgb,
        since: Duration,
        now: Duration,
        frame: &mut Frame,
    ) -> Next<Prepared> {
        let end = since + self.timing.wipe_length() + self.extra_curtain_time(next_floor);
        if now >= end || self.has_next_maze_begun() {
            let is_bare = match self.drain {
                DrainStage::Curtain { is_down } => is_down || next_floor == self.backdrop.floor,
                _ => false,
            };
            self.clear();
            if is_bare {
                self.backdrop = Backdrop::new(self.backdrop.floor);
            }
            self.follows_drain = true;
            return self.begin(ScreensaverPhase::NeedsMaze, end.min(now), now);
        }
        if let Some(job) = self.plan_drain() {
            return Next::Prepare(job);
        }
        let drained = (since + self.drain_length(next_floor)).min(end);
        // Everything runs a frame ahead, so that the last frame shows only the next floor.
        let shown = now + self.timing.frame();
        if let DrainStage::Curtain { .. } = self.drain {
            self.round = None;
            let progress = shown.saturating_sub(drained).div_duration_f32(end - drained).min(1.0);
            let screen = self.viewport.size.rect();
            self.backdrop.lower_curtain(next_floor, screen, progress, frame);
            self.drain = DrainStage::Curtain { is_down: progress == 1.0 };
        } else {
            self.start_draining(now);
            self.drain_until(shown, drained, frame);
            if matches!(self.drain, DrainStage::Curtain { .. }) {
                return Next::Now;
            }
        }
        self.next_frame(now, end)
    }

    fn start_draining(&mut self, now: Duration) {
        self.drain = match std::mem::take(&mut self.drain) {
            DrainStage::Ready(DrainPlan::Pixels { route, moments, spotlight }) => {
                if let Some(mixer) = &mut self.round().mixer {
                    mixer.cover(*route, *moments);
                    mixer.add_spotlight(spotlight);
                }
                DrainStage::Running { since: now, squares: Vec::new() }
            }
            DrainStage::Ready(DrainPlan::Squares(squares)) => {
                DrainStage::Running { since: now, squares }
            }
            stage => stage,
        };
    }

    fn drain_until(&mut self, time: Duration, end: Duration, frame: &mut Frame) {
        let DrainStage::Running { since, squares } = &mut self.drain else { return };
        let left = if time < end { (end - time).div_duration_f32(end - *since) } else { 0.0 };
        let kept = squares.partition_point(|&(turn, _)| turn < left);
        self.backdrop.wipe_more(squares.drain(kept..).map(|(_, square)| square), frame);
        if let Some(mixer) = &mut self.round().mixer {
            mixer.move_to((left - EMPTY_SHARE) / (1.0 - EMPTY_SHARE));
            mixer.open_spotlight(left / SPOTLIGHT_SHARE);
        }
        if left == 0.0 {
            self.drain = DrainStage::Curtain { is_down: false };
        }
    }
}
