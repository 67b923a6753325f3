//! The clock: each maze spells the current time, and is gone when the minute ends.

use std::time::Duration;

use super::{Director, Timekeeping};
use crate::config::{ClockFormat, MazeSettings, ShowSettings, Timing};
use crate::dice::MazeId;
use crate::maze::Mask;
use crate::paint::Viewport;

const MINUTE: Duration = Duration::from_secs(60);
const PAUSE: Duration = Duration::from_millis(300);
/// The time for the finale and the wipe together.
const ENDING: Duration = Duration::from_millis(1900);
const WIPE: Duration = Duration::from_millis(400);
/// The rest of the minute is divided by this number to give the longest time that any phase may
/// take, other than the solve.
const PHASE_DIVISOR: u32 = 5;

pub struct ClockDirector {
    pub format: ClockFormat,
    /// The director that chooses everything except the text and the timing.
    pub inner: Box<dyn Director>,
}

fn end_of_minute(time: Duration) -> Duration {
    MINUTE * (time.as_secs() / MINUTE.as_secs() + 1) as u32
}

impl Director for ClockDirector {
    fn round(&self, id: MazeId, viewport: &Viewport, now: Duration) -> ShowSettings {
        let usual = self.inner.round(id, viewport, now);
        let left = end_of_minute(now) - now;
        let [build_time, pre_delay, post_delay] =
            [usual.timing.build_time, PAUSE, ENDING].map(|wanted| wanted.min(left / PHASE_DIVISOR));
        let solve_time = Some(left - build_time - pre_delay - post_delay);
        let timing = Timing { build_time, pre_delay, solve_time, post_delay, ..usual.timing };
        let timing = Timing { wipe_time: WIPE, finale: None, ..timing };
        let masks = self.format.spell(now).map_or(usual.maze.masks, |time| vec![Mask::Time(time)]);
        ShowSettings { maze: MazeSettings { masks, ..usual.maze }, timing, ..usual }
    }

    fn deadline(&self, now: Duration) -> Option<Duration> {
        Some(end_of_minute(now))
    }

    fn timekeeping(&self) -> Timekeeping {
        Timekeeping::TimeOfDay
    }
}
