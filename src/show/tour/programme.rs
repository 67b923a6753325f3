//! The acts of a tour. An act is a kind of maze: a style, with the shapes, the scale and the story that suit it.

use crate::catalog::Entry;
use crate::config::Mood;
use crate::paint::Style;

pub struct Act {
    style: &'static str,
    pub shapes: &'static [&'static str],
    /// The list is empty for a shape that has a generator of its own.
    pub generators: &'static [&'static str],
    /// The field of a flow maze, if it is not the usual one.
    pub field: Option<&'static str>,
    pub script: Script,
    /// The figures that the maze may fill. The list is empty if the maze fills the screen.
    pub figures: &'static [&'static str],
    /// The least and the greatest number of cells along the screen's short side.
    pub across: [u32; 2],
    pub length: Length,
    /// The light themes of an act in daylight. The list is empty for an act in the dark.
    pub daylight: &'static [&'static str],
    /// The shapes and solvers that make this act hard to follow, if a user asks for only that one.
    pub spoilt_by: &'static [&'static str],
}

/// How a maze is solved.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Script {
    Walk,
    Flood,
    Meeting,
    Race,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Length {
    /// A short maze comes only between two long ones.
    Short,
    Usual,
    Long,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Scale {
    Bold,
    Medium,
    Fine,
}

impl Script {
    pub fn solvers(self) -> &'static [&'static str] {
        match self {
            Self::Walk => &["smart"],
            Self::Flood => &["flood"],
            Self::Meeting => &["meet"],
            Self::Race => &["smart", "wall-follower"],
        }
    }
}

impl Act {
    pub fn scale(&self) -> Scale {
        match self.across[0] {
            ..20 => Scale::Bold,
            20..36 => Scale::Medium,
            _ => Scale::Fine,
        }
    }

    pub fn is_in_daylight(&self) -> bool {
        !self.daylight.is_empty()
    }
}

/// Generators that make long corridors, along which a walker moves slowly enough to be watched.
const WINDING: &[&str] = &["backtracker", "hunt-and-kill"];
/// Generators whose mazes fork often, which gives a flood a broad front.
pub const BRANCHING: &[&str] = &["wilson"];
const ON_PAPER: &[&str] = &["paper", "pastel"];
const IN_THE_SUN: &[&str] = &["meadow"];

const CORAL: Act = Act {
    style: "ribbon",
    shapes: &["organic"],
    generators: BRANCHING,
    field: None,
    script: Script::Flood,
    figures: &[],
    across: [28, 38],
    length: Length::Usual,
    daylight: &[],
    spoilt_by: &[],
};
const VORTICES: Act =
    Act { shapes: &["flow"], generators: &[], across: [38, 48], length: Length::Long, ..CORAL };
const SUNFLOWER: Act =
    Act { shapes: &["sunflower"], across: [36, 44], length: Length::Usual, ..VORTICES };
const FAT_RIBBONS: Act = Act {
    shapes: &["square", "hex", "triangle"],
    generators: WINDING,
    script: Script::Walk,
    across: [12, 16],
    ..CORAL
};

// The dead-end filler only scatters specks in `glow`, and the smart solver's marks hide a weave's crossings.
const GLOWING_CORAL: Act =
    Act { style: "glow", across: [24, 32], spoilt_by: &["dead-end-filler"], ..CORAL };
const GLOWING_VORTICES: Act = Act {
    shapes: &["flow"],
    generators: &[],
    across: [32, 36],
    length: Length::Long,
    ..GLOWING_CORAL
};
const GLOWING_WALK: Act = Act {
    style: "glow",
    shapes: &["triangle", "hex"],
    across: [14, 19],
    spoilt_by: &["dead-end-filler", "weave"],
    ..FAT_RIBBONS
};

const LANTERN: Act = Act {
    style: "relief",
    shapes: &["square"],
    across: [15, 19],
    length: Length::Long,
    ..FAT_RIBBONS
};

const HEDGE: Act = Act {
    style: "hedge",
    shapes: &["square"],
    across: [14, 16],
    length: Length::Long,
    daylight: IN_THE_SUN,
    ..FAT_RIBBONS
};
const HEDGE_VORTICES: Act = Act { shapes: &["flow"], generators: &[], across: [23, 26], ..HEDGE };

const RIVER: Act = Act {
    style: "river",
    generators: &["rivers"],
    across: [48, 56],
    length: Length::Long,
    ..CORAL
};
const RIVER_VORTICES: Act = Act { style: "river", across: [44, 50], ..VORTICES };

