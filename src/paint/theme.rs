//! The themes. A new one is a row in [`THEMES`].

use super::Rgb;
use crate::catalog::Entry;

/// Colours are written 0xRRGGBB.
#[derive(Debug)]
pub struct Theme {
    pub name: &'static str,
    about: &'static str,
    pub(super) floor: u32,
    pub(super) wall: u32,
    /// A gradient that runs to and fro along the path.
    pub(super) path: &'static [u32],
    /// The light at the solver's head.
    pub(super) head: Option<u32>,
    pub(super) dead: u32,
    pub(super) stippled: bool,
    pub(super) skipped: u32,
    pub(super) surrounded: u32,
    /// A gradient by distance, for solvers that spread.
    pub(super) wave: &'static [u32],
    pub(super) logo_brightness: f32,
}

impl Theme {
    pub(super) fn stops(gradient: &[u32]) -> Vec<Rgb> {
        gradient.iter().copied().map(Rgb::hex).collect()
    }
}

#[rustfmt::skip]
static THEMES: [Theme; 9] = [
    Theme {
        name: "classic", about: "white walls and a green path on black, as in the original",
        floor: 0x000000, wall: 0xFFFFFF, path: &[0x00FF00], head: None,
        dead: 0xFF0000, stippled: true, skipped: 0x8B5A00, surrounded: 0x220055,
        wave: &[0x1038B0, 0x6020A8, 0xA01868], logo_brightness: 1.0,
    },
    Theme {
        name: "neon", about: "cyan and magenta light in violet streets",
        floor: 0x0B0620, wall: 0x5B43C4, path: &[0x1CF5FF, 0x9D8CFF, 0xFF4FD8], head: Some(0xFFFFFF),
        dead: 0x6B1A5C, stippled: false, skipped: 0x173F6E, surrounded: 0x1B1142,
        wave: &[0x0F4468, 0x30237E, 0x681A5E], logo_brightness: 1.0,
    },
    Theme {
        name: "ember", about: "a line of fire through cooling coals",
        floor: 0x140A08, wall: 0x8A5238, path: &[0xFFE066, 0xFF9A2E, 0xFF4D2E], head: Some(0xFFFBE6),
        dead: 0x701A18, stippled: false, skipped: 0x463430, surrounded: 0x281713,
        wave: &[0x35122C, 0x661A1A, 0x6E3C0E], logo_brightness: 1.0,
    },
    Theme {
        name: "blueprint", about: "a yellow pencil on an architect's blue",
        floor: 0x10376E, wall: 0xCFE3FF, path: &[0xFFE45C, 0xFFB347], head: Some(0xFFFFFF),
        dead: 0x3F7BC8, stippled: false, skipped: 0x1D7F92, surrounded: 0x0A264F,
        wave: &[0x2458B0, 0x2F7FC4, 0x1C8F9C], logo_brightness: 1.0,
    },
    Theme {
        name: "garden", about: "blossom between hedges at dusk",
        floor: 0x0C1A14, wall: 0x4E9A5E, path: &[0xFFE9A8, 0xFFA9B8, 0xE58CF0], head: Some(0xFFFFFF),
        dead: 0x55396B, stippled: false, skipped: 0x1C5560, surrounded: 0x152C20,
        wave: &[0x17465A, 0x1A5440, 0x50501C], logo_brightness: 1.0,
    },
    Theme {
        name: "aurora", about: "green and violet curtains in a polar night",
        floor: 0x0A1222, wall: 0x4A628C, path: &[0x7CFFB2, 0x3CD8F0, 0xB79CFF], head: Some(0xFFFFFF),
        dead: 0x3A2F6E, stippled: false, skipped: 0x124C50, surrounded: 0x131F38,
        wave: &[0x0E4E46, 0x173C70, 0x432A70], logo_brightness: 1.0,
    },
    Theme {
        name: "paper", about: "light: red ink and watercolour on cream",
        floor: 0xF7F1E3, wall: 0x33302B, path: &[0xE0452B, 0xB81D5B], head: Some(0x33302B),
        dead: 0xA9C4D6, stippled: false, skipped: 0xEBCF8C, surrounded: 0xE7DFCB,
        wave: &[0xA9CBE3, 0xB5DDBE, 0xF0D896], logo_brightness: 1.0,
    },
    Theme {
        name: "oled", about: "dim on true black, with little blue, to spare an OLED screen",
        floor: 0x000000, wall: 0x3A342C, path: &[0x9A6414, 0x8F3A16], head: Some(0xD0A050),
        dead: 0x3C100C, stippled: false, skipped: 0x162810, surrounded: 0x100D0C,
        wave: &[0x0A2016, 0x201C08, 0x2C0C0C], logo_brightness: 0.35,
    },
    Theme {
        name: "colorblind", about: "yellow against blue, and every mark a different brightness",
        floor: 0x101216, wall: 0xB8BCC4, path: &[0xF0E442], head: Some(0xFFFFFF),
        dead: 0x2F8FE0, stippled: false, skipped: 0x8A4A00, surrounded: 0x252A38,
        wave: &[0x14305C, 0x2470B8], logo_brightness: 1.0,
    },
];

impl Entry for Theme {
    const KIND: &'static str = "theme";
    const ANY: &'static [&'static str] = &[
        "classic",
        "neon",
        "ember",
        "blueprint",
        "garden",
        "aurora",
        "paper",
        "oled",
        "colorblind",
    ];

    fn all() -> &'static [Self] {
        &THEMES
    }

    fn describe(&self) -> (&'static str, &'static str) {
        (self.name, self.about)
    }
}
