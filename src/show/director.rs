//! Who decides what each maze of a show is like: the settings alone, the tour or the clock.

use std::sync::Arc;
use std::time::Duration;

use super::Timekeeping;
use super::clock::ClockDirector;
use super::tour::Tour;
use crate::config::ShowSettings;
use crate::dice::MazeId;
use crate::paint::Viewport;

pub trait Director {
    /// For a round that starts at `now`.
    fn round(&self, id: MazeId, viewport: &Viewport, now: Duration) -> ShowSettings;

    /// When a round that starts at `now` must be over, if its maze would be wrong after that.
    fn deadline(&self, _now: Duration) -> Option<Duration> {
        None
    }

    fn timekeeping(&self) -> Timekeeping {
        Timekeeping::WhileSeen
    }
}

/// The plain show.
impl Director for Arc<ShowSettings> {
    fn round(&self, _: MazeId, _: &Viewport, _: Duration) -> ShowSettings {
        ShowSettings::clone(self)
    }
}

pub fn of(settings: Arc<ShowSettings>) -> Box<dyn Director> {
    let clock = settings.clock.clone();
    let looks: Box<dyn Director> = match settings.tour {
        Some(mood) => Box::new(Tour { settings, mood }),
        None => Box::new(settings),
    };
    match clock {
        Some(format) => Box::new(ClockDirector { format, looks }),
        None => looks,
    }
}
