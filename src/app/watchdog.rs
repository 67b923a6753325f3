//! Enforces `-duration` even while the program is blocked in a call to a stalled server.

use std::sync::mpsc::{RecvTimeoutError, Sender, channel};
use std::time::Duration;

use anyhow::Result;

use crate::platform::Waker;

/// How long a server that is merely slow gets to draw the last frame.
const GRACE: Duration = Duration::from_secs(1);

/// Ends the process shortly after a time limit, unless the watchdog is dropped first.
pub struct Watchdog {
    _alive: Sender<()>,
}

impl Watchdog {
    /// `overdue` is called just before the process ends, and returns the exit status.
    pub fn start(
        waker: &Waker,
        duration: Option<Duration>,
        overdue: impl FnOnce() -> i32 + Send + 'static,
    ) -> Result<Self> {
        let (_alive, dropped) = channel();
        if let Some(duration) = duration {
            waker.spawn(move || {
                if dropped.recv_timeout(duration + GRACE) == Err(RecvTimeoutError::Timeout) {
                    std::process::exit(overdue());
                }
            })?;
        }
        Ok(Self { _alive })
    }
}
