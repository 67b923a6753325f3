//! The photographs that the user has named.

use std::fs::{self, File};
use std::io::{BufReader, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, anyhow, bail};
use jiff::Timestamp;
use jiff::civil::DateTime;
use jiff::tz::TimeZone;

use super::decoder::{PhotoFailure, read_photo};
use super::loader::KINDS;
use super::{photo_file, signature, walk};
use crate::formats::{Cancellation, extension};
use crate::geometry::Size;
use crate::paint::{Fit, Photo, PhotoSpace};
use crate::report::reason;

/// A file with one of these extensions is taken for a picture without being opened.
const PICTURE_EXTENSIONS: [&str; 14] = [
    "jpg", "jpeg", "jpe", "jfif", "png", "webp", "gif", "bmp", "tif", "tiff", "heic", "heif",
    "hif", "avif",
];

/// A single photograph is decoded for a screen of this size, before the real size is known.
const USUAL_SCREEN: Size = Size::new(1920, 1080);

/// How long a single photograph's file may send nothing. A sleeping disk needs some of that time.
const SINGLE_FILE_TIMEOUT: Duration = Duration::from_secs(30);

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Order {
    #[default]
    Shuffle,
    Name,
    Date,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Album {
    One(Arc<Photo>),
    Many(Arc<Collection>),
}

#[derive(Debug, PartialEq)]
pub struct Collection {
    /// The files and directories that the user has named.
    roots: Vec<PathBuf>,
    pub order: Order,
    /// The pictures that were found at first. Pictures with unusual extensions are found later.
    pub files: Vec<PathBuf>,
}

impl Album {
    /// Opens one picture file, or a list of files and directories that has at least one picture.
    pub fn open(
        roots: &[PathBuf],
        order: Order,
        fit: Fit,
        cancellation: &Cancellation,
    ) -> Result<Self> {
        if let [path] = roots
            && !path.is_dir()
        {
            let space = PhotoSpace { size: USUAL_SCREEN, fit };
            return Ok(Self::One(Arc::new(read_photo(
                path,
                space,
                SINGLE_FILE_TIMEOUT,
                cancellation,
            )?)));
        }
        let all = walk::files_under(roots, cancellation);
        cancellation.check()?;
        // Opening thousands of other files would delay the first picture.
        let (mut files, others): (Vec<_>, Vec<_>) =
            all.into_iter().partition(|file| has_picture_extension(file));
        if !files.iter().any(|file| signature::is_photo(&start_of(file))) {
            files = others.iter().filter(|file| is_picture(file)).cloned().collect();
        }
        if files.is_empty() {
            roots.iter().try_for_each(|root| Self::check_readable(root))?;
            let other_kind = others.iter().find_map(|file| signature::other_kind(&start_of(file)));
            let found = other_kind.map_or(String::new(), |kind| format!(" (one file is {kind})"));
            let names = Vec::from_iter(roots.iter().map(|root| format!("{root:?}"))).join(" or ");
            bail!("there is no picture that can be read in {names}{found}; add {KINDS}");
        }
        sort(&mut files, order);
        Ok(Self::Many(Arc::new(Collection { roots: roots.into(), order, files })))
    }

    /// An album that has no pictures yet, and looks for them before each maze.
    pub fn empty_for_now(roots: &[PathBuf], order: Order) -> Self {
        Self::Many(Arc::new(Collection { roots: roots.into(), order, files: Vec::new() }))
    }

    pub fn check_readable(path: &Path) -> Result<()> {
        if !path.is_dir() {
            return Ok(File::open(path)
                .map(drop)
                .map_err(|it| PhotoFailure::unreadable(path, &it))?);
        }
        fs::read_dir(path).map(drop).map_err(|cause| {
            anyhow!(
                "cannot read the directory {path:?}: {}; choose another directory",
                reason(&cause)
            )
        })
    }
}

impl Collection {
    /// All the pictures that there are now.
    pub fn scan(&self, cancellation: &Cancellation) -> Vec<PathBuf> {
        let mut files = walk::files_under(&self.roots, cancellation);
        files.retain(|file| !cancellation.is_cancelled() && is_picture(file));
        sort(&mut files, self.order);
        files
    }
}

fn has_picture_extension(file: &Path) -> bool {
    PICTURE_EXTENSIONS.contains(&extension(file).as_str())
}

/// A TIFF file with another extension is a camera's raw file, of which only a thumbnail could be read.
fn is_picture(file: &Path) -> bool {
    if has_picture_extension(file) {
        return true;
    }
    let start = start_of(file);
    signature::is_photo(&start)
        && signature::picture_format(&start) != Some(image::ImageFormat::Tiff)
}

fn start_of(file: &Path) -> Vec<u8> {
    let mut start = Vec::new();
    let _ =
        File::open(file).and_then(|it| it.take(signature::LENGTH as u64).read_to_end(&mut start));
    start
}

/// The files must be in the order of their names.
fn sort(files: &mut [PathBuf], order: Order) {
    if order == Order::Date {
        files.sort_by_cached_key(|file| time_of(file));
    }
}

/// When a photograph was taken, or else when its file was last changed.
fn time_of(path: &Path) -> Option<DateTime> {
    let file = File::open(path).ok()?;
    photo_file::time_taken(BufReader::new(&file)).or_else(|| {
        let changed = Timestamp::try_from(file.metadata().ok()?.modified().ok()?).ok()?;
        Some(TimeZone::system().to_datetime(changed))
    })
}
