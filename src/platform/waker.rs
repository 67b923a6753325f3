//! Waits on the server's socket in a way that a signal, `maze control` or another thread can
//! interrupt.
//!
//! SIGTERM and SIGINT keep their default action, and so does SIGHUP except in a wallpaper. Nothing
//! needs cleaning up, and no handler could exit faster.

use std::cell::{Cell, RefCell};
use std::ffi::c_int;
use std::io::{Read, Result, Write};
use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::net::{UnixDatagram, UnixStream};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use anyhow::Context;
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGUSR1, SIGUSR2};

use super::{Command, DisplayName, mailboxes};
use crate::show::Input;

/// A request that reaches the program from outside, usually as a Unix signal.
#[derive(Clone, Copy)]
pub enum Signal {
    Reset,
    Pause,
    Continued,
    Reload,
}

pub struct Waker {
    reader: UnixStream,
    writer: Arc<UnixStream>,
    /// One flag for each [`Signal`], set when the signal arrives.
    flags: [Arc<AtomicBool>; 4],
    handles_sighup: Cell<bool>,
    /// The mailbox for `maze control`, and the display that it is for.
    mailbox: RefCell<Option<(DisplayName, UnixDatagram)>>,
    inputs: RefCell<Vec<Input>>,
}

impl Waker {
    pub fn new() -> Result<Self> {
        let (reader, writer) = UnixStream::pair()?;
        reader.set_nonblocking(true)?;
        writer.set_nonblocking(true)?;
        let writer = Arc::new(writer);
        let waker = Self {
            reader,
            writer,
            flags: Default::default(),
            handles_sighup: false.into(),
            mailbox: RefCell::default(),
            inputs: RefCell::default(),
        };
        waker.listen(SIGUSR1, Signal::Reset)?;
        waker.listen(SIGUSR2, Signal::Pause)?;
        waker.listen(SIGCONT, Signal::Continued)?;
        // `maze &` in a script starts with SIGINT ignored, so restore the default action. An
        // ignored SIGHUP means `nohup`, and stays ignored.
        signal_hook::flag::register_conditional_default(SIGINT, Arc::new(AtomicBool::new(true)))?;
        Ok(waker)
    }

    fn listen(&self, number: c_int, signal: Signal) -> Result<()> {
        signal_hook::flag::register(number, self.flag(signal))?;
        signal_hook::low_level::pipe::register(number, self.writer.try_clone()?).map(drop)
    }

    pub fn reload_on_hangup(&self) -> Result<()> {
        if self.handles_sighup.replace(true) { Ok(()) } else { self.listen(SIGHUP, Signal::Reload) }
    }

    /// Lets `maze control` reach this process. A show runs on without a mailbox, and `maze control` then
    /// reports why it cannot use the directory.
    pub fn accept_commands_on(&self, display: DisplayName) {
        let mut mailbox = self.mailbox.borrow_mut();
        if mailbox.as_ref().is_none_or(|(current, _)| *current != display) {
            *mailbox = display.open_mailbox().ok().map(|socket| (display, socket));
        }
    }

    fn collect_commands(&self, mailbox: &UnixDatagram) {
        while let Some(message) = mailboxes::receive(mailbox) {
            let input = match Command::named(&message) {
                Some(Command::Next) => Input::Reset,
                Some(Command::Previous) => Input::Previous,
                Some(Command::Pause) => Input::Pause(true),
                Some(Command::Resume) => Input::Pause(false),
                Some(Command::Reload) => {
                    self.flag(Signal::Reload).store(true, Ordering::Relaxed);
                    continue;
                }
                None => continue,
            };
            self.inputs.borrow_mut().push(input);
        }
    }

    /// Takes the commands that `maze control` has sent to the shows. A reload arrives as [`Signal::Reload`].
    pub fn take_inputs(&self) -> Vec<Input> {
        self.inputs.take()
    }

    pub(super) fn flag(&self, signal: Signal) -> Arc<AtomicBool> {
        Arc::clone(&self.flags[signal as usize])
    }

    /// A function with which another thread can interrupt [`Self::wait`].
    pub fn alarm(&self) -> impl Fn() + Send + use<> {
        let writer = Arc::clone(&self.writer);
        // The write fails only if the socket is full, and then a wake-up is already pending.
        move || drop((&*writer).write(&[0]))
    }

    /// Waits for a signal, an alarm or the timeout, without listening to any server.
    pub fn sleep(&self, timeout: Option<Duration>) -> Result<()> {
        self.wait([], timeout).map(drop)
    }

    /// Runs `work` on a new thread, and interrupts [`Self::wait`] when the work is done.
    pub fn spawn(&self, work: impl FnOnce() + Send + 'static) -> anyhow::Result<()> {
        let wake = self.alarm();
        let thread = std::thread::Builder::new().spawn(move || {
            work();
            wake();
        });
        thread.map(drop).context("cannot start a thread; raise the limit on processes")
    }

    /// Waits for at most the timeout, and says which of the sockets have something to read.
    pub(super) fn wait<const N: usize>(
        &self,
        sockets: [Option<BorrowedFd>; N],
        timeout: Option<Duration>,
    ) -> Result<[bool; N]> {
        let mailbox = self.mailbox.borrow();
        let mailbox = mailbox.as_ref().map(|(_, socket)| socket);
        let own = [Some(self.reader.as_fd()), mailbox.map(AsFd::as_fd)];
        let all = own.into_iter().chain(sockets).flatten();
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
        if let Some(mailbox) = mailbox
            && readable.next() == Some(true)
        {
            self.collect_commands(mailbox);
        }
        Ok(sockets.map(|socket| socket.is_some() && readable.next() == Some(true)))
    }

    /// Whether the signal has arrived since the last call.
    pub fn take(&self, signal: Signal) -> bool {
        self.flags[signal as usize].swap(false, Ordering::Relaxed)
    }
}
