//! Detects whether a file has changed since it was read.

use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

#[derive(Clone, PartialEq)]
enum FileState {
    Missing,
    /// A regular file, with its device and inode, its length, and its modification time.
    File([u64; 2], u64, Option<SystemTime>),
    /// Anything else, such as a pipe, which cannot be read twice.
    Other,
}

/// The state of a file at one moment. Take the stamp before reading the file, so that no change
/// goes unnoticed.
#[derive(Clone, PartialEq)]
pub struct Stamp {
    pub path: PathBuf,
    state: FileState,
}

impl Stamp {
    pub fn of(path: &Path) -> Self {
        let state = match path.metadata() {
            Ok(it) if it.is_file() => {
                FileState::File([it.dev(), it.ino()], it.len(), it.modified().ok())
            }
            Ok(_) => FileState::Other,
            Err(_) => FileState::Missing,
        };
        Self { path: path.into(), state }
    }

    pub fn is_current(&self) -> bool {
        *self == Self::of(&self.path)
    }
}
