//! A live show's display, and its settings as they change.

use std::process::ExitCode;

use anyhow::Result;

use super::settings::read_settings;
use super::watchdog::Watchdog;
use crate::cli::Invocation;
use crate::config::{Settings, Source, Task};
use crate::platform::{self, Platform, Waker, Watcher};
use crate::report::{Usage, status, warn};

/// A live show's display and settings.
pub struct Session<'a> {
    pub platform: Box<dyn Platform>,
    pub settings: Settings,
    pub waker: &'a Waker,
    reader: Reader<'a>,
    /// Whether the settings have changed so much that the show must start again in new windows.
    pub(super) must_reopen: bool,
    /// Whether it was paused then, and what it can go back to if it cannot start.
    pub(super) was_paused: bool,
    earlier: Option<Settings>,
}

/// Reads the settings, and has the files that they came from watched.
struct Reader<'a> {
    invocation: &'a Invocation,
    task: Task,
    watcher: Option<Watcher>,
}

impl Reader<'_> {
    fn read(&mut self, platform: &dyn Platform, waker: &Waker) -> Result<Settings> {
        let mut stamps = Vec::new();
        let settings = read_settings(self.invocation, self.task, Some(platform), &mut stamps);
        self.watcher = Watcher::start(stamps, waker).map_err(warn).ok();
        if settings.as_ref().is_ok_and(|it| it.show.maze.album.is_some()) {
            platform::return_large_blocks();
        }
        settings
    }
}

impl Session<'_> {
    /// Reads the settings again; false if the old ones have to stay.
    pub(super) fn reload(&mut self) -> bool {
        match self.reader.read(&*self.platform, self.waker) {
            Ok(settings) => {
                self.must_reopen = !self.settings.can_turn_into(&settings);
                let earlier = std::mem::replace(&mut self.settings, settings);
                self.earlier = self.must_reopen.then_some(earlier);
                true
            }
            Err(error) => {
                warn(format_args!("{error}; going on as before"));
                false
            }
        }
    }

    /// Gives up what the file has asked for that cannot be had, and says how it goes on.
    fn fall_back(&mut self) -> Option<&'static str> {
        if let Some(earlier) = self.earlier.take() {
            self.settings = earlier;
            return Some("as before");
        }
        let is_from_file = self.settings.show.sources.monitor == Source::File;
        self.settings
            .window
            .monitor
            .take_if(|_| is_from_file)
            .map(|_| "without the settings file's monitor")
    }
}

/// Runs `show`, again each time that it needs new windows, puts its failure in a user's terms, and
/// gives the exit status.
pub fn with_display(
    invocation: &Invocation,
    task: Task,
    waker: &Waker,
    mut show: impl FnMut(&mut Session) -> Result<()>,
) -> Result<ExitCode> {
    let flags = &invocation.request.window;
    let silent = || {
        warn("the display has not answered within -duration; run maze again once it does");
        1
    };
    if flags.is_wallpaper() {
        waker.reload_on_hangup()?;
    }
    let connecting = Watchdog::start(waker, invocation.request.show.timing.duration, silent)?;
    let first = platform::connect(flags)?;
    drop(connecting);
    let mut faultless = true;
    let mut reader = Reader { invocation, task, watcher: None };
    platform::outcome(reader.read(&*first, waker).and_then(|settings| {
        let mut session = Session {
            platform: first,
            settings,
            waker,
            reader,
            must_reopen: false,
            was_paused: false,
            earlier: None,
        };
        loop {
            let settings = &session.settings;
            faultless = settings.faultless;
            let overdue = move || i32::from(!faultless);
            let _showing = Watchdog::start(waker, settings.show.timing.duration, overdue)?;
            if settings.window.is_wallpaper() {
                waker.reload_on_hangup()?;
            }
            session.platform = platform::reconsider(session.platform, flags, &settings.window)?;
            match show(&mut session) {
                Ok(()) if std::mem::take(&mut session.must_reopen) => {}
                Err(error) if error.is::<Usage>() => match session.fall_back() {
                    Some(how) => warn(format_args!("{error}; going on {how}")),
                    None => return Err(error),
                },
                result => return result,
            }
            session.platform = platform::connect(flags)?;
        }
    }))?;
    Ok(status(faultless))
}
