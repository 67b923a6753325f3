//! The one event loop: it joins any show to any platform, and to real time.

mod clock;
mod meter;
mod view;
mod watchdog;

use std::time::{Duration, Instant};

use anyhow::Result;
pub use clock::time_of_day;
use view::View;
pub use watchdog::Watchdog;

use crate::geometry::Rect;
use crate::paint::Viewport;
use crate::platform::{Event, Platform, SurfaceId, Waker};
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
    /// The user's HiDPI factor.
    pub density: f32,
    pub shows_fps: bool,
    /// How long it may run, in real time.
    pub duration: Option<Duration>,
}

/// Why the loop has ended.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    Finished,
    Quit,
}

impl<A: Application> EventLoop<'_, A> {
    pub fn run(mut self) -> Result<Ending> {
        let ending = self.run_until_over()?;
        self.platform.close()?;
        Ok(ending)
    }

    fn run_until_over(&mut self) -> Result<Ending> {
        let mut views: Vec<View<A::Show>> = Vec::new();
        let (mut events, end) = (Vec::new(), self.duration.map(|length| Instant::now() + length));
        loop {
            self.application.check()?;
            // The time is taken before the input, so that a pause does not count what came later.
            let (now, was_stopped) = (Instant::now(), self.waker.take_continued());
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
                let viewport = Viewport { size: area.size(), density: self.density, gamut };
                let meter = self.shows_fps.then(|| meter::Meter::new(self.platform.font_height()));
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
