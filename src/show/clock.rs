//! The clock: each maze spells its minute, and is gone as that ends.

use std::time::Duration;

use super::{Director, Timekeeping};
use crate::config::{ClockFormat, MazeSettings, ShowSettings, Timing};
use crate::dice::MazeId;
use crate::maze::Mask;
use crate::paint::Viewport;

const MINUTE: Duration = Duration::from_secs(60);
const PAUSE: Duration = Duration::from_millis(300);
/// The finale, and then the wipe.
const ENDING: Duration = Duration::from_millis(1900);
const WIPE: Duration = Duration::from_millis(400);
/// No phase but the solve takes more than one such part of what is left of the minute.
const PARTS: u32 = 5;

pub struct ClockDirector {
    pub format: ClockFormat,
    /// It decides all but the words and the timing.
    pub looks: Box<dyn Director>,
}

fn end_of_minute(time: Duration) -> Duration {
    MINUTE * (time.as_secs() / MINUTE.as_secs() + 1) as u32
}

impl Director for ClockDirector {
    fn round(&self, id: MazeId, viewport: &Viewport, now: Duration) -> ShowSettings {
        let usual = self.looks.round(id, viewport, now);
        let left = end_of_minute(now) - now;
        let [build_time, pre_delay, post_delay] =
            [usual.timing.build_time, PAUSE, ENDING].map(|wanted| wanted.min(left / PARTS));
        let solve_time = Some(left - build_time - pre_delay - post_delay);
        let timing = Timing { build_time, pre_delay, solve_time, post_delay, ..usual.timing };
        let timing = Timing { wipe_time: WIPE, finale: None, ..timing };
        let mask = self.format.spell(now).map(Mask::Time).ok().or(usual.maze.mask);
        ShowSettings { maze: MazeSettings { mask, ..usual.maze }, timing, ..usual }
    }

    fn deadline(&self, now: Duration) -> Option<Duration> {
        Some(end_of_minute(now))
    }

    fn timekeeping(&self) -> Timekeeping {
        Timekeeping::TimeOfDay
    }
}
