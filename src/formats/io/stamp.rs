//! Detects whether a file has changed since it was read.

use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// Further matches of a pattern are not noticed.
const MOST_MATCHES: usize = 1000;

#[derive(Clone, PartialEq)]
enum FileState {
    Missing,
    /// A regular file, with its device and inode, its length, and its modification time.
    File([u64; 2], u64, Option<SystemTime>),
    /// The files that match a pattern, which is the stamp's path.
    Matches(Vec<PathBuf>),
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

    /// A stamp that changes when a file begins or ceases to match a glob pattern.
    pub fn of_pattern(pattern: &Path) -> Self {
        Self { path: pattern.into(), state: FileState::Matches(matches(pattern)) }
    }

    pub fn is_current(&self) -> bool {
        match &self.state {
            FileState::Matches(earlier) => *earlier == matches(&self.path),
            _ => *self == Self::of(&self.path),
        }
    }

    /// The paths to watch for a change. For a pattern, these include a missing file in each directory in
    /// which a match could appear.
    pub fn paths_to_watch(&self) -> Vec<PathBuf> {
        let mut paths = vec![self.path.clone()];
        if let FileState::Matches(_) = self.state {
            for part in
                self.path.ancestors().filter(|it| it.to_string_lossy().contains(['*', '?', '[']))
            {
                let directories = part.parent().map(matches).unwrap_or_default();
                paths.extend(directories.iter().map(|directory| directory.join("*")));
            }
        }
        paths
    }
}

fn matches(pattern: &Path) -> Vec<PathBuf> {
    let found = glob::glob(&pattern.to_string_lossy()).into_iter().flatten().flatten();
    found.take(MOST_MATCHES).collect()
}
