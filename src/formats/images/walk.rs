//! Finds the files under the paths that the user has named, without the thumbnails and the deleted files.

use std::collections::HashSet;
use std::path::PathBuf;

use walkdir::{DirEntry, WalkDir};

use crate::formats::Cancellation;

/// The names, in lower case, of the folders in which systems and programs keep thumbnails, deleted files
/// and old copies.
const UNWANTED_NAMES: [&str; 33] = [
    "#recycle",
    "#snapshot",
    "$recycle.bin",
    "@__thumb",
    "@eadir",
    "@recently-snapshot",
    "@recycle",
    "@tmp",
    "__macosx",
    "albumartsmall.jpg",
    "cestino",
    "corbeille",
    "deleted items",
    "deleted photos",
    "dtrash",
    "ipod photo cache",
    "lost+found",
    "network trash folder",
    "papelera",
    "papierkorb",
    "recently deleted",
    "recycle bin",
    "recycled",
    "recycler",
    "system volume information",
    "temporary items",
    "thumbnail",
    "thumbnails",
    "thumbs",
    "trash",
    "trashbin",
    "trashbox",
    "~snapshot",
];
/// The endings of a camera's thumbnails, and of libraries that mix thumbnails and deleted pictures with
/// the rest.
const UNWANTED_ENDINGS: [&str; 4] = [".thm", ".lrdata", ".photoslibrary", ".photolibrary"];

fn is_unwanted(entry: &DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy().to_lowercase();
    name.starts_with('.')
        || UNWANTED_NAMES.contains(&name.as_str())
        || UNWANTED_ENDINGS.iter().any(|ending| name.ends_with(ending))
}

/// The files under these paths, in the order of their names. A file comes once, however many symlinks
/// lead to it. Files are told apart by their real paths, because sshfs has no true inode numbers.
pub fn files_under(roots: &[PathBuf], cancellation: &Cancellation) -> Vec<PathBuf> {
    let mut visited = HashSet::new();
    // The real paths of the directories that lead to the current entry.
    let mut parents: Vec<PathBuf> = Vec::new();
    let mut is_new = |entry: &DirEntry| {
        if entry.depth() > 0 && is_unwanted(entry) {
            return false;
        }
        parents.truncate(entry.depth());
        let real = match parents.last() {
            Some(parent) if !entry.path_is_symlink() => parent.join(entry.file_name()),
            _ => entry.path().canonicalize().unwrap_or_else(|_| entry.path().into()),
        };
        if entry.file_type().is_dir() {
            parents.push(real.clone());
        }
        visited.insert(real.into_os_string())
    };
    let mut files = Vec::new();
    for root in roots {
        let walk = WalkDir::new(root).follow_links(true).sort_by_file_name().into_iter();
        let entries = walk.filter_entry(&mut is_new).take_while(|_| !cancellation.is_cancelled());
        let found = entries.flatten().filter(|entry| entry.file_type().is_file());
        files.extend(found.map(DirEntry::into_path));
    }
    files
}
