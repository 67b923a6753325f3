//! What happens on screen and when. Everything here is told the time and answers with what to
//! draw; nothing reads a clock, sleeps or touches a socket.

mod caption;
mod clock;
mod director;
mod game;
mod input;
mod layout;
mod pace;
mod pane;
mod placeholder;
mod replay;
mod round;
mod runner;
mod screensaver;
mod split;
mod stats;
mod status_line;
#[cfg(test)]
mod tests;
mod tour;

use std::time::Duration;

use anyhow::Result;
use director::Director;
pub use game::{Game, Puzzle, PuzzleSource, Rules, levels};
pub use input::{Button, Input, Key, WindowRequest};
pub use layout::check_layout;
use pane::Pane;
pub use placeholder::Placeholder;
use replay::Replay;
pub use screensaver::{Lockstep, Screensaver};
pub use stats::Stats;
pub use status_line::Footer;

use crate::geometry::Rect;
use crate::paint::{Frame, Palette, Viewport};

/// Work that can take a while, so that a live show has it done on another thread.
pub type Job<T> = Box<dyn FnOnce() -> Result<T> + Send>;

/// What a show wants once a frame has been drawn.
pub enum Next<T> {
    /// To be advanced again straight away.
    Now,
    At(Duration),
    /// To be handed the result through [`Show::deliver`].
    Prepare(Job<T>),
    /// Like `Now`; the maze just drawn is solved.
    Solved(Vec<Stats>),
    /// Nothing, until something happens to it.
    Idle,
    Finished,
}

/// Which time a show is told.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Timekeeping {
    /// It starts at zero, and stands still while the show cannot run or be seen.
    WhileSeen,
    /// It starts at zero, and stands still only in a pause.
    Real,
    /// Since the Unix epoch.
    TimeOfDay,
}

/// Anything that takes time and input, and gives frames.
pub trait Show {
    /// What its jobs make.
    type Prepared: Send + 'static;

    fn timekeeping(&self) -> Timekeeping;

    /// Does a bounded share of what is due at `now`, and adds it to the frame.
    fn advance(&mut self, now: Duration, frame: &mut Frame) -> Next<Self::Prepared>;

    fn deliver(&mut self, prepared: Self::Prepared);

    fn handle(&mut self, input: Input, now: Duration) -> Option<WindowRequest>;

    fn expose(&mut self, area: Rect);

    fn resize(&mut self, viewport: Viewport);

    fn is_paused(&self) -> bool {
        false
    }

    /// The colours of the maze in hand, if there is one.
    fn palette(&self) -> Option<&Palette>;
}
