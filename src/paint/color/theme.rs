//! The themes. To add a theme, add a row to [`THEMES`].

use crate::catalog::{Choice, entries};
use crate::dice::Dice;
use crate::paint::Rgb;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Theme {
    pub name: &'static str,
    pub about: &'static str,
    pub floor: Rgb,
    pub wall: Rgb,
    /// A gradient that runs to and fro along the path.
    pub path: Stops,
    /// The light at the solver's head.
    pub head: Option<Rgb>,
    pub dead: Rgb,
    pub stippled: bool,
    pub skipped: Rgb,
    pub surrounded: Rgb,
    /// A gradient by distance, for solvers that spread.
    pub wave: Stops,
    pub brightness: f32,
}

/// The themes from which each maze picks its theme. Unlike the rows of the other tables, a theme
/// may come from a user's file.
#[derive(Clone, Debug, PartialEq)]
pub struct Themes(Vec<Theme>);

impl Themes {
    pub fn of(themes: impl IntoIterator<Item = Theme>) -> Self {
        let themes = Vec::from_iter(themes);
        assert!(!themes.is_empty(), "a maze needs a theme");
        Self(themes)
    }

    pub fn named(names: &[&str]) -> Self {
        Choice::named(names).into()
    }

    pub fn entries(&self) -> &[Theme] {
        &self.0
    }

    pub fn pick(&self, dice: &mut Dice) -> Theme {
        self.0[dice.index(self.0.len())]
    }
}

impl From<Choice<Theme>> for Themes {
    fn from(choice: Choice<Theme>) -> Self {
        Self::of(choice.entries().iter().map(|&&theme| theme))
    }
}

impl Default for Themes {
    fn default() -> Self {
        Choice::default().into()
    }
}

/// The colours of a gradient, of which there are up to three.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stops {
    colors: [Rgb; 3],
    count: usize,
}

impl Stops {
    pub fn colors(&self) -> &[Rgb] {
        &self.colors[..self.count]
    }
}

pub const fn stops(given: &[Rgb]) -> Stops {
    let mut colors = [Rgb::BLACK; 3];
    colors.split_at_mut(given.len()).0.copy_from_slice(given);
    Stops { colors, count: given.len() }
}

const fn rgb(hex: u32) -> Rgb {
    Rgb::hex(hex)
}

/// The share of a dark floor's colour that a dimmed theme keeps.
const DIM_FLOOR: f32 = 0.7;
/// The share of each colour's difference from the floor that a dimmed theme keeps.
const DIM_COLORS: f32 = 0.42;
/// The greatest `brightness` of a dimmed theme.
pub const DIM_LIGHT: f32 = 0.22;

impl Theme {
    /// The names that stand for a dark theme and a light theme that are generated for each maze.
    pub const FRESH: &'static str = "fresh";
    pub const PASTEL: &'static str = "pastel";

    pub fn dimmed(self) -> Self {
        let floor =
            if self.floor.is_light() { self.floor } else { Rgb::BLACK.mix(self.floor, DIM_FLOOR) };
        let dim = |color| floor.mix(color, DIM_COLORS);
        let all_dim = |it: Stops| Stops { colors: it.colors.map(dim), ..it };
        Self {
            floor,
            wall: dim(self.wall),
            path: all_dim(self.path),
            head: Some(dim(self.head.unwrap_or(self.wall))),
            dead: dim(self.dead),
            skipped: dim(self.skipped),
            surrounded: dim(self.surrounded),
            wave: all_dim(self.wave),
            brightness: DIM_LIGHT.min(self.brightness),
            ..self
        }
    }
}

const NEON: Theme = Theme {
    name: "neon",
    about: "cyan and magenta light in violet streets",
    floor: rgb(0x0B0620),
    wall: rgb(0x5B43C4),
    path: stops(&[rgb(0x1CF5FF), rgb(0x9D8CFF), rgb(0xFF4FD8)]),
    head: Some(rgb(0xFFFFFF)),
    dead: rgb(0x6B1A5C),
    stippled: false,
    skipped: rgb(0x173F6E),
    surrounded: rgb(0x1B1142),
    wave: stops(&[rgb(0x0F4468), rgb(0x30237E), rgb(0x681A5E)]),
    brightness: 1.0,
};

