//! The screensaver as a state machine: build, wait, solve, wait, wipe.

mod backdrop;
mod draining;
mod lockstep;
mod phases;

use std::ops::Range;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use backdrop::Backdrop;
use draining::Tint;
pub use lockstep::Lockstep;

use super::round::Round;
use super::{Button, Director, Input, Key, Show, Timekeeping, WindowRequest, director};
use crate::config::{ShowSettings, Timing};
use crate::dice::MazeId;
use crate::formats::{Slideshow, SlideshowGuard};
use crate::geometry::Rect;
use crate::paint::{Frame, Palette, Rgb, Sheet, Viewport, Wipe};

type Next = super::Next<Round>;

#[derive(Clone, Copy)]
enum Phase {
    /// A maze is to be ordered.
    Ordering,
    Awaiting,
    /// The maze is here, and is being painted for the first time.
    Appearing,
    Building,
    Waiting,
    Solving,
    Resting,
    Wiping(&'static Wipe),
    Draining,
    Finished,
}

pub struct Screensaver {
    director: Box<dyn Director>,
    /// Only the jobs that make the mazes lock it.
    photos: Option<Arc<Mutex<Slideshow>>>,
    _photos_guard: Option<SlideshowGuard>,
    /// The maze in hand, or the next one once that is solved.
    id: MazeId,
    viewport: Viewport,
    phase: Phase,
    /// When the phase began, or `None` for as soon as it can.
    since: Option<Duration>,
    round: Option<Round>,
    timing: Timing,
    /// The times at which the maze in hand is right, if it has a deadline.
    term: Option<Range<Duration>>,
    solved: u64,
    paused: bool,
    /// When the next frame is due, while this one is still being painted.
    postponed: Option<Duration>,
    backdrop: Backdrop,
    tint: Option<Tint>,
    lockstep: Option<Lockstep>,
}

impl Screensaver {
    pub fn new(settings: Arc<ShowSettings>, seed: u64, viewport: Viewport) -> Self {
        let photos = settings.maze.album.as_ref().map(|album| Slideshow::new(album, seed));
        let mut show = Self {
            _photos_guard: photos.as_ref().map(Slideshow::guard),
            photos: photos.map(|photos| Arc::new(photos.into())),
            timing: settings.timing.clone(),
            director: director::of(settings),
            id: MazeId { seed, index: 0 },
            viewport,
            phase: Phase::Ordering,
            since: None,
            round: None,
            term: None,
            solved: 0,
            paused: false,
            postponed: None,
            backdrop: Backdrop::default(),
            tint: None,
            lockstep: None,
        };
        show.clear();
        show
    }

    /// The show that takes over with other settings. A maze that is not yet solved starts again.
    pub fn successor(&self, settings: Arc<ShowSettings>) -> Self {
        let Self { id, viewport, solved, paused, .. } = *self;
        let mut show = Self { id, solved, paused, ..Self::new(settings, id.seed, viewport) };
        show.clear();
        show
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

    /// The same, as shapes.
    pub fn sheet(&mut self) -> Sheet {
        let mut sheet = Sheet::default();
        self.round.iter_mut().for_each(|round| round.describe(&mut sheet));
        sheet
    }

    /// That of the maze that is next to be made, whenever that will be.
    fn next_floor(&self) -> Rgb {
        let settings = self.director.round(self.id, &self.viewport, Duration::ZERO);
        settings.look.palette(self.id, self.viewport.gamut).floor
    }

    fn clear(&mut self) {
        self.round = None;
        self.backdrop = Backdrop::new(self.next_floor());
        self.backdrop.expose(self.viewport.size.rect());
    }

    fn restart(&mut self) {
        self.clear();
        self.since = None;
        self.tint = None;
        self.postponed = None;
        if !matches!(self.phase, Phase::Awaiting | Phase::Finished) {
            self.phase = Phase::Ordering;
        }
    }

    fn skip(&mut self) {
        use Phase::{Appearing, Building, Solving, Waiting};
        self.id.index += u64::from(matches!(self.phase, Appearing | Building | Waiting | Solving));
        self.paused = false;
        self.restart();
    }

    /// However the time came to lie outside its maze's term, the show starts afresh.
    fn keep_the_term(&mut self, now: Duration) {
        let Some(term) = self.term.clone() else { return };
        let has_maze = !matches!(self.phase, Phase::Ordering | Phase::Awaiting | Phase::Finished);
        if has_maze && !self.paused && !term.contains(&now) {
            // The last maze stays and ends its finale, to be the end of a film or a still.
            if !self.is_last() {
                self.skip();
            } else if now < term.start {
                self.phase = Phase::Finished;
            }
        }
        self.term = Some(term.start.max(now)..term.end);
    }

    fn is_up_to_date(&self) -> bool {
        self.backdrop.is_up_to_date() && self.round.as_ref().is_none_or(Round::is_up_to_date)
    }

    fn paint(&mut self, frame: &mut Frame) {
        self.backdrop.paint(frame);
        if let Some(round) = self.round.as_mut().filter(|round| !round.is_up_to_date()) {
            let mut own = Frame::default();
            round.paint(&mut own);
            self.tint.inspect(|tint| tint.lay_on(&mut own));
            frame.is_shaded |= own.is_shaded;
            frame.ops.append(&mut own.ops);
            self.backdrop.keep_wiped(frame);
        }
    }
}

impl Show for Screensaver {
    type Prepared = Round;

    fn timekeeping(&self) -> Timekeeping {
        self.director.timekeeping()
    }

    fn advance(&mut self, now: Duration, frame: &mut Frame) -> Next {
        self.keep_the_term(now);
        self.follow();
        let next = match self.postponed.take() {
            _ if self.is_up_to_date() => match (self.act(now, frame), self.lift_tint(now)) {
                (Next::At(time), true) => self.next_frame(now, time),
                (next, _) => next,
            },
            Some(time) => Next::At(time),
            None => Next::Now,
        };
        self.round.iter_mut().for_each(|round| round.narrate(now));
        self.paint(frame);
        match next {
            Next::At(time) if !self.is_up_to_date() => {
                self.postponed = Some(time);
                Next::Now
            }
            next => next,
        }
    }

    fn deliver(&mut self, round: Round) {
        if matches!(self.phase, Phase::Awaiting) {
            self.round = Some(round).filter(|round| round.viewport == self.viewport);
            self.phase = if self.round.is_some() { Phase::Appearing } else { Phase::Ordering };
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
            Input::Pause(paused) => self.paused = paused,
            Input::Pressed { button: Button::Right, .. } => return Some(WindowRequest::Quit),
            _ => {}
        }
        input.window_request()
    }

    fn expose(&mut self, area: Rect) {
        let Some(area) = area.clip(self.viewport.size.rect()) else { return };
        match &mut self.round {
            Some(round) => round.expose(area),
            None => self.backdrop.expose(area),
        }
    }

    /// A maze that is not yet solved keeps its number, so that a window manager's first resize
    /// does not change which mazes a seed gives.
    fn resize(&mut self, viewport: Viewport) {
        self.viewport = viewport;
        self.restart();
    }

    fn is_paused(&self) -> bool {
        self.paused
    }

    fn palette(&self) -> Option<&Palette> {
        self.round.as_ref().map(|round| &round.palette)
    }
}
