//! Mazes to play, one after another: asking for each, and what the keys and the pointer do.

mod attempt;
mod board;
pub mod levels;
mod status;
mod steering;

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use attempt::Attempt;
use board::Board;
use status::StatusLines;

use super::{Button, Input, Key, Show, Timekeeping, WindowRequest, status_line};
use crate::config::ShowSettings;
use crate::dice::MazeId;
use crate::geometry::{Direction, Rect, Size};
use crate::maze::{NewMaze, Topology};
use crate::paint::{Frame, Palette, Viewport};
use crate::scene::Scene;

type Next = super::Next<Puzzle>;

/// A maze to play.
pub struct Puzzle {
    pub made: NewMaze,
    /// What the top line says about it.
    pub title: String,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Rules {
    pub has_fog: bool,
    pub has_levels: bool,
    /// Whether the time and the shortest route are shown throughout.
    pub keeps_score: bool,
}

/// Makes the maze of this number, for this level from 0, and saves it if that is wanted.
pub type PuzzleSource = Arc<dyn Fn(u64, u64) -> Result<Puzzle> + Send + Sync>;

enum Phase {
    Ordering,
    /// With the input that has come meanwhile.
    Awaiting(Vec<Input>),
    Playing(Box<Attempt>),
}

pub struct Game {
    settings: Arc<ShowSettings>,
    /// The maze in hand.
    id: MazeId,
    /// How many mazes the player has solved unaided.
    level: u64,
    viewport: Viewport,
    rules: Rules,
    /// Whether the last key walked west, so that an `h` at a wall is only one too many.
    went_west: bool,
    supply: PuzzleSource,
    phase: Phase,
    is_paused: bool,
    now: Duration,
    status: StatusLines,
    /// When it next has something to do by itself.
    due: Option<Duration>,
}

impl Game {
    pub fn new(
        settings: Arc<ShowSettings>,
        rules: Rules,
        seed: u64,
        viewport: Viewport,
        supply: PuzzleSource,
    ) -> Self {
        Self {
            settings,
            id: MazeId { seed, index: 0 },
            level: 0,
            viewport,
            rules,
            went_west: false,
            supply,
            phase: Phase::Ordering,
            is_paused: false,
            now: Duration::ZERO,
            status: StatusLines::default(),
            due: None,
        }
    }

    /// The maze in hand stays, and takes the new look.
    pub fn go_on_with(&mut self, settings: Arc<ShowSettings>, supply: PuzzleSource) {
        self.settings = settings;
        self.supply = supply;
        self.status = StatusLines::default();
        match &mut self.phase {
            Phase::Playing(attempt) => {
                attempt.board.restyle(&self.viewport, &self.settings.look, self.id)
            }
            waiting => *waiting = Phase::Ordering,
        }
    }

    /// The part of the window between the two lines of text.
    pub fn board(viewport: &Viewport) -> Rect {
        let strip = status_line::strip_height(status_line::dot(viewport));
        let Size { width, height } = viewport.size;
        let size = Size::new((width - 2 * (strip / 4)).max(1), (height - 2 * strip).max(1));
        viewport.size.rect().centre(size)
    }
}

impl Show for Game {
    type Prepared = Puzzle;

    fn timekeeping(&self) -> Timekeeping {
        Timekeeping::Real
    }

    fn advance(&mut self, now: Duration, frame: &mut Frame) -> Next {
        self.now = now;
        let attempt = match &mut self.phase {
            Phase::Playing(attempt) => attempt,
            Phase::Awaiting(_) => return Next::Idle,
            Phase::Ordering => {
                self.phase = Phase::Awaiting(Vec::new());
                let supply = Arc::clone(&self.supply);
                let index = self.id.index;
                let level = self.level;
                return Next::Prepare(Box::new(move || supply(index, level)));
            }
        };
        if self.is_paused {
            self.due = None;
        } else if attempt.board.pane.is_up_to_date() {
            let time = attempt.time(now);
            let is_moving = attempt.act(now);
            let next_second = now + Duration::from_secs(time.as_secs() + 1) - time;
            let ticking = (self.rules.keeps_score && !attempt.is_over()).then_some(next_second);
            self.due = is_moving.then(|| self.settings.timing.frame_after(now)).or(ticking);
        }
        attempt.board.pane.paint(frame);
        let lines = status::lines(attempt, self.rules, now, self.is_paused);
        self.status.draw(lines, attempt, &self.viewport, frame);
        if attempt.board.pane.is_up_to_date() {
            self.due.map_or(Next::Idle, Next::At)
        } else {
            Next::Now
        }
    }

