//! Lets slow work on another thread be called off, and makes such work take turns.

use std::io;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};
use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::time::Duration;

/// Wakes the threads that wait in any [`WorkQueue`].
static CHANGED: Condvar = Condvar::new();
static LOCK: Mutex<()> = Mutex::new(());

fn change_and_notify(change: impl FnOnce()) {
    let _locked = LOCK.lock();
    change();
    CHANGED.notify_all();
}

/// A flag that tells a piece of work that its result is no longer wanted.
#[derive(Clone, Default)]
pub struct Cancellation(Arc<AtomicBool>);

impl Cancellation {
    pub fn cancel(&self) {
        change_and_notify(|| self.0.store(true, Ordering::Relaxed));
    }

    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }

    pub fn check(&self) -> io::Result<()> {
        if self.is_cancelled() { Err(io::Error::other("the work was cancelled")) } else { Ok(()) }
    }
}

/// Lets one piece of work run at a time.
pub struct WorkQueue {
    running: AtomicU32,
    /// How long to wait for each piece that is running. A thread that waits for a dead network
    /// mount cannot be stopped, and must not hold up the others for ever.
    timeout: Duration,
}

/// The right to run, which ends when this is dropped.
pub struct Turn(&'static WorkQueue);

impl WorkQueue {
    pub const fn new(timeout: Duration) -> Self {
        Self { running: AtomicU32::new(0), timeout }
    }

    /// Waits until the work may run. Fails at once if the work is cancelled while it waits.
    pub fn await_turn(&'static self, cancellation: &Cancellation) -> io::Result<Turn> {
        let running = || self.running.load(Ordering::Relaxed);
        let locked = LOCK.lock().unwrap_or_else(PoisonError::into_inner);
        let must_wait = |_: &mut ()| running() > 0 && !cancellation.is_cancelled();
        let _locked = CHANGED.wait_timeout_while(locked, self.timeout * running(), must_wait);
        cancellation.check()?;
        self.running.fetch_add(1, Ordering::Relaxed);
        Ok(Turn(self))
    }
}

impl Drop for Turn {
    fn drop(&mut self) {
        change_and_notify(|| _ = self.0.running.fetch_sub(1, Ordering::Relaxed));
    }
}
