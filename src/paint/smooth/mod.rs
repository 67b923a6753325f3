//! The painter that draws cells of any shape with curves and light.
//!
//! It keeps no picture. Each damaged tile is drawn from scratch, from the strokes of the cells
//! around it, so a partial repaint equals a full one exactly.

mod damage;
mod fades;
mod finale;
mod light;
mod look;
mod route;
mod shader;
mod sketch;
mod tile;
mod tracking;
mod walls;

use std::collections::HashMap;
use std::time::Duration;

use damage::DamageTracker;
use fades::{Fades, Origin};
use finale::{DIMMED, Dimming, Pulse};
use light::{Lamp, LightField, Sampler};
pub use look::SMALLEST_LIT_CELL;
use look::{LineStyle, Look};
use route::{Tip, Tokens};
use shader::Shader;
use sketch::{GATE_REACH, Sketch};
use tile::Tile;

use super::{
    Drawing, Extras, Frame, Gamut, Halo, Layer, LogoPlace, Op, Painter, Palette, Projection, Rgb,
    Sheet, Strokes, Style,
};
use crate::geometry::{Bounds, Point, Rect};
use crate::maze::{Cell, Plan, Topology};
use crate::scene::{Activity, Scene};

/// About how many pixels one call paints.
const PIXELS_AT_ONCE: usize = 1 << 17;

/// How far a cell's strokes can pass its edges, in cells and then in pixels besides.
const OVERHANG: (f32, f32) = (0.29, 1.5);

/// How many more times the light a wall takes.
const WALL_GAIN: f32 = 3.2;

pub struct SmoothPainter {
    /// It draws nothing outside this.
    area: Rect,
    projection: Projection,
    look: Look,
    shader: Shader,
    damage: DamageTracker,
    fades: Fades,
    light: Option<LightField>,
    /// The lamps that the light holds for the path, and the tokens that it holds besides.
    lamps: HashMap<Cell, Lamp>,
    tokens: Tokens,
    tip: Option<Tip>,
    pulse: Pulse,
    dimming: Dimming,
    /// The cells of the route in order, once it has been found.
    route: Vec<Cell>,
    was_building: bool,
    /// When the last enclosed cell so far will have had its turn to go dark.
    next_enclosed: Duration,
    // Kept from tile to tile only for their memory.
    strokes: Strokes,
    tile: Tile,
    sampler: Sampler,
}

impl SmoothPainter {
    /// The logo goes by the style that was asked for, and the rest by the one that is drawn.
    pub fn new(
        scene: &Scene,
        projection: Projection,
        [asked, drawn]: [Style; 2],
        palette: Palette,
        Extras { area, route_length, logo, wall_width }: Extras,
    ) -> Self {
        let maze = &scene.maze;
        let scale = projection.scale;
        let logo = logo.map(|(logo, clearing)| {
            let pixels = |bounds| Rect::around(projection.bounds(bounds));
            let floor = pixels(clearing.bounds);
            let deck = clearing.deck().map(pixels);
            let place = LogoPlace { floor, deck, cell: scale, is_themed: asked.is_lively() };
            logo.picture(place, &palette)
        });
        let look = Look::new(drawn, palette, scale, route_length());
        let mut look = if maze.grid.is_figure() { look.for_figure() } else { look };
        wall_width.into_iter().for_each(|width| look.set_wall_width(width));
        let is_light = look.palette.is_light();
        let has_core = look.core_width > 0.0 && look.palette.brightness == 1.0;
        let shader = Shader {
            floor: look.palette.floor,
            limit: if is_light { Rgb::BLACK } else { Rgb::WHITE },
            wall_gain: if is_light { 0.0 } else { WALL_GAIN },
            core_depth: if has_core { (look.path_width - look.core_width) / 2.0 } else { 1e6 },
            is_crisp: look.palette.gamut != Gamut::Full,
            logo,
        };
        let frame = Bounds::default().with(maze.grid.extent()).grown(1.0);
        let frame = Rect::around(projection.bounds(frame)).inset(-2);
        let mut damage = DamageTracker::new(area);
        damage.add(frame);
        let entrance = projection.point(maze.grid.centre(maze.entrance.cell));
        Self {
            area,
            projection,
            shader,
            damage,
            fades: Fades::new(maze.grid.len()),
            light: look.is_lively().then(|| LightField::new(area, scale)),
            look,
            lamps: HashMap::new(),
            tokens: Tokens::default(),
            tip: None,
            pulse: Pulse::default(),
            dimming: Dimming::new(entrance, frame),
            route: Vec::new(),
            was_building: false,
            next_enclosed: Duration::ZERO,
            strokes: Strokes::default(),
            tile: Tile::default(),
            sampler: Sampler::default(),
        }
    }

