//! Keeps the tours of several monitors on the same maze, and so in the same colours.

use std::cell::Cell;
use std::rc::Rc;

use super::Phase;
use crate::show::Screensaver;

/// The number of the latest maze that any monitor has begun. Its copies share that.
#[derive(Clone, Default)]
pub struct Lockstep(Rc<Cell<u64>>);

impl Screensaver {
    /// Only mazes that take a set time can end together.
    pub fn in_step_with(self, lockstep: &Lockstep) -> Self {
        let is_timed = self.timing.keeps_moving && self.timing.solve_time.is_some();
        let is_timed = is_timed && self.director.deadline(Default::default()).is_none();
        Self { lockstep: is_timed.then(|| lockstep.clone()), ..self }
    }

    pub(super) fn lead(&self) {
        self.lockstep.iter().for_each(|Lockstep(begun)| begun.set(begun.get().max(self.id.index)));
    }

    /// Whether another has begun the maze that this one is to show next.
    pub(super) fn is_awaited(&self) -> bool {
        self.lockstep.as_ref().is_some_and(|Lockstep(begun)| begun.get() >= self.id.index)
    }

    /// One that was hidden, or plugged in late, leaves out what it has missed.
    pub(super) fn follow(&mut self) {
        let Some(Lockstep(begun)) = &self.lockstep else { return };
        let is_behind = match self.phase {
            Phase::Awaiting | Phase::Finished => false,
            Phase::Resting | Phase::Wiping(_) => self.is_awaited() && !self.is_last(),
            _ => begun.get() > self.id.index,
        };
        if is_behind && !self.paused {
            self.id.index = begun.get();
            self.restart();
        }
    }
}
