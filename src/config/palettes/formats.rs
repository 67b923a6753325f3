//! The table of the formats in which terminals keep their colours.

use super::KeyValue;
use super::colors::{Collected, ColorSlot, Defaults};
use super::includes::{Files, IncludeOrder, ghostty_theme, matching_files, named_file};
use super::syntax::Syntax;

pub struct PaletteFormat {
    pub syntax: Syntax,
    /// Finds the colours among the entries.
    pub collect: fn(&[KeyValue], &mut Collected),
    /// The keys that name other files.
    includes: &'static [(&'static str, IncludeOrder, Files)],
    /// The name of the main file, and the names of files that override it. If such a file is in the
    /// main file's directory, the colours come from the first such file alone.
    pub replaced_by: Option<(&'static str, &'static [&'static str])>,
    /// `None` for a format that belongs to no one terminal.
    pub defaults: Option<Defaults>,
    /// The terminal's own files, under `~/.config`.
    pub places: &'static [&'static str],
}

impl PaletteFormat {
    pub fn include(&self, key: &str) -> Option<(IncludeOrder, Files)> {
        // An item of a list has its index after the list's key.
        let key = key.trim_end_matches(|letter: char| letter.is_ascii_digit() || letter == '.');
        self.includes.iter().find(|row| row.0 == key).map(|&(_, position, files)| (position, files))
    }
}

const fn defaults(primary: [u32; 2], hues: [u32; 6]) -> Option<Defaults> {
    Some(Defaults { primary: Some(primary), hues })
}

/// The files of pywal, omarchy, rio and Windows Terminal, among others.
const BY_NAME: PaletteFormat = PaletteFormat {
    syntax: Syntax::Toml,
    collect: |entries, colors| by_key(entries, colors, named),
    includes: &[],
    replaced_by: None,
    defaults: None,
    places: &[],
};

const KITTY: PaletteFormat = PaletteFormat {
    syntax: Syntax::Words,
    collect: |entries, colors| {
        by_key(entries, colors, |key| primary(key).or(numbered(key, "color")))
    },
    includes: &[
        ("include", IncludeOrder::InPlace, named_file),
        ("globinclude", IncludeOrder::InPlace, matching_files),
    ],
    replaced_by: Some(("kitty.conf", &["dark-theme.auto.conf", "no-preference-theme.auto.conf"])),
    defaults: defaults(
        [0x000000, 0xdddddd],
        [0xcc0403, 0x19cb00, 0xcecb00, 0x0d73cc, 0xcb1ed1, 0x0dcdcd],
    ),
    places: &["kitty/kitty.conf", "kitty/dark-theme.auto.conf"],
};

const ALACRITTY: PaletteFormat = PaletteFormat {
    collect: |entries, colors| by_key(entries, colors, alacritty),
    includes: &[
        ("import", IncludeOrder::First, named_file),
        ("general.import", IncludeOrder::First, named_file),
    ],
    defaults: defaults(
        [0x181818, 0xd8d8d8],
        [0xac4242, 0x90a959, 0xf4bf75, 0x6a9fb5, 0xaa759f, 0x75b5aa],
    ),
    places: &["alacritty/alacritty.toml", "alacritty.toml"],
    ..BY_NAME
};

const FOOT: PaletteFormat = PaletteFormat {
    syntax: Syntax::Ini,
    collect: foot,
    includes: &[
        ("include", IncludeOrder::InPlace, named_file),
        ("main.include", IncludeOrder::InPlace, named_file),
    ],
    defaults: defaults(
        [0x242424, 0xffffff],
        [0xf62b5a, 0x47b413, 0xe3c401, 0x24acd4, 0xf2affd, 0x13c299],
    ),
    places: &["foot/foot.ini"],
    ..BY_NAME
};

