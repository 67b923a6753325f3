//! The one event loop: it joins any show to any platform, and to real time.

mod clock;
mod game_log;
mod meter;
mod puzzles;
mod recorder;
mod session;
mod settings;
mod stats_printer;
mod view;
mod watchdog;

use std::time::Instant;

use anyhow::Result;
pub use game_log::GameLog;
pub use puzzles::Puzzles;
pub use recorder::Recorder;
pub use session::{Session, with_display};
pub use settings::{check_layout, settings};
pub use stats_printer::StatsPrinter;
use view::LiveShow;

use crate::config::Settings;
use crate::dice::MazeId;
use crate::geometry::{Rect, Size};
use crate::paint::{Gamut, Viewport};
use crate::platform::{Event, Signal, SurfaceId, WindowDefaults};
use crate::show::{Input, Show, Stats, WindowRequest};

/// What a command tells the loop, and hears from it.
pub trait Application {
    type Show: Show;

    /// The show for a new surface.
    fn start(&mut self, settings: &Settings, viewport: Viewport) -> Result<Self::Show>;

    /// Has a show go on with new settings. What it had ordered will not come.
    fn renew(&mut self, settings: &Settings, show: &mut Self::Show);

    /// Whether solved mazes are to be reported, once they are on screen.
    fn wants_stats(&self) -> bool {
        false
    }

    fn report(&mut self, _: Stats) {}

    /// Asked at each wake-up; an error ends the loop.
    fn check(&self) -> Result<()> {
        Ok(())
    }
}

struct EventLoop<'a, 'b, A: Application> {
    session: &'a mut Session<'b>,
    application: &'a mut A,
    views: Vec<LiveShow<A::Show>>,
}

/// Why the loop has ended.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    Finished,
    Quit,
}

impl Session<'_> {
    /// `size` is that of a window for which none is given.
    pub fn run(
        &mut self,
        application: &mut impl Application,
        size: Size,
        interactive: bool,
    ) -> Result<Ending> {
        let Settings { show, seed, window, .. } = &self.settings;
        let floor = show.look.palette(MazeId { seed: *seed, index: 0 }, Gamut::Full).floor;
        self.platform.open(window, WindowDefaults { size, floor, interactive })?;
        let ending = EventLoop { session: self, application, views: Vec::new() }.run()?;
        self.platform.close()?;
        Ok(ending)
    }
}

impl<A: Application> EventLoop<'_, '_, A> {
    fn run(mut self) -> Result<Ending> {
        let waker = self.session.waker;
        let mut events = Vec::new();
        let end = self.session.settings.show.timing.duration.map(|length| Instant::now() + length);
        loop {
            self.application.check()?;
            if waker.take(Signal::Reload) && self.session.reload() {
                if self.session.must_reopen {
                    self.session.was_paused = self.views.iter().any(LiveShow::is_paused);
                    return Ok(Ending::Quit);
                }
                for view in &mut self.views {
                    view.renew(|show| self.application.renew(&self.session.settings, show));
                }
            }
            // The time is taken before the input, so that a pause does not count what came later.
            let now = Instant::now();
            let was_stopped = waker.take(Signal::Continued);
            self.views.iter_mut().for_each(|view| view.keep_time(now, was_stopped));
            for (surface, event) in events {
                if !self.handle(surface, event, now)? {
                    return Ok(Ending::Quit);
                }
            }
            self.obey_signals();
            self.advance()?;
            let is_finished =
                !self.views.is_empty() && self.views.iter().all(LiveShow::is_finished);
            if is_finished || end.is_some_and(|end| now >= end) {
                return self.session.platform.sync().map(|()| Ending::Finished);
            }
            let ready = self.views.iter().filter(|view| view.can_draw(&*self.session.platform));
            let deadline = ready.filter_map(LiveShow::deadline).chain(end).min();
            events = self.session.platform.wait(deadline, waker)?;
        }
    }

    fn obey_signals(&mut self) {
        let waker = self.session.waker;
        let reset = waker.take(Signal::Reset).then_some(Input::Reset);
        // A pause waits for something to pause.
        let is_toggled = !self.views.is_empty() && waker.take(Signal::Pause);
        let pause = is_toggled.then(|| Input::Pause(!self.views.iter().any(LiveShow::is_paused)));
        for input in reset.into_iter().chain(pause) {
            self.views.iter_mut().for_each(|view| _ = view.handle(input));
        }
    }

    fn advance(&mut self) -> Result<()> {
        let Session { platform, waker, .. } = self.session;
        for view in &mut self.views {
            if !view.can_draw(&**platform) {
                continue;
            }
            let solved = view.advance(&mut **platform, waker)?;
            if !solved.is_empty() && self.application.wants_stats() {
                // A script that sees the line can count on the picture.
                platform.sync()?;
                let Rect { left, top, .. } = view.area;
                solved.into_iter().for_each(|it| self.application.report(it.shifted(left, top)));
            }
        }
        Ok(())
    }

    fn open(&mut self, surface: SurfaceId, area: Rect, gamut: Gamut, now: Instant) -> Result<()> {
        let Session { platform, settings, .. } = &*self.session;
        let viewport = Viewport { gamut, ..Viewport::new(area.size(), settings.density) };
        let meter = settings.window.fps.then(|| meter::Meter::new(platform.font_height()));
        let start = |viewport| self.application.start(settings, viewport);
        let mut view = LiveShow::new(surface, area, viewport, meter, start, now)?;
        let was_paused = std::mem::take(&mut self.session.was_paused);
        if was_paused || !self.views.is_empty() && self.views.iter().all(LiveShow::is_paused) {
            view.handle(Input::Pause(true));
        }
        self.views.push(view);
        Ok(())
    }

    /// False if it is time to quit.
    fn handle(&mut self, surface: SurfaceId, event: Event, now: Instant) -> Result<bool> {
        match (event, self.views.iter_mut().find(|view| view.surface == surface)) {
            (Event::Closed, _) => return Ok(false),
            (Event::Opened(area, gamut), _) => self.open(surface, area, gamut, now)?,
            (Event::Removed, _) => self.views.retain(|view| view.surface != surface),
            (Event::Resized(area), Some(view)) => view.move_to(area),
            (Event::Voids(voids), Some(view)) => view.leave_out(voids),
            (Event::Exposed(area), Some(view)) => view.expose(area),
            (Event::Visible(is_visible), Some(view)) => view.is_visible = is_visible,
            (Event::Input(input), Some(view)) => match view.handle(input) {
                Some(WindowRequest::Quit) => return Ok(false),
                Some(WindowRequest::ToggleFullscreen) => {
                    self.session.platform.toggle_fullscreen(surface)?
                }
                None => {}
            },
            (_, None) => {}
        }
        Ok(true)
    }
}
