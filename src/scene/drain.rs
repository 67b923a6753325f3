//! The passages empty toward the exit, each branch from its tip.

use crate::maze::{Cell, Maze, Topology, route};

/// The share of the whole time in which one cell empties.
const EMPTYING: f32 = 0.2;

pub struct Drain {
    /// For each cell, when it starts to empty: from 0 for the first to 1 for the last.
    turns: Vec<f32>,
    in_turn: Vec<Cell>,
    /// A cell empties in so many, and is painted again only at each.
    steps: f32,
    progress: f32,
    /// The cells that have emptied further since a painter last took this list.
    pub changed: Vec<Cell>,
}

impl Drain {
    pub fn new(Maze { grid, exit, .. }: &Maze, steps: u8) -> Self {
        let depths = route::distances(grid, exit.cell);
        let mut in_turn = Vec::from_iter(grid.rooms());
        in_turn.sort_by_key(|cell| std::cmp::Reverse(depths[cell.index()]));
        // The moves from each cell to the farthest tip behind it.
        let mut lengths = vec![0; grid.len()];
        for &cell in &in_turn {
            let nexts = grid.doors(cell).iter().map(|side| grid.beside(cell, side).index());
            for next in nexts.filter(|&next| depths[next] < depths[cell.index()]) {
                lengths[next] = lengths[next].max(lengths[cell.index()] + 1);
            }
        }
        // Twigs go before boughs, and the far before the near.
        let deepest = lengths[exit.cell.index()].max(1) as f32;
        let turn = |(&depth, &length): (&u32, &u32)| {
            (1.0 - depth as f32 / deepest + (length as f32 / deepest).sqrt()) / 2.0
        };
        let turns = Vec::from_iter(depths.iter().zip(&lengths).map(turn));
        in_turn.sort_by_key(|cell| turns[cell.index()].to_bits());
        Self { turns, in_turn, steps: steps.into(), progress: 0.0, changed: Vec::new() }
    }

    /// How much is left in a cell.
    pub fn left(&self, cell: Cell) -> f32 {
        self.left_at(self.progress, cell)
    }

    fn left_at(&self, progress: f32, cell: Cell) -> f32 {
        if progress >= 1.0 {
            return 0.0;
        }
        let gone = (progress - self.turns[cell.index()] * (1.0 - EMPTYING)) / EMPTYING;
        1.0 - (gone.clamp(0.0, 1.0) * self.steps).floor() / self.steps
    }

    pub fn advance(&mut self, progress: f32) {
        let before = std::mem::replace(&mut self.progress, progress);
        let first = self.in_turn.partition_point(|&cell| self.left_at(before, cell) == 0.0);
        let end = self.in_turn.partition_point(|&cell| self.left(cell) < 1.0);
        for place in first..end {
            let cell = self.in_turn[place];
            self.changed.extend((self.left(cell) != self.left_at(before, cell)).then_some(cell));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::maker;

    #[test]
    fn no_cell_is_cut_off_from_the_exit_before_it_is_empty() {
        let maze = maker("wilson", 30, 20).make(0).maze;
        let depths = route::distances(&maze.grid, maze.exit.cell);
        let mut drain = Drain::new(&maze, 4);
        for step in 0..=50 {
            drain.advance(step as f32 / 50.0);
            for cell in maze.grid.rooms() {
                let nexts = maze.grid.doors(cell).iter().map(|side| maze.grid.beside(cell, side));
                let mut onward = nexts.filter(|next| depths[next.index()] < depths[cell.index()]);
                assert!(onward.all(|next| drain.left(next) >= drain.left(cell)));
            }
        }
        assert_eq!(drain.changed.len(), 4 * 30 * 20);
    }
}
