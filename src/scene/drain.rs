//! The animation in which the passages empty toward the exit, each branch starting at its tip.

use crate::maze::{Cell, Maze, Topology, route};

/// The share of the whole time in which one cell empties.
const EMPTYING_SHARE: f32 = 0.2;

pub struct Drain {
    /// For each cell, when it starts to empty: from 0 for the first to 1 for the last.
    start_times: Vec<f32>,
    cells_in_order: Vec<Cell>,
    /// The number of steps in which a cell empties. The cell is repainted only once per step.
    steps: f32,
    progress: f32,
    /// The cells that have emptied further since a painter last took this list.
    pub changed: Vec<Cell>,
}

impl Drain {
    pub fn new(Maze { grid, exit, .. }: &Maze, steps: u8) -> Self {
        let depths = route::distances(grid, exit.cell);
        let mut cells_in_order = Vec::from_iter(grid.rooms());
        cells_in_order.sort_by_key(|cell| std::cmp::Reverse(depths[cell.index()]));
        // For each cell, the number of moves to the farthest tip of the branches that drain through
        // it.
        let mut lengths = vec![0; grid.len()];
        for &cell in &cells_in_order {
            let nexts = grid.doors(cell).iter().map(|side| grid.beside(cell, side).index());
            for next in nexts.filter(|&next| depths[next] < depths[cell.index()]) {
                lengths[next] = lengths[next].max(lengths[cell.index()] + 1);
            }
        }
        // Short branches empty before long branches, and cells far from the exit before near cells.
        let deepest = lengths[exit.cell.index()].max(1) as f32;
        let start_time = |(&depth, &length): (&u32, &u32)| {
            (1.0 - depth as f32 / deepest + (length as f32 / deepest).sqrt()) / 2.0
        };
        let start_times = Vec::from_iter(depths.iter().zip(&lengths).map(start_time));
        cells_in_order.sort_by_key(|cell| start_times[cell.index()].to_bits());
        Self {
            start_times,
            cells_in_order,
            steps: steps.into(),
            progress: 0.0,
            changed: Vec::new(),
        }
    }

    /// How full a cell is, from 1 for full to 0 for empty.
    pub fn left(&self, cell: Cell) -> f32 {
        self.left_at(self.progress, cell)
    }

    fn left_at(&self, progress: f32, cell: Cell) -> f32 {
        if progress >= 1.0 {
            return 0.0;
        }
        let gone =
            (progress - self.start_times[cell.index()] * (1.0 - EMPTYING_SHARE)) / EMPTYING_SHARE;
        1.0 - (gone.clamp(0.0, 1.0) * self.steps).floor() / self.steps
    }

    pub fn advance(&mut self, progress: f32) {
        let before = std::mem::replace(&mut self.progress, progress);
        let first = self.cells_in_order.partition_point(|&cell| self.left_at(before, cell) == 0.0);
        let end = self.cells_in_order.partition_point(|&cell| self.left(cell) < 1.0);
        for place in first..end {
            let cell = self.cells_in_order[place];
            if self.left(cell) != self.left_at(before, cell) {
                self.changed.push(cell);
            }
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
