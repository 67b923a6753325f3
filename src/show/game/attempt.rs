//! One attempt at a maze: the maze is built on screen, the player walks it, and the walk is scored.

use std::time::Duration;

use super::board::STEP;
use super::{Board, steering};
use crate::geometry::{Direction, Point};
use crate::maze::{Journal, Side, Topology, route};
use crate::scene::Scene;
use crate::show::replay::Replay;

/// The longest time that the solver takes after the player gives up. The solver moves at walking
/// pace, or faster if it needs to.
const SOLVER_TIME: Duration = Duration::from_secs(5);

/// The number of steps that a hint shows.
const HINT_STEPS: usize = 6;
/// The time that each hint adds to the player's score.
pub const HINT_PENALTY: Duration = Duration::from_secs(5);

/// In `Finishing`, the solver walks to the exit. Its moves are stored in reverse order.
enum AttemptPhase {
    Building(Option<Replay>),
    Walking,
    Finishing { moves: Vec<Side>, pace: Duration, due: Duration },
    Over(AttemptOutcome),
}

#[derive(Clone, Copy)]
pub struct AttemptOutcome {
    pub time: Duration,
    pub helped: bool,
}

pub struct Attempt {
    pub board: Board,
    pub title: String,
    pub moves: usize,
    /// The time that has been added for hints.
    penalty: Duration,
    phase: AttemptPhase,
    /// When the building began or, once the maze is built, when the walking began.
    since: Option<Duration>,
}

impl Attempt {
    pub fn new(mut board: Board, title: String, journal: Option<Journal>, build: Duration) -> Self {
        let replay = journal.map(|it| board.pane.change(|scene| Replay::new(it, build, scene)));
        let phase = AttemptPhase::Building(replay);
        Self { board, title, moves: 0, penalty: Duration::ZERO, phase, since: None }
    }

    pub fn outcome(&self) -> Option<AttemptOutcome> {
        if let AttemptPhase::Over(outcome) = self.phase { Some(outcome) } else { None }
    }

    pub fn is_over(&self) -> bool {
        self.outcome().is_some()
    }

    pub fn steer(&mut self, heading: Direction, now: Duration) {
        self.finish_building(now);
        if let Some(side) = self.board.door_toward(heading) {
            self.walk(side, now);
        }
    }

    pub fn has_door(&self, heading: Direction) -> bool {
        self.board.door_toward(heading).is_some()
    }

    /// How long the player has been walking, plus the penalty for hints.
    pub fn time(&self, now: Duration) -> Duration {
        match self.phase {
            AttemptPhase::Building(_) => Duration::ZERO,
            AttemptPhase::Over(outcome) => outcome.time,
            _ => now.saturating_sub(self.since.unwrap_or(now)) + self.penalty,
        }
    }

    /// Shows the next steps of the route. Asking again for a hint that is on screen costs nothing.
    pub fn hint(&mut self, now: Duration) {
        self.finish_building(now);
        let scene = self.board.pane.scene();
        let route = self.board.route_from_here();
        let cells = route::cells(&scene.maze.grid, scene.head(), &route).take(HINT_STEPS);
        let cells = Vec::from_iter(cells);
        if matches!(self.phase, AttemptPhase::Walking) && cells != scene.hint {
            self.penalty += HINT_PENALTY;
            self.board.pane.change(|scene| scene.hint = cells);
        }
    }

    /// Walks toward the pixel (x, y) for as long as some door leads closer.
    pub fn lead_to(&mut self, x: i32, y: i32, now: Duration) {
        self.finish_building(now);
        let target = self.board.pane.painter().viewpoint().place_at(Point::new(x as f32, y as f32));
        while matches!(self.phase, AttemptPhase::Walking)
            && let Some(side) = steering::door_nearer(self.board.pane.scene(), target)
        {
            self.walk(side, now);
        }
    }

    /// Lets the solver finish, by the shortest route from where the player stands.
    pub fn give_up(&mut self, now: Duration) {
        self.finish_building(now);
        if matches!(self.phase, AttemptPhase::Walking) {
            let mut moves = self.board.route_from_here();
            if moves.is_empty() {
                // A maze from a file may have no route.
                self.phase =
                    AttemptPhase::Over(AttemptOutcome { time: self.time(now), helped: true });
                return;
            }
            moves.reverse();
            let pace = STEP.min(SOLVER_TIME / (moves.len() as u32).max(1));
            self.phase = AttemptPhase::Finishing { moves, pace, due: now };
        }
    }

    /// Does what is due at `now`. Returns true if an animation is still running.
    pub fn act(&mut self, now: Duration, frame: Duration) -> bool {
        let elapsed = now.saturating_sub(*self.since.get_or_insert(now));
        self.board.pane.tick(now);
        match &mut self.phase {
            AttemptPhase::Building(Some(replay)) if elapsed < replay.length => {
                self.board.pane.change(|scene| replay.play(elapsed, scene));
            }
            AttemptPhase::Building(_) => self.finish_building(now),
            _ => {}
        }
        while let AttemptPhase::Finishing { moves, pace, due } = &mut self.phase
            && *due <= now
            && let Some(side) = moves.pop()
        {
            *due += *pace;
            self.step(side, now);
        }
        self.board.glide(now, frame, self.is_over())
            || matches!(self.phase, AttemptPhase::Building(_) | AttemptPhase::Finishing { .. })
    }

    /// Makes and counts a move by the player, through an open door.
    fn walk(&mut self, side: Side, now: Duration) {
        if matches!(self.phase, AttemptPhase::Walking) {
            self.moves += 1;
            self.step(side, now);
        }
    }

    /// Completes the building at once and starts the walk. Any move by the player causes this.
    fn finish_building(&mut self, now: Duration) {
        let AttemptPhase::Building(replay) = &mut self.phase else { return };
        if let Some(replay) = replay {
            self.board.pane.change(|scene| while !replay.play(replay.length, scene) {});
        }
        self.board.enter();
        self.phase = AttemptPhase::Walking;
        self.since = Some(now);
        self.end_at_exit(now);
    }

    fn step(&mut self, side: Side, now: Duration) {
        self.board.step(side, now);
        self.end_at_exit(now);
    }

    fn end_at_exit(&mut self, now: Duration) {
        if self.board.is_at_exit() {
            let helped = matches!(self.phase, AttemptPhase::Finishing { .. });
            self.phase = AttemptPhase::Over(AttemptOutcome { time: self.time(now), helped });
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
    fn an_attempt_counts_only_moves_through_doors_and_ends_at_the_exit() {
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
