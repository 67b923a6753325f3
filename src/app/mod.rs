//! The one event loop: it joins any show to any platform, and to real time.

mod clock;
mod meter;
mod puzzles;
mod recorder;
mod session;
mod stats_printer;
mod view;
mod watchdog;

use std::time::Instant;

use anyhow::Result;
pub use puzzles::Puzzles;
pub use recorder::Recorder;
pub use session::{check_layout, settings, with_display};
pub use stats_printer::StatsPrinter;
use view::View;

use crate::config::Settings;
use crate::dice::MazeId;
use crate::geometry::{Rect, Size};
use crate::paint::{Gamut, Viewport};
use crate::platform::{Event, Platform, SurfaceId, Waker, WindowDefaults};
use crate::show::{Input, Show, Stats, WindowRequest};

/// What a command tells the loop, and hears from it.
pub trait Application {
    type Show: Show;

    /// The show for a new surface.
    fn start(&mut self, viewport: Viewport) -> Result<Self::Show>;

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

pub struct EventLoop<'a, A: Application> {
    pub platform: &'a mut dyn Platform,
    pub waker: &'a Waker,
    pub application: &'a mut A,
    pub settings: &'a Settings,
}

/// Why the loop has ended.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    Finished,
    Quit,
}

impl<A: Application> EventLoop<'_, A> {
    /// `size` is that of a window for which none is given.
    pub fn run(mut self, size: Size, interactive: bool) -> Result<Ending> {
        let Settings { show, seed, window, .. } = self.settings;
        let floor = show.look.palette(MazeId { seed: *seed, index: 0 }, Gamut::Full).floor;
        self.platform.open(window, WindowDefaults { size, floor, interactive })?;
        let ending = self.run_until_over()?;
        self.platform.close()?;
        Ok(ending)
    }

    fn run_until_over(&mut self) -> Result<Ending> {
        let mut views: Vec<View<A::Show>> = Vec::new();
        let mut events = Vec::new();
        let end = self.settings.show.timing.duration.map(|length| Instant::now() + length);
        loop {
            self.application.check()?;
            // The time is taken before the input, so that a pause does not count what came later.
            let now = Instant::now();
            let was_stopped = self.waker.take_continued();
            views.iter_mut().for_each(|view| view.keep_time(now, was_stopped));
            if self.waker.take_reset() {
                events.extend(views.iter().map(|view| (view.surface, Event::Input(Input::Reset))));
            }
            for (surface, event) in events {
                if !self.handle(surface, event, &mut views, now)? {
                    return Ok(Ending::Quit);
                }
            }
            for view in &mut views {
                self.advance(view)?;
            }
            let is_finished = !views.is_empty() && views.iter().all(View::is_finished);
            if is_finished || end.is_some_and(|end| now >= end) {
                return self.platform.sync().map(|()| Ending::Finished);
            }
            let ready = views.iter().filter(|view| self.can_draw(view));
            let deadline = ready.filter_map(View::deadline).chain(end).min();
            events = self.platform.wait(deadline, self.waker)?;
        }
    }

    fn can_draw(&self, view: &View<A::Show>) -> bool {
        view.is_visible && self.platform.can_present(view.surface)
    }

    fn advance(&mut self, view: &mut View<A::Show>) -> Result<()> {
        if !self.can_draw(view) {
            return Ok(());
        }
        let solved = view.advance(self.platform, self.waker)?;
        if !solved.is_empty() && self.application.wants_stats() {
            // A script that sees the line can count on the picture.
            self.platform.sync()?;
            let Rect { left, top, .. } = view.area;
            solved.into_iter().for_each(|stats| self.application.report(stats.shifted(left, top)));
        }
        Ok(())
    }

    /// False if it is time to quit.
    fn handle(
        &mut self,
        surface: SurfaceId,
        event: Event,
        views: &mut Vec<View<A::Show>>,
        now: Instant,
    ) -> Result<bool> {
        match (event, views.iter_mut().find(|view| view.surface == surface)) {
            (Event::Closed, _) => return Ok(false),
            (Event::Opened(area, gamut), _) => {
                let viewport =
                    Viewport { gamut, ..Viewport::new(area.size(), self.settings.density) };
                let has_meter = self.settings.window.fps;
                let meter = has_meter.then(|| meter::Meter::new(self.platform.font_height()));
                let start = |viewport| self.application.start(viewport);
                views.push(View::new(surface, area, viewport, meter, start, now)?);
            }
            (Event::Removed, _) => views.retain(|view| view.surface != surface),
            (Event::Resized(area), Some(view)) => view.move_to(area),
            (Event::Exposed(area), Some(view)) => view.expose(area),
            (Event::Visible(is_visible), Some(view)) => view.is_visible = is_visible,
            (Event::Input(input), Some(view)) => match view.handle(input) {
                Some(WindowRequest::Quit) => return Ok(false),
                Some(WindowRequest::ToggleFullscreen) => {
                    self.platform.toggle_fullscreen(surface)?
                }
                None => {}
            },
            (_, None) => {}
        }
        Ok(true)
    }
}
