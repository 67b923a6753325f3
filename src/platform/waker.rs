//! The wait on a server's socket, which a signal or another thread can cut short.
//!
//! SIGTERM, SIGINT and SIGHUP have their default action: nothing needs tidying, and no handler
//! could be quicker.

use std::io::{Read, Result, Write};
use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::net::UnixStream;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use anyhow::Context;
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use signal_hook::consts::{SIGCONT, SIGINT, SIGUSR1};

pub struct Waker {
    reader: UnixStream,
    writer: Arc<UnixStream>,
    reset: Arc<AtomicBool>,
    continued: Arc<AtomicBool>,
}

impl Waker {
    pub fn new() -> Result<Self> {
        let (reader, writer) = UnixStream::pair()?;
        reader.set_nonblocking(true)?;
        writer.set_nonblocking(true)?;
        let [reset, continued] = [Arc::default(), Arc::default()];
        for (signal, flag) in [(SIGUSR1, &reset), (SIGCONT, &continued)] {
            signal_hook::flag::register(signal, Arc::clone(flag))?;
            signal_hook::low_level::pipe::register(signal, writer.try_clone()?)?;
        }
        // A script's `maze &` starts with SIGINT ignored. An ignored SIGHUP is `nohup`, and stays.
        signal_hook::flag::register_conditional_default(SIGINT, Arc::new(AtomicBool::new(true)))?;
        Ok(Self { reader, writer: Arc::new(writer), reset, continued })
    }

    /// Does the work on another thread, and then ends the wait.
    pub fn spawn(&self, work: impl FnOnce() + Send + 'static) -> anyhow::Result<()> {
        let writer = Arc::clone(&self.writer);
        let thread = std::thread::Builder::new().spawn(move || {
            work();
            // A write can fail only if there is already something to wake for.
            drop((&*writer).write(&[0]));
        });
        thread.map(drop).context("cannot start a thread; raise the limit on processes")
    }

    /// Waits for at most the timeout, and says which of the sockets have something to read.
    pub(super) fn wait<const N: usize>(
        &self,
        sockets: [Option<BorrowedFd>; N],
        timeout: Option<Duration>,
    ) -> Result<[bool; N]> {
        let all = [self.reader.as_fd()].into_iter().chain(sockets.into_iter().flatten());
        let mut sources = Vec::from_iter(all.map(|fd| PollFd::from_borrowed_fd(fd, PollFlags::IN)));
        let timeout = timeout.and_then(|timeout| Timespec::try_from(timeout).ok());
        match poll(&mut sources, timeout.as_ref()) {
            Ok(_) | Err(rustix::io::Errno::INTR) => {}
            Err(error) => return Err(error.into()),
        }
        let mut readable = sources.iter().map(|source| !source.revents().is_empty());
        if readable.next() == Some(true) {
            while (&self.reader).read(&mut [0; 64]).is_ok_and(|count| count == 64) {}
        }
        Ok(sockets.map(|socket| socket.is_some() && readable.next() == Some(true)))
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
