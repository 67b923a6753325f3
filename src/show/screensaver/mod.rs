//! The screensaver as a state machine: build, wait, solve, wait, wipe.

mod backdrop;
mod draining;
mod lockstep;
mod opening;
mod phases;
mod photos;

use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

use backdrop::Backdrop;
use draining::{DrainPlan, DrainStage};
pub use lockstep::Lockstep;
use opening::Opening;
use photos::Photos;

use super::finale::FinishedPicture;
use super::round::Round;
use super::search::{FinishedSearch, SearchStage};
use super::{Button, Director, Input, Key, Next, Show, Timekeeping, WindowRequest, director};
use crate::config::{ShowSettings, Timing};
use crate::dice::MazeId;
use crate::geometry::{Direction, Rect};
use crate::paint::{Brightness, Frame, Mixer, Palette, Rgb, Sheet, Viewport, Wipe};

/// The most mazes in daylight that a restart passes over.
const MOST_DAYLIGHT_IN_A_ROW: usize = 6;

#[derive(Clone, Copy)]
enum ScreensaverPhase {
    /// The next maze has not been requested yet.
    NeedsMaze,
    AwaitingMaze,
    /// The maze has been delivered, and is being painted for the first time.
    Appearing,
    Building,
    PreDelay,
    Solving,
    PostDelay,
    Wiping(&'static Wipe),
    Draining {
        next_floor: Rgb,
    },
    Finished,
}

/// The result of one of the screensaver's jobs.
pub enum Prepared {
    Round(Box<Round>, Option<Opening>),
    Search(Option<Box<FinishedSearch>>),
    Finale(Box<FinishedPicture>),
    Drain(DrainPlan),
}

pub struct Screensaver {
    director: Box<dyn Director>,
    photos: Option<Photos>,
    /// The last round's photograph, which stays on the screen until the next maze is ready.
    last_photo: Option<Mixer>,
    /// The current maze, or the next maze once the current maze is solved.
    id: MazeId,
    /// The index of the maze that was last requested.
    requested: u64,
    viewport: Viewport,
    phase: ScreensaverPhase,
    /// When the phase began. `None` means that the phase begins at the next chance.
    since: Option<Duration>,
    round: Option<Round>,
    timing: Timing,
    brightness: Brightness,
    is_tour: bool,
    /// The period in which the current maze is valid, if it has a deadline, as the clock's mazes
    /// do.
    valid_period: Option<Range<Duration>>,
    solved: u64,
    paused: bool,
    /// Whether a solved maze stays on the screen for as long as this is set.
    is_resting: bool,
    /// When the next frame is due. The time is kept here while the current frame is being painted.
    postponed: Option<Duration>,
    backdrop: Backdrop,
    drain: DrainStage,
    /// Whether a drain has left the floor on which the next maze will appear.
    follows_drain: bool,
    /// Whether the show has started or restarted since the last maze.
    is_first_maze: bool,
    opening: Option<Opening>,
    /// When the current maze began to appear.
    opened_at: Duration,
    lockstep: Option<Lockstep>,
}

impl Screensaver {
    pub fn new(settings: Arc<ShowSettings>, seed: u64, viewport: Viewport) -> Self {
        let mut show = Self::starting_at(MazeId { seed, index: 0 }, settings, viewport, None);
        show.clear();
        show
    }

    fn starting_at(
        id: MazeId,
        settings: Arc<ShowSettings>,
        viewport: Viewport,
        photos: Option<&Photos>,
    ) -> Self {
        Self {
            photos: Photos::new(&settings, photos, id, viewport.size),
            last_photo: None,
            timing: settings.timing.clone(),
            brightness: settings.look.brightness,
            is_tour: settings.tour.is_some(),
            director: director::of(settings),
            id,
            requested: id.index,
            viewport,
            phase: ScreensaverPhase::NeedsMaze,
            since: None,
            round: None,
            valid_period: None,
            solved: 0,
            paused: false,
            is_resting: false,
            postponed: None,
            backdrop: Backdrop::default(),
            drain: DrainStage::default(),
            follows_drain: false,
            is_first_maze: true,
            opening: None,
            opened_at: Duration::ZERO,
            lockstep: None,
        }
    }

    /// Makes the show that takes over with new settings. An unsolved maze starts again.
    pub fn with_settings(&self, settings: Arc<ShowSettings>) -> Self {
        let Self { id, viewport, solved, paused, is_resting, .. } = *self;
        let mut show = Self::starting_at(id, settings, viewport, self.photos.as_ref());
        show.restart_without_flash(self.floor(), id.index..);
        Self { solved, paused, is_resting, ..show }
    }

