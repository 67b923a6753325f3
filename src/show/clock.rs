//! The clock: what each minute's maze spells, and how the minute is shared out.

use std::time::Duration;

use jiff::Timestamp;
use jiff::fmt::strtime;
use jiff::tz::TimeZone;

use crate::config::Timing;

pub const USUAL_FORMAT: &str = "%H:%M";

const MINUTE: Duration = Duration::from_secs(60);
const PAUSE: Duration = Duration::from_millis(300);
/// The finale, and then the wipe.
const ENDING: Duration = Duration::from_millis(1900);
const WIPE: Duration = Duration::from_millis(400);

/// `time` is since the Unix epoch, and is spelt in the local zone.
pub fn spell(format: &str, time: Duration) -> Result<String, String> {
    let time = Timestamp::from_second(time.as_secs() as i64).map_err(|cause| cause.to_string())?;
    strtime::format(format, &time.to_zoned_datetime(TimeZone::system()))
        .map_err(|cause| cause.to_string())
}

pub fn end_of_minute(time: Duration) -> Duration {
    MINUTE * (time.as_secs() / MINUTE.as_secs() + 1) as u32
}

/// For a maze that starts now and is gone as the minute ends.
pub fn timing(usual: &Timing, now: Duration) -> Timing {
    let left = end_of_minute(now) - now;
    let [build_time, pre_delay, post_delay] =
        [usual.build_time, PAUSE, ENDING].map(|wanted| wanted.min(left / 5));
    let solve_time = Some(left - build_time - pre_delay - post_delay);
    Timing { build_time, pre_delay, solve_time, post_delay, wipe_time: WIPE, ..usual.clone() }
}
