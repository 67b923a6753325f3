//! A show's own time, which stands still whenever the show cannot run.

use std::time::{Duration, Instant, SystemTime};

/// A wake-up later than this is not made up for: the machine or the server was away.
const STALL: Duration = Duration::from_millis(250);

/// Since the Unix epoch.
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
            self.time =
                Some(self.time + elapsed).filter(|&time| time <= due + STALL).unwrap_or(due);
        }
    }

    /// Keeps real time, whatever has happened.
    pub fn follow(&mut self, now: Instant) {
        self.time += now - std::mem::replace(&mut self.read_at, now);
    }

    /// Keeps the time of day, which may jump either way.
    pub fn follow_the_day(&mut self, now: Instant) {
        *self = Self { time: time_of_day(), read_at: now };
    }

    /// When the show's time will reach this.
    pub fn instant(&self, time: Duration) -> Instant {
        self.read_at + time.saturating_sub(self.time)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_makes_up_for_lateness_but_not_for_a_stall_or_a_pause() {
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
