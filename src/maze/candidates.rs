//! Makes several mazes, and keeps the best.

use std::collections::HashSet;
use std::sync::OnceLock;

use super::{Maker, Maze, NewMaze, Plan, route};
use crate::geometry::Point;

/// Candidates have numbers this far apart, which no show reaches.
const STRIDE: u64 = 1 << 48;

/// So many cells are made in all, in this range of mazes.
const CELLS_IN_ALL: f32 = 80_000.0;
const CANDIDATES: [u64; 2] = [8, 40];

/// A frame is cut into about so many patches, to see where a route goes.
const PATCHES: f32 = 40.0;

impl Maze {
    /// The share of its frame that its route passes through.
    pub fn reach(&self) -> f32 {
        let frame = self.grid.extent();
        let side = (frame.x * frame.y / PATCHES).sqrt();
        let [cols, rows] = [frame.x, frame.y].map(|length| (length / side).round().max(1.0));
        let moves = self.shortest_route().unwrap_or_default();
        let centres =
            route::cells(&self.grid, self.entrance.cell, &moves).map(|it| self.grid.centre(it));
        let patch = |Point { x, y }| [(x * cols / frame.x) as u32, (y * rows / frame.y) as u32];
        HashSet::<_>::from_iter(centres.map(patch)).len() as f32 / (cols * rows)
    }
}

impl Maker {
    /// One whose route travels as much of the frame as any of several does.
    pub fn make_far_ranging(mut self, index: u64) -> NewMaze {
        self.tilings =
            self.recipe.shapes.entries().iter().map(|&it| (it, OnceLock::new())).collect();
        let affordable = (CELLS_IN_ALL / (self.frame.x * self.frame.y)) as u64;
        let count =
            if affordable == 0 { 1 } else { affordable.clamp(CANDIDATES[0], CANDIDATES[1]) };
        let candidates = (0..count).map(|number| self.make(index.wrapping_add(number * STRIDE)));
        candidates.max_by_key(|made| made.maze.reach().to_bits()).expect("there is at least one")
    }
}
