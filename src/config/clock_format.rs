//! The format in which the clock writes the time.

use std::time::Duration;

use jiff::fmt::Write;
use jiff::fmt::strtime::{BrokenDownTime, Config, Custom, Extension};
use jiff::tz::TimeZone;
use jiff::{Error, Timestamp};

/// A format string for `strftime`.
#[derive(Clone, Debug, PartialEq)]
pub struct ClockFormat(pub String);

/// Formats `%x` and `%c` with the month's name, so that the date is unambiguous in every country.
struct ReadableDates;

impl Custom for ReadableDates {
    fn format_date(
        &self,
        config: &Config<dyn Custom + '_>,
        _: &Extension,
        time: &BrokenDownTime,
        out: &mut dyn Write,
    ) -> Result<(), Error> {
        time.format_with_config(config, "%-d %b %Y", out)
    }

    fn format_datetime(
        &self,
        config: &Config<dyn Custom + '_>,
        _: &Extension,
        time: &BrokenDownTime,
        out: &mut dyn Write,
    ) -> Result<(), Error> {
        time.format_with_config(config, "%a %-d %b %H:%M", out)
    }
}

impl ClockFormat {
    /// Formats `time`, which is measured from the Unix epoch, in the local time zone.
    pub fn spell(&self, time: Duration) -> Result<String, Error> {
        let local =
            Timestamp::from_second(time.as_secs() as i64)?.to_zoned_datetime(TimeZone::system());
        BrokenDownTime::from(&local)
            .to_string_with_config(&Config::new().custom(ReadableDates), &self.0)
    }

    /// Warnings about the ways in which the clock will not show what the user expects.
    pub fn warnings(&self) -> Vec<String> {
        let mut warnings = Vec::new();
        let [early, late] = [0, 1].map(|second| self.spell(Duration::from_secs(second)).ok());
        if early != late {
            let fix = "remove the seconds from -clock-format";
            warnings
                .push(format!("the clock changes once a minute, so it cannot show seconds; {fix}"));
        }
        if let Some(zone) = std::env::var_os("TZ")
            && TimeZone::try_system().is_err()
        {
            let fix = "set TZ to a name such as Europe/Oslo";
            warnings
                .push(format!("cannot read the time zone {zone:?}, so the clock shows UTC; {fix}"));
        }
        warnings
    }
}
