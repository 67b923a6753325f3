//! The file to which a game adds each maze that is played.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use anyhow::{Result, bail};

use crate::formats::{Appender, Format, explain_write, extension, print_line};
use crate::maze::Maze;
use crate::report::warn;

pub struct GameLog {
    path: PathBuf,
    /// Whether the user chose the file. If so, it is an error when the file cannot be written.
    is_chosen: bool,
    /// Whether a new file gets JSON if its name asks for that.
    allows_json: bool,
    /// The messages that have been printed, so that each is printed once.
    printed: Mutex<HashSet<String>>,
}

impl GameLog {
    pub fn new(chosen: Option<PathBuf>, default_path: &str, allows_json: bool) -> Self {
        let is_chosen = chosen.is_some();
        let path = chosen.unwrap_or(default_path.into());
        Self { path, is_chosen, allows_json, printed: Mutex::default() }
    }

    pub fn save(&self, maze: &Maze) -> Result<()> {
        let (path, format) = self.destination(maze);
        let append = || Appender::open(&path, format)?.append(&|out| format.write_line(maze, out));
        let full_path = std::path::absolute(&path).unwrap_or(path.clone());
        match append().map_err(|cause| explain_write(Some(&full_path), cause)) {
            Ok(()) => {
                let message = format!("saving the mazes to {}", full_path.display());
                // With `-output /dev/stdout` the message would land among the mazes.
                if path.is_file() && !path.starts_with("/dev") && self.is_first_time(&message) {
                    // The game goes on even if nobody can read this.
                    drop(print_line(&message));
                }
            }
            Err(error) if self.is_chosen => bail!("{error}, or play with -no-save"),
            Err(error) => {
                let message = format!("playing without saving: {error} (see -output)");
                if self.is_first_time(&message) {
                    warn(message);
                }
            }
        }
        Ok(())
    }

    /// Chooses the file and the format for a maze. An existing file keeps its format. If that
    /// format cannot hold the maze, the maze goes to a JSON file in the same directory.
    fn destination(&self, maze: &Maze) -> (PathBuf, &'static Format) {
        let is_json = match Appender::contents(&self.path) {
            Some(held) => held == Ok(Format::JSON),
            None => self.allows_json && is_named_json(&self.path),
        };
        let mut path = self.path.clone();
        if is_json {
            (path, Format::JSON)
        } else if maze.grid.square().is_some() {
            (path, Format::MAZER)
        } else {
            path.as_mut_os_string().push(".jsonl");
            (path, Format::JSON)
        }
    }

    fn is_first_time(&self, message: &str) -> bool {
        self.printed.lock().unwrap_or_else(PoisonError::into_inner).insert(message.into())
    }
}

fn is_named_json(path: &Path) -> bool {
    Format::of_extension(&extension(path)) == Some(Format::JSON)
}
