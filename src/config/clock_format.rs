//! How the clock spells the time.

use std::time::Duration;

use jiff::fmt::Write;
use jiff::fmt::strtime::{BrokenDownTime, Config, Custom, Extension};
use jiff::tz::TimeZone;
use jiff::{Error, Timestamp};

/// Codes of `strftime`.
#[derive(Clone, Debug, PartialEq)]
pub struct ClockFormat(pub String);

/// `%x` and `%c` as a person would write them, in an order that no country misreads.
struct Everyday;

impl Custom for Everyday {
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
    /// `time` is since the Unix epoch, and is spelt in the local zone.
    pub fn spell(&self, time: Duration) -> Result<String, Error> {
        let local =
            Timestamp::from_second(time.as_secs() as i64)?.to_zoned_datetime(TimeZone::system());
        BrokenDownTime::from(&local).to_string_with_config(&Config::new().custom(Everyday), &self.0)
    }

    /// What the user should know, where the clock will not show what they expect.
    pub fn warnings(&self) -> Vec<String> {
        let mut warnings = Vec::new();
        let [early, late] = [0, 1].map(|second| self.spell(Duration::from_secs(second)).ok());
        if early != late {
            let cure = "leave them out of -clock-format";
            warnings.push(format!(
                "the clock changes once a minute, so its seconds stand still; {cure}"
            ));
        }
        if let Some(zone) = std::env::var_os("TZ").filter(|_| TimeZone::try_system().is_err()) {
            let cure = "set TZ to a name such as Europe/Oslo";
            warnings.push(format!(
                "cannot read the time zone {zone:?}, so the clock shows UTC; {cure}"
            ));
        }
        warnings
    }
}
