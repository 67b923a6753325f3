//! Wakes the wait on the socket when a signal arrives or another thread has news.
//!
//! SIGTERM, SIGINT and SIGHUP have their default action: nothing needs tidying, and no handler
//! could be quicker.

use std::io::{Read, Result, Write};
use std::os::unix::net::UnixStream;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use signal_hook::consts::{SIGCONT, SIGINT, SIGUSR1};

pub struct Bell {
    pub(super) listener: UnixStream,
    ringer: Arc<UnixStream>,
    reset: Arc<AtomicBool>,
    continued: Arc<AtomicBool>,
}

impl Bell {
    pub fn new() -> Result<Self> {
        let (listener, ringer) = UnixStream::pair()?;
        listener.set_nonblocking(true)?;
        ringer.set_nonblocking(true)?;
        let [reset, continued] = [Arc::default(), Arc::default()];
        for (signal, flag) in [(SIGUSR1, &reset), (SIGCONT, &continued)] {
            signal_hook::flag::register(signal, Arc::clone(flag))?;
            signal_hook::low_level::pipe::register(signal, ringer.try_clone()?)?;
        }
        // A script's `maze &` starts with SIGINT ignored. An ignored SIGHUP is `nohup`, and stays.
        signal_hook::flag::register_conditional_default(SIGINT, Arc::new(AtomicBool::new(true)))?;
        Ok(Self { listener, ringer: Arc::new(ringer), reset, continued })
    }

    /// A function with which another thread can ring.
    pub fn rope(&self) -> impl FnOnce() + Send + use<> {
        let ringer = Arc::clone(&self.ringer);
        // A write can fail only if the bell is ringing already.
        move || drop((&*ringer).write(&[0]))
    }

    pub(super) fn silence(&self) {
        while (&self.listener).read(&mut [0; 64]).is_ok_and(|count| count > 0) {}
    }

    /// Whether SIGUSR1 has come since the last call.
    pub fn take_reset(&self) -> bool {
        self.reset.swap(false, Ordering::Relaxed)
    }

    /// Whether SIGCONT has come since the last call.
    pub fn take_continued(&self) -> bool {
        self.continued.swap(false, Ordering::Relaxed)
    }
}
