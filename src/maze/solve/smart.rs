//! Zack Weinberg's solver: a depth-first walk that uses what it can see and where the exit lies.

use super::{Knowledge, Solving, shores::Shores};
use crate::maze::Direction::{self, East, North, South, West};
use crate::maze::{Cell, MarkKind, Maze, Side, Sides, Square, Topology, Trail};

struct Smart {
    /// `None` once the walk is over.
    here: Option<Cell>,
    /// `None` for an ignorant solver.
    enclosure: Option<Shores>,
}

pub fn start(maze: &Maze, trail: &mut Trail, knowledge: Knowledge) -> Box<dyn Solving> {
    let enclosure = (knowledge == Knowledge::KnowsExit).then(|| Shores::new(maze));
    let mut solver = Smart { here: None, enclosure };
    trail.enter(maze);
    solver.arrive(maze, trail, maze.entrance.cell);
    Box::new(solver)
}

impl Solving for Smart {
    fn is_done(&self) -> bool {
        self.here.is_none()
    }

    fn step(&mut self, maze: &Maze, trail: &mut Trail) {
        let Some(here) = self.here else { return };
        let open = trail.blank_doors(maze, here);
        let onward =
            if open.has_several() { self.preferred(maze, here, open) } else { open.first() };
        if let Some(heading) = onward {
            let next = trail.walk(maze, here, heading);
            return self.arrive(maze, trail, next);
        }
        if let Some(enclosure) = &mut self.enclosure {
            enclosure.take_cut_off(|cell| trail.relabel(cell, MarkKind::Surrounded));
        }
        trail.relabel(here, MarkKind::Dead);
        self.here = trail.parent(maze, here);
        trail.head = self.here;
    }
}

impl Smart {
    /// Enters a cell for the first time, and looks down each opening.
    fn arrive(&mut self, maze: &Maze, trail: &mut Trail, cell: Cell) {
        self.here = Some(cell).filter(|&cell| cell != maze.exit.cell);
        if self.is_done() {
            return;
        }
        self.occupy(maze, cell);
        for heading in trail.blank_doors(maze, cell).iter() {
            let mut seen = cell;
            let mut mark = trail.get(cell);
            for _ in 0..blind_alley_length(maze, cell, heading.direction()) {
                let (next, back) = maze.grid.cross(seen, heading);
                seen = next;
                mark = mark.next(MarkKind::Skipped, back);
                trail.set(seen, mark);
                self.occupy(maze, seen);
            }
        }
    }

    fn occupy(&mut self, maze: &Maze, cell: Cell) {
        if let Some(enclosure) = &mut self.enclosure {
            enclosure.occupy(maze, cell);
        }
    }

    fn preferred(&self, maze: &Maze, here: Cell, open: Sides) -> Option<Side> {
        let order = match self.enclosure {
            Some(_) => toward(maze.grid.square()?, here, maze.exit.cell),
            None => [North, West, South, East],
        };
        order.into_iter().map(Side::from).find(|&side| open.has(side))
    }
}

/// The four directions, from the one that leads most nearly to the exit to the least.
fn toward(grid: &Square, here: Cell, exit: Cell) -> [Direction; 4] {
    let (col, row) = grid.position(here);
    let (exit_col, exit_row) = grid.position(exit);
    let across = if exit_col < col { West } else { East };
    let down = if exit_row < row { North } else { South };
    let farther_across = col.abs_diff(exit_col) >= row.abs_diff(exit_row);
    let (major, minor) = if farther_across { (across, down) } else { (down, across) };
    [major, minor, minor.opposite(), major.opposite()]
}

/// The length of the corridor behind a door if it runs straight to a wall, with no side opening
/// and no exit; otherwise 0.
fn blind_alley_length(maze: &Maze, mut cell: Cell, heading: Direction) -> u32 {
    let mut length = 0;
    loop {
        cell = maze.grid.beside(cell, heading);
        length += 1;
        let onward = maze.grid.doors(cell).without(heading.opposite());
        if cell == maze.exit.cell || !onward.without(heading).is_empty() {
            return 0;
        }
        if onward.is_empty() {
            return length;
        }
    }
}
