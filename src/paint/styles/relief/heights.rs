//! The height of each wall, including walls that are rising or sinking.

use std::collections::BTreeMap;
use std::ops::Range;
use std::time::Duration;

use crate::maze::{Cell, Side, Sides};
use crate::number::eased;

struct Motion {
    /// The height at the start, as a share of the full height.
    from: f32,
    time: Range<Duration>,
}

pub struct Heights {
    /// For each cell, the walls that it owns and that are standing or rising.
    standing: Vec<Sides>,
    moving: BTreeMap<(Cell, Side), Motion>,
    /// The time up to which the walls have been moved.
    now: Duration,
}

impl Heights {
    pub fn new(cells: usize) -> Self {
        Self { standing: vec![Sides::NONE; cells], moving: BTreeMap::new(), now: Duration::ZERO }
    }

    /// A wall's current height, as a share of the full height.
    pub fn of(&self, cell: Cell, side: Side) -> f32 {
        let goal = if self.standing[cell.index()].has(side) { 1.0 } else { 0.0 };
        self.moving.get(&(cell, side)).map_or(goal, |Motion { from, time }| {
            let share = self.now.saturating_sub(time.start).div_duration_f32(time.end - time.start);
            from + (goal - from) * eased(share)
        })
    }

    /// Raises these walls of a cell and sinks its others, during `time`. An empty time is instant.
    pub fn set(&mut self, cell: Cell, walls: Sides, time: Range<Duration>) {
        let old = self.standing[cell.index()];
        for side in old.except(walls).iter().chain(walls.except(old).iter()) {
            let motion = Motion { from: self.of(cell, side), time: time.clone() };
            match time.is_empty() {
                true => self.moving.remove(&(cell, side)),
                false => self.moving.insert((cell, side), motion),
            };
        }
        self.standing[cell.index()] = walls;
    }

    pub fn is_moving(&self) -> bool {
        !self.moving.is_empty()
    }

    /// Visits the cell of each wall that has been moving, and drops the motions that have finished.
    pub fn step(&mut self, now: Duration, mut visit: impl FnMut(Cell)) {
        if std::mem::replace(&mut self.now, now) == now {
            return;
        }
        self.moving.retain(|&(cell, _), motion| {
            visit(cell);
            now < motion.time.end
        });
    }
}
