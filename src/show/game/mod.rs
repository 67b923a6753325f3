//! The game: it requests one maze after another, and handles the keys and the pointer.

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

use super::finale::FinishedPicture;
use super::{Button, Input, Key, Next, Show, Timekeeping, WindowRequest, status_line};
use crate::config::ShowSettings;
use crate::dice::MazeId;
use crate::geometry::{Direction, Rect, Size};
use crate::maze::{NewMaze, Topology};
use crate::paint::{Brightness, Frame, Palette, Viewport};
use crate::scene::Scene;

/// A maze to play.
pub struct Puzzle {
    pub made: NewMaze,
    /// The name of the maze in the top line of text.
    pub title: String,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Rules {
    pub has_fog: bool,
    pub has_levels: bool,
    /// The level to start at, counted from 0.
    pub first_level: u64,
    /// Whether the time and the shortest route are shown throughout.
    pub keeps_score: bool,
}

/// Makes a puzzle from a maze's index and a level, counted from 0. It also saves the maze if the
/// user has asked for that.
pub type PuzzleSource = Arc<dyn Fn(u64, u64) -> Result<Puzzle> + Send + Sync>;

/// The result of one of the game's jobs.
pub enum GameJobResult {
    Puzzle(Box<Puzzle>),
    Finale(Box<FinishedPicture>),
}

enum GamePhase {
    NeedsMaze,
    /// The maze is being made. Input that arrives meanwhile is kept here.
    AwaitingMaze(Vec<Input>),
    Playing(Box<Attempt>),
}

pub struct Game {
    settings: Arc<ShowSettings>,
    /// The current maze.
    id: MazeId,
    /// The level, counted from 0. It rises with each maze that the player solves unaided.
    level: u64,
    viewport: Viewport,
    rules: Rules,
    /// Whether the last key was a move west. If so, an `h` against a wall is taken as one key press
    /// too many, and not as a request for a hint.
    went_west: bool,
    puzzle_source: PuzzleSource,
    phase: GamePhase,
    is_paused: bool,
    now: Duration,
    status: StatusLines,
    /// When the game next needs to be advanced, if no input arrives first.
    due: Option<Duration>,
}

impl Game {
    pub fn new(
        settings: Arc<ShowSettings>,
        rules: Rules,
        seed: u64,
        viewport: Viewport,
        puzzle_source: PuzzleSource,
    ) -> Self {
        Self {
            settings,
            id: MazeId { seed, index: 0 },
            level: rules.first_level,
            viewport,
            rules,
            went_west: false,
            puzzle_source,
            phase: GamePhase::NeedsMaze,
            is_paused: false,
            now: Duration::ZERO,
            status: StatusLines::default(),
            due: None,
        }
    }

    /// Applies new settings. The current maze stays, and is redrawn in the new look.
    pub fn apply_settings(&mut self, settings: Arc<ShowSettings>, puzzle_source: PuzzleSource) {
        self.settings = settings;
        self.puzzle_source = puzzle_source;
        self.status = StatusLines::default();
        match &mut self.phase {
            GamePhase::Playing(attempt) => {
                attempt.board.restyle(&self.viewport, &self.settings.look, self.id)
            }
            waiting => *waiting = GamePhase::NeedsMaze,
        }
    }

    fn start(&mut self, Puzzle { made, title }: Puzzle) {
        let ShowSettings { look, timing, .. } = &*self.settings;
        let seen = self.rules.has_fog.then(|| vec![false; made.maze.grid.len()]);
        let scene = Scene { seen, ..Scene::new(made.maze) };
        let board = Board::new(scene, &self.viewport, look, self.id);
        let attempt = Attempt::new(board, title, made.journal, timing.build_time);
        self.due = Some(self.now);
        self.status = StatusLines::default();
        let playing = GamePhase::Playing(Box::new(attempt));
        if let GamePhase::AwaitingMaze(inputs) = std::mem::replace(&mut self.phase, playing) {
            inputs.into_iter().for_each(|input| _ = self.handle(input, self.now));
        }
    }

    /// The part of the window between the two lines of text.
    pub fn board_area(viewport: &Viewport) -> Rect {
        let strip = status_line::strip_height(status_line::dot(viewport));
        let Size { width, height } = viewport.size;
        let size = Size::new((width - 2 * (strip / 4)).max(1), (height - 2 * strip).max(1));
        viewport.size.rect().centre(size)
    }
}

impl Show for Game {
    type Prepared = GameJobResult;

    fn timekeeping(&self) -> Timekeeping {
        Timekeeping::Real
    }

