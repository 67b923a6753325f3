//! Prints a live show's `-stats` from a separate thread, so that a slow reader cannot block the
//! show.

use std::io::{self, Write};
use std::sync::mpsc::{Receiver, SyncSender, TrySendError, sync_channel};
use std::time::Duration;

use anyhow::Result;

use crate::app::Ending;
use crate::formats::explain_write;
use crate::platform::Waker;
use crate::report::warn;

/// How many lines are queued for a reader that has stopped reading. Further lines are dropped.
const BACKLOG: usize = 16_384;

/// How long the program waits for a stalled reader after the user has asked to quit.
const QUIT_TIMEOUT: Duration = Duration::from_millis(30);

pub struct StatsPrinter {
    lines: SyncSender<String>,
    outcome: Receiver<io::Result<()>>,
    has_overflowed: bool,
}

impl StatsPrinter {
    pub fn start(waker: &Waker) -> Result<Self> {
        let (lines, queue) = sync_channel::<String>(BACKLOG);
        let (report, outcome) = sync_channel(1);
        waker.spawn(move || {
            let written = queue.iter().try_for_each(|line| io::stdout().write_all(line.as_bytes()));
            drop(report.send(written));
        })?;
        Ok(Self { lines, outcome, has_overflowed: false })
    }

    pub fn print(&mut self, line: String) {
        let is_full = matches!(self.lines.try_send(line), Err(TrySendError::Full(_)));
        if is_full && !std::mem::replace(&mut self.has_overflowed, true) {
            warn(
                "nothing is reading the output of -stats, so lines are being dropped; \
                 read the output, or redirect it to a file",
            );
        }
    }

    /// Fails once a line could not be written.
    pub fn check(&self) -> Result<()> {
        explained(self.outcome.try_recv().ok())
    }

    pub fn finish(self, ending: Ending) -> Result<()> {
        drop(self.lines);
        explained(match ending {
            Ending::Finished => self.outcome.recv().ok(),
            Ending::Quit => self.outcome.recv_timeout(QUIT_TIMEOUT).ok(),
        })
    }
}

fn explained(outcome: Option<io::Result<()>>) -> Result<()> {
    outcome.unwrap_or(Ok(())).map_err(|cause| explain_write(None, cause.into()))
}
