//! The drain wipe. The passages empty toward the exit, each from its tip, and the next maze's floor
//! follows them.

use std::time::Duration;

use super::{Backdrop, Next, Prepared, ScreensaverPhase};
use crate::geometry::Rect;
use crate::paint::{Frame, Gamut, Moments, Schedule, Sweep};
use crate::show::round::Round;
use crate::show::{Job, Screensaver};

/// The largest maze that is drained, in cells. A larger maze's cells are too small to follow.
const MOST_CELLS: usize = 1 << 18;

/// The order in which the screen turns to the next floor.
pub enum DrainPlan {
    Pixels(Moments),
    /// Plain squares are painted over, which needs no copy of the screen. Each square has the share
    /// of the drain that is left at its turn, and the last square goes first.
    Squares(Vec<(f32, Rect)>),
}

#[derive(Default)]
pub enum DrainStage {
    #[default]
    NotAsked,
    Preparing,
    Ready(DrainPlan),
    Running {
        since: Duration,
        squares: Vec<(f32, Rect)>,
    },
    /// The whole screen shows the next floor.
    Over,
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

impl Screensaver {
    /// Returns the job that plans the drain, when the finale no longer needs the other thread.
    pub(super) fn plan_drain(&mut self) -> Option<Job<Prepared>> {
        if !matches!(self.drain, DrainStage::NotAsked) || self.round().finale.is_preparing() {
            return None;
        }
        self.drain = DrainStage::Preparing;
        let (frame, length) = (self.timing.frame(), self.timing.wipe_length());
        let sweep = Sweep { length, frame, grows: true, crest: None };
        let round = self.round();
        let (area, is_shaded) = (round.viewport.size.rect(), round.is_shaded());
        let mazes = round.placed_mazes();
        let margins = Vec::from_iter(round.margins().iter().map(|&margin| (0.5, margin)));
        Some(Box::new(move || {
            let schedule = Schedule::trunks_first(&mazes[0].maze);
            if is_shaded {
                let moments = Moments::new(area, &mazes, &schedule, sweep);
                return Ok(Prepared::Drain(DrainPlan::Pixels(moments)));
            }
            let mut squares = margins;
            squares.extend(mazes.iter().flat_map(|maze| maze.squares(&schedule)));
            squares.sort_by(|one, other| one.0.total_cmp(&other.0));
            Ok(Prepared::Drain(DrainPlan::Squares(squares)))
        }))
    }

    /// If the plan is late, the drain is faster, so that the wipe still ends on time.
    pub(super) fn drain(
        &mut self,
        since: Duration,
        now: Duration,
        frame: &mut Frame,
    ) -> Next<Prepared> {
        let end = since + self.timing.wipe_length();
        if now >= end || self.has_next_maze_begun() {
            let is_bare = matches!(self.drain, DrainStage::Over);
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
        self.drain = match std::mem::take(&mut self.drain) {
            DrainStage::Ready(DrainPlan::Pixels(moments)) => {
                let floor = self.backdrop.floor;
                if let Some(compositor) = &mut self.round().compositor {
                    compositor.cover(floor, moments);
                }
                DrainStage::Running { since: now, squares: Vec::new() }
            }
            DrainStage::Ready(DrainPlan::Squares(squares)) => {
                DrainStage::Running { since: now, squares }
            }
            stage => stage,
        };
        if let DrainStage::Running { since, squares } = &mut self.drain {
            // The drain runs a frame ahead, so that its last frame shows only floor.
            let shown = now + self.timing.frame();
            let left = end.saturating_sub(shown).div_duration_f32(end - *since);
            let kept = squares.partition_point(|&(turn, _)| turn < left);
            self.backdrop.wipe_more(squares.drain(kept..).map(|(_, square)| square), frame);
            if let Some(compositor) = &mut self.round().compositor {
                compositor.move_to(left);
                if left == 0.0 {
                    self.drain = DrainStage::Over;
                }
            }
        }
        self.next_frame(now, end)
    }
}
