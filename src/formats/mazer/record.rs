//! A record that has been read.

use super::shape::Fit;
use super::{Fault, FaultKind};
use crate::maze::Maze;
use crate::maze::survey::Survey;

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
        let shape = self.fit.shape;
        let fault = |kind, detail: &str, offset| {
            Fault::new(self.line, kind, detail).at(offset, Some(shape))
        };
        let offset = |cell| shape.offset(self.maze.grid.position(cell));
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
