//! `maze` with no subcommand: the show, live, on every window and monitor that it is given.

use std::process::ExitCode;
use std::time::Instant;

use anyhow::Result;

use super::live::{Screen, View};
use super::setup::Setup;
use super::status;
use crate::cli::Invocation;
use crate::paint::{Gamut, Rect};
use crate::report::warn;
use crate::x11::{self, Bell, CoreFont, Display, Events, Pane, WindowGeometry};

pub fn run(invocation: &Invocation) -> Result<ExitCode> {
    // First of all, since until then SIGUSR1 would be fatal.
    let bell = Bell::new()?;
    let display = Display::open(invocation.settings.window.display.as_deref())?;
    let mut sound = true;
    x11::outcome(Setup::new(invocation, Some(&display)).and_then(|setup| {
        sound = setup.sound;
        Theatre::open(&display, &setup, bell)?.run()
    }))?;
    Ok(status(sound))
}

struct Theatre<'d> {
    display: &'d Display,
    setup: &'d Setup,
    events: Events<'d>,
    screens: Vec<Screen<'d>>,
    font: Option<CoreFont>,
    /// Each view has a seed of its own, counting up from the user's.
    next_seed: u64,
}

impl<'d> Theatre<'d> {
    fn open(display: &'d Display, setup: &'d Setup, bell: Bell) -> Result<Self> {
        let window = &setup.settings.window;
        let floor = setup.script.palette(setup.seed, 0, Gamut::Full).floor;
        let panes = Pane::open(display, window, WindowGeometry::DEFAULT_SIZE, floor)?;
        let screens = panes.into_iter().map(Screen::new);
        let mut font = None;
        if let Some(name) = window.font.as_ref().filter(|_| window.fps) {
            font = CoreFont::open(display, name)?;
            if font.is_none() {
                warn(format_args!(
                    "the server has no font {name:?}, so the built-in one is used; xlsfonts lists them"
                ));
            }
        }
        let events = Events::new(display, bell)?;
        Ok(Self { display, setup, events, screens: screens.collect(), font, next_seed: setup.seed })
    }

    fn views(&mut self) -> impl Iterator<Item = &mut View> {
        self.screens.iter_mut().flat_map(|screen| &mut screen.views)
    }

    fn run(mut self) -> Result<()> {
        let mut inputs = Vec::new();
        loop {
            // The time is taken before the input, so that a pause does not count what came after it.
            let (now, was_stopped) = (Instant::now(), self.events.bell.take_continued());
            for Screen { pane, views, .. } in &mut self.screens {
                views.iter_mut().for_each(|view| view.keep_time(now, pane.mapped && !was_stopped));
            }
            if self.events.bell.take_reset() {
                self.views().for_each(|view| view.show.skip());
            }
            for (window, input) in inputs {
                let concerned = |screen: &&mut Screen| screen.pane.is_concerned(window, input);
                for screen in self.screens.iter_mut().filter(concerned) {
                    if !screen.handle(input, now)? {
                        return Ok(());
                    }
                }
            }
            for place in 0..self.screens.len() {
                if self.screens[place].tend(now) {
                    self.arrange(place, now)?;
                }
            }
            if self.events.may_draw() {
                self.draw()?;
            }
            if self.screens.iter().all(Screen::is_finished) {
                return self.display.sync();
            }
            let deadline = self.screens.iter().filter_map(Screen::deadline).min();
            inputs = self.events.wait(deadline)?;
        }
    }

    fn draw(&mut self) -> Result<()> {
        let mut drew = false;
        for Screen { pane, views, .. } in
            self.screens.iter_mut().filter(|screen| screen.pane.mapped)
        {
            for view in views {
                let (drawn, solved) = view.advance(pane, &self.events.bell)?;
                drew |= drawn;
                if let Some(stats) = solved.filter(|_| self.setup.settings.stats) {
                    // A script that sees the line can count on the picture.
                    self.display.sync()?;
                    super::print_stats(stats, view.area.left, view.area.top);
                }
            }
        }
        if drew { self.events.end_frame() } else { Ok(()) }
    }

    /// Gives each part of a window a view. One whose part has not changed goes on undisturbed.
    fn arrange(&mut self, place: usize, now: Instant) -> Result<()> {
        let Screen { pane, views, .. } = &mut self.screens[place];
        let areas = pane.views()?;
        let mut displaced: Vec<_> =
            views.extract_if(.., |view| !areas.contains(&view.area)).collect();
        for view in displaced.iter().filter(|_| pane.spans_monitors()) {
            pane.surface.erase(view.area)?;
        }
        let vacant: Vec<Rect> =
            areas.into_iter().filter(|&area| views.iter().all(|view| view.area != area)).collect();
        for area in vacant {
            self.setup.warn_of_cropping(area.size());
            views.push(match displaced.pop() {
                Some(view) => view.moved_to(area),
                None => {
                    let seed = self.next_seed;
                    self.next_seed = seed.wrapping_add(1);
                    View::new(self.setup, seed, area, pane.surface.gamut(), self.font, now)
                }
            });
        }
        Ok(())
    }
}
