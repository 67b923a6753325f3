//! Notices when a file is changed, replaced, created or removed. The symlinks and directories in
//! the file's path are watched too.

use std::collections::HashSet;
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

/// How long to wait after an event before checking the files. An editor saves in several steps, and
/// a dotfile manager removes a symlink before it creates the new one.
const CHECK_DELAY: Duration = Duration::from_millis(120);

/// The time between removing the watches and closing their inotify instance. The kernel takes 10 to 30 ms to free
/// the watches, and closing blocks until they are free. A thread that is blocked there delays the program's exit.
const CLOSE_DELAY: Duration = Duration::from_millis(50);

/// The most symlinks to follow in one path. Linux has the same limit.
const MOST_LINKS: usize = 40;

/// The number that inotify gives to a watch.
type WatchId = i32;

/// Triggers one reload of the settings, at the first change. Dropping the watcher cancels the
/// watch.
pub struct Watcher {
    _alive: PipeWriter,
}

impl Watcher {
    pub fn start(stamps: Vec<Stamp>, waker: &Waker) -> Result<Self> {
        let cannot_watch = |cause| {
            let fix = "raise fs.inotify.max_user_instances";
            anyhow!("cannot watch the settings for changes: {}; {fix}", reason(&cause))
        };
        let (dropped, _alive) = io::pipe().map_err(cannot_watch)?;
        if !stamps.is_empty() {
            let events = inotify::init(CreateFlags::CLOEXEC | CreateFlags::NONBLOCK);
            let events = events.map_err(|cause| cannot_watch(cause.into()))?;
            let reload = waker.flag(Signal::Reload);
            waker.spawn(move || {
                let mut watches = HashSet::new();
                if await_change(&stamps, &events, &dropped, &mut watches) {
                    return reload.store(true, Ordering::Relaxed);
                }
                // Errors are ignored: the watch of a deleted file is already gone.
                watches.into_iter().for_each(|watch| _ = inotify::remove_watch(&events, watch));
                std::thread::sleep(CLOSE_DELAY);
            })?;
        }
        Ok(Self { _alive })
    }
}

/// Blocks until a file changes and returns true, or until the watcher is dropped and returns false.
fn await_change(
    stamps: &[Stamp],
    events: &OwnedFd,
    dropped: &PipeReader,
    watches: &mut HashSet<WatchId>,
) -> bool {
    loop {
        while rustix::io::read(events, &mut [0; 4096]).is_ok() {}
        stamps
            .iter()
            .flat_map(Stamp::paths_to_watch)
            .for_each(|path| watch_path(events, &path, watches));
        if !stamps.iter().all(Stamp::is_current) {
            return true;
        }
        let mut sources = [PollFd::new(dropped, PollFlags::IN), PollFd::new(events, PollFlags::IN)];
        if poll(&mut sources, None).is_ok() && !sources[0].revents().is_empty() {
            return false;
        }
        std::thread::sleep(CHECK_DELAY);
    }
}

/// Watches each component of a path directly, because a watch on its parent directory would also
/// report unrelated files. The parent is watched for new files only if the component is missing.
fn watch_path(events: &OwnedFd, path: &Path, watches: &mut HashSet<WatchId>) {
    let mut watch = |path: &Path, what| {
        let always = WatchFlags::DELETE_SELF | WatchFlags::MOVE_SELF;
        let how = WatchFlags::DONT_FOLLOW | WatchFlags::MASK_ADD;
        // Errors are ignored: a user who cannot read a path is not expected to replace it.
        watches.extend(inotify::add_watch(events, path, what | always | how));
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
            // If a file is replaced while it is open, only its link count changes. Inotify reports
            // that as ATTRIB.
            Ok(found) if found.is_file() => {
                return watch(&next, WatchFlags::ATTRIB | WatchFlags::CLOSE_WRITE);
            }
            Ok(_) => return,
        }
    }
}
