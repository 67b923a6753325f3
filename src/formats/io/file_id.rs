//! Tells whether two paths lead to the same file.

use std::io;
use std::os::fd::AsFd;
use std::path::Path;

use rustix::fs::{FileType, Stat};

use crate::report::{Usage, usage};

/// A file's identity, which is the same through every symlink, hard link and spelling of its path.
#[derive(Clone, Copy, PartialEq)]
pub struct FileId {
    device: u64,
    inode: u64,
    is_regular: bool,
}

impl FileId {
    pub fn of(path: &Path) -> Option<Self> {
        rustix::fs::stat(path).ok().map(Self::from)
    }

    pub fn of_open(file: impl AsFd) -> Option<Self> {
        rustix::fs::fstat(file).ok().map(Self::from)
    }

    /// The identity of a path from the command line, where `-` stands for `stream`.
    fn of_argument(path: &Path, stream: impl AsFd) -> Option<Self> {
        if path == Path::new("-") { Self::of_open(stream) } else { Self::of(path) }
    }
}

impl From<Stat> for FileId {
    fn from(stat: Stat) -> Self {
        let is_regular = FileType::from_raw_mode(stat.st_mode).is_file();
        Self { device: stat.st_dev, inode: stat.st_ino, is_regular }
    }
}

/// Refuses an output that would destroy one of the files from which it is made.
pub fn check_not_an_input<'a>(
    output: &Path,
    inputs: impl IntoIterator<Item = &'a Path>,
) -> Result<(), Usage> {
    let written = FileId::of_argument(output, io::stdout());
    // A terminal or a socket can be read and written at once.
    if !written.is_some_and(|file| file.is_regular) {
        return Ok(());
    }
    for input in inputs {
        if FileId::of_argument(input, io::stdin()) == written {
            let output = describe(output, "output");
            let input = describe(input, "input");
            return Err(usage!("{output} is the same file as {input}; write to another file"));
        }
    }
    Ok(())
}

fn describe(path: &Path, role: &str) -> String {
    if path == Path::new("-") { format!("standard {role}") } else { format!("the {role} {path:?}") }
}
