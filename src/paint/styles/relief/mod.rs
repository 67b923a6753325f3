//! The painter that shows a maze as a model on a table, lit by the moon and by a lantern.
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
mod finale;
mod floor_picture;
mod footprint;
mod glow;
mod heights;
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
mod tracking;
mod view;
mod wall;

use cache::Cache;
use camera::Camera;
use finale::Finale;
use floor_picture::FloorPicture;
pub use footprint::{footprint, picture_size};
use heights::Heights;
use lantern::Lantern;
use look::{ReliefLook, THREAD_HEIGHT};
use model::{Model, Parts};
use moonlight::Moonlight;
use shader::{Lights, ReliefShader};
use stage::Stage;
use tracking::TokenState;
pub use view::{Outline, ViewAngles};

use crate::geometry::{Bounds, Direction, Point, Rect, Size};
use crate::maze::{Cell, CellSet, Maze, Plan, Topology};
use crate::paint::canvas::damage::DamageTracker;
use crate::paint::motion::fades::Fades;
use crate::paint::motion::passages::{Passages, Tip};
use crate::paint::{Extras, Frame, Op, Painter, Palette, Projection, Sheet, Style, Viewport};
use crate::scene::Scene;

/// About how many pixels one call paints.
const PIXELS_AT_ONCE: usize = 1 << 17;

/// How far a cell's walls, shadows and embers can pass its edges, in cells.
const OVERHANG: f32 = 0.85;

/// The radius of the space kept for the mark at a gate, in cells.
const GATE_ROOM: f32 = 0.45;

const PAGE_ROUNDS: usize = 3;
/// A page may have this many times the pixels of the maze's cells.
const LARGEST_GROWTH: f32 = 1.5;
/// A page may always have this many pixels, however few cells the maze has.
const PIXELS_ALWAYS_ALLOWED: f32 = 3e7;

/// A cell's parts as they were last painted.
struct PaintedCell {
    parts: Parts,
    pixels: Rect,
}

impl PaintedCell {
    fn new(parts: Parts) -> Box<Self> {
        Box::new(Self { pixels: parts.pixels(), parts })
    }
}

pub struct ReliefPainter {
    stage: Stage,
    has_squares: bool,
    /// The bounds of the maze's outline on the screen.
    maze_pixels: Bounds,
    painted_cells: Vec<Option<Box<PaintedCell>>>,
    tokens: Parts,
    token_state: Option<TokenState>,
    lantern: Option<Lantern>,
    /// The cells that may look different from how they were last drawn.
    stale: CellSet,
    damage: DamageTracker,
    fades: Fades,
    heights: Heights,
    finale: Finale,
    tip: Option<Tip>,
    /// `None` until the painter has first seen the scene.
    was_building: Option<bool>,
    has_painted: bool,
    cache: Cache,
    moonlight: Box<Moonlight>,
    shader: Box<ReliefShader>,
}

/// Points in the plan that enclose a maze's walls and the marks at its gates.
fn outline(maze: &Maze) -> Vec<Point> {
    let grid = &maze.grid;
    let rim =
        grid.rooms().flat_map(|cell| grid.rim(cell).iter().map(move |it| grid.edge(cell, it)));
    let mut places = Vec::from_iter(rim.flat_map(|edge| [edge.from, edge.middle()]));
    for gate in [maze.entrance, maze.exit] {
        let middle =
            gate.side.map_or(grid.centre(gate.cell), |it| grid.edge(gate.cell, it).middle());
        let mark = middle + (middle - grid.centre(gate.cell)).unit() * (GATE_ROOM / 2.0);
        places.extend(Direction::ALL.map(|way| mark + way.step() * GATE_ROOM));
    }
    places
}