    fn deliver(&mut self, Puzzle { made, title }: Puzzle) {
        let ShowSettings { look, timing, .. } = &*self.settings;
        let seen = self.rules.has_fog.then(|| vec![false; made.maze.grid.len()]);
        let scene = Scene { seen, ..Scene::new(made.maze) };
        let board = Board::new(scene, &self.viewport, look, self.id);
        let attempt = Attempt::new(board, title, made.journal, timing.build_time);
        self.due = Some(self.now);
        self.status = StatusLines::default();
        let playing = Phase::Playing(Box::new(attempt));
        if let Phase::Awaiting(inputs) = std::mem::replace(&mut self.phase, playing) {
            inputs.into_iter().for_each(|input| _ = self.handle(input, self.now));
        }
    }

    fn handle(&mut self, input: Input, now: Duration) -> Option<WindowRequest> {
        self.due = Some(now);
        match (&mut self.phase, input) {
            (_, Input::Pause(is_paused)) => self.is_paused = is_paused,
            (_, Input::Key(_) | Input::Pressed { .. }) if self.is_paused => self.is_paused = false,
            (Phase::Ordering, _) => {}
            (Phase::Awaiting(inputs), _) => inputs.push(input),
            (Phase::Playing(attempt), Input::Key(key)) => match key {
                Key::Letter('n') if attempt.is_over() => return Some(WindowRequest::Quit),
                Key::Letter('y') | Key::Return if attempt.is_over() => {
                    self.id.index += 1;
                    self.level += u64::from(attempt.outcome().is_some_and(|it| !it.helped));
                    self.phase = Phase::Ordering;
                }
                Key::Space => attempt.give_up(now),
                Key::QuestionMark => attempt.hint(now),
                // In RainMazer it walks west, wherever that is possible.
                Key::Letter('h')
                    if !self.rules.has_levels
                        && (self.rules.keeps_score
                            || !self.went_west && !attempt.has_door(Direction::West)) =>
                {
                    attempt.hint(now)
                }
                _ => {
                    self.went_west = heading(key) == Some(Direction::West);
                    heading(key).into_iter().for_each(|heading| attempt.steer(heading, now));
                }
            },
            (
                Phase::Playing(attempt),
                Input::Pressed { button: Button::Left, x, y } | Input::Dragged { x, y },
            ) => attempt.lead_to(x, y, now),
            _ => {}
        }
        input.window_request()
    }

    fn expose(&mut self, area: Rect) {
        self.status = StatusLines::default();
        if let Phase::Playing(attempt) = &mut self.phase {
            attempt.board.pane.expose(area);
        }
    }

    /// The same game, drawn to fit.
    fn resize(&mut self, viewport: Viewport) {
        self.viewport = viewport;
        self.status = StatusLines::default();
        if let Phase::Playing(attempt) = &mut self.phase {
            attempt.board.resize(&viewport);
        }
    }

    fn is_paused(&self) -> bool {
        self.is_paused
    }

    fn palette(&self) -> Option<&Palette> {
        if let Phase::Playing(attempt) = &self.phase { Some(&attempt.board.palette) } else { None }
    }
}

fn heading(key: Key) -> Option<Direction> {
    match key {
        Key::Arrow(heading) => Some(heading),
        Key::Letter('w' | 'k') => Some(Direction::North),
        Key::Letter('d' | 'l') => Some(Direction::East),
        Key::Letter('s' | 'j') => Some(Direction::South),
        Key::Letter('a' | 'h') => Some(Direction::West),
        _ => None,
    }
}
