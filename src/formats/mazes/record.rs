//! One maze that has been read from a file.

use super::mazer::Fit;
use crate::formats::Fault;
use crate::maze::{Maze, Survey};

/// A maze from a file. The maze may have loops or unreachable rooms.
pub struct Record {
    /// The number of the line on which the maze starts.
    pub line: u64,
    pub maze: Maze,
    /// Whether the maze's walls take up cells of their own.
    pub is_tiled: bool,
    /// A warning for the user about how the maze was read.
    pub remark: Option<&'static str>,
    /// The layout of a Mazer record, or `None` for other formats. Loops and unreachable rooms count
    /// as faults only in Mazer records.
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

    /// Whether the file gave the entrance and exit. Otherwise they default to the corners.
    pub fn has_gates(&self) -> bool {
        self.fit.as_ref().is_none_or(|fit| fit.openings.len() == 2)
    }
}
