//! Makes a window act as a screensaver: the window stays on top and keeps the focus until the user
//! is back or a screen locker starts.
//!
//! A locker must grab the keyboard, so the saver never holds that grab, and exits as soon as
//! another client takes it. A grab that began before the saver started is taken for a locker's if
//! some window also covers a monitor. Otherwise the grab belongs to a menu, or to the keyboard
//! shortcut that started the saver.

use anyhow::Result;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{
    ConfigureWindowAux, ConnectionExt, EventMask, GetInputFocusReply, GrabMode, GrabStatus,
    InputFocus, NotifyMode, StackMode, Window,
};
use x11rb::{CURRENT_TIME, NONE};

use super::input_watch::InputWatch;
use super::{Blanking, Display, Part, Reaction, TopLevel, WindowKind, monitors, stacking};

/// How far short of a monitor's edges a locker's window may end. xsecurelock's leaves a pixel.
const LOCKER_MARGIN: i32 = 8;

pub struct Saver {
    input: InputWatch,
    /// Whether another client has grabbed the keyboard.
    is_grabbed: bool,
    /// The focus before the saver took it, to be restored at exit.
    earlier_focus: Option<GetInputFocusReply>,
    /// The unmanaged windows that the saver has raised itself above. A window that raises itself
    /// again may stay on top, so that the two do not take turns for ever.
    raised_above: Vec<Window>,
    blanking: Blanking,
}

/// Whether any of these windows is unmanaged and covers a monitor, as a locker's does. The top
/// window alone does not tell, because bspwm can put other windows above a locker.
fn may_include_locker(display: &Display, windows: &[TopLevel]) -> Result<bool> {
    let monitors = monitors::list(display)?;
    let covers_a_monitor = |window: &TopLevel| {
        let is_covered =
            |monitor: &Part| monitor.area.inset(LOCKER_MARGIN).minus(window.area).count() == 0;
        !window.is_managed && !window.is_desktop() && monitors.iter().any(is_covered)
    };
    Ok(windows.iter().any(covers_a_monitor))
}

/// Tests for a keyboard grab by trying to grab the keyboard, which is the only way. The caller must
/// grab the server, or a locker's grab could fail because of this test.
fn keyboard_is_grabbed(display: &Display) -> Result<bool> {
    let mode = GrabMode::ASYNC;
    let attempt =
        display.conn.grab_keyboard(false, display.screen().root, CURRENT_TIME, mode, mode)?;
    display.conn.ungrab_keyboard(CURRENT_TIME)?;
    Ok(attempt.reply()?.status != GrabStatus::SUCCESS)
}

impl Saver {
    /// Registers this process as the display's saver. Returns false if another saver is running or
    /// the screen is locked.
    pub fn may_start(display: &Display) -> Result<bool> {
        let selection = display.atoms._MAZE_SAVER;
        let owner = display.hidden_window(EventMask::NO_EVENT)?;
        let windows = stacking::top_levels(display)?;
        display.atomically(|| {
            if display.conn.get_selection_owner(selection)?.reply()?.owner != NONE {
                return Ok(false);
            }
            display.conn.set_selection_owner(owner, selection, CURRENT_TIME)?;
            Ok(!(may_include_locker(display, &windows)? && keyboard_is_grabbed(display)?))
        })
    }

    pub fn new(display: &Display) -> Result<Self> {
        monitors::watch(display, EventMask::SUBSTRUCTURE_NOTIFY)?;
        Blanking::watch(display)?;
        let input = InputWatch::new(display)?;
        let blanking = Blanking::Off;
        Ok(Self { input, is_grabbed: false, earlier_focus: None, raised_above: vec![], blanking })
    }

    pub fn can_be_seen(&self) -> bool {
        self.blanking != Blanking::Blank
    }

    pub fn handle_event(&mut self, display: &Display, event: &Event) -> Result<Reaction> {
        Ok(match event {
            Event::FocusOut(change) if change.mode == NotifyMode::GRAB => Reaction::Exit,
            Event::FocusIn(change) | Event::FocusOut(change) => {
                self.is_grabbed = change.mode == NotifyMode::WHILE_GRABBED;
                Reaction::CheckAgain
            }
            _ if self.input.shows_user_is_back(display, event)? => Reaction::Exit,
            _ => Reaction::Stay,
        })
    }

    /// Responds to changes in the other windows, the focus and the server's screen saver.
    pub fn check_surroundings(&mut self, display: &Display, window: Window) -> Result<Reaction> {
        self.take_focus(display, window)?;
        self.blanking = Blanking::of(display)?;
        let mut others = stacking::top_levels(display)?;
        let ours = others.iter().position(|each| each.frame == window).unwrap_or(others.len());
        others.retain(|other| other.frame != window);
        if self.is_grabbed && may_include_locker(display, &others)? {
            return Ok(Reaction::Exit);
        }
        self.raised_above.retain(|&frame| others.iter().any(|other| other.frame == frame));
        self.raise_above(display, window, &others[ours..])?;

        self.input.forget_released(display)?;
        // Intercept input only if a menu may be open. A grab without a window may belong to a
        // locker such as xtrlock.
        let may_be_menu = |other: &TopLevel| !other.is_managed && other.kind == WindowKind::Other;
        if !self.is_grabbed || !others.iter().any(may_be_menu) {
            self.input.stop_intercepting(display)?;
        } else if self.input.holds_a_key() {
            return Ok(Reaction::CheckAgain);
        } else {
            self.input.intercept(display, window)?;
        }
        Ok(match self.blanking {
            Blanking::Delegated { can_power_off: true } => Reaction::CheckLater,
            _ => Reaction::Stay,
        })
    }

    fn take_focus(&mut self, display: &Display, window: Window) -> Result<()> {
        let focus = display.conn.get_input_focus()?.reply()?;
        if focus.focus != window {
            self.earlier_focus = Some(focus);
            let revert_to = InputFocus::POINTER_ROOT;
            display.conn.set_input_focus(revert_to, window, CURRENT_TIME)?.ignore_error();
        }
        Ok(())
    }

    fn raise_above(&mut self, display: &Display, window: Window, above: &[TopLevel]) -> Result<()> {
        let is_new = |other: &&TopLevel| !self.raised_above.contains(&other.frame);
        let new = Vec::from_iter(above.iter().filter(is_new));
        // Never cover a possible locker, even without a grab: i3lock shows its window first.
        if !new.is_empty() && !may_include_locker(display, above)? {
            self.raised_above.extend(new.iter().filter(|it| !it.is_managed).map(|it| it.frame));
            let on_top = ConfigureWindowAux::new().stack_mode(StackMode::ABOVE);
            display.conn.configure_window(window, &on_top)?;
        }
        Ok(())
    }

    /// Hides the saver and restores the focus, which not every window manager would do.
    pub fn leave(&mut self, display: &Display, window: Window) -> Result<()> {
        let out_of_sight = ConfigureWindowAux::new().x(-1).y(-1).width(1).height(1);
        display.conn.configure_window(window, &out_of_sight)?;
        self.input.stop_intercepting(display)?;
        self.input.await_release(display)?;
        let has_focus = display.conn.get_input_focus()?.reply()?.focus == window;
        if has_focus && let Some(earlier) = self.earlier_focus {
            let conn = &display.conn;
            conn.set_input_focus(earlier.revert_to, earlier.focus, CURRENT_TIME)?.ignore_error();
        }
        display.sync()
    }
}
