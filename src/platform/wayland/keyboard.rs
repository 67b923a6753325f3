//! Reads keys through the compositor's keymap, and generates key repeats, which Wayland leaves to
//! the client.

use std::fs::File;
use std::os::unix::fs::FileExt;
use std::time::{Duration, Instant};

use kbvm::xkb::Context;
use wayland_client::protocol::wl_keyboard::{Event, KeyState, WlKeyboard};
use wayland_client::{Proxy, WEnum};

use super::WaylandState;
use super::state::on_event;
use crate::platform::SurfaceId;
use crate::platform::keys::{self, Keycode, Keymap};
use crate::show::{Input, Key};

/// Added to the kernel's code for a key to get the XKB key code.
const KEYCODE_OFFSET: u32 = 8;
const CONTROL: u32 = 1 << 2;
const LONGEST_KEYMAP: u32 = 1 << 22;

fn read_keymap(file: &File, length: u32) -> Option<Keymap> {
    let mut text = vec![0; length.min(LONGEST_KEYMAP) as usize];
    file.read_exact_at(&mut text, 0).ok()?;
    let text = text.split(|&byte| byte == 0).next()?;
    let keymap = Context::default().keymap_from_bytes(Vec::new(), None, text).ok()?;
    let keys = keymap.keys().map(|key| {
        let layouts = key.groups().map(|group| {
            let levels = group.into_iter().flat_map(|group| group.levels());
            keys::effective_symbol(levels.map(|level| level.symbols().first().map_or(0, |it| it.0)))
        });
        (key.keycode().to_x11(), layouts.collect())
    });
    Some(keys.collect())
}

#[derive(Default)]
pub struct Keyboard {
    /// The keymap is parsed only once a key is pressed, which may be never.
    unparsed_keymap: Option<(File, u32)>,
    symbols: Keymap,
    pub focus: Option<SurfaceId>,
    layout: usize,
    control: bool,
    /// The wait before a key first repeats, and between repeats.
    repeat: Option<(Duration, Duration)>,
    held: Option<(Keycode, Key, Instant)>,
}

impl Keyboard {
    pub fn deadline(&self) -> Option<Instant> {
        self.held.map(|(.., due)| due)
    }

    pub fn repeated(&mut self) -> Option<(SurfaceId, Input)> {
        let (_, key, due) = self.held.as_mut().filter(|(.., due)| *due <= Instant::now())?;
        *due = Instant::now() + self.repeat?.1;
        Some((self.focus?, Input::Key(*key)))
    }

    fn press(&mut self, code: Keycode, may_repeat: bool) -> Option<Key> {
        if let Some((file, length)) = self.unparsed_keymap.take() {
            self.symbols = read_keymap(&file, length).unwrap_or_default();
        }
        let key = keys::translate(&self.symbols, code, self.layout, self.control)?;
        let repeat = if may_repeat { self.repeat } else { None };
        self.held = repeat.map(|(delay, _)| (code, key, Instant::now() + delay));
        Some(key)
    }
}

on_event!(WlKeyboard, (), |state, _, event, _| {
    let is_interactive = state.is_interactive();
    let keyboard = &mut state.keyboard;
    match event {
        Event::Keymap { fd, size, .. } => keyboard.unparsed_keymap = Some((fd.into(), size)),
        Event::Enter { surface, .. } => keyboard.focus = surface.data().copied(),
        Event::Leave { .. } => {
            keyboard.focus = None;
            keyboard.held = None;
        }
        Event::Modifiers { mods_depressed, mods_latched, group, .. } => {
            keyboard.control = (mods_depressed | mods_latched) & CONTROL != 0;
            keyboard.layout = group as usize;
        }
        Event::RepeatInfo { rate, delay } => {
            let interval = Duration::from_secs(1).checked_div(rate as u32);
            keyboard.repeat = interval.map(|it| (Duration::from_millis(delay as u64), it));
            keyboard.held = None;
        }
        Event::Key { key, state: WEnum::Value(KeyState::Pressed), .. } => {
            let key = keyboard.press(key + KEYCODE_OFFSET, is_interactive);
            let focus = keyboard.focus;
            state.deliver(focus, key.map(Input::Key));
        }
        Event::Key { key, .. } => {
            keyboard.held.take_if(|(code, ..)| *code == key + KEYCODE_OFFSET);
        }
        _ => {}
    }
});
