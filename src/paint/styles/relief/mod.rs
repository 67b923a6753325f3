//! A maze as a model on a table, lit by the moon and by a lantern.
//!
//! The camera stands still. Each cell has a `model` of walls, rooms and glows, and a change to the
//! model damages the pixels that it can reach. What a pixel shows by `moonlight` is kept in a
//! `cache` until a wall moves, and the `shader` adds the other lights.
//!
//! The *thread* is the glowing path, the *lantern* is the light at the solver's head, the *beacon*
//! marks the exit, and *embers* mark dead ends.

mod block;
mod cache;
mod camera;
mod floor_picture;
mod footprint;
mod glow;
mod lantern;
mod light;
mod look;
mod model;
mod moonlight;
mod room;
mod shader;
mod stage;
mod surfaces;
#[cfg(test)]
mod tests;
mod view;
mod wall;

use std::sync::Arc;

use cache::Cache;
use camera::Camera;
use floor_picture::FloorPicture;
pub use footprint::FOOTPRINT;
use lantern::Lantern;
use look::ReliefLook;
use model::{Model, Parts, differences};
use moonlight::Moonlight;
use shader::{BlockShader, Lights};
use stage::Stage;
pub use view::{Outline, ViewAngles};

use crate::geometry::{Bounds, Rect};
use crate::maze::{Cell, Plan, Topology};
use crate::paint::canvas::damage::DamageTracker;
use crate::paint::factory::Setup;
use crate::paint::motion::animator::{Animator, Manner};
use crate::paint::motion::passages::Passages;
use crate::paint::motion::pulse::Pulse;
use crate::paint::motion::rhythm;
use crate::paint::shaded::{PixelCache, Pose, ShadedPainter, Shader};
use crate::paint::{Extras, Painter, Projection, Raster, Viewpoint};
use crate::scene::Scene;

/// How far a cell's walls, shadows and embers can pass its edges, in cells.
const OVERHANG: f32 = 0.85;

/// The capacity for a list of the cells or lights near a tile. Few tiles have more, so the list seldom grows.
const INITIAL_CAPACITY: usize = 64;

/// Parts as they were last painted, with the pixels that they reach.
#[derive(Default)]
struct PaintedParts {
    parts: Box<Parts>,
    pixels: Rect,
}

impl PaintedParts {
    fn new(parts: Parts) -> Self {
        Self { pixels: parts.pixels(), parts: Box::new(parts) }
    }
}

struct ReliefShader {
    stage: Arc<Stage>,
    painted_cells: Vec<Option<PaintedParts>>,
    /// The beacon has many parts and seldom changes, so it is built again only for a new strength.
    beacon: PaintedParts,
    beacon_strength: Option<f32>,
    tokens: Parts,
    lanterns: Vec<Lantern>,
    cache: Cache,
    moonlight: Box<Moonlight>,
    blocks: Box<BlockShader>,
}

pub fn painter(scene: &Scene, setup: Setup) -> Box<dyn Painter> {
    let Extras { area, window, logo, clearing, .. } = setup.extras;
    let (view, palette) = (setup.choice.view, setup.choice.palette);
    let grid = &scene.maze.grid;
    let middle = setup.place().bounds().middle();
    let half = footprint::picture_size(&setup.choice.viewport, setup.cell) * 0.5;
    let room = Bounds { min: middle - half, max: middle + half };
    let places = footprint::outline(&scene.maze);
    let camera = Camera::fitting(view, room, &places, view.wall_height());
    let stage = Stage {
        camera,
        look: ReliefLook::new(palette.clone(), scene, view, &camera, &setup.extras),
        logo: logo
            .zip(clearing)
            .map(|(logo, it)| FloorPicture::new(logo, it.bounds, palette, &camera)),
        area,
        has_squares: grid.shape().has_squares,
        maze_pixels: camera.picture_of(places, view.wall_height()),
        rows: (area.top..area.bottom).map(|y| camera.row(y as f32 + 0.5)).collect(),
        lit_area: extended_past_window(area, window),
    };
    let shader = ReliefShader::new(Arc::new(stage), grid.len());
    Box::new(ShadedPainter::new(setup.style, area, palette, shader, scene))
}

/// The area, with each side that lies on the window's edge moved far outward.
fn extended_past_window(area: Rect, window: Rect) -> Rect {
    let far = window.inset(-window.size().short_side());
    Rect {
        left: if area.left <= window.left { far.left } else { area.left },
        top: if area.top <= window.top { far.top } else { area.top },
        right: if area.right >= window.right { far.right } else { area.right },
        bottom: if area.bottom >= window.bottom { far.bottom } else { area.bottom },
    }
}

fn model<'a>(
    Stage { camera, look, .. }: &'a Stage,
    Pose { scene, animator }: Pose<'a>,
) -> Model<'a> {
    let Animator { fades, heights, heads, pulse, .. } = animator;
    let heights = heights.as_ref().expect("the manner asks for walls that move");
    let passages = Passages { scene, projection: Projection::PLAN, heads };
    Model { scene, passages, camera, look, fades, heights, pulse: *pulse }
}

impl ReliefShader {
    fn new(stage: Arc<Stage>, cells: usize) -> Self {
        Self {
            stage,
            painted_cells: (0..cells).map(|_| None).collect(),
            beacon: PaintedParts::default(),
            beacon_strength: None,
            tokens: Parts::default(),
            lanterns: Vec::new(),
            cache: Cache::default(),
            moonlight: Moonlight::new(),
            blocks: BlockShader::new(),
        }
    }

