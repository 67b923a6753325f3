//! A show's own time, which stands still whenever the show cannot run.

use std::time::{Duration, Instant, SystemTime};

/// If a wake-up is later than this, the machine or the server has stalled, and the show does not
/// catch up on the lost time.
const STALL: Duration = Duration::from_millis(250);

/// The time since the Unix epoch.
pub fn time_of_day() -> Duration {
    SystemTime::now().duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default()
}

pub struct Stopwatch {
    pub time: Duration,
    read_at: Instant,
}

impl Stopwatch {
    pub fn new(now: Instant) -> Self {
        Self { time: Duration::ZERO, read_at: now }
    }

    /// `due` is when the show last asked to run, if it did.
    pub fn update(&mut self, now: Instant, running: bool, due: Option<Duration>) {
        let elapsed = now - std::mem::replace(&mut self.read_at, now);
        let due = due.unwrap_or_default().max(self.time);
        if running {
            let time = self.time + elapsed;
            self.time = if time <= due + STALL { time } else { due };
        }
    }

    /// Advances by all the real time that has passed, even after a stall.
    pub fn follow_real_time(&mut self, now: Instant) {
        self.time += now - std::mem::replace(&mut self.read_at, now);
    }

    /// Sets the clock to the time of day, which may jump forward or back.
    pub fn follow_time_of_day(&mut self, now: Instant) {
        *self = Self { time: time_of_day(), read_at: now };
    }

    /// The instant at which the show's clock will reach `time`.
    pub fn instant(&self, time: Duration) -> Instant {
        self.read_at + time.saturating_sub(self.time)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_clock_catches_up_after_a_late_wake_up_but_not_after_a_stall_or_a_pause() {
        let start = Instant::now();
        let ms = Duration::from_millis;
        let mut clock = Stopwatch::new(start);
        clock.update(start + ms(130), true, Some(ms(100)));
        assert_eq!(clock.time, ms(130));
        clock.update(start + ms(9000), true, Some(ms(200)));
        assert_eq!(clock.time, ms(200));
        clock.update(start + ms(9050), false, Some(ms(300)));
        assert_eq!(clock.instant(ms(300)), start + ms(9150));
    }
}
