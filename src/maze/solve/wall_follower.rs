//! Keeps its right hand on the wall. Both gates are in the outer wall, so loops cannot trap it.

use super::{Knowledge, Solving};
use crate::maze::{Cell, Direction, Maze, Trail};

struct WallFollower {
    /// `None` once it has reached the exit, or come back out of the entrance.
    here: Option<Cell>,
    heading: Direction,
}

pub fn start(maze: &Maze, trail: &mut Trail, _: Knowledge) -> Box<dyn Solving> {
    trail.enter(maze);
    let here = Some(maze.entrance.cell).filter(|&cell| cell != maze.exit.cell);
    Box::new(WallFollower { here, heading: maze.entrance.side.opposite() })
}

impl Solving for WallFollower {
    fn is_done(&self) -> bool {
        self.here.is_none()
    }

    fn step(&mut self, maze: &Maze, trail: &mut Trail) {
        let Some(here) = self.here else { return };
        let ahead = self.heading;
        self.heading = [ahead.right(), ahead, ahead.left()]
            .into_iter()
            .find(|&side| maze.openings(here).has(side))
            .unwrap_or(ahead.opposite());
        self.here = (maze.grid.doors(here).has(self.heading))
            .then(|| trail.walk(maze, here, self.heading))
            .filter(|&cell| cell != maze.exit.cell);
    }
}
