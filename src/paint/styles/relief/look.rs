//! The sizes, colours and lights of a relief, in one palette and at one size.

use super::camera::Camera;
use super::glow::Shine;
use super::light::Light;
use super::room::Filling;
use super::view::ViewAngles;
use crate::geometry::Point;
use crate::maze::{Mark, MarkKind};
use crate::number::eased;
use crate::paint::color::palette::FillId;
use crate::paint::motion::passages::{gradient_share, triangle_wave};
use crate::paint::{Extras, Palette, Rgb};
use crate::scene::Scene;

/// Half the thickness of a wall, in cells.
const WALL_RADIUS: f32 = 0.11;
/// Walls are slimmer where triangles have little room or organic cells have narrow doors.
const SLIM_WALL_RADIUS: f32 = 0.09;
const BEVEL: f32 = 0.045;
const THICKEST_WALL_RADIUS: f32 = 0.2;
/// How far from a wall the floor darkens, in cells.
pub const CONTACT_REACH: f32 = 0.34;
/// The least wall radius and the least bevel, in pixels.
const LEAST_WALL_RADIUS: f32 = 0.9;
const LEAST_BEVEL: f32 = 1.2;

/// A figure or a word whose cells are smaller than this share of the picture's short side is meant
/// to be read from across a room.
const FINE_CELL: f32 = 1.0 / 32.0;
/// The factor by which the contrast of such a figure's walls is raised.
const FIGURE_BOOST: f32 = 1.8;

/// How far a ray to the moon moves, along the screen's axes, while it rises by one cell.
const TO_MOON: Point = Point::new(-0.68, -0.56);

/// Heights as shares of a wall's height. The thread floats, so that the wall in front of it does
/// not hide it.
pub const THREAD_HEIGHT: f32 = 0.36;
pub const LANTERN_HEIGHT: f32 = 0.6;

const FLAME: Light = Light([1.0, 0.62, 0.26]);
/// The colour of a failed branch while it is still cooling.
const COALS: Light = Light([1.0, 0.22, 0.03]);

/// The light of a solver's wave has ripples, without which it would look like paint. This is the
/// distance from a crest to a trough, in moves.
const RIPPLE_LENGTH: f32 = 5.0;
/// The share of the wave's light that is left in a trough.
const IN_TROUGH: f32 = 0.33;

fn ripple(distance: f32) -> f32 {
    falling_to(IN_TROUGH, eased(triangle_wave(distance / RIPPLE_LENGTH)))
}

/// Runs from 1 to `least` as the share runs from 0 to 1.
fn falling_to(least: f32, share: f32) -> f32 {
    1.0 - (1.0 - least) * share
}

/// How much light each kind of room has, and how each thing shines.
pub struct Strengths {
    pub path: f32,
    wave: f32,
    frontier: f32,
    dead: f32,
    skipped: f32,
    surrounded: f32,
    surrounded_paving: f32,
    /// The least and the most contrast between the walls' tops and the table.
    wall_contrast: [f32; 2],
    /// How far the floor of a room is from the table's colour toward the walls'.
    paving: f32,
    pub lantern: f32,
    /// What is left of the floor's colour in the moon's shadow.
    pub shadow: f32,
    pub thread: Shine,
    pub ember: Shine,
    pub flame: Shine,
    pub beam: Shine,
}

const THREAD: Shine = Shine {
    radius: 0.05,
    body: 1.7,
    white: 1.0,
    halo: 0.9,
    spread: 0.09,
    reach: 0.28,
    is_glare: false,
};
const EMBER: Shine =
    Shine { radius: 0.036, body: 1.1, white: 0.15, halo: 0.6, spread: 0.06, reach: 0.2, ..THREAD };
const FLAME_SHINE: Shine = Shine {
    radius: 0.13,
    body: 4.0,
    white: 40.0,
    halo: 4.5,
    spread: 0.16,
    reach: 1.05,
    is_glare: true,
};
const BEAM: Shine = Shine {
    radius: 0.05,
    body: 1.2,
    white: 3.0,
    halo: 2.6,
    spread: 0.2,
    reach: 1.3,
    is_glare: true,
};

const NIGHT: Strengths = Strengths {
    path: 0.42,
    wave: 0.95,
    frontier: 3.2,
    dead: 0.04,
    skipped: 0.055,
    surrounded: 0.004,
    surrounded_paving: -0.25,
    wall_contrast: [68.0, 88.0],
    paving: 0.26,
    lantern: 2.3,
    shadow: 0.3,
    thread: THREAD,
    ember: EMBER,
    flame: FLAME_SHINE,
    beam: BEAM,
};

/// On a light floor, a light tints things with its hue instead of brightening them.
const DAY: Strengths = Strengths {
    path: 0.22,
    wave: 0.75,
    frontier: 1.2,
    dead: 0.3,
    skipped: 0.45,
    surrounded: 0.0,
    surrounded_paving: 3.2,
    wall_contrast: [45.0, 60.0],
    paving: 0.3,
    lantern: 1.9,
    shadow: 0.56,
    thread: Shine { body: 9.0, white: 0.0, halo: 0.25, ..THREAD },
    ember: Shine { body: 5.0, white: 0.0, ..EMBER },
    flame: Shine { radius: 0.19, body: 12.0, white: 60.0, halo: 9.0, ..FLAME_SHINE },
    beam: Shine { body: 4.0, white: 0.0, ..BEAM },
};

