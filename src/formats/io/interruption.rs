//! Lets a write finish, and removes unfinished files, before a signal ends the program.

use std::io;
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};

use rustix::process::{Pid, Signal, WaitOptions, kill_process, waitpid};
use signal_hook::consts::signal::*;
use signal_hook::iterator::Signals;

/// The signals that come from outside a program and end it. SIGXFSZ is caught so that a write past
/// the size limit fails like any other write, and is undone.
const FATAL: [i32; 11] = [
    SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2, SIGALRM, SIGVTALRM, SIGPROF, SIGXCPU,
    SIGXFSZ,
];

#[derive(Default)]
pub struct Unfinished {
    pub files: Vec<PathBuf>,
    /// A child process that is writing one of the files.
    pub child: Option<Pid>,
}

/// `None` until the signals are watched.
static UNFINISHED: Mutex<Option<Unfinished>> = Mutex::new(None);

fn lock() -> MutexGuard<'static, Option<Unfinished>> {
    UNFINISHED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Runs `work`, and delays any fatal signal until it ends. `work` may add files to be removed if a
/// signal comes later.
pub fn uninterrupted<T>(work: impl FnOnce(&mut Unfinished) -> io::Result<T>) -> io::Result<T> {
    let mut unfinished = lock();
    if unfinished.is_none() {
        watch()?;
    }
    work(unfinished.get_or_insert_default())
}

fn watch() -> io::Result<()> {
    // A signal that was ignored at the start, as under `nohup`, must stay ignored. A signal that
    // has a handler means something else to a live show, such as "pause".
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let is_taken = |it| is_listed(&status, "SigIgn:", it) || is_listed(&status, "SigCgt:", it);
    let mut signals = Signals::new(FATAL.into_iter().filter(|&signal| !is_taken(signal)))?;
    std::thread::Builder::new().spawn(move || {
        if let Some(signal) = signals.forever().find(|&signal| signal != SIGXFSZ) {
            let mut unfinished = lock();
            let Unfinished { files, child } = unfinished.get_or_insert_default();
            if let Some(child) = *child {
                // The child is waited for, so that it cannot create the file again.
                let _ = kill_process(child, Signal::KILL)
                    .and(waitpid(Some(child), WaitOptions::empty()));
            }
            files.iter().for_each(|path| drop(std::fs::remove_file(path)));
            let _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    })?;
    Ok(())
}

fn is_listed(status: &str, field: &str, signal: i32) -> bool {
    let digits = status.lines().find_map(|line| line.strip_prefix(field));
    let mask = digits.and_then(|digits| u64::from_str_radix(digits.trim(), 16).ok());
    mask.is_some_and(|mask| mask >> (signal - 1) & 1 == 1)
}
