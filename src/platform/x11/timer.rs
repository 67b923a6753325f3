//! Waiting for a burst of events to end.

use std::time::{Duration, Instant};

/// A timer that expires when it has not been restarted for a given time.
pub struct Timer {
    delay: Duration,
    deadline: Option<Instant>,
}

impl Timer {
    pub fn new(delay: Duration) -> Self {
        Self { delay, deadline: None }
    }

    pub fn restart(&mut self, now: Instant) {
        self.deadline = Some(now + self.delay);
    }

    pub fn deadline(&self) -> Option<Instant> {
        self.deadline
    }

    /// Whether the timer has expired. Returns true only once for each expiry.
    pub fn is_over(&mut self, now: Instant) -> bool {
        self.deadline.take_if(|deadline| *deadline <= now).is_some()
    }
}
