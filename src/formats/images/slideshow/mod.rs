//! Gives each maze a photograph, and meanwhile reads the next on a thread of its own.

mod laps;

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread;

use laps::{FILE_TIMEOUT, Laps};

use super::album::Album;
use super::decoder::read_photo;
use crate::dice::MazeId;
use crate::formats::{Cancellation, may_exist};
use crate::paint::{Photo, PhotoSpace};

/// The number of photographs that the user can go back through.
const HISTORY: usize = 1000;

/// What the thread that reads ahead hands back. `None` ends the wait for that thread.
type ReadAhead = Option<(Laps, Option<Photo>)>;

pub struct Slideshow {
    /// The photograph, if the user has named a single file. A directory's photographs are not kept.
    only: Option<Arc<Photo>>,
    /// The index of the latest maze that was given a photograph.
    index: Option<u64>,
    /// The photographs that have been shown, the latest first.
    history: VecDeque<PathBuf>,
    /// The current photograph's place in the history.
    place: usize,
    /// Whether a thread is reading ahead, or has left its result in `results`.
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
    /// `first` seeds the shuffle.
    pub fn new(album: &Album, first: MazeId, space: PhotoSpace) -> Self {
        let mut show = Self {
            only: None,
            index: None,
            history: VecDeque::new(),
            place: 0,
            is_reading: false,
            results: channel(),
            cancellation: Cancellation::default(),
        };
        match album {
            Album::One(photo) => show.only = Some(Arc::clone(photo)),
            Album::Many(all) => show.read_ahead(Laps::new(Arc::clone(all), first), space),
        }
        show
    }

    pub fn guard(&self) -> SlideshowGuard {
        SlideshowGuard { results: self.results.0.clone(), cancellation: self.cancellation.clone() }
    }

    fn read_ahead(&mut self, mut laps: Laps, space: PhotoSpace) {
        let (results, cancellation) = (self.results.0.clone(), self.cancellation.clone());
        let read = move || {
            let photo = laps.next(space, &cancellation);
            drop(results.send(Some((laps, photo))));
        };
        self.is_reading = thread::Builder::new().spawn(read).is_ok();
    }

    /// The photograph for maze number `index`, which lies `steps` after the last photograph, or before it
    /// if `steps` is negative. A maze that is made again, as after a resize, keeps its photograph. The call
    /// may block while a file is read.
    pub fn photo_for(&mut self, index: u64, steps: isize, space: PhotoSpace) -> Option<Arc<Photo>> {
        let is_new = self.index.replace(index) != Some(index);
        let Some(only) = &self.only else {
            let photo = self.move_by(if is_new { steps } else { 0 }, space)?;
            return Some(Arc::new(self.sharper(&photo, space).unwrap_or(photo)));
        };
        if let Some(sharper) = self.sharper(only, space) {
            self.only = Some(Arc::new(sharper));
        }
        self.only.clone()
    }

    /// Reads a photograph again if it was read for a smaller screen. A pipe cannot be read again.
    fn sharper(&self, photo: &Photo, space: PhotoSpace) -> Option<Photo> {
        if photo.is_sharp_on(space) || !photo.path.is_file() {
            None
        } else {
            self.read(&photo.path, space)
        }
    }

    fn move_by(&mut self, steps: isize, space: PhotoSpace) -> Option<Photo> {
        let new = steps - self.place as isize;
        if new > 0 {
            (1..new).for_each(|_| drop(self.take_new(space)));
            return self.take_new(space);
        }
        let mut place = new.unsigned_abs();
        while !self.history.is_empty() && !self.cancellation.is_cancelled() {
            place = place.min(self.history.len() - 1);
            match read_photo(&self.history[place], space, FILE_TIMEOUT, &self.cancellation) {
                Ok(photo) => {
                    self.place = place;
                    return Some(photo);
                }
                // The file is there but does not answer, and the others may be no better.
                Err(_) if may_exist(&self.history[place]) => break,
                Err(_) => drop(self.history.remove(place)),
            }
        }
        self.place = 0;
        self.take_new(space)
    }

    fn take_new(&mut self, space: PhotoSpace) -> Option<Photo> {
        while std::mem::take(&mut self.is_reading) {
            let (laps, photo) = self.results.1.recv().ok()??;
            self.read_ahead(laps, space);
            let photo = photo?;
            // The user may have deleted the file since it was read.
            if may_exist(&photo.path) {
                self.history.push_front(photo.path.clone());
                self.history.truncate(HISTORY);
                self.place = 0;
                return Some(photo);
            }
        }
        None
    }

    fn read(&self, path: &Path, space: PhotoSpace) -> Option<Photo> {
        read_photo(path, space, FILE_TIMEOUT, &self.cancellation).ok()
    }
}
