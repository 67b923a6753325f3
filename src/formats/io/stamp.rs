//! What tells whether a file is still the one that was read.

use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

#[derive(PartialEq)]
enum State {
    Missing,
    /// Its device and inode, its length, and when it was written.
    File([u64; 2], u64, Option<SystemTime>),
    /// Such as a pipe, which cannot be read twice.
    Other,
}

/// It is taken before the file is read, so that no change goes unnoticed.
#[derive(PartialEq)]
pub struct Stamp {
    pub path: PathBuf,
    state: State,
}

impl Stamp {
    pub fn of(path: &Path) -> Self {
        let state = match path.metadata() {
            Ok(it) if it.is_file() => {
                State::File([it.dev(), it.ino()], it.len(), it.modified().ok())
            }
            Ok(_) => State::Other,
            Err(_) => State::Missing,
        };
        Self { path: path.into(), state }
    }

    pub fn is_current(&self) -> bool {
        *self == Self::of(&self.path)
    }
}