    fn advance(&mut self, now: Duration, frame: &mut Frame) -> Next<GameJobResult> {
        self.now = now;
        let attempt = match &mut self.phase {
            GamePhase::Playing(attempt) => attempt,
            GamePhase::AwaitingMaze(_) => return Next::Idle,
            GamePhase::NeedsMaze => {
                self.phase = GamePhase::AwaitingMaze(Vec::new());
                let puzzle_source = Arc::clone(&self.puzzle_source);
                let index = self.id.index;
                let level = self.level;
                let make =
                    move || Ok(GameJobResult::Puzzle(Box::new(puzzle_source(index, level)?)));
                return Next::Prepare(Box::new(make));
            }
        };
        if self.is_paused {
            self.due = None;
        } else if attempt.board.is_up_to_date() {
            let time = attempt.time(now);
            let is_moving = attempt.act(now, self.settings.timing.frame());
            let next_second = now + Duration::from_secs(time.as_secs() + 1) - time;
            let ticking = (self.rules.keeps_score && !attempt.is_over()).then_some(next_second);
            self.due =
                if is_moving { Some(self.settings.timing.frame_after(now)) } else { ticking };
        }
        attempt.board.paint(frame);
        let lines = status::lines(attempt, self.rules, now, self.is_paused);
        self.status.draw(lines, attempt, &self.viewport, frame);
        if let Some(job) = attempt.board.job.take() {
            Next::Prepare(Box::new(|| job().map(GameJobResult::Finale)))
        } else if attempt.board.is_up_to_date() {
            self.due.map_or(Next::Idle, Next::At)
        } else {
            Next::Now
        }
    }

    fn deliver(&mut self, result: GameJobResult) {
        match (result, &mut self.phase) {
            (GameJobResult::Puzzle(puzzle), _) => self.start(*puzzle),
            (GameJobResult::Finale(finished), GamePhase::Playing(attempt)) => {
                attempt.board.finale.deliver(finished)
            }
            (GameJobResult::Finale(_), _) => {}
        }
    }

    fn handle(&mut self, input: Input, now: Duration) -> Option<WindowRequest> {
        self.due = Some(now);
        match (&mut self.phase, input) {
            (_, Input::Pause(is_paused)) => self.is_paused = is_paused,
            (_, Input::Key(_) | Input::Pressed { .. }) if self.is_paused => self.is_paused = false,
            (GamePhase::NeedsMaze, _) => {}
            (GamePhase::AwaitingMaze(inputs), _) => inputs.push(input),
            (GamePhase::Playing(attempt), Input::Key(key)) => match key {
                Key::Letter('n') if attempt.is_over() => return Some(WindowRequest::Quit),
                Key::Letter('y') | Key::Return if attempt.is_over() => {
                    self.id.index += 1;
                    self.level += u64::from(attempt.outcome().is_some_and(|it| !it.helped));
                    self.phase = GamePhase::NeedsMaze;
                }
                Key::Space => attempt.give_up(now),
                Key::QuestionMark => attempt.hint(now),
                // `h` can ask for a hint or walk west. In a game like RainMazer, which keeps no
                // score, it walks west wherever that is possible.
                Key::Letter('h')
                    if !self.rules.has_levels
                        && (self.rules.keeps_score
                            || !self.went_west && !attempt.has_door(Direction::West)) =>
                {
                    attempt.hint(now)
                }
                _ => {
                    self.went_west = heading(key) == Some(Direction::West);
                    if let Some(heading) = heading(key) {
                        attempt.steer(heading, now);
                    }
                }
            },
            (
                GamePhase::Playing(attempt),
                Input::Pressed { button: Button::Left, x, y } | Input::Dragged { x, y },
            ) => attempt.lead_to(x, y, now),
            _ => {}
        }
        input.window_request()
    }

    fn expose(&mut self, area: Rect) {
        self.status = StatusLines::default();
        if let GamePhase::Playing(attempt) = &mut self.phase {
            attempt.board.pane.expose(area);
        }
    }

    /// Redraws the current game to fit the new viewport.
    fn resize(&mut self, viewport: Viewport) {
        self.viewport = viewport;
        self.status = StatusLines::default();
        if let GamePhase::Playing(attempt) = &mut self.phase {
            attempt.board.resize(&viewport);
        }
    }

    fn is_paused(&self) -> bool {
        self.is_paused
    }

    fn brightness(&self) -> Brightness {
        self.settings.look.brightness
    }

    fn palette(&self) -> Option<&Palette> {
        if let GamePhase::Playing(attempt) = &self.phase {
            Some(&attempt.board.palette)
        } else {
            None
        }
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
