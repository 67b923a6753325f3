//! One maze being played: built before your eyes, walked, and scored.

use std::time::Duration;

use super::{Deal, Rules, steering};
use crate::geometry::{Direction, Point, Rect};
use crate::maze::{Plan, Side, Topology, route};
use crate::paint::{Board, Gamut, Geometry, Painter, Palette, Projection, Style};
use crate::scene::{Activity, Scene, Stride};
use crate::show::Viewport;
use crate::show::pane::Pane;
use crate::show::replay::Replay;

/// The solver finishes at this pace, or faster if that would take longer than `SOLVER_TIME`.
const SOLVER_STEP: Duration = Duration::from_millis(70);
const SOLVER_TIME: Duration = Duration::from_secs(5);

const FINALE: Duration = Duration::from_secs(2);

/// How many steps a hint shows, and what it adds to the time.
const HINT_STEPS: usize = 6;
pub const HINT_PRICE: Duration = Duration::from_secs(5);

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
    pub rules: Rules,
    /// What hints have cost.
    penalty: Duration,
    pub style: Style,
    projection: Projection,
    phase: Phase,
    /// When the latest step was taken.
    stepped: Duration,
    /// When the building began, and then when the walking did.
    since: Option<Duration>,
}

impl Attempt {
    pub fn new(
        deal: Deal,
        board: Rect,
        style: Style,
        palette: Palette,
        rules: Rules,
        build_time: Duration,
    ) -> Self {
        let Deal { maze, journal, title } = deal;
        let shortest = maze.shortest_route().map_or(0, |route| route.len());
        let seen = rules.has_fog.then(|| vec![false; maze.grid.len()]);
        let mut scene = Scene { seen, ..Scene::new(maze) };
        let (projection, painter) = painter_for(&scene, board, style, &palette);
        let replay = journal.map(|journal| Replay::new(journal, build_time, &mut scene));
        let (pane, phase) = (Pane::new(scene, painter), Phase::Building(replay));
        let (stepped, since) = (Duration::ZERO, None);
        Self {
            pane,
            palette,
            title,
            moves: 0,
            shortest,
            rules,
            penalty: Duration::ZERO,
            style,
            projection,
            phase,
            stepped,
            since,
        }
    }

    pub fn move_to(&mut self, board: Rect) {
        let (projection, painter) =
            painter_for(self.pane.scene(), board, self.style, &self.palette);
        self.projection = projection;
        self.pane.replace_painter(painter);
    }

    pub fn outcome(&self) -> Option<Outcome> {
        if let Phase::Over(outcome) = self.phase { Some(outcome) } else { None }
    }

    pub fn is_over(&self) -> bool {
        self.outcome().is_some()
    }

    pub fn steer(&mut self, heading: Direction, now: Duration) {
        self.finish_building(now);
        steering::door_toward(self.pane.scene(), heading)
            .into_iter()
            .for_each(|it| self.walk(it, now));
    }

    pub fn has_door(&self, heading: Direction) -> bool {
        steering::door_toward(self.pane.scene(), heading).is_some()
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
        let scene = self.pane.scene();
        let cells =
            self.route_from_here().into_iter().take(HINT_STEPS).scan(scene.head(), |cell, side| {
                *cell = scene.maze.grid.beside(*cell, side);
                Some(*cell)
            });
        let cells = Vec::from_iter(cells);
        if matches!(self.phase, Phase::Walking) && cells != scene.hint {
            self.penalty += HINT_PRICE;
            self.pane.change(|scene| scene.hint = cells);
        }
    }

    /// Walks toward a pixel for as long as a door leads nearer to it.
    pub fn lead_to(&mut self, x: i32, y: i32, now: Duration) {
        self.finish_building(now);
        let target = self.projection.unproject(Point::new(x as f32, y as f32));
        while matches!(self.phase, Phase::Walking) {
            let (grid, head) = (&self.pane.scene().maze.grid, self.pane.scene().head());
            let distance = |cell| (grid.centre(cell).distance(target) * 1024.0) as u32;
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
            if moves.is_empty() {
                // A maze from a file may have no route.
                self.phase = Phase::Over(Outcome { time: self.time(now), helped: true });
                return;
            }
            moves.reverse();
            let pace = SOLVER_STEP.min(SOLVER_TIME / (moves.len() as u32).max(1));
            self.phase = Phase::Finishing { moves, pace, due: now };
        }
    }

