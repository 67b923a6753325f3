//! A record that has been read.

use super::layout::Fit;
use super::{Fault, FaultKind};
use crate::maze::survey::Survey;
use crate::maze::{Cell, Maze};

/// A record whose doors all agree. Its maze need not be perfect.
pub struct Record {
    pub line: u64,
    pub maze: Maze,
    fit: Fit,
}

impl Record {
    pub(super) fn new(line: u64, fit: Fit, rooms: &[u8]) -> Self {
        Self { line, maze: fit.maze(rooms), fit }
    }

    /// What keeps the maze from being perfect.
    pub fn faults(&self, survey: &Survey) -> Vec<Fault> {
        let layout = self.fit.layout;
        let fault = |kind, detail: &str, offset| {
            Fault::new(self.line, kind, detail).at(offset, Some(layout))
        };
        let cols = layout.dimensions.cols as usize;
        let offset = |cell: Cell| {
            layout.offset(((cell.index() % cols) as u32, (cell.index() / cols) as u32))
        };
        let stray = match self.fit.openings[..] {
            [(offset, side)] => {
                let detail = format!(
                    "the only opening in the border leads {}; a maze has two or none",
                    side.name()
                );
                Some(fault(FaultKind::StrayOpening, &detail, offset))
            }
            _ => None,
        };
        let looped = survey
            .looped
            .map(|cell| fault(FaultKind::Loop, "a loop runs through this room", offset(cell)));
        let unreachable = survey
            .unreachable
            .map(|cell| fault(FaultKind::Unreachable, "this room is unreachable", offset(cell)));
        [stray, looped, unreachable].into_iter().flatten().collect()
    }

    pub fn has_gates(&self) -> bool {
        self.fit.openings.len() == 2
    }
}
