//! Notices whether the computer is running on its battery.

use std::fs;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use anyhow::Result;

use super::Waker;

const POWER_SUPPLIES: &str = "/sys/class/power_supply";
/// The kernel's files do not report changes, so they are read again after this time.
const CHECK_INTERVAL: Duration = Duration::from_secs(5);

/// Reads the batteries on its own thread, because a laptop's firmware can take longer than a frame to
/// answer. The thread ends after the watch is dropped.
pub struct BatteryWatch {
    is_discharging: Arc<AtomicBool>,
}

impl BatteryWatch {
    pub fn start(waker: &Waker) -> Result<Self> {
        let is_discharging = Arc::new(AtomicBool::new(false));
        let shared = Arc::downgrade(&is_discharging);
        let wake = waker.alarm();
        waker.spawn(move || {
            while let Some(last_answer) = shared.upgrade() {
                let answer = is_any_discharging(POWER_SUPPLIES.as_ref());
                if last_answer.swap(answer, Ordering::Relaxed) != answer {
                    wake();
                }
                std::thread::sleep(CHECK_INTERVAL);
            }
        })?;
        Ok(Self { is_discharging })
    }

    pub fn is_discharging(&self) -> bool {
        self.is_discharging.load(Ordering::Relaxed)
    }
}

fn is_any_discharging(supplies: &Path) -> bool {
    fs::read_dir(supplies).into_iter().flatten().flatten().any(|supply| {
        let says = |file, word| {
            fs::read_to_string(supply.path().join(file)).is_ok_and(|text| text.trim() == word)
        };
        // The battery of a wireless mouse has the scope "Device".
        says("type", "Battery") && !says("scope", "Device") && says("status", "Discharging")
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_computers_own_battery_counts() {
        let supplies = tempfile::tempdir().unwrap();
        let set = |supply: &str, files: &[(&str, &str)]| {
            let supply = supplies.path().join(supply);
            fs::create_dir_all(&supply).unwrap();
            for (file, word) in files {
                fs::write(supply.join(file), format!("{word}\n")).unwrap();
            }
            is_any_discharging(supplies.path())
        };
        assert!(!set("AC", &[("type", "Mains"), ("online", "1")]));
        assert!(!set(
            "mouse",
            &[("type", "Battery"), ("scope", "Device"), ("status", "Discharging")]
        ));
        assert!(!set("BAT0", &[("type", "Battery"), ("status", "Not charging")]));
        assert!(set("BAT1", &[("type", "Battery"), ("status", "Discharging")]));
    }
}
