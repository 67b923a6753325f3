//! What the tour shows: the styles, shapes, generators and solvers that look good together.

use crate::catalog::Entry;
use crate::config::Mood;
use crate::paint::Style;

pub struct MazeKind {
    style: &'static str,
    pub shapes: &'static [&'static str],
    pub generators: &'static [&'static str],
    pub solvers: &'static [&'static str],
    /// The least and the greatest number of cells along the screen's short side.
    pub across: [u32; 2],
    /// The shapes and solvers that make this kind hard to follow, if a user asks for only that one.
    pub spoilt_by: &'static [&'static str],
}

/// Generators that make long corridors, along which a walker moves slowly enough to be watched.
const WINDING: &[&str] = &["backtracker", "hunt-and-kill"];
/// Generators that make many forks, which give a flood a broad front.
const BRANCHING: &[&str] = &["wilson", "sets"];

const RIBBON_FLOOD: MazeKind = MazeKind {
    style: "ribbon",
    shapes: &["triangle", "hex"],
    generators: BRANCHING,
    solvers: &["flood"],
    across: [30, 56],
    spoilt_by: &[],
};
const GLOW_FLOOD: MazeKind = MazeKind {
    style: "glow",
    shapes: &["hex", "organic", "triangle", "polar"],
    across: [26, 52],
    // The dead-end filler only scatters specks.
    spoilt_by: &["dead-end-filler"],
    ..RIBBON_FLOOD
};
const GLOW_WALK: MazeKind = MazeKind {
    style: "glow",
    shapes: &["square", "hex", "organic", "triangle", "polar"],
    generators: WINDING,
    solvers: &["smart"],
    across: [12, 22],
    // The smart solver's marks hide a weave's crossings.
    spoilt_by: &["dead-end-filler", "weave"],
};
const RELIEF_WALK: MazeKind = MazeKind {
    style: "relief",
    shapes: &["square", "hex", "organic"],
    across: [15, 24],
    spoilt_by: &[],
    ..GLOW_WALK
};

static LIVELY: [MazeKind; 13] = [
    RIBBON_FLOOD,
    MazeKind { shapes: &["hex", "triangle", "organic", "polar"], across: [60, 80], ..RIBBON_FLOOD },
    MazeKind {
        shapes: &["weave", "square"],
        solvers: &["flood", "astar"],
        across: [15, 30],
        ..RIBBON_FLOOD
    },
    MazeKind { style: "ribbon", across: [13, 24], spoilt_by: &[], ..GLOW_WALK },
    MazeKind {
        generators: &["hunt-and-kill"],
        solvers: &["flood", "astar"],
        across: [20, 40],
        ..RIBBON_FLOOD
    },
    GLOW_FLOOD,
    GLOW_WALK,
    MazeKind { shapes: &["hex", "triangle", "square"], across: [21, 29], ..GLOW_WALK },
    MazeKind {
        shapes: &["square", "hex"],
        generators: &["division", "eller"],
        solvers: &["flood", "astar"],
        across: [16, 30],
        ..GLOW_FLOOD
    },
    RELIEF_WALK,
    MazeKind { shapes: &["polar"], solvers: &["smart", "flood"], across: [16, 22], ..RELIEF_WALK },
    MazeKind {
        shapes: &["hex", "organic", "square", "triangle"],
        generators: BRANCHING,
        solvers: &["flood", "astar"],
        across: [20, 32],
        ..RELIEF_WALK
    },
    MazeKind {
        shapes: &["square", "hex"],
        generators: &["division", "wilson"],
        solvers: &["smart", "wall-follower"],
        across: [17, 25],
        ..RELIEF_WALK
    },
];

/// The calm tour uses only the flood solver, which has no moving head to draw the eye.
static CALM: [MazeKind; 3] = [
    RIBBON_FLOOD,
    MazeKind { shapes: &["organic", "weave", "square"], across: [22, 40], ..RIBBON_FLOOD },
    MazeKind { shapes: &["hex", "organic", "triangle"], across: [24, 44], ..GLOW_FLOOD },
];

/// The kinds of maze for a style that has no rows of its own.
static GENERAL: [MazeKind; 2] = [GLOW_FLOOD, GLOW_WALK];

/// The kinds of maze for a style. The list is never empty.
pub fn maze_kinds(mood: Mood, style: &Style) -> Vec<&'static MazeKind> {
    let tables: &[&'static [MazeKind]] = match mood {
        Mood::Lively => &[&LIVELY],
        Mood::Calm => &[&CALM, &LIVELY],
    };
    let own = |table: &&'static [MazeKind]| {
        Vec::from_iter(table.iter().filter(|kind| kind.style == style.name()))
    };
    tables.iter().map(own).find(|kinds| !kinds.is_empty()).unwrap_or(GENERAL.iter().collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_row_names_a_style_and_a_style_without_rows_still_has_kinds() {
        assert!(LIVELY.iter().chain(&CALM).all(|kind| Style::named(kind.style).is_some()));
        for mood in [Mood::Lively, Mood::Calm] {
            assert!(!maze_kinds(mood, Style::for_photos(crate::paint::Finish::Photo)).is_empty());
        }
    }
}
