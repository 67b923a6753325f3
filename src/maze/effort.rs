//! How hard a maze is for someone with a pencil.

use std::collections::VecDeque;

use super::{Cell, CellSet, Maze, Plan, Side, Topology, route};
use crate::geometry::Point;

/// The frame is divided into about this many patches, to measure how much of it a route covers.
const PATCHES: f32 = 40.0;
/// The least width of a patch, in cells. A route that passes this near to a place has covered it.
const SMALLEST_PATCH: f32 = 2.0;

/// The least depth of a false lead, in moves. A person sees at a glance that a shorter branch ends.
const SHALLOWEST_LEAD: usize = 3;
/// The depth at which a person gives up a false lead, in moves.
const DEEPEST_LEAD: usize = 20;

/// One decision adds as much to the score as this many moves.
const MOVES_PER_DECISION: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Effort {
    pub moves: usize,
    /// The share of the frame that the route passes through.
    pub route_coverage: f32,
    /// The number of rooms on the route from which a false lead starts.
    pub decisions: usize,
    /// The total depth of all false leads, in moves.
    pub false_leads: usize,
}

impl Effort {
    /// Measures a maze. `moves` must be the maze's shortest route.
    pub fn of(maze: &Maze, moves: &[Side]) -> Self {
        let grid = &maze.grid;
        let route = || {
            [maze.entrance.cell].into_iter().chain(route::cells(grid, maze.entrance.cell, moves))
        };
        let mut seen = CellSet::new(grid.len());
        seen.extend(route());
        let mut effort = Self {
            moves: moves.len(),
            route_coverage: route_coverage(maze, moves),
            decisions: 0,
            false_leads: 0,
        };
        let mut front = VecDeque::new();
        for cell in route().take(moves.len()) {
            let branches = grid.doors(cell).iter().map(|side| grid.beside(cell, side));
            let depths = branches.map(|first| depth(grid, first, &mut seen, &mut front));
            let leads: usize = depths.filter(|&depth| depth >= SHALLOWEST_LEAD).sum();
            effort.decisions += usize::from(leads > 0);
            effort.false_leads += leads;
        }
        effort
    }

    pub fn score(self) -> u32 {
        (self.route_coverage
            * (self.moves + MOVES_PER_DECISION * self.decisions + self.false_leads) as f32)
            .round() as u32
    }
}

/// The depth of a branch in moves, up to [`DEEPEST_LEAD`]. Cells in `seen` are not entered.
fn depth(
    grid: &impl Topology,
    first: Cell,
    seen: &mut CellSet,
    front: &mut VecDeque<(Cell, usize)>,
) -> usize {
    let mut deepest = 0;
    if seen.insert(first) {
        front.push_back((first, 1));
    }
    while let Some((cell, depth)) = front.pop_front() {
        deepest = depth;
        let onward = grid.doors(cell).iter().map(|side| grid.beside(cell, side));
        front.extend(
            onward
                .filter(|&next| depth < DEEPEST_LEAD && seen.insert(next))
                .map(|next| (next, depth + 1)),
        );
    }
    deepest
}

fn route_coverage(maze: &Maze, moves: &[Side]) -> f32 {
    let frame = maze.grid.extent();
    let side = (frame.x * frame.y / PATCHES).sqrt().max(SMALLEST_PATCH);
    let [cols, rows] = [frame.x, frame.y].map(|length| (length / side).round().max(1.0));
    let mut is_visited = vec![false; (cols * rows) as usize];
    for cell in route::cells(&maze.grid, maze.entrance.cell, moves) {
        let Point { x, y } = maze.grid.centre(cell);
        let col = (x * cols / frame.x).min(cols - 1.0) as usize;
        is_visited[(y * rows / frame.y).min(rows - 1.0) as usize * cols as usize + col] = true;
    }
    is_visited.iter().filter(|&&it| it).count() as f32 / (cols * rows)
}

impl Maze {
    pub fn route_coverage(&self) -> f32 {
        route_coverage(self, &self.shortest_route().unwrap_or_default())
    }

    /// The straight distance from the entrance to the exit, as a share of the greatest distance from any
    /// cell to the exit.
    pub fn gap_between_ends(&self) -> f32 {
        let goal = self.grid.centre(self.exit.cell);
        let distance = |cell| self.grid.centre(cell).distance(goal);
        distance(self.entrance.cell)
            / self.grid.rooms().map(distance).fold(f32::MIN_POSITIVE, f32::max)
    }

    pub fn effort(&self) -> Effort {
        Effort::of(self, &self.shortest_route().unwrap_or_default())
    }
}

#[cfg(test)]
mod tests {
    use crate::geometry::Direction::{East, South};
    use crate::maze::{Dimensions, Maze, Square, Topology};

    #[test]
    fn a_short_branch_is_not_a_false_lead() {
        let mut grid = Square::new(Dimensions::new(3, 5));
        for (col, depth) in [(0, 4), (1, 2), (2, 4)] {
            (0..depth).for_each(|row| _ = grid.open(grid.cell(col, row), South));
        }
        (0..2).for_each(|col| _ = grid.open(grid.cell(col, 0), East));
        let effort = Maze::corner_to_corner(grid).effort();
        assert_eq!([effort.moves, effort.decisions, effort.false_leads], [6, 1, 4]);
    }
}
