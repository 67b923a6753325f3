//! Keeps its right hand on the wall. Both gates are in the outer wall, so loops cannot trap it.

use super::{Knowledge, Solving};
use crate::maze::{Cell, Maze, Side, Topology, Trail};

struct WallFollower {
    /// `None` once it has reached the exit, or come back out of the entrance.
    here: Option<Cell>,
    came_by: Side,
}

pub fn start(maze: &Maze, trail: &mut Trail, _: Knowledge) -> Box<dyn Solving> {
    trail.enter(maze);
    let here = Some(maze.entrance.cell).filter(|&cell| cell != maze.exit.cell);
    Box::new(WallFollower { here, came_by: maze.entrance.side.unwrap_or(Side::new(0)) })
}

/// The first opening to the right of the side by which a cell was entered; in a dead end, that
/// side itself.
fn rightmost_opening(maze: &Maze, cell: Cell, came_by: Side) -> Side {
    let count = maze.grid.side_count(cell);
    let mut sides = (1..count).map(|turn| Side::new((came_by.index() + count - turn) % count));
    let openings = maze.openings(cell);
    sides.find(|&side| openings.has(side)).unwrap_or(came_by)
}

impl Solving for WallFollower {
    fn is_done(&self) -> bool {
        self.here.is_none()
    }

    fn step(&mut self, maze: &Maze, trail: &mut Trail) {
        let Some(here) = self.here.take() else { return };
        let heading = rightmost_opening(maze, here, self.came_by);
        if maze.grid.doors(here).has(heading) {
            self.came_by = maze.grid.cross(here, heading).1;
            self.here =
                Some(trail.walk(maze, here, heading)).filter(|&cell| cell != maze.exit.cell);
        }
    }
}