#[derive(Clone)]
pub struct ReliefLook {
    pub palette: Palette,
    pub is_daylight: bool,
    pub strengths: &'static Strengths,
    /// The walls' height, radius and bevel are in cells.
    pub wall_height: f32,
    pub wall_radius: f32,
    pub bevel: f32,
    /// How visible the joints between the cells' floor slabs are, from 0 to 1.
    pub joints: f32,
    /// The picture's top, in pixels.
    pub top: f32,
    /// The directions to the moon and to the viewer are in the plan.
    pub to_moon: Point,
    pub to_viewer: Point,
    pub table: Light,
    pub wall: Light,
    /// The colour of a room's floor minus the colour of the table.
    pub paving: Light,
    pub flame: Light,
    route_length: usize,
}

impl ReliefLook {
    pub fn new(
        palette: Palette,
        scene: &Scene,
        view: ViewAngles,
        camera: &Camera,
        extras: &Extras,
    ) -> Self {
        let shape = scene.maze.grid.shape();
        let has_fog = scene.seen.is_some();
        let is_daylight = palette.is_light();
        let strengths = if is_daylight { &DAY } else { &NIGHT };
        let is_fine = camera.scale() < FINE_CELL * extras.area.size().short_side() as f32;
        let boost = if scene.maze.grid.is_figure() && is_fine { FIGURE_BOOST } else { 1.0 };
        let contrast = strengths.wall_contrast.map(|it| it * boost * palette.brightness.sqrt());
        // A dim theme keeps its floor's true black.
        let paving = if palette.brightness < 1.0 { 0.0 } else { strengths.paving };
        let toned = palette.wall.with_contrast(palette.floor, contrast);
        let table = Light::of(palette.floor);
        let is_slim = !shape.has_squares && !shape.is_disc();
        let wall_radius = if is_slim { SLIM_WALL_RADIUS } else { WALL_RADIUS };
        let asked = extras.wall_width.map(|width| width / 2.0 / camera.scale());
        let wall_radius = asked
            .unwrap_or(wall_radius)
            .min(THICKEST_WALL_RADIUS)
            .max(LEAST_WALL_RADIUS / camera.scale());
        Self {
            is_daylight,
            strengths,
            wall_height: view.wall_height(),
            wall_radius,
            bevel: BEVEL.max(LEAST_BEVEL / camera.scale()).min(0.8 * wall_radius),
            joints: if has_fog { 0.0 } else { 1.0 },
            top: extras.area.top as f32,
            to_moon: camera.in_plan(TO_MOON),
            to_viewer: camera.in_plan(Point::new(0.0, 1.0)),
            table,
            wall: Light::of(palette.custom.wall.unwrap_or(toned)),
            paving: Light::of(palette.floor.mix(toned, paving)) - table,
            flame: palette.custom.head.map_or(FLAME, Light::hue_of) * palette.brightness,
            route_length: extras.finished_maze.route_length(),
            palette,
        }
    }

    /// The light for a colour. At night, a dark hue is made stronger than a bright hue.
    fn hue(&self, color: Rgb) -> Light {
        let hue = Light::hue_of(color).deepened();
        if self.is_daylight {
            return hue;
        }
        hue * (self.palette.brightness * (0.5 / hue.luminance().max(0.1)).sqrt())
    }

    /// The path's light at `distance` moves from the entrance.
    pub fn path_hue(&self, distance: f32) -> Light {
        self.hue(self.palette.path_color(gradient_share(distance, self.route_length)))
    }

    pub fn exit_hue(&self) -> Light {
        self.hue(self.palette.path_color(1.0))
    }

    /// The light of a failed branch, where `heat` runs from 1 (hot) to 0 (cold).
    pub fn ember_hue(&self, heat: f32) -> Light {
        let cold = self.hue(self.palette.fill(FillId::DEAD).color);
        cold.mix(COALS * self.palette.brightness, (2.0 * heat).min(1.0))
    }

    pub fn filling(&self, Mark { kind, distance, .. }: Mark) -> Filling {
        let strengths = self.strengths;
        let hue = |fill_id| self.hue(self.palette.fill(fill_id).color);
        let share = gradient_share(distance.into(), self.route_length);
        let wave = || self.hue(self.palette.wave_color(share));
        let light = match kind {
            MarkKind::Blank => Light::default(),
            MarkKind::Path => self.path_hue(distance.into()) * strengths.path,
            MarkKind::Dead => self.ember_hue(0.0) * strengths.dead,
            MarkKind::Skipped => hue(FillId::SKIPPED) * strengths.skipped,
            MarkKind::Surrounded => hue(FillId::SURROUNDED) * strengths.surrounded,
            MarkKind::Explored => wave() * (strengths.wave * ripple(distance.into())),
            MarkKind::Frontier => wave().mix(self.flame, 0.5) * strengths.frontier,
        };
        let paving = if kind == MarkKind::Surrounded { strengths.surrounded_paving } else { 1.0 };
        Filling { light, paving }
    }
}
