//! What makes a window a screensaver: it lies on top and has the focus, until the user is back or
//! a locker comes.
//!
//! A locker must grab the keyboard, so the saver never holds that grab, and leaves as soon as
//! another client takes it. A grab from before its start is a locker's if a window covers a monitor
//! too. If not, it is a menu's, or that of the shortcut that started the saver.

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
    /// Whether another client holds the keyboard.
    is_grabbed: bool,
    /// Where the focus was taken from.
    earlier_focus: Option<GetInputFocusReply>,
    /// Unmanaged windows that it has risen above. One that comes back may stay, so there is no fight.
    overtaken: Vec<Window>,
    blanking: Blanking,
}

/// Whether an unmanaged one among these covers a monitor. bspwm can put others above a locker.
fn may_hold_a_locker(display: &Display, windows: &[TopLevel]) -> Result<bool> {
    let monitors = monitors::list(display)?;
    let covers_a_monitor = |window: &TopLevel| {
        let is_covered =
            |monitor: &Part| monitor.area.inset(LOCKER_MARGIN).minus(window.area).count() == 0;
        !window.is_managed && !window.is_desktop() && monitors.iter().any(is_covered)
    };
    Ok(windows.iter().any(covers_a_monitor))
}

/// Only an attempt tells, so no locker may be let in between the grab and its release.
fn keyboard_is_grabbed(display: &Display) -> Result<bool> {
    let mode = GrabMode::ASYNC;
    let attempt =
        display.conn.grab_keyboard(false, display.screen().root, CURRENT_TIME, mode, mode)?;
    display.conn.ungrab_keyboard(CURRENT_TIME)?;
    Ok(attempt.reply()?.status != GrabStatus::SUCCESS)
}

impl Saver {
    /// Becomes the display's saver, unless it has one or is locked.
    pub fn may_start(display: &Display) -> Result<bool> {
        let selection = display.atoms._MAZE_SAVER;
        let owner = display.hidden_window(EventMask::NO_EVENT)?;
        let windows = stacking::top_levels(display)?;
        display.atomically(|| {
            if display.conn.get_selection_owner(selection)?.reply()?.owner != NONE {
                return Ok(false);
            }
            display.conn.set_selection_owner(owner, selection, CURRENT_TIME)?;
            Ok(!(may_hold_a_locker(display, &windows)? && keyboard_is_grabbed(display)?))
        })
    }

    pub fn new(display: &Display) -> Result<Self> {
        monitors::watch(display, EventMask::SUBSTRUCTURE_NOTIFY)?;
        Blanking::watch(display)?;
        let input = InputWatch::new(display)?;
        let blanking = Blanking::Off;
        Ok(Self { input, is_grabbed: false, earlier_focus: None, overtaken: vec![], blanking })
    }

    pub fn can_be_seen(&self) -> bool {
        self.blanking != Blanking::Blank
    }

    pub fn hear(&mut self, display: &Display, event: &Event) -> Result<Reaction> {
        Ok(match event {
            Event::FocusOut(change) if change.mode == NotifyMode::GRAB => Reaction::Leave,
            Event::FocusIn(change) | Event::FocusOut(change) => {
                self.is_grabbed = change.mode == NotifyMode::WHILE_GRABBED;
                Reaction::LookAgain
            }
            _ if self.input.shows_return(display, event)? => Reaction::Leave,
            _ => Reaction::Stay,
        })
    }

    /// Takes in what has happened to the other windows, the focus and the screen saver.
    pub fn look_around(&mut self, display: &Display, window: Window) -> Result<Reaction> {
        self.take_focus(display, window)?;
        self.blanking = Blanking::of(display)?;
        let mut others = stacking::top_levels(display)?;
        let ours = others.iter().position(|each| each.frame == window).unwrap_or(others.len());
        others.retain(|other| other.frame != window);
        if self.is_grabbed && may_hold_a_locker(display, &others)? {
            return Ok(Reaction::Leave);
        }
        self.overtaken.retain(|&frame| others.iter().any(|other| other.frame == frame));
        self.rise_above(display, window, &others[ours..])?;

        self.input.forget_released(display)?;
        // A grab with no window to it may be that of a locker such as xtrlock.
        let may_be_menu = |other: &TopLevel| !other.is_managed && other.kind == WindowKind::Other;
        if !self.is_grabbed || !others.iter().any(may_be_menu) {
            self.input.stop_intercepting(display)?;
        } else if self.input.holds_a_key() {
            return Ok(Reaction::LookAgain);
        } else {
            self.input.intercept(display, window)?;
        }
        Ok(Reaction::Stay)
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

    fn rise_above(&mut self, display: &Display, window: Window, above: &[TopLevel]) -> Result<()> {
        let is_new = |other: &&TopLevel| !self.overtaken.contains(&other.frame);
        let new = Vec::from_iter(above.iter().filter(is_new));
        // i3lock shows its window before it grabs.
        if !new.is_empty() && !may_hold_a_locker(display, above)? {
            self.overtaken.extend(new.iter().filter(|it| !it.is_managed).map(|it| it.frame));
            let on_top = ConfigureWindowAux::new().stack_mode(StackMode::ABOVE);
            display.conn.configure_window(window, &on_top)?;
        }
        Ok(())
    }

    /// Not every window manager would give the focus back.
    pub fn leave(&mut self, display: &Display, window: Window) -> Result<()> {
        let out_of_sight = ConfigureWindowAux::new().x(-1).y(-1).width(1).height(1);
        display.conn.configure_window(window, &out_of_sight)?;
        self.input.stop_intercepting(display)?;
        self.input.await_release(display)?;
        let has_focus = display.conn.get_input_focus()?.reply()?.focus == window;
        if let Some(earlier) = self.earlier_focus.filter(|_| has_focus) {
            let conn = &display.conn;
            conn.set_input_focus(earlier.revert_to, earlier.focus, CURRENT_TIME)?.ignore_error();
        }
        display.sync()
    }
}
