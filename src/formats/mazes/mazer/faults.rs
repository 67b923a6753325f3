//! Finds the faults that a Mazer record can have even if all its doors agree: a single opening in
//! the border, a loop, or an unreachable room.

use super::Fit;
use crate::formats::{Fault, FaultKind};
use crate::maze::{Cell, Survey};

impl Fit {
    pub fn faults(&self, line: u64, survey: &Survey) -> Vec<Fault> {
        let layout = self.layout;
        let cols = layout.dimensions.cols;
        let offset = |cell: u32| layout.offset((cell % cols, cell / cols));
        let fault =
            |kind, detail: &str, offset| Fault::new(line, kind, detail).at(offset, Some(layout));
        let stray = if let [(offset, side)] = self.openings[..] {
            let side = side.name();
            let detail =
                format!("the only opening in the border leads {side}; a maze has two or none");
            Some(fault(FaultKind::StrayOpening, &detail, offset))
        } else {
            None
        };
        let at = |kind, detail, cell: Option<Cell>| {
            Some(fault(kind, detail, offset(cell?.index() as u32)))
        };
        let looped = at(FaultKind::Loop, "a loop runs through this room", survey.looped);
        let unreachable =
            at(FaultKind::Unreachable, "this room is unreachable", survey.unreachable);
        [stray, looped, unreachable].into_iter().flatten().collect()
    }
}
