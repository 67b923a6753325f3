//! When each step of a solve is due.

use std::time::Duration;

use crate::number::nanos;

/// A speed, given as a number of steps and the time that they take.
#[derive(Clone, Copy)]
pub struct Pace {
    time: Duration,
    steps: u64,
}

impl Pace {
    pub fn new(time: Duration, steps: u64) -> Self {
        Self { time, steps: steps.max(1) }
    }

    /// The time from the start of the solve until this many steps have been taken.
    pub fn time_of(self, steps: u64) -> Duration {
        nanos((self.time.as_nanos() * u128::from(steps)).div_ceil(self.steps.into()))
    }

    /// Returns the number of steps that are due, and the share of the next step's time that has
    /// passed.
    pub fn progress(self, elapsed: Duration) -> (u64, f32) {
        let work = elapsed.as_nanos() * u128::from(self.steps);
        let time = self.time.as_nanos();
        work.checked_div(time)
            .map_or((u64::MAX, 0.0), |due| (due as u64, (work % time) as f32 / time as f32))
    }
}
