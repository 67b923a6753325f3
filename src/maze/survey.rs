//! Checks whether a grid is a perfect maze: one with no loops and no unreachable rooms.

use std::collections::VecDeque;

use super::{Cell, CellSet, Sides, Topology};

#[derive(Debug, Default, PartialEq, Eq)]
pub struct Survey {
    /// A room that lies on a loop.
    pub looped: Option<Cell>,
    /// The first room that cannot be reached from the largest connected part.
    pub unreachable: Option<Cell>,
    pub dead_ends: usize,
}

impl Survey {
    pub fn of(grid: &impl Topology) -> Self {
        let mut survey = Self::default();
        let mut seen = CellSet::new(grid.len());
        let mut queue = VecDeque::new();
        // The size and first room of the largest part so far.
        let mut largest: Option<(usize, Cell)> = None;
        for first in grid.rooms() {
            if !seen.insert(first) {
                continue;
            }
            let mut size = 0;
            queue.push_back((first, Sides::NONE));
            while let Some((cell, came_by)) = queue.pop_front() {
                size += 1;
                survey.dead_ends += usize::from(grid.is_dead_end(cell));
                for side in grid.doors(cell).except(came_by).iter() {
                    let (next, back) = grid.cross(cell, side);
                    if seen.insert(next) {
                        queue.push_back((next, Sides::only(back)));
                    } else {
                        survey.looped.get_or_insert(next);
                    }
                }
            }
            let stranded = match largest {
                Some((most, _)) if most >= size => Some(first),
                _ => largest.replace((size, first)).map(|(_, cell)| cell),
            };
            survey.unreachable = survey.unreachable.into_iter().chain(stranded).min();
        }
        survey
    }
}
