//! One maze being played: built before your eyes, walked, and scored.

use std::time::Duration;

use super::board::STEP;
use super::{Board, steering};
use crate::geometry::{Direction, Point};
use crate::maze::{Journal, Side, Topology, route};
use crate::scene::Scene;
use crate::show::replay::Replay;

/// The solver finishes at a walker's pace, or faster if that would take longer than this.
const SOLVER_TIME: Duration = Duration::from_secs(5);

/// How many steps a hint shows, and what it adds to the time.
const HINT_STEPS: usize = 6;
pub const HINT_PRICE: Duration = Duration::from_secs(5);

/// While the solver finishes, its next move is the last of those that remain.
enum Phase {
    Building(Option<Replay>),
    Walking,
    Finishing { moves: Vec<Side>, pace: Duration, due: Duration },
    Over(Outcome),
}

#[derive(Clone, Copy)]
pub struct Outcome {
    pub time: Duration,
    pub helped: bool,
}

pub struct Attempt {
    pub board: Board,
    pub title: String,
    pub moves: usize,
    /// What hints have cost.
    penalty: Duration,
    phase: Phase,
    /// When the building began, and then when the walking did.
    since: Option<Duration>,
}

impl Attempt {
    pub fn new(mut board: Board, title: String, journal: Option<Journal>, build: Duration) -> Self {
        let replay = journal.map(|it| board.pane.change(|scene| Replay::new(it, build, scene)));
        let phase = Phase::Building(replay);
        Self { board, title, moves: 0, penalty: Duration::ZERO, phase, since: None }
    }

    pub fn outcome(&self) -> Option<Outcome> {
        if let Phase::Over(outcome) = self.phase { Some(outcome) } else { None }
    }

    pub fn is_over(&self) -> bool {
        self.outcome().is_some()
    }

    pub fn steer(&mut self, heading: Direction, now: Duration) {
        self.finish_building(now);
        let door = self.board.door_toward(heading);
        door.into_iter().for_each(|side| self.walk(side, now));
    }

    pub fn has_door(&self, heading: Direction) -> bool {
        self.board.door_toward(heading).is_some()
    }

    /// How long the player has been walking, hints included.
    pub fn time(&self, now: Duration) -> Duration {
        match self.phase {
            Phase::Building(_) => Duration::ZERO,
            Phase::Over(outcome) => outcome.time,
            _ => now.saturating_sub(self.since.unwrap_or(now)) + self.penalty,
        }
    }

    /// Asking again for what is already shown costs nothing.
    pub fn hint(&mut self, now: Duration) {
        self.finish_building(now);
        let scene = self.board.pane.scene();
        let route = self.board.route_from_here();
        let cells = route::cells(&scene.maze.grid, scene.head(), &route).take(HINT_STEPS);
        let cells = Vec::from_iter(cells);
        if matches!(self.phase, Phase::Walking) && cells != scene.hint {
            self.penalty += HINT_PRICE;
            self.board.pane.change(|scene| scene.hint = cells);
        }
    }

    /// Walks toward a pixel for as long as a door leads nearer to it.
    pub fn lead_to(&mut self, x: i32, y: i32, now: Duration) {
        self.finish_building(now);
        let target = self.board.pane.painter().place_at(Point::new(x as f32, y as f32));
        while matches!(self.phase, Phase::Walking)
            && let Some(side) = steering::door_nearer(self.board.pane.scene(), target)
        {
            self.walk(side, now);
        }
    }

    /// Lets the solver finish, by the shortest route from where the player stands.
    pub fn give_up(&mut self, now: Duration) {
        self.finish_building(now);
        if matches!(self.phase, Phase::Walking) {
            let mut moves = self.board.route_from_here();
            if moves.is_empty() {
                // A maze from a file may have no route.
                self.phase = Phase::Over(Outcome { time: self.time(now), helped: true });
                return;
            }
            moves.reverse();
            let pace = STEP.min(SOLVER_TIME / (moves.len() as u32).max(1));
            self.phase = Phase::Finishing { moves, pace, due: now };
        }
    }

    /// Does what is due, and says whether anything still moves by itself.
    pub fn act(&mut self, now: Duration) -> bool {
        let elapsed = now.saturating_sub(*self.since.get_or_insert(now));
        self.board.pane.tick(now);
        match &mut self.phase {
            Phase::Building(Some(replay)) if elapsed < replay.length => {
                self.board.pane.change(|scene| replay.play(elapsed, scene));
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
        self.board.glide(now, self.is_over())
            || matches!(self.phase, Phase::Building(_) | Phase::Finishing { .. })
    }

    /// A move by the player, through an open door.
    fn walk(&mut self, side: Side, now: Duration) {
        if matches!(self.phase, Phase::Walking) {
            self.moves += 1;
            self.step(side, now);
        }
    }

    /// Any input ends the building at once.
    fn finish_building(&mut self, now: Duration) {
        let Phase::Building(replay) = &mut self.phase else { return };
        if let Some(replay) = replay {
            self.board.pane.change(|scene| while !replay.play(replay.length, scene) {});
        }
        self.board.enter();
        self.phase = Phase::Walking;
        self.since = Some(now);
        self.end_at_exit(now);
    }

    fn step(&mut self, side: Side, now: Duration) {
        self.board.step(side, now);
        self.end_at_exit(now);
    }

    fn end_at_exit(&mut self, now: Duration) {
        if self.board.is_at_exit() {
            let helped = matches!(self.phase, Phase::Finishing { .. });
            self.phase = Phase::Over(Outcome { time: self.time(now), helped });
            let reveal =
                |scene: &mut Scene| scene.maze.grid.cells().for_each(|it| scene.reveal(it));
            self.board.pane.change(reveal);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::MazeId;
    use crate::geometry::Size;
    use crate::paint::Viewport;
    use crate::scene::Scene;
    use crate::testing::maker;

    #[test]
    fn it_counts_only_moves_through_doors_and_ends_at_the_exit() {
        let scene = Scene::new(maker("sets", 4, 1).make(0).maze);
        let viewport = Viewport::new(Size::new(400, 200), 1.0);
        let board = Board::new(scene, &viewport, &Default::default(), MazeId { seed: 1, index: 0 });
        let mut attempt = Attempt::new(board, String::new(), None, Duration::ZERO);
        for heading in [Direction::West, Direction::North, Direction::East, Direction::East] {
            attempt.steer(heading, Duration::ZERO);
        }
        assert!(!attempt.is_over());
        attempt.steer(Direction::East, Duration::ZERO);
        assert!(attempt.is_over());
        assert_eq!(attempt.moves, 3);
    }
}
