//! A solver that keeps its right hand on the wall.
//!
//! This rule reaches any exit in the outer wall of a maze without crossings. In a maze with loops,
//! the rule can miss an exit that lies inside the maze or behind a crossing. When the solver is
//! back at its start, it therefore makes a second round, and leaves the wall wherever a door leads
//! to a cell that this round has not visited.

use crate::maze::{Cell, CellSet, Knowledge, Maze, Side, Solving, Topology, Trail};

struct WallFollower {
    /// The current cell, or `None` once the solver has reached the exit or given up.
    here: Option<Cell>,
    came_by: Side,
    /// The door by which the solver first left the entrance.
    first_move: Option<Side>,
    /// The cells visited in the second round, or `None` during the first round.
    seen: Option<CellSet>,
}

pub fn start(maze: &Maze, trail: &mut Trail, _: Knowledge) -> Box<dyn Solving> {
    trail.enter(maze);
    let here = Some(maze.entrance.cell).filter(|&cell| cell != maze.exit.cell);
    let came_by = maze.entrance.side.unwrap_or(Side::new(0));
    Box::new(WallFollower { here, came_by, first_move: None, seen: None })
}

impl WallFollower {
    /// The sides of a cell in the order in which to try them: the rightmost turn first, and the
    /// side by which the solver entered last.
    fn sides(&self, maze: &Maze, cell: Cell) -> impl Iterator<Item = Side> + use<> {
        let count = maze.grid.side_count(cell);
        let came_by = self.came_by.index();
        (1..=count).map(move |turn| Side::new((came_by + count - turn) % count))
    }

    /// The next move along the wall, or `None` once the solver has been all the way round.
    fn along_wall(&mut self, maze: &Maze, here: Cell) -> Option<Side> {
        let heading = self.sides(maze, here).find(|&side| maze.openings(here).has(side))?;
        let repeats = here == maze.entrance.cell && self.first_move == Some(heading);
        self.first_move.get_or_insert(heading);
        (maze.grid.doors(here).has(heading) && !repeats).then_some(heading)
    }

    fn exploring(&mut self, maze: &Maze, trail: &Trail, here: Cell) -> Option<Side> {
        let doors = maze.grid.doors(here);
        let mut sides = self.sides(maze, here);
        if self.seen.is_none() {
            // The solver gives up before the second round if the maze has no route.
            maze.shortest_route()?;
        }
        let seen = self.seen.get_or_insert_with(|| CellSet::new(maze.grid.len()));
        seen.insert(here);
        let new = sides.find(|&side| doors.has(side) && seen.insert(maze.grid.beside(here, side)));
        new.or(trail.get(here).back.filter(|&side| doors.has(side)))
    }
}

impl Solving for WallFollower {
    fn is_done(&self) -> bool {
        self.here.is_none()
    }

    fn step(&mut self, maze: &Maze, trail: &mut Trail) {
        let Some(here) = self.here.take() else { return };
        let along_wall = if self.seen.is_none() { self.along_wall(maze, here) } else { None };
        if let Some(heading) = along_wall.or_else(|| self.exploring(maze, trail, here)) {
            self.came_by = maze.grid.cross(here, heading).1;
            self.here =
                Some(trail.walk(maze, here, heading)).filter(|&cell| cell != maze.exit.cell);
        }
    }
}
