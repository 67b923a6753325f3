//! Fills dead ends until none is left. In a perfect maze only the route remains; with loops there
//! is still a choice, so a flood through what remains settles it.

use std::collections::VecDeque;

use super::flood::Flood;
use crate::maze::{Cell, Knowledge, Mark, MarkKind, Maze, Solving, Topology, Trail};

struct Filler {
    /// The first cell that the sweep for dead ends has not yet looked at.
    swept: usize,
    /// Cells that filling has turned into dead ends.
    uncovered: VecDeque<Cell>,
    flood: Flood,
}

pub fn start(maze: &Maze, _: &mut Trail, _: Knowledge) -> Box<dyn Solving> {
    Box::new(Filler { swept: 0, uncovered: VecDeque::new(), flood: Flood::new(maze) })
}

fn is_gate(maze: &Maze, cell: Cell) -> bool {
    cell == maze.entrance.cell || cell == maze.exit.cell
}

impl Filler {
    /// The maze's own dead ends come first, so that all the branches wither together.
    fn next_dead_end(&mut self, maze: &Maze) -> Option<Cell> {
        while self.swept < maze.grid.len() {
            let cell = Cell::new(self.swept);
            self.swept += 1;
            if maze.grid.is_dead_end(cell) && !is_gate(maze, cell) {
                return Some(cell);
            }
        }
        self.uncovered.pop_front()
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
        let is_uncovered =
            |&it: &Cell| !is_gate(maze, it) && trail.blank_doors(maze, it).len() == 1;
        self.uncovered.extend(back.map(|side| maze.grid.beside(cell, side)).filter(is_uncovered));
    }
}
