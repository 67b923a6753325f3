//! Waiting for a burst of events to end.

use std::time::{Duration, Instant};

/// Goes off once something has not happened again for a while.
pub struct Timer {
    quiet: Duration,
    deadline: Option<Instant>,
}

impl Timer {
    pub fn new(quiet: Duration) -> Self {
        Self { quiet, deadline: None }
    }

    pub fn restart(&mut self, now: Instant) {
        self.deadline = Some(now + self.quiet);
    }

    pub fn deadline(&self) -> Option<Instant> {
        self.deadline
    }

    /// True once for each wait.
    pub fn is_over(&mut self, now: Instant) -> bool {
        self.deadline.take_if(|deadline| *deadline <= now).is_some()
    }
}
