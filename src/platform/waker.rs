//! The wait on a server's socket, which a signal or another thread can cut short.
//!
//! SIGTERM, SIGINT and SIGHUP have their default action: nothing needs tidying, and no handler
//! could be quicker.

use std::io::{Read, Result, Write};
use std::os::fd::BorrowedFd;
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

    /// Waits for at most the timeout, and says whether the socket has something to read.
    pub(super) fn wait(
        &self,
        socket: Option<BorrowedFd>,
        timeout: Option<Duration>,
    ) -> Result<bool> {
        let own = PollFd::new(&self.reader, PollFlags::IN);
        let other = socket.map_or(own.clone(), |fd| PollFd::from_borrowed_fd(fd, PollFlags::IN));
        let mut sources = [own, other];
        let count = 1 + usize::from(socket.is_some());
        let timeout = timeout.and_then(|timeout| Timespec::try_from(timeout).ok());
        match poll(&mut sources[..count], timeout.as_ref()) {
            Ok(_) | Err(rustix::io::Errno::INTR) => {}
            Err(error) => return Err(error.into()),
        }
        if !sources[0].revents().is_empty() {
            while (&self.reader).read(&mut [0; 64]).is_ok_and(|count| count == 64) {}
        }
        Ok(!sources[1].revents().is_empty())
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
