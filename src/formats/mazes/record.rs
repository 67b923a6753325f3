//! One maze that has been read from a file.

use super::mazer::Fit;
use crate::formats::Fault;
use crate::maze::{Maze, Survey};

/// Its maze need not be perfect.
pub struct Record {
    /// Where it starts.
    pub line: u64,
    pub maze: Maze,
    /// Whether its walls take up cells of their own.
    pub is_tiled: bool,
    /// What the user should know about how it was read.
    pub remark: Option<&'static str>,
    /// Only a Mazer record has this, and only there are loops and shut-off rooms faults.
    fit: Option<Fit>,
}

impl Record {
    pub(super) fn new(line: u64, maze: Maze, is_tiled: bool) -> Self {
        Self { line, maze, is_tiled, remark: None, fit: None }
    }

    pub(super) fn of_mazer(line: u64, fit: Fit, rooms: &[u8]) -> Self {
        Self { line, maze: fit.maze(rooms), is_tiled: false, remark: None, fit: Some(fit) }
    }

    pub fn is_mazer(&self) -> bool {
        self.fit.is_some()
    }

    pub fn faults(&self, survey: &Survey) -> Vec<Fault> {
        self.fit.as_ref().map_or(Vec::new(), |fit| fit.faults(self.line, survey))
    }

    /// Whether its ends were given, and not taken to be the corners.
    pub fn has_gates(&self) -> bool {
        self.fit.as_ref().is_none_or(|fit| fit.openings.len() == 2)
    }
}
