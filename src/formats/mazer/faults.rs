//! What keeps a Mazer record whose doors all agree from being a perfect maze.

use super::Fit;
use crate::formats::{Fault, FaultKind};
use crate::maze::{Cell, Survey};

impl Fit {
    pub fn faults(&self, line: u64, survey: &Survey) -> Vec<Fault> {
        let fault = |kind, detail: &str, offset| {
            Fault::new(line, kind, detail).at(offset, Some(self.layout))
        };
        let cols = self.layout.dimensions.cols as usize;
        let offset = |cell: Cell| {
            self.layout.offset(((cell.index() % cols) as u32, (cell.index() / cols) as u32))
        };
        let stray = match self.openings[..] {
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
}