static LIVELY: [Act; 25] = [
    CORAL,
    VORTICES,
    SUNFLOWER,
    FAT_RIBBONS,
    Act {
        field: Some("waves"),
        across: [32, 35],
        length: Length::Usual,
        daylight: ON_PAPER,
        ..VORTICES
    },
    Act { shapes: &["weave"], across: [10, 12], length: Length::Short, ..CORAL },
    GLOWING_CORAL,
    Act { script: Script::Meeting, ..GLOWING_VORTICES },
    Act { figures: &["heart", "star"], length: Length::Usual, ..GLOWING_VORTICES },
    Act { shapes: &["hex", "square"], script: Script::Race, across: [16, 19], ..GLOWING_WALK },
    Act { script: Script::Meeting, across: [18, 22], ..GLOWING_WALK },
    LANTERN,
    Act { shapes: &["polar"], across: [16, 19], ..LANTERN },
    Act { shapes: &["polar", "square"], across: [13, 15], daylight: ON_PAPER, ..LANTERN },
    Act { shapes: &["flow"], generators: &[], across: [24, 27], ..LANTERN },
    HEDGE,
    Act { script: Script::Meeting, ..HEDGE_VORTICES },
    Act {
        shapes: &["polar", "sunflower"],
        generators: BRANCHING,
        script: Script::Flood,
        across: [20, 22],
        length: Length::Usual,
        ..HEDGE
    },
    Act { shapes: &["square", "hex"], daylight: &[], ..HEDGE },
    Act { script: Script::Flood, length: Length::Usual, ..HEDGE_VORTICES },
    Act {
        generators: BRANCHING,
        script: Script::Flood,
        across: [10, 11],
        length: Length::Short,
        ..HEDGE
    },
    RIVER,
    RIVER_VORTICES,
    Act { figures: &["heart", "star", "ring"], length: Length::Usual, ..RIVER },
    Act {
        shapes: &["hex", "organic"],
        generators: BRANCHING,
        across: [34, 40],
        length: Length::Usual,
        ..RIVER
    },
];

/// The calm tour has only floods, which have no moving head to draw the eye.
static CALM: [Act; 13] = [
    CORAL,
    Act { length: Length::Usual, ..VORTICES },
    SUNFLOWER,
    Act { shapes: &["hex", "triangle"], ..GLOWING_CORAL },
    Act { length: Length::Usual, ..GLOWING_VORTICES },
    Act {
        generators: BRANCHING,
        script: Script::Flood,
        length: Length::Usual,
        daylight: &[],
        ..HEDGE
    },
    Act { script: Script::Flood, length: Length::Usual, daylight: &[], ..HEDGE_VORTICES },
    Act { length: Length::Usual, ..RIVER },
    Act { length: Length::Usual, ..RIVER_VORTICES },
    Act { shapes: &["weave", "square"], across: [18, 24], ..CORAL },
    GLOWING_CORAL,
    Act {
        shapes: &["hex"],
        generators: BRANCHING,
        script: Script::Flood,
        length: Length::Usual,
        daylight: &[],
        ..HEDGE
    },
    Act {
        shapes: &["hex"],
        generators: BRANCHING,
        across: [34, 40],
        length: Length::Usual,
        ..RIVER
    },
];

/// The acts for a style that has none of its own.
static GENERAL: [Act; 2] = [GLOWING_CORAL, GLOWING_WALK];

/// The acts for a style. The list is never empty.
pub fn acts(mood: Mood, style: &Style) -> Vec<&'static Act> {
    let tables: &[&'static [Act]] = match mood {
        Mood::Lively => &[&LIVELY],
        Mood::Calm => &[&CALM, &LIVELY],
    };
    let own = |table: &&'static [Act]| {
        Vec::from_iter(table.iter().filter(|act| act.style == style.name()))
    };
    tables.iter().map(own).find(|acts| !acts.is_empty()).unwrap_or(GENERAL.iter().collect())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::maze::{Field, Figure, Generator, Shape};
    use crate::paint::Theme;

    #[test]
    fn every_name_in_an_act_exists_and_a_style_without_acts_gets_some() {
        fn all_exist<T: Entry>(names: &[&str]) -> bool {
            names.iter().all(|name| T::named(name).is_some())
        }
        for act in LIVELY.iter().chain(&CALM) {
            assert!(all_exist::<Style>(&[act.style]) && all_exist::<Shape>(act.shapes));
            assert!(
                all_exist::<Generator>(act.generators) && all_exist::<Field>(act.field.as_slice())
            );
            assert!(all_exist::<Figure>(act.figures) && all_exist::<Theme>(act.daylight));
        }
        for mood in [Mood::Lively, Mood::Calm] {
            assert!(!acts(mood, Style::plain()).is_empty());
        }
    }
}
