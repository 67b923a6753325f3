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

    /// Names the room with this offset in the record.
    pub(super) fn at(self, offset: usize, layout: Option<super::layout::Layout>) -> Self {
        let position =
            layout.map(|layout| layout.position(offset)).map(|(col, row)| (col + 1, row + 1));
        Self { room: Some(offset + 1), position, ..self }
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
