//! The order in which a front passes through the doors and walls of a maze.
//!
//! Every front grows from one place. The drain is such a growth, played backward. Times are shares
//! of the whole, from 0 to 1.

use std::cmp::Reverse;
use std::collections::HashMap;

use crate::maze::{Cell, DoorChange, Maze, Plan, Side, Topology, route};

/// The longest that a front takes to leave the cells in which it starts.
const GREATEST_FIRST_STEP: f32 = 0.04;

pub struct Schedule {
    /// The cell in which the front starts.
    pub origin: Cell,
    /// The most time that the front takes to cross a cell. It waits at a door whose time is later.
    pub crossing: f32,
    /// The number of cells that the front crosses, one after another.
    pub length: f32,
    /// When the front enters each cell.
    cells: Vec<f32>,
    /// The doors and walls that have times of their own.
    sides: HashMap<(Cell, Side), f32>,
}

impl Schedule {
    /// A front that spreads from the exit along the passages.
    pub fn from_the_exit(maze: &Maze) -> Self {
        Self::spreading_from(maze.exit.cell, maze)
    }

    pub fn spreading_from(origin: Cell, Maze { grid, .. }: &Maze) -> Self {
        let depths = route::distances(grid, origin);
        let depths = Vec::from_iter(depths.into_iter().map(|depth| depth as f32));
        let length = depths.iter().copied().fold(1.0, f32::max);
        Self { origin, crossing: 1.0, length, cells: evened(depths), sides: HashMap::new() }
    }

    /// A front that spreads from a cell as a ring, whatever walls it meets.
    pub fn ring_from(origin: Cell, Maze { grid, .. }: &Maze) -> Self {
        let distance = |cell| grid.centre(cell).distance(grid.centre(origin));
        let length = grid.rooms().map(distance).fold(1.0, f32::max);
        let cells = grid.cells().map(|cell| (distance(cell) / length).min(1.0)).collect();
        Self { origin, crossing: 1.0, length, cells, sides: HashMap::new() }
    }

    /// A front that follows a solver. A cell that the solver never reaches has no time.
    pub fn of_search(Maze { grid, entrance, .. }: &Maze, times: &[Option<f32>]) -> Self {
        let depths = route::distances(grid, entrance.cell);
        let reached = depths.iter().zip(times).filter(|(_, time)| time.is_some());
        Self {
            origin: entrance.cell,
            crossing: 1.0,
            length: reached.map(|(&depth, _)| depth as f32).fold(1.0, f32::max),
            cells: times.iter().map(|time| time.unwrap_or(f32::INFINITY)).collect(),
            sides: HashMap::new(),
        }
    }

    /// A front from the route that follows the long branches first. Played backward, it empties each
    /// branch from its tip, and never cuts a passage off from the route.
    pub fn long_branches_first(maze @ Maze { grid, entrance, exit }: &Maze) -> Self {
        let depths = route::distances(grid, exit.cell);
        let mut deepest_first = Vec::from_iter(grid.rooms());
        deepest_first.sort_by_key(|cell| Reverse(depths[cell.index()]));
        // For each cell, the number of moves to the farthest tip of the branches beyond it.
        let mut lengths = vec![0; grid.len()];
        for cell in deepest_first {
            for next in grid.doors(cell).iter().map(|side| grid.beside(cell, side).index()) {
                if depths[next] < depths[cell.index()] {
                    lengths[next] = lengths[next].max(lengths[cell.index()] + 1);
                }
            }
        }
        let longest = lengths[exit.cell.index()].max(1) as f32;
        let time = |(&depth, &length): (&u32, &u32)| {
            depth as f32 / longest + 1.0 - (length as f32 / longest).sqrt()
        };
        let mut times = Vec::from_iter(depths.iter().zip(&lengths).map(time));
        let route = maze.shortest_route().unwrap_or_default();
        for cell in route::cells(grid, entrance.cell, &route).chain([entrance.cell]) {
            times[cell.index()] = 0.0;
        }
        let cells = evened(times);
        Self {
            origin: exit.cell,
            crossing: 1.0 / longest,
            length: longest,
            cells,
            sides: HashMap::new(),
        }
    }

    /// The cells of the route all have the time 0, so a long route would have to be sent in one frame.
    /// This gives each of them the earliest time of the other cells that touch it.
    pub fn with_route_spread_out(self, Maze { grid, .. }: &Maze) -> Self {
        let time = |cell: Cell| {
            let around = grid.sides(cell).iter().filter_map(|side| grid.touching(cell, side));
            let earliest =
                around.map(|it| self.of_cell(it)).filter(|&it| it > 0.0).reduce(f32::min);
            if self.of_cell(cell) == 0.0 { earliest.unwrap_or(0.0) } else { self.of_cell(cell) }
        };
        Self { cells: grid.cells().map(time).collect(), ..self }
    }

