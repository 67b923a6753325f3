//! Collects the colours that a file sets, and adds the terminal's defaults.

use std::path::Path;

use super::{KeyValue, Problem, SourceFile};
use crate::config::Resources;
use crate::paint::{Rgb, TerminalColors};

/// The place of a colour in a palette.
#[derive(Clone, Copy)]
pub enum ColorSlot {
    Background,
    Foreground,
    /// A numbered colour of the terminal. The numbers from 16 on are ignored.
    Numbered(usize),
}

/// The colours that a terminal has where its files set none.
#[derive(Clone, Copy)]
pub struct Defaults {
    /// The background and the foreground.
    pub primary: Option<[u32; 2]>,
    /// Red, green, yellow, blue, magenta and cyan.
    pub hues: [u32; 6],
}

/// X resources serve terminals with light and with dark backgrounds, so only the hues are known.
const XTERM: Defaults =
    Defaults { primary: None, hues: [0xcd0000, 0x00cd00, 0xcdcd00, 0x0000ee, 0xcd00cd, 0x00cdcd] };

impl Defaults {
    pub fn under(self, mut colors: TerminalColors) -> TerminalColors {
        if let Some([background, foreground]) = self.primary {
            colors.background.get_or_insert(Rgb::hex(background));
            colors.foreground.get_or_insert(Rgb::hex(foreground));
        }
        for (number, hue) in TerminalColors::HUES.zip(self.hues) {
            colors.numbered[number] = colors.hue(number).or(Some(Rgb::hex(hue)));
        }
        colors
    }
}

/// The colours that one format has found in a file.
pub struct Collected {
    colors: TerminalColors,
    defaults: Option<Defaults>,
    /// The number of keys that the format knows, for colours or for includes.
    pub known_keys: usize,
    /// An included file that does not exist. That matters only if no other file sets the hues.
    pub missing_file: Option<Problem>,
    pub problem: Option<Problem>,
}

impl Collected {
    pub fn new(defaults: Option<Defaults>) -> Self {
        Self {
            colors: TerminalColors::default(),
            defaults,
            known_keys: 0,
            missing_file: None,
            problem: None,
        }
    }

    pub(super) fn of_resources(resources: &Resources, source: &SourceFile) -> Self {
        let mut collected = Self::new(Some(XTERM));
        let numbered =
            (0..16).map(|number| (ColorSlot::Numbered(number), format!("color{number}")));
        let primary =
            [(ColorSlot::Background, "background"), (ColorSlot::Foreground, "foreground")];
        for (slot, name) in numbered.chain(primary.map(|(slot, name)| (slot, name.into()))) {
            if let Some(value) = resources.of_terminal(&name) {
                collected.put(slot, x_color(value), || source.problem(&name, value, bad(value)));
            }
        }
        collected
    }

    /// Sets a slot to the colour in `text`, which is the entry's value or a part of it.
    pub(super) fn set(&mut self, slot: ColorSlot, text: &str, entry: &KeyValue) {
        self.put(slot, color(text), || entry.problem(bad(text)));
    }

    pub fn reset(&mut self, slot: ColorSlot) {
        if let Some(place) = self.place_of(slot) {
            *place = None;
        }
    }

    fn place_of(&mut self, slot: ColorSlot) -> Option<&mut Option<Rgb>> {
        match slot {
            ColorSlot::Background => Some(&mut self.colors.background),
            ColorSlot::Foreground => Some(&mut self.colors.foreground),
            ColorSlot::Numbered(number) => self.colors.numbered.get_mut(number),
        }
    }

    fn put(&mut self, slot: ColorSlot, color: Option<Rgb>, problem: impl FnOnce() -> Problem) {
        let Some(place) = self.place_of(slot) else { return };
        *place = color;
        self.known_keys += 1;
        if color.is_none() {
            self.problem.get_or_insert_with(problem);
        }
    }

    pub fn finish(self, path: &Path) -> Result<Option<TerminalColors>, Problem> {
        let missing_file = if self.colors.has_hues() { None } else { self.missing_file };
        match (self.problem.or(missing_file), self.defaults) {
            (Some(problem), _) => Err(problem),
            _ if self.colors.is_empty() => Ok(None),
            (None, Some(defaults)) => Ok(Some(defaults.under(self.colors))),
            (None, None) if self.colors.has_hues() => Ok(Some(self.colors)),
            (None, None) => Err(Problem {
                path: path.into(),
                line: None,
                cause: "it sets no hues; add red, green, yellow, blue, magenta and cyan".into(),
            }),
        }
    }
}

/// The colours in the desktop's X resources, and whether the resources set any hue themselves.
pub fn in_resources(resources: &Resources) -> Result<(Option<TerminalColors>, bool), Problem> {
    let source = SourceFile { path: "the X resources".into(), text: String::new() };
    let collected = Collected::of_resources(resources, &source);
    let has_hues = collected.colors.has_hues();
    Ok((collected.finish(&source.path)?, has_hues))
}

fn bad(text: &str) -> String {
    let shown = String::from_iter(text.chars().take(40));
    format!("{shown:?} is not a colour; write it like \"#1a1b26\"")
}

/// A colour as X or CSS writes it, or as six hex digits with or without `0x`.
fn color(text: &str) -> Option<Rgb> {
    const LONGEST: usize = 64;
    let before_comment = text.split(" #").next()?.split("\t#").next()?;
    let text = before_comment.trim().trim_matches('"').trim_start_matches("0x");
    // Eight bare digits have an opacity at one end, and terminals differ on which.
    let is_ambiguous = text.len() == 8 && text.bytes().all(|it| it.is_ascii_hexdigit());
    if text.len() > LONGEST || is_ambiguous {
        return None;
    }
    // X reads `#f00` as `#f00000`, but terminals read it as CSS does. X knows more names.
    let css = || {
        let [red, green, blue, _] = csscolorparser::parse(text).ok()?.clamp().to_rgba8();
        Some(Rgb([red, green, blue]))
    };
    css().or_else(|| Rgb::parse(text))
}

/// A colour in an X resource, where urxvt can add an opacity as `[90]#282a36` or `rgba:r/g/b/a`.
fn x_color(text: &str) -> Option<Rgb> {
    let text = text.split('!').next()?.rsplit(']').next()?.replace([' ', '\t'], "");
    match text.strip_prefix("rgba:").and_then(|parts| parts.rsplit_once('/')) {
        Some((channels, _)) => Rgb::parse(&format!("rgb:{channels}")),
        None => Rgb::parse(&text),
    }
}