const GHOSTTY: PaletteFormat = PaletteFormat {
    syntax: Syntax::Ini,
    collect: ghostty,
    includes: &[
        ("theme", IncludeOrder::First, ghostty_theme),
        ("config-file", IncludeOrder::Last, named_file),
    ],
    defaults: defaults(
        [0x282c34, 0xffffff],
        [0xcc6666, 0xb5bd68, 0xf0c674, 0x81a2be, 0xb294bb, 0x8abeb7],
    ),
    places: &["ghostty/config.ghostty", "ghostty/config"],
    ..BY_NAME
};

const WEZTERM: PaletteFormat = PaletteFormat {
    collect: |entries, colors| by_key(entries, colors, wezterm),
    defaults: defaults(
        [0x000000, 0xb2b2b2],
        [0xcc5555, 0x55cc55, 0xcdcd55, 0x5455cb, 0xcc55cc, 0x7acaca],
    ),
    ..BY_NAME
};

const KONSOLE: PaletteFormat = PaletteFormat {
    syntax: Syntax::Ini,
    collect: konsole,
    defaults: defaults(
        [0x232627, 0xfcfcfc],
        [0xed1515, 0x11d116, 0xf67400, 0x1d99f3, 0x9b59b6, 0x1abc9c],
    ),
    ..BY_NAME
};

const XFCE_TERMINAL: PaletteFormat = PaletteFormat {
    syntax: Syntax::Ini,
    collect: xfce_terminal,
    defaults: defaults(
        [0x000000, 0xffffff],
        [0xaa0000, 0x00aa00, 0xaa5500, 0x0000aa, 0xaa00aa, 0x00aaaa],
    ),
    places: &["xfce4/terminal/terminalrc"],
    ..BY_NAME
};

/// All the formats. If two formats read a file equally well, the earlier format is used.
pub static FORMATS: [PaletteFormat; 12] = [
    KITTY,
    WEZTERM,
    ALACRITTY,
    PaletteFormat { syntax: Syntax::Yaml, places: &["alacritty/alacritty.yml"], ..ALACRITTY },
    FOOT,
    GHOSTTY,
    KONSOLE,
    XFCE_TERMINAL,
    BY_NAME,
    PaletteFormat { syntax: Syntax::Json, ..BY_NAME },
    PaletteFormat { syntax: Syntax::Yaml, ..BY_NAME },
    PaletteFormat { syntax: Syntax::Ini, ..BY_NAME },
];

const BRIGHT: usize = 8;

fn by_key(
    entries: &[KeyValue],
    colors: &mut Collected,
    slot_of: impl Fn(&str) -> Option<ColorSlot>,
) {
    for entry in entries {
        if let Some(slot) = slot_of(&entry.key) {
            colors.set(slot, &entry.value, entry);
        }
    }
}

fn primary(name: &str) -> Option<ColorSlot> {
    match name {
        "background" => Some(ColorSlot::Background),
        "foreground" => Some(ColorSlot::Foreground),
        _ => None,
    }
}

fn number_after(key: &str, prefix: &str) -> Option<usize> {
    key.strip_prefix(prefix)?.parse::<u8>().ok().map(usize::from)
}

fn numbered(key: &str, prefix: &str) -> Option<ColorSlot> {
    number_after(key, prefix).map(ColorSlot::Numbered)
}

fn bright(number: usize) -> ColorSlot {
    ColorSlot::Numbered(BRIGHT + number)
}

fn number_of_name(name: &str) -> Option<usize> {
    const NAMES: [&str; 8] =
        ["black", "red", "green", "yellow", "blue", "magenta", "cyan", "white"];
    let name = if name == "purple" { "magenta" } else { name };
    NAMES.iter().position(|&known| known == name)
}

