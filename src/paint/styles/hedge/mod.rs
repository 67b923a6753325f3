//! A clipped hedge maze, seen from the air.
//!
//! The backdrop has the lawn, the gravel and the hedges: `ground_plan` measures where they are, and
//! `sunlight` shades them. The `ornaments` and the `fountain` are added to it. The `walker` and its `marks`
//! are laid over it.

mod brush;
mod fountain;
mod ground_plan;
mod layout;
mod marks;
mod ornaments;
mod sunlight;
mod texture;
mod walker;
mod weather;

use ground_plan::GroundPlan;
pub use layout::FOOTPRINT;
use layout::Goal;
use texture::Textures;
use weather::Weather;

use crate::geometry::{Point, Rect};
use crate::maze::{Cell, Maze, Plan};
use crate::paint::factory::Setup;
use crate::paint::motion::passages::Passages;
use crate::paint::motion::rhythm::Rhythm;
use crate::paint::scenery::{self, Backdrop, Blend, Dab, DabLayer, Landscape, Noise};
use crate::paint::shaded::Pose;
use crate::paint::{Painter, Palette, Projection, Viewpoint};
use crate::scene::{Activity, Scene};

/// Half the thickness of a hedge, and its height, in cells.
const HEDGE_RADIUS: f32 = 0.19;
const HEDGE_HEIGHT: f32 = 0.4;
/// How far up the screen the top of a hedge lies from its foot, in cells.
const HEDGE_RISE: f32 = 0.19;

/// A tint on the ground.
const WASH: DabLayer = DabLayer::new(0, Blend::Darken).merged().on_ground();
const WATER: DabLayer = DabLayer::new(1, Blend::Dye).merged().on_ground();
/// Flat things that lie on the ground.
const FLAT: DabLayer = DabLayer::new(2, Blend::Dye).on_ground();
const SHADOW: DabLayer = DabLayer::new(3, Blend::Darken).merged().on_ground();
const THREAD: DabLayer = DabLayer::new(4, Blend::Cover).merged().on_ground();
const STANDING: DabLayer = DabLayer::new(5, Blend::Cover);
const LAMPLIGHT_ON_GROUND: DabLayer = DabLayer::new(6, Blend::Illuminate).merged().on_ground();
const LAMPLIGHT: DabLayer = DabLayer::new(7, Blend::Illuminate).merged();
/// The walkers, and all that flies.
const MOVING: DabLayer = DabLayer::new(8, Blend::Cover);
const GLOW: DabLayer = DabLayer::new(9, Blend::Glow);

/// What stays the same for as long as a maze is shown.
struct Garden {
    maze: Maze,
    area: Rect,
    projection: Projection,
    goal: Goal,
    palette: Palette,
    light_strength: f32,
    weather: Weather,
    textures: Textures,
    noise: Noise,
}

pub fn painter(scene: &Scene, setup: Setup) -> Box<dyn Painter> {
    let (maze, palette) = (setup.extras.finished_maze, setup.choice.palette);
    let noise = Noise::new(setup.choice.id);
    let goal = Goal::new(&setup.extras);
    let projection = layout::projection(&setup, &goal);
    let garden = Garden {
        maze: maze.clone(),
        area: setup.extras.area,
        projection,
        goal,
        palette: palette.clone(),
        light_strength: scenery::light_strength(palette),
        weather: Weather::new(noise.of("weather"), palette),
        textures: Textures::new(noise.of("textures"), projection.scale),
        noise,
    };
    scenery::painter(scene, setup, garden)
}

impl Garden {
    /// Converts a length from cells to pixels.
    fn pixels(&self, cells: f32) -> f32 {
        cells * self.projection.scale
    }

    /// Where the things that lie in the middle of a path are drawn. A hedge hides the near side of the
    /// path behind it, so they lie a little farther back.
    fn passages<'a>(&self, Pose { scene, animator }: Pose<'a>) -> Passages<'a> {
        let origin = self.projection.origin - Point::new(0.0, self.pixels(HEDGE_RISE * 0.3));
        Passages {
            scene,
            projection: Projection { origin, ..self.projection },
            heads: &animator.heads,
        }
    }
}

impl Viewpoint for Garden {
    fn projection(&self) -> Projection {
        self.projection
    }

    fn wall_radius(&self) -> Option<f32> {
        Some(HEDGE_RADIUS * 1.15)
    }

    fn pixel_at(&self, place: Point, height: f32) -> Point {
        self.projection.point(place - Point::new(0.0, HEDGE_RISE * height))
    }
}

impl Landscape for Garden {
    const RHYTHM: Rhythm = marks::rhythm;

    fn maze(&self) -> &Maze {
        &self.maze
    }

    fn backdrop_of(&self, cell: Cell) -> Rect {
        // The paths to the gate and around the goal come and go with the two ends.
        if cell == self.maze.entrance.cell || cell == self.maze.exit.cell {
            return self.area;
        }
        let reach = 2.0 * ground_plan::REACH + self.weather.hedge_shadow().length();
        Rect::around(self.projection.bounds(self.maze.grid.bounds(cell).grown(reach)))
    }

    fn shade_backdrop(&self, block: Rect, shown: &[bool], backdrop: &mut Backdrop) {
        sunlight::shade(self, &GroundPlan::new(self, block, shown), block, backdrop);
        scenery::lay_on_backdrop(&self.furniture_near(block, shown), block, backdrop);
    }

    fn draw_cell(&self, pose: Pose, cell: Cell, out: &mut Vec<Dab>) {
        if pose.scene.activity == Activity::AfterFinale {
            self.draw_blossoms(pose.scene, cell, out);
        }
        self.draw_marks(pose, cell, out);
    }

    fn draw_tokens(&self, pose: Pose, out: &mut Vec<Dab>) {
        if pose.scene.shows_ends() {
            self.draw_walkers(pose, out);
            self.draw_hint(pose, out);
            self.draw_celebration(pose.scene, out);
        }
    }
}
