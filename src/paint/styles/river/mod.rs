//! A maze's passages as a river system at night.
//!
//! The `network` gives each cell a stretch of stream. The backdrop has the `land` and the dark streams, and
//! the `lights` are dabs.

mod land;
mod lights;
mod look;
mod network;

use look::RiverLook;
use network::{MapKind, Network};

use crate::geometry::{Point, Rect};
use crate::maze::{Cell, Maze, Plan, Shape};
use crate::paint::factory::Setup;
use crate::paint::motion::rhythm::Rhythm;
use crate::paint::scenery::{self, Backdrop, Blend, Dab, DabLayer, Landscape, Noise};
use crate::paint::shaded::Pose;
use crate::paint::styles::{FROM_ABOVE, Footprint, MazeExtent, UsualRoute};
use crate::paint::viewpoint::Course;
use crate::paint::{OutputKind, Painter, Projection, ViewAngles, Viewpoint, Viewport};
use crate::scene::Scene;

pub const FOOTPRINT: Footprint = Footprint {
    cells: [18.0, 23.0],
    // A disc is an island in the sea.
    widest_screen_for_a_disc: 1.8,
    has_room_for_a_bridge: false,
    usual_route: UsualRoute::Inward,
    fill: Some(fill),
    ..FROM_ABOVE
};

/// The streams have no outer wall, so they need no margin. A disc needs some sea around it.
fn fill(_: ViewAngles, viewport: &Viewport, shape: &Shape, cell: f32) -> MazeExtent {
    let margin = if shape.is_disc() { 5.0 } else { 1.0 };
    (viewport.size.extent() * (1.0 / cell) - Point::both(margin), None)
}

const SHALLOWS: DabLayer = DabLayer::new(0, Blend::Glow).merged();
const ISLAND: DabLayer = DabLayer::new(1, Blend::Cover).merged();
const VALLEY: DabLayer = DabLayer::new(2, Blend::Darken).merged();
/// The light of the villages on the land and in the air.
const HAZE: DabLayer = DabLayer::new(3, Blend::Glow);
const WATER: DabLayer = DabLayer::new(4, Blend::Cover).merged();
const SHEEN: DabLayer = DabLayer::new(5, Blend::Glow).merged();
const ROUTE_HALO: DabLayer = DabLayer::new(6, Blend::Glow).merged();
const ROUTE: DabLayer = DabLayer::new(7, Blend::Cover).merged();
const ROUTE_CORE: DabLayer = DabLayer::new(8, Blend::Glow).merged();
const HINT: DabLayer = DabLayer::new(10, Blend::Cover);
const SPARK: DabLayer = DabLayer::new(9, Blend::Glow);

/// What stays the same for as long as a maze is shown.
struct RiverSystem {
    maze: Maze,
    projection: Projection,
    network: Network,
    look: RiverLook,
    /// Whether the maze has an outline of its own, which is drawn as a coast.
    is_island: bool,
    is_played: bool,
    route_length: usize,
    noise: Noise,
}

pub fn painter(scene: &Scene, setup: Setup) -> Box<dyn Painter> {
    let maze = setup.extras.finished_maze;
    let noise = Noise::new(setup.choice.id);
    let is_figure = maze.grid.is_figure() && !setup.extras.is_cut_to_monitors;
    let is_island = is_figure || maze.grid.hub().is_some();
    let kind = match setup.choice.output_kind {
        OutputKind::Game => MapKind::Game,
        _ if is_figure => MapKind::Masked,
        _ => MapKind::Free,
    };
    let system = RiverSystem {
        maze: maze.clone(),
        projection: setup.projection(maze.grid.extent()),
        network: Network::new(maze, noise, kind, is_island),
        look: RiverLook::new(setup.choice.palette),
        is_island,
        is_played: kind == MapKind::Game,
        route_length: maze.route_length(),
        noise,
    };
    scenery::painter(scene, setup, system)
}

impl RiverSystem {
    /// Converts a length from cells to pixels.
    fn pixels(&self, cells: f32) -> f32 {
        cells * self.projection.scale
    }

    /// The dabs of a stretch of stream, which are like `dab` but have the stream's place and width.
    /// `radius` turns the stream's radius into the dabs' radius, both in cells.
    fn along(
        &self,
        stretch: network::Stretch,
        dab: Dab,
        radius: impl Fn(f32) -> f32,
    ) -> impl Iterator<Item = Dab> {
        let radii = stretch.radii.map(|it| self.pixels(radius(it)));
        Dab { radii, ..dab }.along(stretch.curve.map(|it| self.projection.point(it)))
    }
}

impl Viewpoint for RiverSystem {
    fn projection(&self) -> Projection {
        self.projection
    }

    fn wall_radius(&self) -> Option<f32> {
        None
    }

    fn course(&self, cell: Cell) -> Option<Course> {
        let stretch = self.network.stretch(cell);
        let radius = if self.network.is_dry(cell) { 0.0 } else { stretch.radii[0] };
        let light_at_end = if self.network.is_spring(cell) { lights::VILLAGE_RADIUS } else { 0.0 };
        Some(Course {
            from: self.network.downstream(cell),
            curve: stretch.curve,
            radius,
            light_at_end,
        })
    }
}

impl Landscape for RiverSystem {
    const RHYTHM: Rhythm = lights::rhythm;

    fn maze(&self) -> &Maze {
        &self.maze
    }

    fn backdrop_of(&self, cell: Cell) -> Rect {
        let stretch = self.network.stretch(cell);
        let stream = stretch
            .curve
            .bounds()
            .grown(land::valley_reach(stretch.radii[0].max(stretch.radii[1])));
        Rect::around(
            self.projection
                .bounds(stream.span(self.maze.grid.bounds(cell).grown(network::WANDERING))),
        )
    }

    fn shade_backdrop(&self, block: Rect, shown: &[bool], backdrop: &mut Backdrop) {
        self.shade_land(block, shown, backdrop);
    }

    fn draw_cell(&self, pose: Pose, cell: Cell, out: &mut Vec<Dab>) {
        self.draw_lights(pose, cell, out);
    }

    fn draw_tokens(&self, pose: Pose, out: &mut Vec<Dab>) {
        if pose.scene.shows_ends() {
            self.draw_beacons(pose, out);
        }
    }
}
