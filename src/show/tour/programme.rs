//! What the tour shows: the styles, shapes, generators and solvers that look good together.

use crate::config::Mood;
use crate::paint::Style;

pub struct MazeKind {
    pub style: Style,
    pub shapes: &'static [&'static str],
    pub generators: &'static [&'static str],
    pub solvers: &'static [&'static str],
    /// The least and the greatest number of cells along the screen's short side.
    pub across: [u32; 2],
}

/// Generators that make long corridors, along which a walker moves slowly enough to be watched.
const WINDING: &[&str] = &["backtracker", "hunt-and-kill"];
/// Generators that make many forks, which give a flood a broad front.
const BRANCHING: &[&str] = &["wilson", "sets"];

const RIBBON_FLOOD: MazeKind = MazeKind {
    style: Style::Ribbon,
    shapes: &["triangle", "hex"],
    generators: BRANCHING,
    solvers: &["flood"],
    across: [30, 56],
};
const GLOW_FLOOD: MazeKind = MazeKind {
    style: Style::Glow,
    shapes: &["hex", "organic", "triangle", "polar"],
    across: [26, 52],
    ..RIBBON_FLOOD
};
const GLOW_WALK: MazeKind = MazeKind {
    style: Style::Glow,
    shapes: &["square", "hex", "organic", "triangle", "polar"],
    generators: WINDING,
    solvers: &["smart"],
    across: [12, 22],
};
const RELIEF_WALK: MazeKind = MazeKind {
    style: Style::Relief,
    shapes: &["square", "hex", "organic"],
    across: [15, 24],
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
    MazeKind { style: Style::Ribbon, across: [13, 24], ..GLOW_WALK },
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

pub fn maze_kinds(mood: Mood) -> &'static [MazeKind] {
    match mood {
        Mood::Lively => &LIVELY,
        Mood::Calm => &CALM,
    }
}
