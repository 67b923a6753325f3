//! The height of each wall, including walls that are rising or sinking.

use std::collections::BTreeMap;
use std::ops::Range;
use std::time::Duration;

use crate::maze::{Cell, Plan, Side, Sides, Topology};
use crate::number::eased;
use crate::scene::Scene;

/// The walls that a cell should have standing. A shared wall belongs to the lower-numbered cell.
pub fn own_walls(scene: &Scene, cell: Cell) -> Sides {
    let grid = &scene.maze.grid;
    if !grid.is_room(cell) {
        return Sides::NONE;
    }
    let is_bare = |cell| grid.is_connector(cell);
    scene.maze.closed_sides(cell).filter(|side| match grid.touching(cell, side) {
        _ if is_bare(cell) && grid.touching(cell, side).is_none_or(is_bare) => false,
        None => scene.is_seen(cell),
        Some(other) => cell < other && (scene.is_shown(cell) || scene.is_shown(other)),
    })
}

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