    fn sketch<'a>(&'a self, scene: &'a Scene) -> Sketch<'a> {
        let Self { look, fades, projection, tip, pulse, .. } = self;
        Sketch { scene, look, fades, projection: *projection, tip: *tip, pulse: *pulse }
    }

    /// In cells.
    fn overhang(&self) -> f32 {
        OVERHANG.0 + OVERHANG.1 / self.projection.scale
    }

    /// Those of every cell that can reach into an area, and the tokens.
    fn gather(&self, scene: &Scene, area: Rect, strokes: &mut Strokes) {
        let maze = &scene.maze;
        let sketch = self.sketch(scene);
        let [min, max] =
            [area.bounds().min, area.bounds().max].map(|it| self.projection.unproject(it));
        let area = Bounds { min, max }.grown(self.overhang());
        let gates = [maze.entrance.cell, maze.exit.cell];
        strokes.clear();
        maze.grid.each_cell_in(area, |cell| {
            if !gates.contains(&cell) {
                sketch.cell(cell, strokes);
            }
        });
        for gate in
            gates.into_iter().filter(|&it| maze.grid.bounds(it).grown(GATE_REACH).meets(area))
        {
            sketch.cell(gate, strokes);
        }
        let pixels = self.projection.bounds(area);
        let tokens = self.tokens.strokes.iter().filter(|token| token.bounds().meets(pixels));
        strokes.upper.extend(tokens);
    }

    fn paint_tile(&mut self, scene: &Scene, area: Rect, frame: &mut Frame) {
        let mut strokes = std::mem::take(&mut self.strokes);
        self.gather(scene, area, &mut strokes);
        let light = self.light.as_ref().filter(|light| !light.is_dark(area));
        let has_logo = self.shader.logo.as_ref().is_some_and(|it| it.bounds().clip(area).is_some());
        if strokes.is_empty() && light.is_none() && !has_logo {
            frame.fill(self.shader.floor, area.clip(self.area));
        } else {
            self.tile.draw(area, &strokes);
            let picture = self.shader.shade(&self.tile, light, &self.dimming, &mut self.sampler);
            let is_inside = area.clip(self.area) == Some(area);
            let picture = if is_inside { Some(picture) } else { picture.cropped(self.area) };
            frame.ops.extend(picture.map(Op::Picture));
        }
        self.strokes = strokes;
    }
}

impl Painter for SmoothPainter {
    fn update(&mut self, scene: &mut Scene) {
        self.track(scene);
    }

    fn expose(&mut self, area: Rect) {
        self.damage.add(area);
    }

    fn is_up_to_date(&self, _: &Scene) -> bool {
        self.damage.is_empty()
    }

    fn style(&self) -> Style {
        self.look.style
    }

    fn projection(&self) -> Projection {
        self.projection
    }

    fn paint_band(&mut self, scene: &Scene, band: Rect, frame: &mut Frame) {
        self.damage = DamageTracker::new(band);
        self.damage.add(band);
        while let Some(tile) = self.damage.pop() {
            self.paint_tile(scene, tile, frame);
        }
    }

    fn is_fading(&self) -> bool {
        self.fades.is_moving()
    }

    fn paint(&mut self, scene: &mut Scene, frame: &mut Frame) {
        let mut painted = 0;
        while painted < PIXELS_AT_ONCE
            && let Some(area) = self.damage.pop()
        {
            self.paint_tile(scene, area, frame);
            painted += area.size().area();
        }
    }

    fn describe(&mut self, scene: &mut Scene, sheet: &mut Sheet) {
        let look = &self.look;
        let mut strokes = Strokes::default();
        self.gather(scene, self.area, &mut strokes);
        let floor = look.palette.floor;
        let is_dimmed = scene.activity == Activity::Finale(1.0);
        let kept = if is_dimmed && look.is_lively() { DIMMED } else { 1.0 };
        let all = strokes.lower.iter_mut().chain(&mut strokes.upper);
        for stroke in all.filter(|stroke| !stroke.layer.shines()) {
            stroke.colors = stroke.colors.map(|color| floor.mix(color, kept));
            if let Some(light) = self.light.as_ref().filter(|_| stroke.layer == Layer::Walls) {
                let lit = |point: Point| self.shader.lit_wall(stroke.colors[1], light.near(point));
                stroke.colors = [lit(stroke.curve.middle()); 3];
            }
        }
        let halo = look.is_lively().then(|| Halo {
            scale: look.scale,
            is_shadow: look.palette.is_light(),
            strength: look.palette.brightness.sqrt(),
            core: if self.shader.core_depth < look.path_width { look.core_width } else { 0.0 },
        });
        sheet.frame.fill(floor, [self.area]);
        sheet.frame.ops.extend(self.shader.logo.clone().map(Op::Picture));
        sheet.drawings.push(Drawing { strokes, floor, halo });
    }
}