    /// Does what is due, and says whether anything still moves by itself.
    pub fn act(&mut self, now: Duration) -> bool {
        let elapsed = now.saturating_sub(*self.since.get_or_insert(now));
        self.pane.tick(now);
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
        self.glide(now) || matches!(self.phase, Phase::Building(_) | Phase::Finishing { .. })
    }

    /// Shows the latest step, and the finale after the last; false once they are over.
    fn glide(&mut self, now: Duration) -> bool {
        if !self.pane.is_lively() {
            return false;
        }
        let (elapsed, is_over) = (now.saturating_sub(self.stepped), self.is_over());
        let share = elapsed.div_duration_f32(SOLVER_STEP);
        let finale = elapsed.saturating_sub(SOLVER_STEP).div_duration_f32(FINALE).min(1.0);
        self.pane.change(|scene| {
            scene.stride = scene.stride.filter(|_| share < 1.0).map(|it| Stride { share, ..it });
            if is_over {
                scene.activity = Activity::Finale(finale);
            }
        });
        self.pane.tick(now) || self.pane.scene().stride.is_some() || is_over && finale < 1.0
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
        let is_lively = self.pane.is_lively();
        self.pane.change(|scene| {
            while replay.as_mut().is_some_and(|replay| !replay.play(replay.length, scene)) {}
            scene.trail.enter(&scene.maze);
            scene.activity = Activity::Playing;
            scene.marks_exit = is_lively;
            scene.pace = SOLVER_STEP;
            steering::look_around(scene);
        });
        self.phase = Phase::Walking;
        self.since = Some(now);
        self.end_at_exit(now);
    }

    fn step(&mut self, side: Side, now: Duration) {
        let head = self.pane.scene().head();
        let stride = self.pane.is_lively().then_some(Stride { from: head, share: 0.0 });
        self.pane.tick(now);
        self.pane.change(|scene| {
            let head = scene.trail.walk(&scene.maze, head, side);
            scene.hint.retain(|&cell| cell != head);
            steering::look_around(scene);
            scene.stride = stride;
        });
        self.stepped = now;
        self.end_at_exit(now);
    }

    fn end_at_exit(&mut self, now: Duration) {
        let scene = self.pane.scene();
        if scene.head() == scene.maze.exit.cell {
            let helped = matches!(self.phase, Phase::Finishing { .. });
            self.phase = Phase::Over(Outcome { time: self.time(now), helped });
            self.pane.change(|scene| scene.maze.grid.cells().for_each(|cell| scene.reveal(cell)));
        }
    }
}

fn painter_for(
    scene: &Scene,
    area: Rect,
    style: Style,
    palette: &Palette,
) -> (Projection, Box<dyn Painter>) {
    let (grid, viewport) =
        (&scene.maze.grid, Viewport { size: area.size(), density: 1.0, gamut: Gamut::Full });
    let scale = viewport.scale_for(grid.extent(), f32::MAX);
    let can_be_flat = grid.square().is_some() && scene.seen.is_none();
    let board = if can_be_flat && viewport.is_flat(style, palette, Some(scale as i32)) {
        let geometry = Geometry::fitting(grid.dimensions(), area.size(), i32::MAX);
        let place = area.centre(geometry.size());
        Board::Flat(geometry.at(place.left, place.top).with_thin_ribbon())
    } else {
        Board::Smooth(Projection::centred(grid.extent(), scale, area), style)
    };
    let mut painter = board.painter(scene, area, palette, None);
    painter.expose(area);
    (board.projection(), painter)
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
        let mut attempt = Attempt::new(
            deal,
            board,
            Style::Flat,
            Palette::printed(Default::default()),
            Rules::RAIN_MAZER,
            Duration::ZERO,
        );
        for heading in [Direction::West, Direction::North, Direction::East, Direction::East] {
            attempt.steer(heading, Duration::ZERO);
        }
        assert!(!attempt.is_over());
        attempt.steer(Direction::East, Duration::ZERO);
        assert!(attempt.is_over());
        assert_eq!(attempt.moves, 3);
    }
}
