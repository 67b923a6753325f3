//! Which monitor `-monitor` means.

use serde::{Deserialize, Serialize};

use crate::report::{Usage, usage};

/// The names by which the user can refer to a monitor.
#[derive(Clone, Default)]
pub struct MonitorNames {
    /// The name of the monitor's connector, such as `HDMI-1`.
    pub name: String,
    /// The monitor's make and model. Empty if the monitor does not report them.
    pub model: String,
}

/// A monitor's name, its number from 0, or words of its make and model.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MonitorChoice(pub String);

impl MonitorChoice {
    fn number(&self) -> Option<usize> {
        self.0.parse().ok()
    }

    /// Whether the program can wait for this monitor to be plugged in. That needs a name or a
    /// model, because a number only refers to the monitors that are present.
    pub fn can_be_awaited(&self) -> bool {
        self.number().is_none() && !self.0.trim().is_empty()
    }

    fn describes(&self, monitor: &MonitorNames) -> bool {
        let words = || monitor.model.split_whitespace();
        let is_in_model = |wanted: &str| words().any(|word| word.eq_ignore_ascii_case(wanted));
        self.can_be_awaited() && self.0.split_whitespace().all(is_in_model)
    }

    pub fn index_in(&self, monitors: &[MonitorNames]) -> Option<usize> {
        let named = monitors.iter().position(|it| it.name.eq_ignore_ascii_case(&self.0));
        let numbered = self.number().filter(|&number| number < monitors.len());
        named.or(numbered).or_else(|| monitors.iter().position(|it| self.describes(it)))
    }

    /// The error for a choice that matches none of `monitors`. It lists the monitors that exist.
    pub fn not_found_error(&self, monitors: &[MonitorNames]) -> Usage {
        let listed = |(number, MonitorNames { name, model }): (usize, &MonitorNames)| {
            let model = if model.is_empty() { String::new() } else { format!(" ({model})") };
            format!("{number} {name}{model}")
        };
        let known = Vec::from_iter(monitors.iter().enumerate().map(listed)).join(", ");
        usage!(
            "there is no monitor {:?}; give the number, name or model of one of these: {known}",
            self.0
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_monitor_is_found_by_its_name_its_number_or_whole_words_of_its_model() {
        let monitors = [("DP-1", "Acme Inc. Vista 27"), ("DP-2", "Acme Inc. Vista 32 DP-1")]
            .map(|(name, model)| MonitorNames { name: name.into(), model: model.into() });
        for (wanted, place) in [
            ("dp-1", Some(0)),
            ("1", Some(1)),
            ("acme vista 32", Some(1)),
            ("Vista", Some(0)),
            ("Vis", None),
            ("27", None),
            (" ", None),
        ] {
            assert_eq!(MonitorChoice(wanted.into()).index_in(&monitors), place, "{wanted}");
        }
    }
}