    /// A front that follows a generator's work. Each door and wall comes when it is last changed.
    pub fn of_building(Maze { grid, entrance, .. }: &Maze, changes: &[DoorChange]) -> Self {
        let mut cells = vec![None; grid.len()];
        let mut sides = HashMap::new();
        for (place, change) in changes.iter().enumerate() {
            let time = place as f32 / changes.len() as f32;
            for (cell, side) in [(change.cell, change.side), grid.cross(change.cell, change.side)] {
                sides.insert((cell, side), time);
                // A room appears when its first door is opened, or when its last wall is put up.
                if !change.opens || cells[cell.index()].is_none() {
                    cells[cell.index()] = Some(time);
                }
            }
        }
        // A room that no wall was added to comes with the last of its neighbours.
        let time = |cell: Cell| {
            let neighbours = grid.doors(cell).iter().map(|side| grid.beside(cell, side));
            let latest = || neighbours.filter_map(|it| cells[it.index()]).reduce(f32::max);
            cells[cell.index()].or_else(latest).unwrap_or(1.0)
        };
        let cells = grid.cells().map(time).collect();
        let origin = changes.first().map_or(entrance.cell, |change| change.cell);
        let length = changes.len().max(1) as f32;
        Self { origin, crossing: 1.0 / length, length, cells, sides }
    }

    pub fn reaches(&self, cell: Cell) -> bool {
        self.of_cell(cell).is_finite()
    }

    pub fn of_cell(&self, cell: Cell) -> f32 {
        self.cells[cell.index()]
    }

    /// When the front passes a door or a gate.
    pub fn of_opening(&self, maze: &Maze, cell: Cell, side: Side) -> f32 {
        if let Some(&time) = self.sides.get(&(cell, side)) {
            time
        } else if maze.grid.doors(cell).has(side) && self.reaches(maze.grid.beside(cell, side)) {
            self.of_cell(cell).max(self.of_cell(maze.grid.beside(cell, side)))
        } else {
            self.of_cell(cell)
        }
    }

    /// When the front first touches a wall, from either side.
    pub fn of_wall(&self, maze: &Maze, cell: Cell, side: Side) -> f32 {
        let other = maze.grid.touching(cell, side).unwrap_or(cell);
        let first = self.of_cell(cell).min(self.of_cell(other));
        self.sides.get(&(cell, side)).copied().unwrap_or(first)
    }
}

/// Scales times to run from 0 to 1, and keeps their order. The front slows down where it is broad,
/// so that no frame has far more pixels to turn than the others.
fn evened(times: Vec<f32>) -> Vec<f32> {
    let mut sorted = times.clone();
    sorted.sort_unstable_by(f32::total_cmp);
    sorted.retain(|&time| time > 0.0);
    let [first, last] = [sorted.first(), sorted.last()].map(|it| it.copied().unwrap_or_default());
    let even = |time: f32| {
        let earlier = sorted.partition_point(|&other| other < time) as f32;
        let linear = (time - first).max(0.0) / (last - first).max(f32::EPSILON);
        // Only a time of 0 stays 0.
        let step =
            f32::from(time > 0.0) * (first / last.max(f32::EPSILON)).min(GREATEST_FIRST_STEP);
        step + (1.0 - step) * (earlier / sorted.len().max(1) as f32).midpoint(linear)
    };
    times.into_iter().map(even).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::maker;

    #[test]
    fn a_front_from_the_exit_reaches_each_cell_through_a_door() {
        let maze = maker("wilson", 30, 20).make(0).maze;
        let grid = &maze.grid;
        for schedule in [Schedule::from_the_exit(&maze), Schedule::long_branches_first(&maze)] {
            let later = Vec::from_iter(grid.rooms().filter(|&cell| schedule.of_cell(cell) > 0.0));
            assert!(later.len() + maze.route_length() + 1 >= grid.len());
            for cell in later {
                let mut nexts = grid.doors(cell).iter().map(|side| grid.beside(cell, side));
                assert!(nexts.any(|next| schedule.of_cell(next) < schedule.of_cell(cell)));
                assert!((0.0..=1.0).contains(&schedule.of_cell(cell)));
            }
        }
    }

    #[test]
    fn a_spread_route_does_not_turn_all_at_once_and_cuts_off_no_branch() {
        let maze = maker("backtracker", 30, 20).make(0).maze;
        let (grid, plain) = (&maze.grid, Schedule::long_branches_first(&maze));
        let spread = Schedule::long_branches_first(&maze).with_route_spread_out(&maze);
        let (route, others): (Vec<_>, Vec<_>) =
            grid.cells().partition(|&it| plain.of_cell(it) == 0.0);
        assert!(others.iter().all(|&cell| spread.of_cell(cell) == plain.of_cell(cell)));
        for &cell in &route {
            let nexts = grid.doors(cell).iter().map(|side| grid.beside(cell, side));
            let mut branches = nexts.filter(|next| others.contains(next));
            assert!(branches.all(|branch| spread.of_cell(cell) <= spread.of_cell(branch)));
        }
        assert!(
            2 * route.iter().filter(|&&cell| spread.of_cell(cell) == 0.0).count() < route.len()
        );
    }
}
