//! The photographs that the user has named, and the order in which a show takes them.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::Read;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Once};
use std::thread;

use anyhow::{Result, anyhow, bail};
use walkdir::{DirEntry, WalkDir};

use super::loader::{KINDS, read_photo};
use super::signature;
use crate::dice::{MazeId, Purpose};
use crate::formats::Cancellation;
use crate::formats::extension;
use crate::paint::Photo;
use crate::report::{reason, warn};

/// Files with these extensions are tried first, so that thousands of other files do not delay them.
const PICTURE_EXTENSIONS: [&str; 8] = ["jpg", "jpeg", "jpe", "jfif", "png", "webp", "gif", "bmp"];

#[derive(Clone, Debug, PartialEq)]
pub enum Album {
    One(Arc<Photo>),
    /// The files of a directory, sorted by name.
    Files(Arc<[PathBuf]>),
}

impl Album {
    /// Opens a picture file, or a directory that holds at least one picture.
    pub fn open(path: &Path, cancellation: &Cancellation) -> Result<Self> {
        if !path.is_dir() {
            return Ok(Self::One(Arc::new(read_photo(path, cancellation)?)));
        }
        fs::read_dir(path).map_err(|cause| {
            anyhow!(
                "cannot read the directory {path:?}: {}; choose another directory",
                reason(&cause)
            )
        })?;
        let files = files_in(path, cancellation);
        cancellation.check()?;
        let (likely, others): (Vec<_>, Vec<_>) =
            files.iter().partition(|it| has_picture_extension(it));
        let mut starts = likely.into_iter().chain(others).map(|file| start_of(file));
        let mut other_kind = None;
        let is_picture = |start: Vec<u8>| {
            other_kind = other_kind.or(signature::other_kind(&start));
            signature::picture_format(&start).is_some()
        };
        if !starts.any(is_picture) {
            let found = other_kind.map_or(String::new(), |kind| format!(" (one file is {kind})"));
            bail!("the directory {path:?} has no picture that can be read{found}; add {KINDS}");
        }
        Ok(Self::Files(files.into()))
    }
}

fn has_picture_extension(file: &Path) -> bool {
    PICTURE_EXTENSIONS.contains(&extension(file).as_str())
}

fn start_of(file: &Path) -> Vec<u8> {
    let mut start = Vec::new();
    let _ =
        File::open(file).and_then(|it| it.take(signature::LENGTH as u64).read_to_end(&mut start));
    start
}

/// The files under a directory, in the order of their names. A file comes once, however many
/// symlinks lead to it. Hidden files are left out, because most of them are thumbnails.
fn files_in(top: &Path, cancellation: &Cancellation) -> Vec<PathBuf> {
    let mut visited = HashSet::new();
    let mut is_new = |entry: &DirEntry| {
        let is_hidden = entry.depth() > 0 && entry.file_name().as_encoded_bytes().starts_with(b".");
        !is_hidden && entry.metadata().is_ok_and(|it| visited.insert((it.dev(), it.ino())))
    };
    let walk = WalkDir::new(top).follow_links(true).sort_by_file_name().into_iter();
    let entries =
        walk.filter_entry(&mut is_new).take_while(|_| !cancellation.is_cancelled()).flatten();
    entries.filter(|entry| entry.file_type().is_file()).map(DirEntry::into_path).collect()
}

/// Goes through the files again and again, each time in another order.
struct Shuffle {
    files: Arc<[PathBuf]>,
    /// The seed of the shuffle. Its index counts the passes through the files.
    pass: MazeId,
    /// The indexes of the files that are still to come in this pass. The next file is last.
    to_come: Vec<usize>,
    shown: Vec<usize>,
}

impl Shuffle {
    fn next(&mut self, cancellation: &Cancellation) -> Option<Arc<Photo>> {
        static WARNING: Once = Once::new();
        loop {
            if self.to_come.is_empty() {
                self.start_pass();
            }
            let place = self.to_come.pop()?;
            match read_photo(&self.files[place], cancellation) {
                Ok(photo) => {
                    self.shown.push(place);
                    return Some(Arc::new(photo));
                }
                Err(_) if cancellation.is_cancelled() => return None,
                Err(error) => WARNING.call_once(|| {
                    warn(format_args!("{error}; skipping this file and any other unreadable file"))
                }),
            }
        }
    }

    /// Starts another pass through the files. Files that could not be read are not tried again.
    fn start_pass(&mut self) {
        let latest = if self.pass.index > 0 { self.shown.last().copied() } else { None };
        self.to_come = std::mem::take(&mut self.shown);
        self.pass.dice(Purpose::Album).shuffle(&mut self.to_come);
        self.to_come.sort_by_cached_key(|&place| has_picture_extension(&self.files[place]));
        if latest.is_some() && self.to_come.last() == latest.as_ref() {
            self.to_come.rotate_right(1);
        }
        self.pass.index += 1;
    }
}

/// What the thread that reads ahead hands back. `None` ends the wait for that thread.
type ReadAhead = Option<(Shuffle, Option<Arc<Photo>>)>;

/// Gives each maze a photograph, and meanwhile reads the next on a thread of its own.
pub struct Slideshow {
    photo: Option<Arc<Photo>>,
    /// The index of the maze that shows this photograph.
    index: Option<u64>,
    is_reading: bool,
    results: (Sender<ReadAhead>, Receiver<ReadAhead>),
    cancellation: Cancellation,
}

/// When this guard is dropped, its slideshow stops reading, and any thread that waits for a
/// photograph is released.
pub struct SlideshowGuard {
    results: Sender<ReadAhead>,
    cancellation: Cancellation,
}

impl Drop for SlideshowGuard {
    fn drop(&mut self) {
        self.cancellation.cancel();
        drop(self.results.send(None));
    }
}

impl Slideshow {
    pub fn new(album: &Album, seed: u64) -> Self {
        let mut show = Self {
            photo: None,
            index: None,
            is_reading: false,
            results: channel(),
            cancellation: Cancellation::default(),
        };
        match album {
            Album::One(photo) => show.photo = Some(Arc::clone(photo)),
            Album::Files(files) => show.read_ahead(Shuffle {
                files: Arc::clone(files),
                pass: MazeId { seed, index: 0 },
                to_come: Vec::new(),
                shown: (0..files.len()).collect(),
            }),
        }
        show
    }

    pub fn guard(&self) -> SlideshowGuard {
        SlideshowGuard { results: self.results.0.clone(), cancellation: self.cancellation.clone() }
    }

    fn read_ahead(&mut self, mut shuffle: Shuffle) {
        let (results, cancellation) = (self.results.0.clone(), self.cancellation.clone());
        let read = move || {
            let photo = shuffle.next(&cancellation);
            drop(results.send(Some((shuffle, photo))));
        };
        self.is_reading = thread::Builder::new().spawn(read).is_ok();
    }

    /// The photograph for maze number `index`. The call may block while a file is read. A maze that
    /// is made again, as after a resize, keeps its photograph.
    pub fn photo_for(&mut self, index: u64) -> Option<Arc<Photo>> {
        if self.index.replace(index) != Some(index)
            && std::mem::take(&mut self.is_reading)
            && let Ok(Some((shuffle, photo))) = self.results.1.recv()
        {
            self.photo = photo;
            self.read_ahead(shuffle);
        }
        self.photo.clone()
    }
}
