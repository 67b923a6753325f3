//! A director chooses the settings for each maze of a show. There are three directors: the plain
//! show, the tour and the clock.

use std::sync::Arc;
use std::time::Duration;

use super::Timekeeping;
use super::clock::ClockDirector;
use super::tour::Tour;
use crate::config::ShowSettings;
use crate::dice::MazeId;
use crate::paint::Viewport;

pub trait Director {
    /// The settings for a round that starts at `now`.
    fn round(&self, id: MazeId, viewport: &Viewport, now: Duration) -> ShowSettings;

    /// The time by which a round that starts at `now` must end, if its maze would be out of date
    /// after that time.
    fn deadline(&self, _now: Duration) -> Option<Duration> {
        None
    }

    fn timekeeping(&self) -> Timekeeping {
        Timekeeping::WhileSeen
    }
}

/// The plain show uses the same settings for every round.
impl Director for Arc<ShowSettings> {
    fn round(&self, _: MazeId, _: &Viewport, _: Duration) -> ShowSettings {
        ShowSettings::clone(self)
    }
}

pub fn of(settings: Arc<ShowSettings>) -> Box<dyn Director> {
    let clock = settings.clock.clone();
    let inner: Box<dyn Director> = match settings.tour {
        Some(mood) => Box::new(Tour::new(settings, mood)),
        None => Box::new(settings),
    };
    match clock {
        Some(format) => Box::new(ClockDirector { format, inner }),
        None => inner,
    }
}
