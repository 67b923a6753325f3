//! Choosing a visual.

use x11rb::protocol::xproto::{Screen, VisualClass, Visualid, Visualtype};

use super::Display;
use crate::paint::Gamut;

/// From the least wanted to the most.
const CLASSES: [(&str, VisualClass); 6] = [
    ("StaticGray", VisualClass::STATIC_GRAY),
    ("GrayScale", VisualClass::GRAY_SCALE),
    ("StaticColor", VisualClass::STATIC_COLOR),
    ("DirectColor", VisualClass::DIRECT_COLOR),
    ("PseudoColor", VisualClass::PSEUDO_COLOR),
    ("TrueColor", VisualClass::TRUE_COLOR),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum VisualChoice {
    Default,
    Best,
    Color,
    Gray,
    Mono,
    Class(VisualClass),
    Id(Visualid),
}

#[derive(Clone, Copy)]
pub struct Visual {
    pub kind: Visualtype,
    pub depth: u8,
    /// Whether to draw in greys, or in two colours, although it could show more.
    pub gray: bool,
    mono: bool,
}

impl Visual {
    pub fn all(screen: &Screen) -> impl Iterator<Item = Self> {
        screen.allowed_depths.iter().flat_map(|depth| {
            depth.visuals.iter().map(|&kind| Self {
                kind,
                depth: depth.depth,
                gray: false,
                mono: false,
            })
        })
    }

    pub fn gamut(self) -> Gamut {
        if self.mono || self.kind.colormap_entries <= 2 {
            Gamut::Two
        } else if self.depth > 8 && self.kind.class == VisualClass::TRUE_COLOR {
            Gamut::Full
        } else {
            Gamut::Few
        }
    }

    /// The bits of red, green and blue in a pixel, for the classes that have such.
    pub fn masks(self) -> [u32; 3] {
        [self.kind.red_mask, self.kind.green_mask, self.kind.blue_mask]
    }

    fn is_gray(self) -> bool {
        matches!(self.kind.class, VisualClass::STATIC_GRAY | VisualClass::GRAY_SCALE)
    }
}

impl VisualChoice {
    pub fn named(name: &str) -> Option<Self> {
        let class = CLASSES.iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
        Some(match name.to_ascii_lowercase().as_str() {
            "default" => Self::Default,
            "best" => Self::Best,
            "color" => Self::Color,
            "gray" | "grey" => Self::Gray,
            "mono" => Self::Mono,
            _ => Self::Class(class?.1),
        })
    }

    /// Where a screen has no grey or two-colour visual, its default one is made to look like it.
    pub(super) fn find(self, screen: &Screen) -> Option<Visual> {
        let is_default = |visual: &Visual| visual.kind.visual_id == screen.root_visual;
        let suits = |visual: &Visual| match self {
            Self::Default => is_default(visual),
            Self::Best => true,
            Self::Color => !visual.is_gray(),
            Self::Gray => visual.is_gray(),
            Self::Mono => visual.depth == 1,
            Self::Class(class) => visual.kind.class == class,
            Self::Id(id) => visual.kind.visual_id == id,
        };
        let merit = |visual: &Visual| {
            // Depth 32 adds only transparency, and at depth 8 a colormap beats fixed colours.
            let fixed_and_few = visual.depth <= 8 && visual.kind.class == VisualClass::TRUE_COLOR;
            let class = CLASSES.iter().position(|&(_, class)| class == visual.kind.class);
            (visual.depth != 32, visual.depth, !fixed_and_few, class, is_default(visual))
        };
        Visual::all(screen).filter(suits).max_by_key(merit).or_else(|| {
            let (gray, mono) = (self == Self::Gray, self == Self::Mono);
            Some(Visual { gray, mono, ..Visual::all(screen).find(is_default)? })
                .filter(|_| gray || mono)
        })
    }

    pub fn check(self, display: &Display) -> Result<(), String> {
        self.find(display.screen()).map(drop).ok_or_else(|| self.complaint(display.screen()))
    }

    /// Why [`Self::find`] found nothing, and what it would find.
    pub(super) fn complaint(self, screen: &Screen) -> String {
        let wanted = match self {
            Self::Id(id) => format!("{id:#x}"),
            Self::Class(class) => {
                CLASSES.iter().filter(|entry| entry.1 == class).map(|entry| entry.0).collect()
            }
            other => format!("{other:?}").to_lowercase(),
        };
        let offered =
            CLASSES.iter().rev().filter(|&&(_, class)| Self::Class(class).find(screen).is_some());
        let offered: Vec<_> = offered.map(|&(name, _)| name).collect();
        format!(
            "this screen has no visual {wanted}; -visual takes default, best, {}, or an id from xdpyinfo",
            offered.join(", ")
        )
    }
}
