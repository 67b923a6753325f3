//! One window: the shows in it, and what its input does to them.

use std::time::{Duration, Instant};

use anyhow::Result;

use super::View;
use super::clock::Timer;
use crate::x11::{Input, Key, Pane};

/// How long a window's size must stay the same before it gets a new maze.
const SETTLING: Duration = Duration::from_millis(150);

/// A host that paints its own background, as MATE's does, may do so after we have painted, and no
/// event tells of that. So the window is painted again this long after it is exposed.
const ECHOES: [Duration; 2] = [Duration::from_millis(300), Duration::from_millis(1500)];

pub struct Screen<'d> {
    pub pane: Pane<'d>,
    /// Empty until the window is first mapped, since only then is its size known.
    pub views: Vec<View>,
    settling: Timer,
    echoes: [Timer; 2],
}

enum Action {
    NewMaze,
    Pause,
    Fullscreen,
    Quit,
}

fn action(input: Input) -> Option<Action> {
    Some(match input {
        Input::Pressed { button: 1, .. } | Input::Key(Key::Letter('n') | Key::Return) => {
            Action::NewMaze
        }
        Input::Pressed { button: 2, .. } | Input::Key(Key::Space) => Action::Pause,
        Input::Key(Key::Letter('f') | Key::F11) => Action::Fullscreen,
        Input::Pressed { button: 3, .. } => Action::Quit,
        _ if input.is_quit() => Action::Quit,
        _ => return None,
    })
}

impl<'d> Screen<'d> {
    pub fn new(pane: Pane<'d>) -> Self {
        Self {
            pane,
            views: Vec::new(),
            settling: Timer::new(SETTLING),
            echoes: ECHOES.map(Timer::new),
        }
    }

    /// Runs the timers, and says whether the window's views are to be arranged anew.
    pub fn tend(&mut self, now: Instant) -> bool {
        if self.echoes.iter_mut().any(|echo| echo.is_over(now)) {
            self.views.iter_mut().for_each(|view| view.expose(view.area));
        }
        let is_new = self.pane.mapped && self.views.is_empty();
        if is_new {
            self.expect_overpainting(now);
        }
        self.settling.is_over(now) || is_new
    }

    fn expect_overpainting(&mut self, now: Instant) {
        if self.pane.host_paints {
            self.echoes.iter_mut().for_each(|echo| echo.restart(now));
        }
    }

    /// False if it is time to quit.
    pub fn handle(&mut self, input: Input, now: Instant) -> Result<bool> {
        match (action(input), input) {
            (Some(Action::Quit), _) => return Ok(false),
            (Some(Action::NewMaze), _) => self.views.iter_mut().for_each(|view| view.show.skip()),
            (Some(Action::Pause), _) => {
                self.views.iter_mut().for_each(|view| view.show.paused ^= true)
            }
            (Some(Action::Fullscreen), _) => self.pane.toggle_fullscreen()?,
            (_, Input::Exposed(area)) => {
                self.views.iter_mut().for_each(|view| view.expose(area));
                self.expect_overpainting(now);
            }
            (_, Input::Mapped(mapped)) => self.pane.mapped = mapped,
            (_, Input::Configured(size))
                if self.views.iter().all(|view| view.area == size.rect()) => {}
            (_, Input::Configured(_) | Input::MonitorsChanged) => self.settling.restart(now),
            _ => {}
        }
        Ok(true)
    }

    pub fn is_finished(&self) -> bool {
        !self.views.is_empty() && self.views.iter().all(View::is_finished)
    }

    pub fn deadline(&self) -> Option<Instant> {
        let views = self.views.iter().filter(|_| self.pane.mapped).filter_map(View::deadline);
        views.chain(self.echoes.iter().chain([&self.settling]).filter_map(Timer::deadline)).min()
    }
}
