//! Keeps the tours of several monitors on the same maze, and so in the same colours.

use std::cell::Cell;
use std::rc::Rc;

use super::ScreensaverPhase;
use crate::show::Screensaver;

/// The index of the latest maze that any monitor has begun. All clones share the value.
#[derive(Clone, Default)]
pub struct Lockstep(Rc<Cell<u64>>);

impl Screensaver {
    /// Joins the other monitors, but only if each maze takes a fixed time. Other mazes cannot end
    /// together.
    pub fn in_step_with(self, lockstep: &Lockstep) -> Self {
        let is_timed = self.timing.keeps_moving && self.timing.solve_time.is_some();
        let is_timed = is_timed && self.director.deadline(Default::default()).is_none();
        Self { lockstep: is_timed.then(|| lockstep.clone()), ..self }
    }

    pub(super) fn announce_maze(&self) {
        if let Some(Lockstep(begun)) = &self.lockstep {
            begun.set(begun.get().max(self.id.index));
        }
    }

    /// Makes this monitor's maze the latest. Otherwise the monitor would at once catch up again after going back.
    pub(super) fn announce_going_back(&self) {
        if let Some(Lockstep(begun)) = &self.lockstep {
            begun.set(self.id.index);
        }
    }

    /// Whether another monitor has already begun the maze that this monitor will show next.
    pub(super) fn has_next_maze_begun(&self) -> bool {
        self.lockstep.as_ref().is_some_and(|Lockstep(begun)| begun.get() >= self.id.index)
    }

    /// Skips the mazes that this monitor has missed, because it was hidden or plugged in late.
    pub(super) fn catch_up(&mut self) {
        let Some(Lockstep(begun)) = &self.lockstep else { return };
        let is_behind = match self.phase {
            ScreensaverPhase::AwaitingMaze | ScreensaverPhase::Finished => false,
            ScreensaverPhase::PostDelay | ScreensaverPhase::Wiping(_) => {
                self.has_next_maze_begun() && !self.has_solved_all()
            }
            _ => begun.get() > self.id.index,
        };
        if is_behind && !self.paused {
            self.id.index = begun.get();
            self.restart();
        }
    }
}
