//! Fills dead ends until none is left. In a perfect maze only the route remains. With loops several
//! routes remain, so a breadth-first search of the remaining cells picks the shortest.

use std::collections::VecDeque;

use super::flood::Flood;
use crate::maze::{Cell, Knowledge, Mark, MarkKind, Maze, Solving, Topology, Trail};

struct Filler {
    /// The first cell that the sweep for dead ends has not yet looked at.
    swept: usize,
    /// Cells that filling has turned into dead ends.
    new_dead_ends: VecDeque<Cell>,
    flood: Flood,
}

pub fn start(maze: &Maze, _: &mut Trail, _: Knowledge) -> Box<dyn Solving> {
    Box::new(Filler { swept: 0, new_dead_ends: VecDeque::new(), flood: Flood::new(maze) })
}

fn is_gate(maze: &Maze, cell: Cell) -> bool {
    cell == maze.entrance.cell || cell == maze.exit.cell
}

impl Filler {
    /// The next cell to fill. The original dead ends come first, so that all branches shrink
    /// together.
    fn next_dead_end(&mut self, maze: &Maze) -> Option<Cell> {
        while self.swept < maze.grid.len() {
            let cell = Cell::new(self.swept);
            self.swept += 1;
            if maze.grid.is_dead_end(cell) && !is_gate(maze, cell) {
                return Some(cell);
            }
        }
        self.new_dead_ends.pop_front()
    }
}

impl Solving for Filler {
    fn is_done(&self) -> bool {
        self.flood.is_done()
    }

    fn step(&mut self, maze: &Maze, trail: &mut Trail) {
        let Some(cell) = self.next_dead_end(maze) else { return self.flood.step(maze, trail) };
        let back = trail.blank_doors(maze, cell).first();
        trail.set(cell, Mark { kind: MarkKind::Dead, back, distance: 0 });
        if let Some(next) = back.map(|side| maze.grid.beside(cell, side))
            && !is_gate(maze, next)
            && trail.blank_doors(maze, next).len() == 1
        {
            self.new_dead_ends.push_back(next);
        }
    }
}