    /// The cells whose parts may reach into these pixels, in sorted order.
    fn cells_near(&self, scene: &Scene, pixels: Rect) -> Vec<Cell> {
        let Stage { camera, look, .. } = &*self.stage;
        let halo = (look.strengths.thread.reach * camera.scale()) as i32;
        let seen = camera.around_all_seen_in(pixels.inset(-halo), look.wall_height);
        let mut cells = Vec::with_capacity(INITIAL_CAPACITY);
        scene.maze.grid.each_cell_in(Bounds::around(seen).grown(OVERHANG), |cell| cells.push(cell));
        // Where walls meet, the order in which they are laid can be seen.
        cells.sort_unstable();
        cells
    }
}

impl Shader for ReliefShader {
    fn manner(&self) -> Manner {
        let cell = self.stage.camera.scale();
        Manner {
            rhythm: rhythm::on_the_beat,
            has_walls: true,
            walls_move: true,
            blends_at_doors: true,
            pulse_lights_rooms: true,
            longest_pulse: Pulse::longest_in(self.stage.area, cell),
            faded_in_a_second: 2e6,
            cell,
        }
    }

    fn viewpoint(&self) -> Arc<dyn Viewpoint> {
        self.stage.clone()
    }

    fn bounds(&self) -> Rect {
        self.stage.area
    }

    fn fresh_copy(&self) -> Self {
        Self::new(Arc::clone(&self.stage), self.painted_cells.len())
    }

    fn renew_cell(&mut self, pose: Pose, cell: Cell, damage: &mut DamageTracker) {
        // A cell that has not been painted yet has nothing to compare with.
        let Some(old) = self.painted_cells[cell.index()].take() else { return };
        let new = model(&self.stage, pose).cell(cell);
        new.note_light_changes(&old.parts, damage);
        if old.parts.rooms.len() != new.rooms.len() {
            // The cache knows which room each pixel shows.
            old.parts.rooms.iter().chain(&new.rooms).for_each(|it| self.cache.forget(it.pixels));
        }
        for wall in differences(&old.parts.walls, &new.walls) {
            for pixels in [wall.body, wall.shadow] {
                damage.add(pixels);
                self.cache.forget(pixels);
            }
        }
        self.painted_cells[cell.index()] = Some(PaintedParts::new(new));
    }

    fn renew_tokens(&mut self, pose: Pose, damage: &mut DamageTracker) {
        let model = model(&self.stage, pose);
        let tokens = model.tokens();
        tokens.note_light_changes(&self.tokens, damage);
        self.tokens = tokens;
        if self.beacon_strength != model.beacon_strength() {
            self.beacon_strength = model.beacon_strength();
            let old = std::mem::replace(&mut self.beacon, PaintedParts::new(model.beacon()));
            self.beacon.parts.note_light_changes(&old.parts, damage);
        }
        let eyes = || model.passages.eyes().map(|(_, eye)| eye);
        if !eyes().eq(self.lanterns.iter().map(|lantern| lantern.eye)) {
            let lantern = |eye| Lantern::new(&model, eye);
            let old = std::mem::replace(&mut self.lanterns, eyes().map(lantern).collect());
            for &pixels in old.iter().chain(&self.lanterns).flat_map(|it| &it.pixels) {
                damage.add(pixels);
            }
        }
    }

    fn shade(&mut self, pose: Pose, tile: Rect, cache: PixelCache) -> Option<Raster> {
        let cells = self.cells_near(pose.scene, tile);
        for &cell in &cells {
            let parts = || PaintedParts::new(model(&self.stage, pose).cell(cell));
            self.painted_cells[cell.index()].get_or_insert_with(parts);
        }
        let meets = |pixels: Rect| pixels.clip(tile).is_some();
        let of_cells = cells.iter().filter_map(|cell| self.painted_cells[cell.index()].as_ref());
        let nearby =
            of_cells.chain([&self.beacon]).filter(|it| meets(it.pixels)).map(|it| &*it.parts);
        let mut lights = Lights {
            rooms: Vec::with_capacity(INITIAL_CAPACITY),
            glows: Vec::with_capacity(INITIAL_CAPACITY),
            lanterns: &self.lanterns,
        };
        for parts in [&self.tokens].into_iter().chain(nearby.clone()) {
            lights.rooms.extend(parts.rooms.iter().filter(|room| meets(room.pixels)));
            lights.glows.extend(parts.glows.iter().filter(|glow| meets(glow.pixels)));
        }
        self.cache.set_area(if cache == PixelCache::Keep { self.stage.area } else { tile });
        if !self.cache.knows(tile) {
            let walls = nearby.flat_map(|parts| &parts.walls);
            let walls = Vec::from_iter(walls.filter(|wall| meets(wall.body.span(wall.shadow))));
            self.moonlight.fill(&mut self.cache, tile, &self.stage, &walls, &lights.rooms);
        }
        Some(self.blocks.shade(tile, &self.stage, &self.cache, &lights))
    }

    fn forget(&mut self, area: Rect) {
        self.cache.forget(area);
        for cell in &mut self.painted_cells {
            // A cell that reaches outside the area is still needed, to find what its changes damage.
            cell.take_if(|cell| cell.pixels.clip(area) == Some(cell.pixels));
        }
    }
}
