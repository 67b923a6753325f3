//! One maze being played: built before your eyes, walked, and scored.

use std::time::Duration;

use super::Deal;
use crate::maze::{Direction, Side, Topology, route};
use crate::paint::{FlatPainter, Geometry, Painter, Palette, Rect};
use crate::scene::{Activity, Scene};
use crate::show::pane::Pane;
use crate::show::replay::Replay;

/// The solver finishes at this pace, or faster if that would take longer than `SOLVER_TIME`.
const SOLVER_STEP: Duration = Duration::from_millis(70);
const SOLVER_TIME: Duration = Duration::from_secs(5);

enum Phase {
    Building(Option<Replay>),
    Walking,
    /// The solver's moves that remain, the next one last.
    Finishing {
        moves: Vec<Side>,
        pace: Duration,
        due: Duration,
    },
    Over(Outcome),
}

#[derive(Clone, Copy)]
pub struct Outcome {
    pub time: Duration,
    pub helped: bool,
}

pub struct Attempt {
    pub pane: Pane,
    pub palette: Palette,
    pub title: String,
    pub moves: usize,
    pub shortest: usize,
    geometry: Geometry,
    phase: Phase,
    /// When the building began, and then when the walking did.
    since: Option<Duration>,
}

impl Attempt {
    pub fn new(deal: Deal, board: Rect, palette: Palette, build_time: Duration) -> Self {
        let Deal { maze, journal, title } = deal;
        let shortest = maze.shortest_route().map_or(0, |route| route.len());
        let mut scene = Scene::new(maze);
        let replay = journal.map(|journal| Replay::new(journal, build_time, &mut scene));
        let (geometry, painter) = painter_for(&scene, board, &palette);
        let (pane, phase) = (Pane::new(scene, painter), Phase::Building(replay));
        Self { pane, palette, title, moves: 0, shortest, geometry, phase, since: None }
    }

    pub fn move_to(&mut self, board: Rect) {
        let (geometry, painter) = painter_for(self.pane.scene(), board, &self.palette);
        self.geometry = geometry;
        self.pane.replace_painter(painter);
    }

    pub fn outcome(&self) -> Option<Outcome> {
        if let Phase::Over(outcome) = self.phase { Some(outcome) } else { None }
    }

    pub fn is_over(&self) -> bool {
        self.outcome().is_some()
    }

    pub fn steer(&mut self, heading: Direction, now: Duration) {
        self.walk(heading.into(), now);
    }

    /// Walks toward a pixel for as long as a door leads nearer to it.
    pub fn lead_to(&mut self, x: i32, y: i32, now: Duration) {
        self.finish_building(now);
        let target = self.geometry.position_at(x, y);
        while matches!(self.phase, Phase::Walking) {
            let (grid, head) = (&self.pane.scene().maze.grid, self.pane.scene().head());
            let distance = |cell| {
                let (col, row) = self.geometry.position(cell);
                u64::from(col.abs_diff(target.0)).pow(2) + u64::from(row.abs_diff(target.1)).pow(2)
            };
            let doors =
                grid.doors(head).iter().map(|side| (distance(grid.beside(head, side)), side));
            match doors.min() {
                Some((nearer, side)) if nearer < distance(head) => self.walk(side, now),
                _ => return,
            }
        }
    }

    /// Lets the solver finish, by the shortest route from where the player stands.
    pub fn give_up(&mut self, now: Duration) {
        self.finish_building(now);
        if matches!(self.phase, Phase::Walking) {
            let mut moves = self.route_from_here();
            moves.reverse();
            let pace = SOLVER_STEP.min(SOLVER_TIME / (moves.len() as u32).max(1));
            self.phase = Phase::Finishing { moves, pace, due: now };
        }
    }

    /// Does what is due, and says whether anything still moves by itself.
    pub fn act(&mut self, now: Duration) -> bool {
        let elapsed = now.saturating_sub(*self.since.get_or_insert(now));
        match &mut self.phase {
            Phase::Building(Some(replay)) if elapsed < replay.length => {
                self.pane.change(|scene| replay.play(elapsed, scene));
            }
            Phase::Building(_) => self.finish_building(now),
            _ => {}
        }
        while let Phase::Finishing { moves, pace, due } = &mut self.phase
            && *due <= now
            && let Some(side) = moves.pop()
        {
            *due += *pace;
            self.step(side, now);
        }
        matches!(self.phase, Phase::Building(_) | Phase::Finishing { .. })
    }

    fn route_from_here(&self) -> Vec<Side> {
        let scene = self.pane.scene();
        route::shortest(&scene.maze.grid, scene.head(), scene.maze.exit.cell).unwrap_or_default()
    }

    /// A move by the player. One that comes while the maze is still being built ends the building.
    fn walk(&mut self, side: Side, now: Duration) {
        self.finish_building(now);
        let scene = self.pane.scene();
        if matches!(self.phase, Phase::Walking) && scene.maze.grid.doors(scene.head()).has(side) {
            self.moves += 1;
            self.step(side, now);
        }
    }

    fn finish_building(&mut self, now: Duration) {
        let Phase::Building(replay) = &mut self.phase else { return };
        self.pane.change(|scene| {
            while replay.as_mut().is_some_and(|replay| !replay.play(replay.length, scene)) {}
            scene.trail.enter(&scene.maze);
            scene.activity = Activity::Playing;
        });
        self.phase = Phase::Walking;
        self.since = Some(now);
        self.end_at_exit(now);
    }

    fn step(&mut self, side: Side, now: Duration) {
        let head = self.pane.scene().head();
        self.pane.change(|scene| scene.trail.walk(&scene.maze, head, side));
        self.end_at_exit(now);
    }

    fn end_at_exit(&mut self, now: Duration) {
        let scene = self.pane.scene();
        if scene.head() == scene.maze.exit.cell {
            let helped = matches!(self.phase, Phase::Finishing { .. });
            let time = now.saturating_sub(self.since.unwrap_or(now));
            self.phase = Phase::Over(Outcome { time, helped });
        }
    }
}

fn painter_for(scene: &Scene, board: Rect, palette: &Palette) -> (Geometry, Box<dyn Painter>) {
    let geometry = Geometry::fitting(scene.maze.grid.dimensions(), board.size(), i32::MAX);
    let place = board.centre(geometry.size());
    let geometry = geometry.at(place.left, place.top).with_thin_ribbon();
    let mut painter = FlatPainter::new(board, geometry, palette.clone(), None);
    painter.expose(board);
    (geometry, Box::new(painter))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::maze::Maze;
    use crate::testing::{plain_order, recipe};

    #[test]
    fn it_counts_only_moves_through_doors_and_ends_at_the_exit() {
        let maze = Maze::corner_to_corner(recipe("sets").make(plain_order(4, 1, 0)).grid);
        let deal = Deal { maze, journal: None, title: String::new() };
        let board = Rect::new(0, 0, 400, 200);
        let mut attempt = Attempt::new(deal, board, Palette::printed(), Duration::ZERO);
        for heading in [Direction::West, Direction::North, Direction::East, Direction::East] {
            attempt.steer(heading, Duration::ZERO);
        }
        assert!(!attempt.is_over());
        attempt.steer(Direction::East, Duration::ZERO);
        assert!(attempt.is_over());
        assert_eq!(attempt.moves, 3);
    }
}
