//! Notices when a file is changed, replaced, made or removed, or a link or a folder on the way to it.

use std::io::{self, PipeReader, PipeWriter};
use std::os::fd::OwnedFd;
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering;
use std::time::Duration;

use anyhow::{Result, anyhow};
use rustix::event::{PollFd, PollFlags, poll};
use rustix::fs::inotify::{self, CreateFlags, WatchFlags};

use super::{Signal, Waker};
use crate::formats::Stamp;
use crate::report::reason;

/// An editor saves in several steps, and a dotfile manager removes a link before it makes the next.
const SETTLING: Duration = Duration::from_millis(120);

/// As many as the kernel follows.
const MOST_LINKS: usize = 40;

/// It has the settings reloaded once, at the first change, unless it is dropped before.
pub struct Watcher {
    _alive: PipeWriter,
}

impl Watcher {
    pub fn start(stamps: Vec<Stamp>, waker: &Waker) -> Result<Self> {
        let unwatched = |cause| {
            let cure = "raise fs.inotify.max_user_instances";
            anyhow!("changes to the settings will go unnoticed: {}; {cure}", reason(&cause))
        };
        let (dropped, _alive) = io::pipe().map_err(unwatched)?;
        if !stamps.is_empty() {
            let events = inotify::init(CreateFlags::CLOEXEC | CreateFlags::NONBLOCK);
            let events = events.map_err(|cause| unwatched(cause.into()))?;
            let reload = waker.flag(Signal::Reload);
            waker.spawn(move || {
                reload.fetch_or(await_change(&stamps, &events, &dropped), Ordering::Relaxed);
            })?;
        }
        Ok(Self { _alive })
    }
}

/// False if the watcher was dropped.
fn await_change(stamps: &[Stamp], events: &OwnedFd, dropped: &PipeReader) -> bool {
    loop {
        while rustix::io::read(events, &mut [0; 4096]).is_ok() {}
        stamps.iter().for_each(|stamp| watch_the_way(events, &stamp.path));
        if !stamps.iter().all(Stamp::is_current) {
            return true;
        }
        let mut sources = [PollFd::new(dropped, PollFlags::IN), PollFd::new(events, PollFlags::IN)];
        if poll(&mut sources, None).is_ok() && !sources[0].revents().is_empty() {
            return false;
        }
        std::thread::sleep(SETTLING);
    }
}

/// Each step of a path is watched for itself, and not through its folder, where other files come
/// and go. Only a missing one has to be awaited there.
fn watch_the_way(events: &OwnedFd, path: &Path) {
    let watch = |path: &Path, what| {
        let always = WatchFlags::DELETE_SELF | WatchFlags::MOVE_SELF;
        let how = WatchFlags::DONT_FOLLOW | WatchFlags::MASK_ADD;
        // One that may not be read is one that this user does not replace.
        let _ = inotify::add_watch(events, path, what | always | how);
    };
    let mut here = PathBuf::new();
    let mut rest = std::path::absolute(path).unwrap_or_default();
    let mut links = 0;
    while let Some(step) = rest.components().next() {
        let next = here.join(step);
        rest = rest.components().skip(1).collect();
        match next.symlink_metadata() {
            Err(_) => return watch(&here, WatchFlags::CREATE | WatchFlags::MOVED_TO),
            Ok(found) if found.is_dir() => {
                watch(&next, WatchFlags::empty());
                here = next;
            }
            Ok(found) if found.is_symlink() && links < MOST_LINKS => {
                watch(&next, WatchFlags::ATTRIB);
                rest = next.read_link().unwrap_or_default().join(rest);
                links += 1;
            }
            // One that is replaced while it is open only loses a link, which is an attribute.
            Ok(found) if found.is_file() => {
                return watch(&next, WatchFlags::ATTRIB | WatchFlags::CLOSE_WRITE);
            }
            Ok(_) => return,
        }
    }
}
