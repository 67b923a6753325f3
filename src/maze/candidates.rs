//! Makes several mazes, and keeps the best.

use std::sync::OnceLock;

use super::{Maker, NewMaze, Plan};
use crate::dice::MazeId;

/// The total number of cells to aim for over all the candidates for one maze.
const CELLS_IN_ALL: f32 = 80_000.0;
/// The least and greatest number of candidates. A maze above `CELLS_IN_ALL` cells gets only one.
const CANDIDATES: [u64; 2] = [8, 40];

/// An entrance and an exit count as apart if they are farther than this from each other, in cells.
const LEAST_END_DISTANCE: f32 = 2.5;

impl Maker {
    /// The maze numbers of one batch of candidates for maze `index`. Batch 0 starts with `index` itself.
    /// Larger mazes get fewer candidates.
    pub(super) fn candidates(&self, index: u64, batch: u64) -> impl Iterator<Item = u64> + use<> {
        let affordable = (CELLS_IN_ALL / (self.frame.x * self.frame.y)) as u64;
        let count =
            if affordable == 0 { 1 } else { affordable.clamp(CANDIDATES[0], CANDIDATES[1]) };
        (batch * count..(batch + 1) * count)
            .map(move |number| index.wrapping_add(number * MazeId::CANDIDATE_SPACING))
    }

    /// Makes several candidates, and returns the maze whose route covers the most of the frame.
    pub fn make_with_widest_route(mut self, index: u64) -> NewMaze {
        self.tilings =
            self.recipe.shapes.entries().iter().map(|&it| (it, OnceLock::new())).collect();
        let candidates = self.candidates(index, 0).map(|number| self.make(number));
        candidates
            .max_by_key(|made| made.maze.route_coverage().to_bits())
            .expect("there is at least one")
    }

    /// Returns the first candidate whose exit is not close to its entrance, or maze `index` if no
    /// candidate qualifies.
    pub fn make_with_ends_apart(&self, index: u64) -> NewMaze {
        let least = LEAST_END_DISTANCE.min(self.frame.length() / 3.0);
        let are_apart = |NewMaze { maze, .. }: &NewMaze| {
            maze.grid.centre(maze.entrance.cell).distance(maze.grid.centre(maze.exit.cell)) > least
        };
        let mut candidates = (0..CANDIDATES[1])
            .map(|number| self.make(index.wrapping_add(number * MazeId::CANDIDATE_SPACING)));
        candidates.find(are_apart).unwrap_or_else(|| self.make(index))
    }
}
