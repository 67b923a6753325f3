//! The screen's visuals, and choosing one for `-visual`.

use x11rb::protocol::xproto::{Screen, VisualClass, Visualtype};

use crate::config::{self, VisualChoice};
use crate::paint::Gamut;
use crate::report::{Usage, usage};

#[derive(Clone, Copy)]
pub struct Visual {
    pub kind: Visualtype,
    pub depth: u8,
    /// Whether to draw only in greys, although the visual could show colours.
    pub gray: bool,
    /// Whether to draw in only two colours, although the visual could show more.
    mono: bool,
}

impl Visual {
    pub fn all(screen: &Screen) -> impl Iterator<Item = Self> {
        let visual = |kind, depth| Self { kind, depth, gray: false, mono: false };
        let depths = screen.allowed_depths.iter();
        depths.flat_map(move |it| it.visuals.iter().map(move |&kind| visual(kind, it.depth)))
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

    /// The bit masks of red, green and blue in a pixel. Only TrueColor and DirectColor have them.
    pub fn masks(self) -> [u32; 3] {
        [self.kind.red_mask, self.kind.green_mask, self.kind.blue_mask]
    }

    fn is_gray(self) -> bool {
        matches!(self.kind.class, VisualClass::STATIC_GRAY | VisualClass::GRAY_SCALE)
    }

    fn has_class(self, class: config::VisualClass) -> bool {
        self.kind.class == VisualClass::from(class as u8)
    }
}

pub fn choose(choice: VisualChoice, screen: &Screen) -> Result<Visual, Usage> {
    find(choice, screen).ok_or_else(|| {
        let wanted = match choice {
            VisualChoice::Id(id) => format!("{id:#x}"),
            VisualChoice::Class(class) => format!("{class:?}"),
            other => format!("{other:?}").to_lowercase(),
        };
        let offered = config::VisualClass::ALL.into_iter().rev();
        let offered = offered.filter(|&class| find(VisualChoice::Class(class), screen).is_some());
        let offered = Vec::from_iter(offered.map(|class| format!("{class:?}"))).join(", ");
        let known = format!("default, best, {offered}, or an id from xdpyinfo");
        usage!("this screen has no visual {wanted}; -visual takes {known}")
    })
}

/// Finds the best visual that matches the choice. If the screen has no grey or two-colour visual,
/// the default visual is used to imitate one.
fn find(choice: VisualChoice, screen: &Screen) -> Option<Visual> {
    let is_default = |visual: &Visual| visual.kind.visual_id == screen.root_visual;
    let suits = |visual: &Visual| match choice {
        VisualChoice::Default => is_default(visual),
        VisualChoice::Best => true,
        VisualChoice::Color => !visual.is_gray(),
        VisualChoice::Gray => visual.is_gray(),
        VisualChoice::Mono => visual.depth == 1,
        VisualChoice::Class(class) => visual.has_class(class),
        VisualChoice::Id(id) => visual.kind.visual_id == id,
    };
    let merit = |visual: &Visual| {
        // Depth 32 adds only transparency, and at depth 8 a colormap beats fixed colours.
        let fixed_and_few = visual.depth <= 8 && visual.kind.class == VisualClass::TRUE_COLOR;
        let class = config::VisualClass::ALL.into_iter().position(|class| visual.has_class(class));
        (visual.depth != 32, visual.depth, !fixed_and_few, class, is_default(visual))
    };
    Visual::all(screen).filter(suits).max_by_key(merit).or_else(|| {
        let gray = choice == VisualChoice::Gray;
        let mono = choice == VisualChoice::Mono;
        let default = Visual::all(screen).find(is_default)?;
        (gray || mono).then_some(Visual { gray, mono, ..default })
    })
}
