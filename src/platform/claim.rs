//! The part of the desktop that a wallpaper asks for. A new wallpaper sends its claim to the
//! wallpapers that are already running, and they give up that part.

use anyhow::Result;
use serde::{Deserialize, Serialize};

use crate::config::{MonitorChoice, MonitorNames, WindowGeometry, WindowSettings};
use crate::report::warn;

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Claim {
    pub monitor: Option<MonitorChoice>,
    pub geometry: WindowGeometry,
}

impl Claim {
    pub fn of(settings: &WindowSettings) -> Self {
        Self { monitor: settings.monitor.clone(), geometry: settings.geometry }
    }

    pub fn is_everywhere(&self) -> bool {
        *self == Self::default()
    }

    /// Whether this claim covers all of `other`, whichever monitors are plugged in.
    pub fn includes(&self, other: &Self) -> bool {
        self.is_everywhere() || self == other
    }

    /// Fails if the claimed monitor is missing. A monitor chosen by name or model only causes a
    /// warning, because it may be plugged in later.
    pub fn check_monitor(&self, monitors: &[MonitorNames]) -> Result<()> {
        let missing = self.monitor.as_ref().filter(|it| it.index_in(monitors).is_none());
        match missing {
            Some(monitor) if monitor.can_be_awaited() => {
                warn(format_args!("waiting, since {}", monitor.not_found_error(monitors)));
                Ok(())
            }
            Some(monitor) => Err(monitor.not_found_error(monitors).into()),
            None => Ok(()),
        }
    }

    /// The claim as one line of JSON, for sending to another process.
    pub fn line(&self) -> String {
        serde_json::to_string(self).expect("numbers and a string") + "\n"
    }

    pub fn from_line(line: &str) -> Option<Self> {
        serde_json::from_str(line).ok()
    }
}
