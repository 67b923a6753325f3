//! The styles in which a maze can be drawn. A style is a folder here and a row in [`STYLES`].

pub mod flat;
mod glow;
mod hedge;
mod photo;
pub mod relief;
mod ribbon;
mod river;

use std::time::Duration;

use super::factory::Setup;
use super::{Finish, Growth, Painter, ViewAngles, Viewport};
use crate::catalog::{Entry, entries};
use crate::geometry::{Point, Size};
use crate::maze::{Maze, Plan, Shape, Stencil};
use crate::scene::Scene;

pub struct Style {
    name: &'static str,
    about: &'static str,
    pub footprint: Footprint,
    pub building: Building,
    pub finale: Finale,
    pub(super) fallback: Fallback,
    /// A build with less time than this for each change is shown as a reveal, which then costs less
    /// than shading each change.
    pub reveals_builds_faster_than: Duration,
    /// A spreading solver's search is shown as a reveal if each step takes less time than this.
    pub reveals_searches_faster_than: Duration,
    /// Whether the style can be written as SVG or PDF.
    pub has_vector_form: bool,
    /// Whether a player in the fog sees by a lantern, rather than along straight corridors.
    pub has_lantern: bool,
    /// The themes that a tour does not pick for this style.
    pub unsuited_themes: &'static [&'static str],
    /// The defaults of other settings, when this is the only style.
    pub defaults: Option<StyleDefaults>,
    pub(super) painter: fn(&Scene, Setup) -> Box<dyn Painter>,
}

/// The settings that show a style at its best.
pub struct StyleDefaults {
    pub theme: &'static str,
    pub shape: &'static str,
    pub generator: &'static str,
    pub solver: &'static str,
    /// Whether several mazes are made, and the one whose route covers the largest area is kept.
    pub wants_wide_route: bool,
    pub build_time: Duration,
    pub solve_delay: Duration,
    pub solve_time: Option<Duration>,
    pub post_delay: Duration,
}

/// How a reveal shows a build.
#[derive(Clone, Copy, PartialEq)]
pub enum Building {
    /// A light follows the generator, and the walls rise behind it.
    Carving,
    /// A ring spreads from the entrance, and the walls swell behind it. A front that followed the generator
    /// would cut the long shadows into pieces.
    Planting,
    /// A light spreads from the entrance along the passages.
    FromTheEntrance,
}

/// Where a show's route runs, unless the user says where its ends are.
#[derive(Clone, Copy, PartialEq)]
pub enum UsualRoute {
    /// The maze's shape decides.
    ByShape,
    /// From the middle of the bottom edge to a dead end far inside.
    Inward,
    /// From the middle of the bottom edge to a clearing.
    ToAClearing,
}

/// The maze's extent in cells, and a stencil if the maze covers only part of that extent.
pub type MazeExtent = (Point, Option<Stencil>);

type FillScreen = fn(ViewAngles, &Viewport, &Shape, f32) -> MazeExtent;

/// The room that a style's mazes take on a screen or a page.
pub struct Footprint {
    /// The range from which cell sizes are picked at 1080p, in pixels.
    pub cells: [f32; 2],
    /// A disc leaves too much of a screen empty if the width is more than this times the height.
    pub widest_screen_for_a_disc: f32,
    /// Whether a corridor can cross the logo.
    pub has_room_for_a_bridge: bool,
    pub usual_route: UsualRoute,
    /// Finds the maze that fills a screen, with cells of a size. `None` if that maze simply has the
    /// screen's shape.
    pub fill: Option<FillScreen>,
    /// The size of a picture that a maze fills, with cells of a size.
    pub(super) page: fn(&Maze, ViewAngles, f32) -> Size,
}

/// What happens when a maze has been solved, and how long that takes if there is time for it.
#[derive(Clone, Copy, PartialEq)]
pub enum Finale {
    None,
    /// The exit flares, and then light spreads from it along the passages. Behind the light
    /// is the picture that the shader draws after the finale.
    Spreading(Duration),
    /// The exit flares, and then the passages widen, outward from the exit, until they merge into a
    /// photograph.
    Merging(Duration),
    /// The exit flares, and then the picture that follows the finale spreads from it as a ring.
    Rippling(Duration),
}

/// The names of the styles that are drawn instead, where a style cannot be.
pub struct Fallback {
    /// For a display with few colours, or cells that a halo would drown.
    pub when_plain: Option<&'static str>,
    pub for_a_weave: Option<&'static str>,
}

const FROM_ABOVE: Footprint = Footprint {
    cells: [18.0, 44.0],
    widest_screen_for_a_disc: 1.34,
    has_room_for_a_bridge: true,
    usual_route: UsualRoute::ByShape,
    fill: None,
    page: |maze, _, cell| Viewport::page_for(maze.grid.extent(), cell),
};

