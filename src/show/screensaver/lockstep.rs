//! Keeps the tours of several monitors on the same maze, and so in the same colours.

use std::cell::Cell;
use std::rc::Rc;

use super::Phase;
use crate::show::Screensaver;

/// How many mazes the foremost monitor has had done with. Its copies share that.
#[derive(Clone, Default)]
pub struct Lockstep(Rc<Cell<u64>>);

impl Screensaver {
    /// Only mazes that take a set time can end together.
    pub fn in_step_with(self, lockstep: &Lockstep) -> Self {
        let is_timed = self.timing.keeps_moving && self.timing.solve_time.is_some();
        let is_timed = is_timed && self.director.deadline(Default::default()).is_none();
        Self { lockstep: is_timed.then(|| lockstep.clone()), ..self }
    }

    /// Tells the others that it is done with every maze before the next.
    pub(super) fn lead(&self) {
        self.lockstep.iter().for_each(|Lockstep(ended)| ended.set(ended.get().max(self.id.index)));
    }

    /// Whether another has begun to wipe the maze that this one has solved.
    pub(super) fn is_awaited(&self) -> bool {
        self.lockstep.as_ref().is_some_and(|Lockstep(ended)| ended.get() >= self.id.index)
    }

    /// One that was hidden, or plugged in late, leaves out what it has missed.
    pub(super) fn follow(&mut self) {
        let Some(Lockstep(ended)) = &self.lockstep else { return };
        let is_free = !self.paused && !matches!(self.phase, Phase::Awaiting | Phase::Finished);
        if is_free && ended.get() > self.id.index {
            self.id.index = ended.get();
            self.restart();
        }
    }
}
