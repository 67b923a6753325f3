//! What happens on screen and when. A show is told the time and answers with what to draw. Nothing
//! here reads a clock, sleeps or touches a socket.

mod caption;
mod clock;
mod director;
mod finale;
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
mod search;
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
use crate::paint::{Brightness, Frame, Palette, Viewport};

/// Work that can take a while. A live show runs it on another thread.
pub type Job<T> = Box<dyn FnOnce() -> Result<T> + Send>;

/// What a show asks its caller to do after a frame has been drawn.
pub enum Next<T> {
    /// Advance the show again straight away.
    Now,
    At(Duration),
    /// Start this job, and advance again straight away. Pass the job's result to [`Show::deliver`],
    /// unless the show has asked for another job by then.
    Prepare(Job<T>),
    /// Advance again straight away. The maze just drawn is solved, with these statistics.
    Solved(Vec<Stats>),
    /// Do nothing until an event arrives, such as input or the result of a job.
    Idle,
    Finished,
}

/// The kind of clock that a show runs on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Timekeeping {
    /// Time starts at zero, and stands still while the show cannot run or be seen.
    WhileSeen,
    /// Time starts at zero, and stands still only while the show is paused.
    Real,
    /// Time is counted from the Unix epoch.
    TimeOfDay,
}

/// Anything that takes time and input, and gives frames.
pub trait Show {
    /// The result of the show's jobs.
    type Prepared: Send + 'static;

    fn timekeeping(&self) -> Timekeeping;

    /// Does a limited amount of the work that is due at `now`, and draws the result into `frame`.
    fn advance(&mut self, now: Duration, frame: &mut Frame) -> Next<Self::Prepared>;

    fn deliver(&mut self, prepared: Self::Prepared);

    fn handle(&mut self, input: Input, now: Duration) -> Option<WindowRequest>;

    fn expose(&mut self, area: Rect);

    fn resize(&mut self, viewport: Viewport);

    fn is_paused(&self) -> bool {
        false
    }

    /// The user's `-brightness`. A show paints at full brightness, and its caller dims the result.
    fn brightness(&self) -> Brightness {
        Brightness::default()
    }

    /// The colours of the current maze, if there is one.
    fn palette(&self) -> Option<&Palette>;
}
