//! Goes through a collection again and again, and scans for new pictures at the end of each lap.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, channel};
use std::sync::{Arc, Once};
use std::thread;
use std::time::Duration;

use crate::dice::{MazeId, Purpose};
use crate::formats::Cancellation;
use crate::formats::images::album::{Collection, Order};
use crate::formats::images::decoder::{FailureKind, PhotoFailure, read_photo};
use crate::paint::{Photo, PhotoSpace};
use crate::report::warn;

/// A file that sends nothing for this long is left until the next lap.
pub const FILE_TIMEOUT: Duration = Duration::from_secs(5);
/// A scan that takes longer than this goes on by itself, and its result is used later.
const SCAN_TIMEOUT: Duration = Duration::from_secs(5);

pub struct Laps {
    collection: Arc<Collection>,
    /// The pictures that the latest scan has found.
    files: Vec<PathBuf>,
    scan: Option<Receiver<Vec<PathBuf>>>,
    /// The seed of the next shuffle.
    shuffle: MazeId,
    /// The files that are still to come in this lap. The next file is last.
    to_come: Vec<PathBuf>,
    /// The files that have had their turn in this lap.
    tried: HashSet<PathBuf>,
    latest: Option<PathBuf>,
}

fn warn_once(file: &Path, failure: &PhotoFailure) {
    static UNREADABLE: Once = Once::new();
    static AWAY: Once = Once::new();
    static NO_IMAGE_MAGICK: Once = Once::new();
    if failure.kind == FailureKind::NeedsImageMagick {
        NO_IMAGE_MAGICK
            .call_once(|| warn(format_args!("{failure} (for now, such files are skipped)")));
    } else if failure.kind == FailureKind::Away {
        AWAY.call_once(|| warn(format_args!("the picture {file:?} has gone or does not answer; it is skipped until it comes back")));
    } else {
        UNREADABLE.call_once(|| {
            warn(format_args!("{failure}; skipping this file and any other unreadable file"))
        });
    }
}

impl Laps {
    pub fn new(collection: Arc<Collection>, shuffle: MazeId) -> Self {
        let files = collection.files.clone();
        let (to_come, tried) = Default::default();
        let mut laps =
            Self { collection, files, scan: None, shuffle, to_come, tried, latest: None };
        laps.queue_untried();
        laps
    }

    /// Returns `None` if no picture can be read at the moment.
    pub fn next(&mut self, space: PhotoSpace, cancellation: &Cancellation) -> Option<Photo> {
        let mut has_begun_a_lap = false;
        loop {
            let mut is_away = false;
            while !is_away && let Some(file) = self.to_come.pop() {
                let result = read_photo(&file, space, FILE_TIMEOUT, cancellation);
                self.tried.insert(file.clone());
                match result {
                    Ok(photo) => {
                        self.latest = Some(photo.path.clone());
                        return Some(photo);
                    }
                    Err(_) if cancellation.is_cancelled() => return None,
                    Err(failure) => {
                        is_away = failure.kind == FailureKind::Away;
                        warn_once(&file, &failure);
                    }
                }
            }
            if !self.scan_again(cancellation) && is_away || self.files.is_empty() {
                return None;
            }
            self.queue_untried();
            if self.to_come.is_empty() {
                if std::mem::replace(&mut has_begun_a_lap, true) {
                    return None;
                }
                self.tried.clear();
                self.queue_untried();
            }
        }
    }

    /// Returns false if the scan has not ended in time.
    fn scan_again(&mut self, cancellation: &Cancellation) -> bool {
        let scan = self.scan.get_or_insert_with(|| {
            let (collection, cancellation) = (Arc::clone(&self.collection), cancellation.clone());
            let (sender, receiver) = channel();
            drop(thread::Builder::new().spawn(move || sender.send(collection.scan(&cancellation))));
            receiver
        });
        let Ok(files) = scan.recv_timeout(SCAN_TIMEOUT) else { return false };
        self.files = files;
        self.scan = None;
        true
    }

    fn queue_untried(&mut self) {
        let untried = self.files.iter().rev().filter(|&file| !self.tried.contains(file));
        self.to_come = untried.cloned().collect();
        if self.collection.order == Order::Shuffle && !self.to_come.is_empty() {
            self.shuffle.dice(Purpose::Album).shuffle(&mut self.to_come);
            self.shuffle.index += 1;
            // The last picture of one lap must not be the first of the next. It goes into the second half,
            // because some files may turn out to be unreadable.
            if let Some(place) = self.to_come.iter().position(|it| Some(it) == self.latest.as_ref())
            {
                self.to_come.swap(place / 2, place);
            }
        }
    }
}
