//! A live show's display, and its settings as they change.

use std::process::ExitCode;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::event_loop::{Application, Ending, EventLoop};
use super::loader::SettingsLoader;
use super::watchdog::Watchdog;
use crate::cli::Invocation;
use crate::config::{Settings, Task, VisualChoice, WindowGeometry, WindowSettings};
use crate::dice::MazeId;
use crate::geometry::Size;
use crate::paint::{Gamut, Rgb, Viewport};
use crate::platform::{self, BatteryWatch, DisplayName, Events, Platform, Waker, WindowDefaults};
use crate::report::{Usage, status, warn};
use crate::show::Placeholder;

/// If the files that the settings name take longer than this, the window opens without them.
const WAIT_FOR_INPUTS: Duration = Duration::from_millis(100);
/// If the settings file itself takes longer than this, the command line alone decides the window.
const WAIT_FOR_SETTINGS_FILE: Duration = Duration::from_millis(500);
/// A screensaver has to answer a key within 50 ms of its start, so it waits less.
const WAIT_IN_A_SAVER: Duration = Duration::from_millis(25);

pub struct Session<'a> {
    pub platform: Box<dyn Platform>,
    pub settings: Arc<Settings>,
    pub waker: &'a Waker,
    pub(super) loader: SettingsLoader,
    /// Whether the first load is still running. Until it ends, the settings are only good enough to
    /// open an empty window.
    pub(super) is_provisional: bool,
    /// The events that describe the windows which a placeholder has left open.
    pub(super) open_windows: Option<Events>,
    /// Whether the show was paused when its windows had to be opened again.
    pub(super) was_paused: bool,
    /// Whether the show that has just ended must start again with the new settings.
    must_restart: bool,
    /// The settings to go back to if the show cannot start with the new ones.
    earlier: Option<Arc<Settings>>,
    ignores_monitor: bool,
    battery: Option<BatteryWatch>,
}

/// What new settings mean for a running show.
pub(super) enum Change {
    /// The show can go on in its windows.
    Look,
    /// The show has to end, so that another can start.
    Restart,
}

impl Session<'_> {
    /// Opens the windows and runs a show in them. `size` is for a window that is given no geometry.
    pub fn run(
        &mut self,
        application: &mut impl Application,
        size: Size,
        interactive: bool,
    ) -> Result<Ending> {
        let events = match self.open_windows.take() {
            Some(events) => events,
            None => {
                let floor = self.settings.show.look.brightness.dimmed(floor(&self.settings));
                let defaults = WindowDefaults { size, floor, interactive };
                self.platform.open(&self.usable_window(), defaults)?;
                Events::new()
            }
        };
        let ending = EventLoop::new(self, application).run(events)?;
        if self.open_windows.is_none() {
            self.platform.close()?;
        }
        Ok(ending)
    }

    /// The window that the settings ask for, without any visual or monitor that this display lacks.
    fn usable_window(&self) -> WindowSettings {
        let wanted = self.settings.window.clone();
        let visual = match self.platform.check_visual(wanted.visual) {
            Err(error) if wanted.opens_a_window() => {
                warn(format_args!("{error} (for now, the default visual is used)"));
                VisualChoice::Default
            }
            _ => wanted.visual,
        };
        let monitor = if self.ignores_monitor { None } else { wanted.monitor };
        WindowSettings { visual, monitor, ..wanted }
    }

    /// Starts a reload if one has been requested, and applies the result of a reload that has
    /// ended.
    pub(super) fn follow_settings(&mut self) -> Result<Option<Change>> {
        self.loader.start_if_due(&*self.platform, self.waker)?;
        let settings = match self.loader.poll(self.waker) {
            None => return Ok(None),
            Some(Ok(settings)) => settings,
            Some(Err(error)) if self.is_provisional => return Err(error),
            Some(Err(error)) => {
                warn(format_args!("{error} (for now, the earlier settings stay in use)"));
                return Ok(None);
            }
        };
        let earlier = std::mem::replace(&mut self.settings, Arc::new(settings));
        self.ignores_monitor &= earlier.window == self.settings.window;
        if std::mem::take(&mut self.is_provisional) {
            self.must_restart = true;
        } else {
            self.must_restart = !earlier.can_reuse_windows_for(&self.settings);
            self.earlier = self.must_restart.then_some(earlier);
        }
        Ok(Some(if self.must_restart { Change::Restart } else { Change::Look }))
    }

    /// Whether the shows are to hold their solved mazes, to save the battery.
    pub(super) fn should_rest(&mut self) -> Result<bool> {
        if !self.settings.rests_on_battery {
            self.battery = None;
        } else if self.battery.is_none() {
            self.battery = Some(BatteryWatch::start(self.waker)?);
        }
        Ok(self.battery.as_ref().is_some_and(BatteryWatch::is_discharging))
    }

    /// Shows an empty window until the first load ends. A screensaver then takes that window over.
    fn run_placeholder(&mut self, task: Task) -> Result<()> {
        let window = self.settings.window.clone();
        self.run(&mut Placeholders, WindowGeometry::DEFAULT_SIZE, task == Task::Play)?;
        // The size of a game's window depends on its files.
        if (task == Task::Play || window != self.settings.window)
            && self.open_windows.take().is_some()
        {
            self.platform.close()?;
        }
        Ok(())
    }

    /// Drops the part of the settings file with which the show could not start. Returns words for
    /// the warning that say how the show goes on, or `None` if there is nothing to drop.
    fn fall_back(&mut self) -> Option<&'static str> {
        if let Some(earlier) = self.earlier.take() {
            self.settings = earlier;
            Some("the earlier settings stay in use")
        } else if self.settings.is_monitor_optional
            && self.settings.window.monitor.is_some()
            && !self.ignores_monitor
        {
            self.ignores_monitor = true;
            Some("the settings file's monitor is ignored")
        } else {
            None
        }
    }
}