const GLOW: Style = Style {
    name: "glow",
    about: "thin walls that catch the light of a curved, glowing path",
    footprint: FROM_ABOVE,
    building: Building::Carving,
    finale: Finale::Spreading(Duration::from_secs(4)),
    fallback: Fallback { when_plain: Some("flat"), for_a_weave: None },
    reveals_builds_faster_than: Duration::ZERO,
    reveals_searches_faster_than: Duration::ZERO,
    has_vector_form: true,
    has_lantern: false,
    // The bright walls of this theme clutter the picture.
    unsuited_themes: &["blueprint"],
    defaults: None,
    painter: glow::painter,
};

/// What the styles that are landscapes have in common. A landscape knows only the finished maze, so a reveal shows
/// every build.
const LANDSCAPE: Style = Style {
    fallback: Fallback { when_plain: Some("flat"), for_a_weave: Some("glow") },
    reveals_builds_faster_than: Duration::from_secs(3600),
    has_vector_form: false,
    ..GLOW
};

static STYLES: [Style; 6] = [
    Style {
        name: "flat",
        about: "plain walls and marks, as in the original",
        finale: Finale::None,
        fallback: Fallback { when_plain: None, for_a_weave: None },
        unsuited_themes: &[],
        painter: flat::painter,
        ..GLOW
    },
    GLOW,
    Style {
        name: "ribbon",
        about: "no walls: rounded passages that change colour",
        // Only a maze of small cells is built this fast. In large cells, a reveal would give each growing
        // passage a misshapen end.
        reveals_builds_faster_than: Duration::from_micros(1200),
        reveals_searches_faster_than: Duration::from_millis(5),
        unsuited_themes: &[],
        painter: ribbon::painter,
        ..GLOW
    },
    Style {
        name: "relief",
        about: "a model with real walls, lit by the solver's lantern",
        footprint: relief::FOOTPRINT,
        fallback: Fallback { when_plain: Some("flat"), for_a_weave: Some("glow") },
        reveals_builds_faster_than: Duration::from_millis(25),
        has_vector_form: false,
        has_lantern: true,
        // Relief is a scene at night, for which the floor of this theme is too bright.
        unsuited_themes: &["blueprint"],
        painter: relief::painter,
        ..GLOW
    },
    Style {
        name: "hedge",
        about: "a clipped hedge maze in the sun, in which a walker lays a red thread",
        footprint: hedge::FOOTPRINT,
        building: Building::Planting,
        finale: Finale::Rippling(Duration::from_secs(5)),
        defaults: Some(StyleDefaults {
            theme: "meadow",
            shape: "square",
            generator: "backtracker",
            solver: "smart",
            wants_wide_route: true,
            build_time: Duration::from_secs(5),
            solve_delay: Duration::from_millis(140),
            solve_time: None,
            post_delay: Duration::from_secs(8),
        }),
        painter: hedge::painter,
        ..LANDSCAPE
    },
    Style {
        name: "river",
        about: "a river system at night; light travels upstream to the villages",
        footprint: river::FOOTPRINT,
        building: Building::FromTheEntrance,
        finale: Finale::Rippling(Duration::from_secs(4)),
        reveals_searches_faster_than: Duration::from_millis(25),
        defaults: Some(StyleDefaults {
            theme: "midnight",
            shape: "organic",
            generator: "rivers",
            solver: "flood",
            wants_wide_route: false,
            build_time: Duration::from_secs(5),
            solve_delay: Duration::ZERO,
            solve_time: Some(Duration::from_secs(16)),
            post_delay: Duration::from_secs(8),
        }),
        // A river at night needs a dark floor around it.
        unsuited_themes: &["blueprint", "paper", "pastel", "meadow"],
        painter: river::painter,
        ..LANDSCAPE
    },
];

/// These two styles are used when there is a photograph. They cannot be chosen by name.
const PHOTO_AS_MAZE: Style = Style {
    name: "picture",
    about: "passages that uncover a photograph",
    fallback: Fallback { when_plain: None, for_a_weave: None },
    reveals_builds_faster_than: Duration::from_secs(1),
    reveals_searches_faster_than: Duration::from_secs(1),
    painter: photo::painter,
    ..GLOW
};
const PHOTO: Style = Style { finale: Finale::Merging(Duration::from_secs(6)), ..PHOTO_AS_MAZE };

entries!(Style, "style", STYLES);

impl Style {
    /// The style with nothing but walls and marks.
    pub fn plain() -> &'static Self {
        &Self::all()[0]
    }

    pub fn for_photos(finish: Finish) -> &'static Self {
        match finish {
            Finish::Photo => &PHOTO,
            Finish::Maze => &PHOTO_AS_MAZE,
        }
    }

    /// Whether the style has light, animates between steps, and has a finale.
    pub fn is_animated(&self) -> bool {
        self.finale != Finale::None
    }
}

impl Finale {
    pub fn length(self) -> Duration {
        match self {
            Self::None => Duration::ZERO,
            Self::Spreading(length) | Self::Merging(length) | Self::Rippling(length) => length,
        }
    }
}

impl Building {
    /// How the walls come in a build, and go in a drain.
    pub fn growth(self) -> Growth {
        match self {
            Self::Carving => Growth::Walls,
            Self::Planting => Growth::Hedges,
            Self::FromTheEntrance => Growth::None,
        }
    }
}
