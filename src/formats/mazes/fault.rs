//! What can be wrong with a record.

use std::fmt;

use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum FaultKind {
    NotARoom,
    DoorsDisagree,
    NoSize,
    Ambiguous,
    TooLarge,
    StrayOpening,
    Loop,
    Unreachable,
    Damaged,
    NewerVersion,
    NoEnds,
    NoRoute,
}

/// A problem with a record. Lines, rooms, columns and rows count from 1. `maze check` reports this
/// struct as JSON.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Fault {
    pub line: u64,
    /// The room's place in the record.
    pub room: Option<usize>,
    /// The room's column and row, if the maze's size is known.
    pub column: Option<u32>,
    pub row: Option<u32>,
    #[serde(rename = "fault")]
    pub kind: FaultKind,
    pub message: String,
}

impl Fault {
    pub(super) fn new(line: u64, kind: FaultKind, detail: impl Into<String>) -> Self {
        Self { line, kind, room: None, column: None, row: None, message: detail.into() }
    }

    pub(super) fn too_large(line: u64) -> Self {
        let detail = "more than 67,108,864 rooms (8192x8192), the limit for one maze";
        Self::new(line, FaultKind::TooLarge, detail)
    }

    pub fn no_route(line: u64) -> Self {
        Self::new(line, FaultKind::NoRoute, "no route leads from the entrance to the exit")
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "line {}", self.line)?;
        if let Some(room) = self.room {
            write!(f, ", room {room}")?;
        }
        if let Some((col, row)) = self.column.zip(self.row) {
            write!(f, " (column {col}, row {row})")?;
        }
        write!(f, ": {}", self.message)
    }
}