fn floor(settings: &Settings) -> Rgb {
    settings.show.look.palette(MazeId { seed: settings.seed, index: 0 }, Gamut::Full).floor
}

struct Placeholders;

impl Application for Placeholders {
    type Show = Placeholder;

    fn start(&mut self, settings: &Settings, viewport: Viewport) -> Result<Placeholder> {
        Ok(Placeholder::new(floor(settings), viewport))
    }

    fn renew(&mut self, _: &Settings, _: &mut Placeholder) {}
}

/// Waits for the first load. If that is slow, the result is provisional settings and `true`.
fn first_settings(
    loader: &mut SettingsLoader,
    flags: &WindowSettings,
    platform: &dyn Platform,
    waker: &Waker,
) -> Result<(Settings, bool)> {
    let started = Instant::now();
    loop {
        loader.start_if_due(platform, waker)?;
        if let Some(settings) = loader.poll(waker) {
            return Ok((settings?, false));
        }
        let patience = match &loader.provisional {
            Some(settings) if settings.window.is_saver() => WAIT_IN_A_SAVER,
            Some(_) => WAIT_FOR_INPUTS,
            None if flags.is_saver() => WAIT_IN_A_SAVER,
            None => WAIT_FOR_SETTINGS_FILE,
        };
        let reload = loader.deadline().map(|it| it.saturating_duration_since(Instant::now()));
        if let Some(left) = patience.checked_sub(started.elapsed()) {
            waker.sleep(Some(reload.map_or(left, |reload| reload.min(left))))?;
            continue;
        }
        let settings =
            loader.provisional.take().map_or_else(|| loader.settings_from_flags(), Ok)?;
        // A wallpaper keeps waiting. It has no input to answer, and it must not replace a running
        // wallpaper before its own settings are known to work.
        if !settings.window.is_wallpaper() {
            return Ok((settings, true));
        }
        loader.provisional = Some(settings);
        waker.reload_on_hangup()?;
        waker.sleep(reload)?;
    }
}

/// Connects to the display and runs `show`. Runs it again whenever new settings need new windows.
/// Returns the exit status.
pub fn with_display(
    invocation: Invocation,
    task: Task,
    waker: &Waker,
    mut show: impl FnMut(&mut Session) -> Result<()>,
) -> Result<ExitCode> {
    platform::keep_little_memory();
    let request = invocation.request();
    let flags = &request.window;
    if flags.is_wallpaper() {
        waker.reload_on_hangup()?;
    }
    let starting = Watchdog::start(waker, request.show.timing.duration, || {
        warn(
            "the display server or a file has not answered within the -duration; \
             check that both can be reached, and run maze again",
        );
        1
    })?;
    let platform = platform::connect(flags)?;
    let mut loader = SettingsLoader::new(Arc::new(invocation), task);
    let first = first_settings(&mut loader, flags, &*platform, waker);
    drop(starting);
    let mut faultless = true;
    platform::explain_display_error(first.and_then(|(settings, is_provisional)| {
        let mut session = Session {
            platform,
            settings: Arc::new(settings),
            waker,
            loader,
            is_provisional,
            open_windows: None,
            was_paused: false,
            must_restart: false,
            earlier: None,
            ignores_monitor: false,
            battery: None,
        };
        loop {
            let settings = Arc::clone(&session.settings);
            faultless = settings.faultless;
            let overdue = move || i32::from(!faultless);
            let _showing = Watchdog::start(waker, settings.show.timing.duration, overdue)?;
            if settings.window.is_wallpaper() {
                waker.reload_on_hangup()?;
            }
            if session.open_windows.is_none() {
                session.platform =
                    platform::choose_backend_again(session.platform, flags, &settings.window)?;
            }
            if session.platform.is_wayland() {
                waker.accept_commands_on(DisplayName::of_wayland());
            } else if let Some(display) = DisplayName::of_x11(flags.display.as_deref()) {
                waker.accept_commands_on(display);
            }
            drop(settings);
            let result = if session.is_provisional {
                session.run_placeholder(task)
            } else {
                show(&mut session)
            };
            match result {
                Ok(()) if std::mem::take(&mut session.must_restart) => {}
                Err(error) if error.is::<Usage>() => match session.fall_back() {
                    Some(how) => warn(format_args!("{error} (for now, {how})")),
                    None => return Err(error),
                },
                result => return result,
            }
            if session.open_windows.is_none() {
                session.platform = platform::connect(flags)?;
            }
        }
    }))?;
    Ok(status(faultless))
}