fn named(key: &str) -> Option<ColorSlot> {
    let name = key.strip_prefix("colors.").or(key.strip_prefix("special.")).unwrap_or(key);
    let name = name.to_lowercase().replace(['_', '-'], "");
    match name.as_str() {
        "bg" => Some(ColorSlot::Background),
        "fg" => Some(ColorSlot::Foreground),
        _ => match name.strip_prefix("bright").or(name.strip_prefix("light")) {
            Some(hue) => number_of_name(hue).map(bright),
            None => {
                let number = number_of_name(&name).or(number_after(&name, "color"));
                primary(&name).or(number.map(ColorSlot::Numbered))
            }
        },
    }
}

fn alacritty(key: &str) -> Option<ColorSlot> {
    let key = key.strip_prefix("colors.")?;
    match key.split_once('.').unwrap_or(("primary", key)) {
        ("primary", name) => primary(name),
        ("normal", name) => number_of_name(name).map(ColorSlot::Numbered),
        ("bright", name) => number_of_name(name).map(bright),
        _ => None,
    }
}

fn wezterm(key: &str) -> Option<ColorSlot> {
    let name = key.strip_prefix("colors.")?;
    primary(name).or(numbered(name, "ansi.")).or(number_after(name, "brights.").map(bright))
}

/// foot has a dark and a light theme, each under an old and a new name.
fn foot(entries: &[KeyValue], colors: &mut Collected) {
    const DARK: [&str; 2] = ["colors", "colors-dark"];
    const LIGHT: [&str; 2] = ["colors2", "colors-light"];
    let slot_in = |sections: [&str; 2], key: &str| {
        let (_, name) = key.split_once('.').filter(|(section, _)| sections.contains(section))?;
        primary(name).or(numbered(name, "regular")).or(number_after(name, "bright").map(bright))
    };
    let is_set = |sections| entries.iter().any(|entry| slot_in(sections, &entry.key).is_some());
    let choice =
        entries.iter().rfind(|it| it.key.trim_start_matches("main.") == "initial-color-theme");
    let wants_light = choice.is_some_and(|it| it.value.trim_matches('"').starts_with(['2', 'l']));
    // A theme's file may have only one of the two, and leave the choice to the main file.
    let sections = if is_set(LIGHT) && (wants_light || !is_set(DARK)) { LIGHT } else { DARK };
    by_key(entries, colors, |key| slot_in(sections, key));
}

fn ghostty(entries: &[KeyValue], colors: &mut Collected) {
    for entry in entries {
        if let Some(slot) = primary(&entry.key) {
            if entry.value.is_empty() {
                colors.reset(slot)
            } else {
                colors.set(slot, &entry.value, entry)
            }
        } else if entry.key == "palette"
            && let Some((number, color)) = entry.value.trim_matches('"').split_once('=')
            && let Some(slot) = numbered(number.trim(), "")
        {
            colors.set(slot, color.trim(), entry);
        }
    }
}

fn konsole(entries: &[KeyValue], colors: &mut Collected) {
    for entry in entries {
        let Some(section) = entry.key.strip_suffix(".Color") else { continue };
        let slot = match section.strip_suffix("Intense") {
            Some(name) => number_after(name, "Color").map(bright),
            None => primary(&section.to_lowercase()).or(numbered(section, "Color")),
        };
        match slot {
            Some(slot) if entry.value.contains(',') => {
                colors.set(slot, &format!("rgb({})", entry.value), entry)
            }
            Some(slot) => colors.set(slot, &entry.value, entry),
            None => {}
        }
    }
}

fn xfce_terminal(entries: &[KeyValue], colors: &mut Collected) {
    for entry in entries.iter().filter(|entry| !entry.value.is_empty()) {
        match entry.key.rsplit('.').next() {
            Some("ColorBackground") => colors.set(ColorSlot::Background, &entry.value, entry),
            Some("ColorForeground") => colors.set(ColorSlot::Foreground, &entry.value, entry),
            Some("ColorPalette") => {
                for (number, color) in entry.value.split_terminator(';').enumerate() {
                    colors.set(ColorSlot::Numbered(number), color, entry);
                }
            }
            _ => {}
        }
    }
}
