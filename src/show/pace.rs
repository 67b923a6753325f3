//! When each step of a solve is due.

use std::time::Duration;

use crate::number::nanos;

/// So many steps in so much time.
#[derive(Clone, Copy)]
pub struct Pace {
    time: Duration,
    steps: u64,
}

impl Pace {
    pub fn new(time: Duration, steps: u64) -> Self {
        Self { time, steps: steps.max(1) }
    }

    /// From the start until this many steps have been taken.
    pub fn time_of(self, steps: u64) -> Duration {
        nanos((self.time.as_nanos() * u128::from(steps)).div_ceil(self.steps.into()))
    }

    /// How many steps are due, and what share of the next one's time has passed.
    pub fn progress(self, elapsed: Duration) -> (u64, f32) {
        let work = elapsed.as_nanos() * u128::from(self.steps);
        let time = self.time.as_nanos();
        work.checked_div(time)
            .map_or((u64::MAX, 0.0), |due| (due as u64, (work % time) as f32 / time as f32))
    }
}