/// The size of a picture that the maze fills, with cells about `cell` pixels wide.
pub fn page_for(maze: &Maze, view: ViewAngles, cell: f32) -> Size {
    let places = outline(maze);
    let mut page = Viewport::page_for(maze.grid.extent(), cell).extent();
    // The perspective and the page size depend on each other, so they are refined in turns.
    for _ in 0..PAGE_ROUNDS {
        let height = view.wall_height();
        let camera = Camera::fitting(view, Bounds::default().with(page), &places, height);
        page = camera.picture_of(places.iter().copied(), height).size() * (cell / camera.scale());
    }
    // A long maze that is turned needs a far larger page than a flat one.
    let most = LARGEST_GROWTH * maze.grid.len() as f32 * cell * cell;
    let page = page * (most.max(PIXELS_ALWAYS_ALLOWED) / (page.x * page.y)).sqrt().min(1.0);
    Rect::around(Bounds::default().with(page).grown(footprint::MARGIN_SHARE * cell)).size()
}

impl ReliefPainter {
    /// The maze is fitted to `room`. Its light may spread over all of `extras.area`.
    pub fn new(
        scene: &Scene,
        view: ViewAngles,
        room: Bounds,
        palette: Palette,
        extras: Extras,
    ) -> Self {
        let Extras { area, window, logo, .. } = extras;
        let grid = &scene.maze.grid;
        let places = outline(&scene.maze);
        let camera = Camera::fitting(view, room, &places, view.wall_height());
        let logo = logo.map(|(logo, it)| FloorPicture::new(logo, it.bounds, &palette, &camera));
        let look = ReliefLook::new(palette, scene, view, &camera, &extras);
        let mut damage = DamageTracker::new(area);
        damage.add(area);
        Self {
            has_squares: grid.shape().has_squares,
            maze_pixels: camera.picture_of(places, look.wall_height),
            stage: Stage { camera, look, logo, area, lit_area: extended_past_window(area, window) },
            painted_cells: grid.cells().map(|_| None).collect(),
            tokens: Parts::default(),
            token_state: None,
            lantern: None,
            stale: CellSet::new(grid.len()),
            damage,
            fades: Fades::new(grid.len()),
            heights: Heights::new(grid.len()),
            finale: Finale::default(),
            tip: None,
            was_building: None,
            has_painted: false,
            cache: Cache::default(),
            moonlight: Moonlight::new(),
            shader: ReliefShader::new(),
        }
    }

    fn model<'a>(&'a self, scene: &'a Scene) -> Model<'a> {
        let Self { stage: Stage { camera, look, .. }, fades, heights, finale, tip, .. } = self;
        let passages = Passages { scene, projection: Projection::PLAN, tip: *tip };
        Model { scene, passages, camera, look, fades, heights, finale }
    }

    /// The cells whose parts may reach into these pixels, in sorted order.
    fn cells_near(&self, scene: &Scene, pixels: Rect) -> Vec<Cell> {
        let Stage { camera, look, .. } = &self.stage;
        let halo = (look.strengths.thread.reach * camera.scale()) as i32;
        let seen = camera.around_all_seen_in(pixels.inset(-halo), look.wall_height);
        let mut cells = Vec::new();
        scene.maze.grid.each_cell_in(Bounds::around(seen).grown(OVERHANG), |cell| cells.push(cell));
        // Where walls meet, the order in which they are laid can be seen.
        cells.sort_unstable();
        cells
    }