const PAPER: Theme = Theme {
    name: "paper",
    about: "red ink and watercolour on cream paper",
    floor: rgb(0xF7F1E3),
    wall: rgb(0x33302B),
    path: stops(&[rgb(0xE0452B), rgb(0xB81D5B)]),
    head: Some(rgb(0x33302B)),
    dead: rgb(0xA9C4D6),
    skipped: rgb(0xEBCF8C),
    surrounded: rgb(0xE7DFCB),
    wave: stops(&[rgb(0xA9CBE3), rgb(0xB5DDBE), rgb(0xF0D896)]),
    ..NEON
};

static THEMES: [Theme; 22] = [
    Theme {
        name: "classic",
        about: "white walls and a green path on black, as in the original",
        floor: rgb(0x000000),
        wall: rgb(0xFFFFFF),
        path: stops(&[rgb(0x00FF00)]),
        head: None,
        dead: rgb(0xFF0000),
        stippled: true,
        skipped: rgb(0x8B5A00),
        surrounded: rgb(0x220055),
        wave: stops(&[rgb(0x1038B0), rgb(0x6020A8), rgb(0xA01868)]),
        brightness: 1.0,
    },
    NEON,
    Theme {
        name: "ember",
        about: "a line of fire through cooling coals",
        floor: rgb(0x140A08),
        wall: rgb(0x8A5238),
        path: stops(&[rgb(0xFFE066), rgb(0xFF9A2E), rgb(0xFF4D2E)]),
        head: Some(rgb(0xFFFBE6)),
        dead: rgb(0x701A18),
        skipped: rgb(0x463430),
        surrounded: rgb(0x281713),
        wave: stops(&[rgb(0x35122C), rgb(0x661A1A), rgb(0x6E3C0E)]),
        ..NEON
    },
    Theme {
        name: "blueprint",
        about: "a yellow pencil on an architect's blue",
        floor: rgb(0x10376E),
        wall: rgb(0xCFE3FF),
        path: stops(&[rgb(0xFFE45C), rgb(0xFFB347)]),
        dead: rgb(0x3F7BC8),
        skipped: rgb(0x1D7F92),
        surrounded: rgb(0x0A264F),
        wave: stops(&[rgb(0x2458B0), rgb(0x2F7FC4), rgb(0x1C8F9C)]),
        ..NEON
    },
    Theme {
        name: "garden",
        about: "blossom between hedges at dusk",
        floor: rgb(0x0C1A14),
        wall: rgb(0x4E9A5E),
        path: stops(&[rgb(0xFFE9A8), rgb(0xFFA9B8), rgb(0xE58CF0)]),
        dead: rgb(0x55396B),
        skipped: rgb(0x1C5560),
        surrounded: rgb(0x152C20),
        wave: stops(&[rgb(0x17465A), rgb(0x1A5440), rgb(0x50501C)]),
        ..NEON
    },
    Theme {
        name: "aurora",
        about: "green and violet curtains in a polar night",
        floor: rgb(0x0A1222),
        wall: rgb(0x4A628C),
        path: stops(&[rgb(0x7CFFB2), rgb(0x3CD8F0), rgb(0xB79CFF)]),
        dead: rgb(0x3A2F6E),
        skipped: rgb(0x124C50),
        surrounded: rgb(0x131F38),
        wave: stops(&[rgb(0x0E4E46), rgb(0x173C70), rgb(0x432A70)]),
        ..NEON
    },
    PAPER,
    Theme {
        name: "oled",
        about: "dim on true black, with little blue, to spare an OLED screen",
        floor: rgb(0x000000),
        wall: rgb(0x3A342C),
        path: stops(&[rgb(0x9A6414), rgb(0x8F3A16)]),
        head: Some(rgb(0xD0A050)),
        dead: rgb(0x3C100C),
        skipped: rgb(0x162810),
        surrounded: rgb(0x100D0C),
        wave: stops(&[rgb(0x0A2016), rgb(0x201C08), rgb(0x2C0C0C)]),
        brightness: 0.35,
        ..NEON
    },
    Theme {
        name: "colorblind",
        about: "yellow against blue, and every mark a different brightness",
        floor: rgb(0x101216),
        wall: rgb(0xB8BCC4),
        path: stops(&[rgb(0xF0E442)]),
        dead: rgb(0x2F8FE0),
        skipped: rgb(0x8A4A00),
        surrounded: rgb(0x252A38),
        wave: stops(&[rgb(0x14305C), rgb(0x2470B8)]),
        ..NEON
    },
    Theme {
        name: "darkroom",
        about: "warm white on near black, to set off a photograph",
        floor: rgb(0x07070A),
        wall: rgb(0x666C88),
        path: stops(&[rgb(0xFFF1D0), rgb(0xFFD28A)]),
        head: Some(rgb(0xFFF8E8)),
        dead: rgb(0x5C3A30),
        skipped: rgb(0x2C4452),
        surrounded: rgb(0x17171F),
        wave: stops(&[rgb(0x2C3450), rgb(0x4A3A48), rgb(0x5C4430)]),
        ..NEON
    },
    Theme {
        name: "nord",
        about: "frost on a polar night, in the colours of Nord",
        floor: rgb(0x2E3440),
        wall: rgb(0x6683A8),
        path: stops(&[rgb(0x8FE0DC), rgb(0x88C0F0), rgb(0xC9A0D0)]),
        head: Some(rgb(0xECEFF4)),
        dead: rgb(0x7A4C58),
        skipped: rgb(0x4E6558),
        surrounded: rgb(0x373E4D),
        wave: stops(&[rgb(0x3B5878), rgb(0x3F6670), rgb(0x5E5074)]),
        ..NEON
    },
    Theme {
        name: "gruvbox",
        about: "warm yellow and orange on brown, in the colours of gruvbox",
        floor: rgb(0x282828),
        wall: rgb(0x8C7E6A),
        path: stops(&[rgb(0xB8BB26), rgb(0xFABD2F), rgb(0xFE8019)]),
        head: Some(rgb(0xFBF1C7)),
        dead: rgb(0x7A3028),
        skipped: rgb(0x36585A),
        surrounded: rgb(0x33302E),
        wave: stops(&[rgb(0x2F5254), rgb(0x48582A), rgb(0x70481C)]),
        ..NEON
    },
    Theme {
        name: "catppuccin",
        about: "pastels on mocha, in the colours of Catppuccin",
        floor: rgb(0x1E1E2E),
        wall: rgb(0x6C74A8),
        path: stops(&[rgb(0x89DCEB), rgb(0xCBA6F7), rgb(0xF5A0C8)]),
        head: Some(rgb(0xF5E0DC)),
        dead: rgb(0x6A3C56),
        skipped: rgb(0x34565C),
        surrounded: rgb(0x28283C),
        wave: stops(&[rgb(0x2C4C6C), rgb(0x463C74), rgb(0x683C5C)]),
        ..NEON
    },
    Theme {
        name: "dracula",
        about: "pink and purple on slate, in the colours of Dracula",
        floor: rgb(0x282A36),
        wall: rgb(0x6272A4),
        path: stops(&[rgb(0x8BE9FD), rgb(0xBD93F9), rgb(0xFF79C6)]),
        head: Some(rgb(0xF8F8F2)),
        dead: rgb(0x70384A),
        skipped: rgb(0x2E5E48),
        surrounded: rgb(0x313442),
        wave: stops(&[rgb(0x28605A), rgb(0x463C7C), rgb(0x6E3866)]),
        ..NEON
    },
    Theme {
        name: "tokyo-night",
        about: "blue and violet city lights, in the colours of Tokyo Night",
        floor: rgb(0x1A1B26),
        wall: rgb(0x565F99),
        path: stops(&[rgb(0x73DACA), rgb(0x7AA2F7), rgb(0xBB9AF7)]),
        head: Some(rgb(0xE0E6FF)),
        dead: rgb(0x62324A),
        skipped: rgb(0x27505A),
        surrounded: rgb(0x222436),
        wave: stops(&[rgb(0x1E4A5E), rgb(0x2C3E7A), rgb(0x4E3676)]),
        ..NEON
    },
    Theme {
        name: "solarized",
        about: "gold and magenta on deep teal, in the colours of Solarized",
        floor: rgb(0x002B36),
        wall: rgb(0x4F7C88),
        path: stops(&[rgb(0xF0C030), rgb(0xF0743C), rgb(0xEC5A9C)]),
        head: Some(rgb(0xFDF6E3)),
        dead: rgb(0x3F4684),
        skipped: rgb(0x0E5A5C),
        surrounded: rgb(0x073642),
        wave: stops(&[rgb(0x0C5658), rgb(0x12507C), rgb(0x403F80)]),
        ..NEON
    },
    Theme {
        name: "rose-pine",
        about: "gold and rose among pines, in the colours of Rose Pine",
        floor: rgb(0x191724),
        wall: rgb(0x4C6E90),
        path: stops(&[rgb(0xF6C177), rgb(0xEB8F9C), rgb(0xC4A7E7)]),
        head: Some(rgb(0xFAF4ED)),
        dead: rgb(0x58304A),
        skipped: rgb(0x22465A),
        surrounded: rgb(0x221F33),
        wave: stops(&[rgb(0x1F4458), rgb(0x403462), rgb(0x603048)]),
        ..NEON
    },
    Theme {
        name: "everforest",
        about: "moss and amber in a dim wood, in the colours of Everforest",
        floor: rgb(0x2D353B),
        wall: rgb(0x708C74),
        path: stops(&[rgb(0xB4D884), rgb(0xEBC878), rgb(0xF09C78)]),
        head: Some(rgb(0xFDF6E3)),
        dead: rgb(0x6E4A50),
        skipped: rgb(0x3A5860),
        surrounded: rgb(0x353F45),
        wave: stops(&[rgb(0x385A5C), rgb(0x4A5E42), rgb(0x6A5640)]),
        ..NEON
    },
    Theme {
        name: "meadow",
        about: "a red thread on a green lawn, in daylight",
        floor: rgb(0x8CAC5C),
        wall: rgb(0x1E401C),
        path: stops(&[rgb(0x8C0814), rgb(0x6C0C3C)]),
        head: Some(rgb(0x14280F)),
        dead: rgb(0xE0D2A8),
        skipped: rgb(0xD89430),
        surrounded: rgb(0x789858),
        wave: stops(&[rgb(0x3C9CD0), rgb(0x70CCD8), rgb(0xD8ECD0)]),
        ..NEON
    },
    Theme {
        name: "midnight",
        about: "a line of gold across blue water, on a moonlit night",
        floor: rgb(0x060A16),
        wall: rgb(0x3C6498),
        path: stops(&[rgb(0xA8ECFF), rgb(0xE4F4F0), rgb(0xFFE09A)]),
        dead: rgb(0x28508C),
        skipped: rgb(0x185458),
        surrounded: rgb(0x121A34),
        wave: stops(&[rgb(0x14486C), rgb(0x183E78), rgb(0x2C3880)]),
        ..NEON
    },
    Theme { name: Theme::FRESH, about: "new colours for each maze, from the seed", ..NEON },
    Theme { name: Theme::PASTEL, about: "new light colours for each maze, from the seed", ..PAPER },
];

entries!(Theme, "theme", THEMES);
