//! Zack Weinberg's solver: a depth-first walk that uses what it can see and where the exit lies.

use super::enclosure::Flooding;
use super::{BoundaryTracing, Enclosure};
use crate::geometry::Direction::{self, East, North, South, West};
use crate::maze::{
    Cell, Gate, Knowledge, MarkKind, Maze, Plan, Side, Sides, Solving, Square, Topology, Trail,
};

/// How far from a straight line a cell's centre may lie and still be seen, in cells.
const SIGHT: f32 = 0.4;

struct Smart {
    /// `None` once the walk is over.
    here: Option<Cell>,
    /// Finds the cells that are cut off from the exit. `None` if the solver does not know the exit.
    enclosure: Option<Box<dyn Enclosure>>,
}

pub fn start(maze: &Maze, trail: &mut Trail, knowledge: Knowledge) -> Box<dyn Solving> {
    // Boundary tracing is faster, but needs plain squares with both gates in the border.
    let is_in_border = |gate: Gate| gate.side.is_some_and(|it| maze.grid.rim(gate.cell).has(it));
    let can_trace =
        maze.grid.square().is_some() && is_in_border(maze.entrance) && is_in_border(maze.exit);
    let enclosure: Option<Box<dyn Enclosure>> = match knowledge {
        Knowledge::KnowsExit if can_trace => Some(Box::new(BoundaryTracing::new(maze))),
        Knowledge::KnowsExit => Some(Box::new(Flooding::new(maze))),
        Knowledge::Ignorant => None,
    };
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
            enclosure.mark_cut_off(trail);
        }
        trail.relabel(here, MarkKind::Dead);
        self.here = trail.parent(maze, here);
        trail.move_head(here, self.here);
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
            let mut onward = heading;
            let mut mark = trail.get(cell);
            for _ in 0..blind_alley_length(maze, cell, heading) {
                let (next, back) = maze.grid.cross(seen, onward);
                seen = next;
                onward = maze.grid.doors(next).without(back).first().unwrap_or(back);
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
        let grid = &maze.grid;
        let order = match (&self.enclosure, grid.square()) {
            (Some(_), Some(square)) => toward(square, here, maze.exit.cell),
            (None, Some(_)) => [North, West, South, East],
            (Some(_), None) => {
                let left =
                    |side| grid.centre(grid.beside(here, side)) - grid.centre(maze.exit.cell);
                return open.iter().min_by_key(|&side| left(side).length().to_bits());
            }
            (None, None) => return open.first(),
        };
        order.into_iter().map(Side::from).find(|&side| open.has(side))
    }
}

/// The four directions, sorted by how directly they lead toward the exit.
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
fn blind_alley_length(maze: &Maze, from: Cell, heading: Side) -> u32 {
    let grid = &maze.grid;
    let is_in_sight = |cell, side| {
        if grid.shape().has_squares {
            return side == heading;
        }
        let offset = |cell| grid.centre(cell) - grid.centre(from);
        let line = offset(grid.beside(from, heading)).unit();
        let next = grid.beside(cell, side);
        line.cross(offset(next)).abs() < SIGHT && line.dot(offset(next)) > line.dot(offset(cell))
    };
    let mut cell = from;
    let mut side = heading;
    let mut length = 0;
    loop {
        let (next, back) = grid.cross(cell, side);
        let onward = grid.doors(next).without(back);
        length += 1;
        match onward.first() {
            _ if next == maze.exit.cell || onward.has_several() => return 0,
            None => return length,
            Some(ahead) if is_in_sight(next, ahead) => side = ahead,
            Some(_) => return 0,
        }
        cell = next;
    }
}