    pub fn viewport(&self) -> Viewport {
        self.viewport
    }

    /// The whole picture as it stands, in one frame.
    pub fn still(&mut self) -> Frame {
        let mut frame = Frame::default();
        self.expose(self.viewport.size.rect());
        while !self.is_up_to_date() {
            self.paint(&mut frame);
        }
        frame
    }

    /// The whole picture as it stands, as vector shapes.
    pub fn sheet(&mut self) -> Sheet {
        let mut sheet = Sheet::default();
        if let Some(round) = &mut self.round {
            round.describe(&mut sheet);
        }
        sheet
    }

    /// The floor colour that is on the screen.
    fn floor(&self) -> Rgb {
        self.palette().map_or(self.backdrop.floor, |palette| palette.floor)
    }

    /// The floor colour of a maze, which does not depend on when that maze starts.
    fn floor_of(&self, id: MazeId) -> Rgb {
        let settings = self.director.round(id, &self.viewport, Duration::ZERO);
        settings.look.palette(id, self.viewport.gamut).floor
    }

    fn next_floor(&self) -> Rgb {
        self.floor_of(self.id)
    }

    fn clear(&mut self) {
        self.last_photo =
            self.take_photo_on_screen().filter(|it| it.area() == self.viewport.size.rect());
        self.round = None;
        self.opening = None;
        self.drain = DrainStage::NotAsked;
        self.follows_drain = false;
        self.backdrop = Backdrop::new(self.next_floor());
        if self.last_photo.is_none() {
            self.backdrop.expose(self.viewport.size.rect());
        }
    }

    fn restart(&mut self) {
        self.clear();
        self.is_first_maze = true;
        self.since = None;
        self.postponed = None;
        if !matches!(self.phase, ScreensaverPhase::AwaitingMaze | ScreensaverPhase::Finished) {
            self.phase = ScreensaverPhase::NeedsMaze;
        }
    }

    fn skip(&mut self) {
        use ScreensaverPhase::{Appearing, Building, PreDelay, Solving};
        self.id.index += u64::from(matches!(self.phase, Appearing | Building | PreDelay | Solving));
        self.paused = false;
        self.restart_without_flash(self.floor(), self.id.index..);
    }

    /// Restarts the show. A restart leaves no time for a slow change to daylight, so if the `floor` on the screen
    /// is dark, a tour goes to the first dark maze among `indexes`.
    fn restart_without_flash(&mut self, floor: Rgb, indexes: impl Iterator<Item = u64>) {
        let is_dark = |&index: &u64| !self.floor_of(MazeId { index, ..self.id }).is_light();
        if self.is_tour
            && !floor.is_light()
            && let Some(index) = indexes.take(MOST_DAYLIGHT_IN_A_ROW + 1).find(is_dark)
        {
            self.id.index = index;
        }
        self.restart();
    }

    fn go_back(&mut self) {
        use ScreensaverPhase::{Draining, PostDelay, Wiping};
        if self.photos.is_some() {
            return self.browse(-1);
        }
        let is_solved = matches!(self.phase, PostDelay | Wiping(_) | Draining { .. });
        self.id.index = self.id.index.saturating_sub(1 + u64::from(is_solved));
        self.paused = false;
        self.restart_without_flash(self.floor(), (0..=self.id.index).rev());
        self.announce_going_back();
    }

    /// Starts a new maze if `now` is outside the current maze's valid period. That happens when the
    /// deadline passes, or when the system clock jumps in either direction.
    fn skip_outdated_maze(&mut self, now: Duration) {
        let Some(valid_period) = self.valid_period.clone() else { return };
        let has_maze = !matches!(
            self.phase,
            ScreensaverPhase::NeedsMaze
                | ScreensaverPhase::AwaitingMaze
                | ScreensaverPhase::Finished
        );
        if has_maze && !self.paused && !valid_period.contains(&now) {
            // The last maze stays and completes its finale, because a film or a still ends with it.
            if !self.has_solved_all() {
                self.skip();
            } else if now < valid_period.start {
                self.phase = ScreensaverPhase::Finished;
            }
        }
        self.valid_period = Some(valid_period.start.max(now)..valid_period.end);
    }

