//! Makes several mazes, and keeps the best.

use std::sync::OnceLock;

use super::{Maker, NewMaze, Plan};

/// Candidates have numbers this far apart, which no show reaches.
const STRIDE: u64 = 1 << 48;

/// So many cells are made in all, in this range of mazes.
const CELLS_IN_ALL: f32 = 80_000.0;
const CANDIDATES: [u64; 2] = [8, 40];

/// In cells: ends that lie nearer than this are beside one another.
const APART: f32 = 2.5;

impl Maker {
    /// The numbers of as many mazes as can be afforded in place of one, that one first.
    pub(super) fn candidates(&self, index: u64) -> impl Iterator<Item = u64> + use<> {
        let affordable = (CELLS_IN_ALL / (self.frame.x * self.frame.y)) as u64;
        let count =
            if affordable == 0 { 1 } else { affordable.clamp(CANDIDATES[0], CANDIDATES[1]) };
        (0..count).map(move |number| index.wrapping_add(number * STRIDE))
    }

    /// One whose route travels as much of the frame as any of several does.
    pub fn make_far_ranging(mut self, index: u64) -> NewMaze {
        self.tilings =
            self.recipe.shapes.entries().iter().map(|&it| (it, OnceLock::new())).collect();
        let candidates = self.candidates(index).map(|number| self.make(number));
        candidates.max_by_key(|made| made.maze.reach().to_bits()).expect("there is at least one")
    }

    /// The first whose goal is not beside its start, if any is.
    pub fn make_with_ends_apart(&self, index: u64) -> NewMaze {
        let least = APART.min(self.frame.length() / 3.0);
        let are_apart = |NewMaze { maze, .. }: &NewMaze| {
            maze.grid.centre(maze.entrance.cell).distance(maze.grid.centre(maze.exit.cell)) > least
        };
        let mut candidates =
            (0..CANDIDATES[1]).map(|number| self.make(index.wrapping_add(number * STRIDE)));
        candidates.find(are_apart).unwrap_or_else(|| self.make(index))
    }
}