    fn paint_tile(&mut self, scene: &Scene, tile: Rect, frame: &mut Frame) {
        let cells = self.cells_near(scene, tile);
        for &cell in &cells {
            if self.painted_cells[cell.index()].is_none() {
                self.painted_cells[cell.index()] =
                    Some(PaintedCell::new(self.model(scene).cell(cell)));
            }
        }
        let meets = |pixels: Rect| pixels.clip(tile).is_some();
        let painted_cells =
            cells.iter().filter_map(|cell| self.painted_cells[cell.index()].as_deref());
        let of_cells =
            painted_cells.filter(|painted| meets(painted.pixels)).map(|painted| &painted.parts);
        let mut lights =
            Lights { rooms: Vec::new(), glows: Vec::new(), lantern: self.lantern.as_ref() };
        for parts in [&self.tokens].into_iter().chain(of_cells.clone()) {
            lights.rooms.extend(parts.rooms.iter().filter(|room| meets(room.pixels)));
            lights.glows.extend(parts.glows.iter().filter(|glow| meets(glow.pixels)));
        }
        if !self.cache.knows(tile) {
            let walls = of_cells.flat_map(|parts| &parts.walls);
            let walls = Vec::from_iter(walls.filter(|wall| meets(wall.body.span(wall.shadow))));
            self.moonlight.fill(&mut self.cache, tile, &self.stage, &walls, &lights.rooms);
        }
        let picture = self.shader.shade(tile, &self.stage, &self.cache, &lights);
        frame.ops.extend(picture.within(self.stage.area).map(Op::Picture));
    }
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

impl Painter for ReliefPainter {
    fn style(&self) -> Style {
        Style::Relief
    }

    fn projection(&self) -> Projection {
        Projection { origin: self.maze_pixels.min, scale: self.stage.camera.scale() }
    }

    fn place_at(&self, pixel: Point) -> Point {
        self.stage.camera.place_at(pixel, THREAD_HEIGHT * self.stage.look.wall_height)
    }

    fn direction_of(&self, arrow: Direction) -> Point {
        let way = self.stage.camera.in_plan(arrow.step());
        // When squares are turned by 45 degrees, a small bias gives each arrow its own direction.
        let nearness = |it: &Point| it.dot(way) + 0.01 * it.cross(way);
        let compass = Direction::ALL.map(Direction::step).into_iter();
        let nearest = compass.max_by(|one, other| nearness(one).total_cmp(&nearness(other)));
        if self.has_squares { nearest.unwrap_or(way) } else { way }
    }

    fn update(&mut self, scene: &mut Scene) {
        self.track(scene);
    }

    fn expose(&mut self, area: Rect) {
        self.damage.add(area);
        // Tests also drop the cached state, so that a repaint reveals any errors in it.
        if cfg!(test) {
            self.cache.forget(area);
            self.stale.extend((0..self.painted_cells.len()).map(Cell::new));
        }
    }

    fn is_up_to_date(&self, _: &Scene) -> bool {
        self.stale.is_empty() && self.damage.is_empty()
    }

    fn is_fading(&self) -> bool {
        self.fades.is_moving() || self.heights.is_moving()
    }

    fn paint(&mut self, scene: &mut Scene, frame: &mut Frame) {
        self.catch_up(scene);
        self.has_painted = true;
        self.cache.set_area(self.stage.area);
        frame.is_shaded = true;
        let mut painted = 0;
        while painted < PIXELS_AT_ONCE
            && self.stale.is_empty()
            && let Some(tile) = self.damage.pop()
        {
            self.paint_tile(scene, tile, frame);
            painted += tile.size().area();
        }
    }

    fn paint_band(&mut self, scene: &Scene, band: Rect, frame: &mut Frame) {
        while !self.stale.is_empty() {
            self.catch_up(scene);
        }
        self.painted_cells.fill_with(|| None);
        for tile in DamageTracker::tiles_of(band) {
            self.cache = Cache::default();
            self.cache.set_area(tile);
            self.paint_tile(scene, tile, frame);
        }
    }

    /// Light cannot be described as shapes, so the sheet gets one raster picture.
    fn describe(&mut self, scene: &mut Scene, sheet: &mut Sheet) {
        let area = self.stage.area;
        let mut frame = Frame::default();
        self.paint_band(scene, area, &mut frame);
        sheet.frame.ops.push(Op::Picture(crate::paint::Raster::of(
            area,
            self.stage.look.palette.floor,
            &frame,
        )));
    }
}
