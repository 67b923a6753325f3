//! What can be wrong with a record.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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

impl FaultKind {
    /// Its name in JSON.
    pub fn code(self) -> &'static str {
        match self {
            Self::NotARoom => "not-a-room",
            Self::DoorsDisagree => "doors-disagree",
            Self::NoSize => "no-size",
            Self::Ambiguous => "ambiguous",
            Self::TooLarge => "too-large",
            Self::StrayOpening => "stray-opening",
            Self::Loop => "loop",
            Self::Unreachable => "unreachable",
            Self::Damaged => "damaged",
            Self::NewerVersion => "newer-version",
            Self::NoEnds => "no-ends",
            Self::NoRoute => "no-route",
        }
    }
}

/// Everything counts from 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    pub line: u64,
    pub kind: FaultKind,
    /// The room's place in the record.
    pub room: Option<usize>,
    /// Its column and row, where the maze's size is known.
    pub position: Option<(u32, u32)>,
    pub detail: String,
}

impl Fault {
    pub(super) fn new(line: u64, kind: FaultKind, detail: impl Into<String>) -> Self {
        Self { line, kind, room: None, position: None, detail: detail.into() }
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
        if let Some((col, row)) = self.position {
            write!(f, " (column {col}, row {row})")?;
        }
        write!(f, ": {}", self.detail)
    }
}
