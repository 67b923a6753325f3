//! The event loop, which runs any show on any platform in real time.

use std::time::Instant;

use anyhow::Result;

use super::live_show::LiveShow;
use super::meter::Meter;
use super::session::{Change, Session};
use crate::config::Settings;
use crate::geometry::Rect;
use crate::paint::{Gamut, Viewport};
use crate::platform::{Event, Events, Signal, SurfaceId};
use crate::show::{Input, Show, Stats, WindowRequest};

/// The part of a live command that the event loop calls: it starts shows and receives their
/// results.
pub trait Application {
    type Show: Show;

    /// Creates the show for a new surface.
    fn start(&mut self, settings: &Settings, viewport: Viewport) -> Result<Self::Show>;

    /// Gives a running show new settings. The result of any job that the show had requested is
    /// discarded.
    fn renew(&mut self, settings: &Settings, show: &mut Self::Show);

    /// Whether solved mazes are to be reported, once they are on screen.
    fn wants_stats(&self) -> bool {
        false
    }

    fn report(&mut self, _: Stats) {}

    /// The loop calls this at each wake-up, and ends if it returns an error.
    fn check(&self) -> Result<()> {
        Ok(())
    }
}

pub struct EventLoop<'a, 'b, A: Application> {
    session: &'a mut Session<'b>,
    application: &'a mut A,
    shows: Vec<LiveShow<A::Show>>,
}

/// Why the loop has ended.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    Finished,
    Quit,
}

impl<'a, 'b, A: Application> EventLoop<'a, 'b, A> {
    pub fn new(session: &'a mut Session<'b>, application: &'a mut A) -> Self {
        Self { session, application, shows: Vec::new() }
    }

    /// `events` are handled before any that the platform sends.
    pub fn run(mut self, mut events: Events) -> Result<Ending> {
        let waker = self.session.waker;
        let end = self.session.settings.show.timing.duration.map(|length| Instant::now() + length);
        loop {
            self.application.check()?;
            let was_provisional = self.session.is_provisional;
            match self.session.follow_settings()? {
                Some(Change::Restart) if was_provisional => {
                    let so_far = self.shows.iter().flat_map(LiveShow::as_events);
                    self.session.open_windows = Some(so_far.chain(events).collect());
                    return Ok(Ending::Quit);
                }
                Some(Change::Restart) => {
                    self.session.was_paused = self.shows.iter().any(LiveShow::is_paused);
                    return Ok(Ending::Quit);
                }
                Some(Change::Look) => {
                    for show in &mut self.shows {
                        show.renew(|it| self.application.renew(&self.session.settings, it));
                    }
                }
                None => {}
            }
            // The time is taken before the input, so that a pause does not count what came later.
            let now = Instant::now();
            let was_stopped = waker.take(Signal::Continued);
            self.shows.iter_mut().for_each(|show| show.update_clock(now, was_stopped));
            for (surface, event) in events {
                if !self.handle(surface, event, now)? {
                    return Ok(Ending::Quit);
                }
            }
            if !self.session.is_provisional {
                self.obey_signals_and_commands();
                let should_rest = self.session.should_rest()?;
                self.shows.iter_mut().for_each(|show| show.set_resting(should_rest));
            }
            self.advance()?;
            let is_finished =
                !self.shows.is_empty() && self.shows.iter().all(LiveShow::is_finished);
            if is_finished || end.is_some_and(|end| now >= end) {
                return self.session.platform.sync().map(|()| Ending::Finished);
            }
            let ready = self.shows.iter().filter(|show| show.can_draw(&*self.session.platform));
            let reload = self.session.loader.deadline();
            let deadline = ready.filter_map(LiveShow::deadline).chain(end).chain(reload).min();
            events = self.session.platform.wait(deadline, waker)?;
        }
    }

    fn obey_signals_and_commands(&mut self) {
        let waker = self.session.waker;
        let reset = waker.take(Signal::Reset).then_some(Input::Reset);
        // A pause or a command stays pending until there is a show to take it.
        if self.shows.is_empty() {
            return;
        }
        let is_paused = self.shows.iter().any(LiveShow::is_paused);
        let pause = waker.take(Signal::Pause).then_some(Input::Pause(!is_paused));
        for input in reset.into_iter().chain(pause).chain(waker.take_inputs()) {
            for show in &mut self.shows {
                show.handle(input);
            }
        }
    }

    fn advance(&mut self) -> Result<()> {
        let Session { platform, waker, .. } = self.session;
        for show in &mut self.shows {
            if !show.can_draw(&**platform) {
                continue;
            }
            let solved = show.advance(&mut **platform, waker)?;
            if !solved.is_empty() && self.application.wants_stats() {
                // A script that reads the line of `-stats` may rely on the maze being on screen.
                platform.sync()?;
                let Rect { left, top, .. } = show.area;
                solved.into_iter().for_each(|it| self.application.report(it.shifted(left, top)));
            }
        }
        Ok(())
    }

    fn open(&mut self, surface: SurfaceId, area: Rect, gamut: Gamut, now: Instant) -> Result<()> {
        let Session { platform, settings, .. } = &*self.session;
        let viewport = Viewport { gamut, ..Viewport::new(area.size(), settings.density) };
        let meter = settings.window.fps.then(|| Meter::new(platform.font_height()));
        let start = |viewport| self.application.start(settings, viewport);
        let mut show = LiveShow::new(surface, area, viewport, meter, start, now)?;
        let was_paused = std::mem::take(&mut self.session.was_paused);
        if was_paused || !self.shows.is_empty() && self.shows.iter().all(LiveShow::is_paused) {
            show.handle(Input::Pause(true));
        }
        self.shows.push(show);
        Ok(())
    }

    /// Handles one event, and returns false if the program should quit.
    fn handle(&mut self, surface: SurfaceId, event: Event, now: Instant) -> Result<bool> {
        match (event, self.shows.iter_mut().find(|show| show.surface == surface)) {
            (Event::Closed, _) => return Ok(false),
            (Event::Opened(area, gamut), _) => self.open(surface, area, gamut, now)?,
            (Event::Removed, _) => self.shows.retain(|show| show.surface != surface),
            (Event::Resized(area), Some(show)) => show.move_to(area),
            (Event::Voids(voids), Some(show)) => show.set_voids(voids),
            (Event::Exposed(area), Some(show)) => show.expose(area),
            (Event::Visible(is_visible), Some(show)) => {
                show.set_visible(is_visible, &mut *self.session.platform)?
            }
            (Event::Input(input), Some(show)) => match show.handle(input) {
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