    fn is_up_to_date(&self) -> bool {
        self.backdrop.is_up_to_date()
            && self.last_photo.as_ref().is_none_or(Mixer::is_up_to_date)
            && self.round.as_ref().is_none_or(Round::is_up_to_date)
    }

    fn paint(&mut self, frame: &mut Frame) {
        self.backdrop.paint(frame);
        if let Some(photo) = &mut self.last_photo {
            photo.show(Frame::default(), frame);
        }
        if let Some(round) = self.round.as_mut().filter(|round| !round.is_up_to_date()) {
            round.paint(frame);
            self.backdrop.keep_wiped(frame);
        }
    }
}

impl Show for Screensaver {
    type Prepared = Prepared;

    fn timekeeping(&self) -> Timekeeping {
        self.director.timekeeping()
    }

    fn advance(&mut self, now: Duration, frame: &mut Frame) -> Next<Prepared> {
        self.skip_outdated_maze(now);
        self.catch_up();
        let next = match self.postponed.take() {
            _ if self.is_up_to_date() => match (self.act(now, frame), self.open(now)) {
                (Next::At(time), true) => self.next_frame(now, time),
                (next, _) => next,
            },
            Some(time) => Next::At(time),
            None => Next::Now,
        };
        if let Some(round) = &mut self.round {
            round.update_labels(now);
        }
        self.paint(frame);
        match next {
            Next::At(time) if !self.is_up_to_date() => {
                self.postponed = Some(time);
                Next::Now
            }
            next => next,
        }
    }

    fn deliver(&mut self, prepared: Prepared) {
        match (prepared, &mut self.round) {
            (Prepared::Round(round, opening), _) => {
                if !matches!(self.phase, ScreensaverPhase::AwaitingMaze) {
                    return;
                }
                self.phase = ScreensaverPhase::NeedsMaze;
                if self.photos.as_ref().is_some_and(Photos::is_another_wanted) {
                    self.id.index += 1;
                    self.move_to_a_photo_round();
                } else if round.viewport == self.viewport && self.requested == self.id.index {
                    (self.round, self.opening) = (Some(*round), opening);
                    self.follows_drain = false;
                    self.is_first_maze = false;
                    self.phase = ScreensaverPhase::Appearing;
                    self.cover_last_photo();
                }
            }
            (Prepared::Finale(finished), Some(round)) => round.finale.deliver(finished),
            (Prepared::Search(search), Some(round))
                if matches!(round.search, SearchStage::Preparing) =>
            {
                round.search = search.map_or(SearchStage::ByPainters, SearchStage::Ready)
            }
            (Prepared::Finale(_) | Prepared::Search(_), _) => {}
            (Prepared::Drain(plan), _) => self.drain.deliver(plan),
        }
    }

    fn handle(&mut self, input: Input, _: Duration) -> Option<WindowRequest> {
        match input {
            Input::Pressed { button: Button::Left, .. }
            | Input::Key(Key::Letter('n') | Key::Return)
            | Input::Reset => self.skip(),
            Input::Pressed { button: Button::Middle, .. } | Input::Key(Key::Space) => {
                self.paused ^= true
            }
            Input::Key(Key::Arrow(Direction::East)) => self.browse(1),
            Input::Key(Key::Arrow(Direction::West)) => self.browse(-1),
            Input::Previous => self.go_back(),
            Input::Rest(is_resting) => self.is_resting = is_resting,
            Input::Pause(paused) => self.paused = paused,
            Input::Pressed { button: Button::Right, .. } => return Some(WindowRequest::Quit),
            _ => {}
        }
        input.window_request()
    }

    fn expose(&mut self, area: Rect) {
        let Some(area) = area.clip(self.viewport.size.rect()) else { return };
        match (&mut self.round, &mut self.last_photo) {
            (Some(round), _) => round.expose(area),
            (_, Some(photo)) => photo.expose(area),
            _ => self.backdrop.expose(area),
        }
    }

    /// An unsolved maze keeps its index, so that a window manager's first resize does not change
    /// which mazes a seed gives.
    fn resize(&mut self, viewport: Viewport) {
        self.viewport = viewport;
        self.repeat_finished_photo();
        self.restart_without_flash(self.floor(), self.id.index..);
    }

    fn is_paused(&self) -> bool {
        self.paused
    }

    fn brightness(&self) -> Brightness {
        self.brightness
    }

    fn palette(&self) -> Option<&Palette> {
        self.round.as_ref().map(|round| &round.palette)
    }
}
