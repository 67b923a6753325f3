//! The painter that draws cells of any shape with curves and light.
//!
//! The painter keeps no picture. Each damaged tile is drawn from scratch, from the strokes of the
//! cells around it, so a partial repaint equals a full repaint exactly.

mod connectors;
mod coverage;
mod finale;
mod light;
mod look;
mod photo_plane;
mod route;
mod shader;
mod sketch;
mod stroke_cache;
mod tracking;
mod uncovering;
mod walls;

use std::collections::HashMap;
use std::time::Duration;

use coverage::Joins;
use finale::Dimming;
use light::{Lamp, LightField};
pub use look::SMALLEST_LIT_CELL;
use look::{LineStyle, SmoothLook};
use photo_plane::PhotoPlane;
use route::Tokens;
use shader::{Lighting, SmoothShader, Workspace};
use sketch::Sketch;
use stroke_cache::StrokeCache;
use uncovering::Uncovering;

use crate::geometry::{Bounds, Point, Rect};
use crate::maze::{Cell, CellSet, Mark, Plan, Shape, Topology};
use crate::paint::canvas::damage::DamageTracker;
use crate::paint::motion::fades::{FadeFrom, Fades};
use crate::paint::motion::passages::{GATE_REACH, Passages, Tip};
use crate::paint::motion::pulse::Pulse;
use crate::paint::photo::ToneMap;
use crate::paint::{
    Drawing, Extras, Frame, Gamut, Halo, Layer, LogoPlace, Op, Painter, Palette, Photo, Projection,
    Rgb, Sheet, Stroke, Strokes, Style,
};
use crate::scene::{Activity, Scene};

/// About how many pixels one call paints.
const PIXELS_AT_ONCE: usize = 1 << 17;

/// How far a cell's strokes can pass its edges: a distance in cells plus a distance in pixels.
const OVERHANG: (f32, f32) = (0.29, 1.5);
/// The extra overhang in a weave, where a stroke runs to the middle of the cell that it goes under.
const WEAVE_OVERHANG: f32 = 0.5;

/// Over how much of a cell's width one stroke's colour gives way to another's, in an animated
/// style.
const JOIN_SOFTNESS: f32 = 0.08;

/// How many cells' strokes are kept. Plain lines have no fades, and so seldom need them twice.
const CACHED_CELLS: usize = 1 << 14;
const CACHED_PLAIN_CELLS: usize = 1 << 10;

/// The extra light that a wall takes, as a multiple of the light on the floor.
const WALL_GAIN: f32 = 3.2;

pub struct SmoothPainter {
    /// The painter draws nothing outside this area.
    area: Rect,
    projection: Projection,
    look: SmoothLook,
    shader: SmoothShader,
    /// How far a cell's strokes can pass its edges, in cells.
    overhang: f32,
    /// The cells that may look different from how they were last drawn.
    stale: CellSet,
    cache: StrokeCache,
    damage: DamageTracker,
    fades: Fades,
    light: Option<LightField>,
    /// The path's lamps that have been added to `light`.
    lamps: HashMap<Cell, Lamp>,
    /// The tokens as last drawn. Their lamps have also been added to `light`.
    tokens: Tokens,
    tip: Option<Tip>,
    pulse: Pulse,
    dimming: Dimming,
    uncovering: Option<Uncovering>,
    /// The cells of the route in order, once it has been found.
    route: Vec<Cell>,
    was_building: bool,
    /// The time at which the latest enclosed cell gets its turn to go dark.
    next_enclosed: Duration,
    workspace: Box<Workspace>,
}

impl SmoothPainter {
    /// The logo follows the style that was `asked` for, and everything else the `drawn` style.
    pub fn new(
        scene: &Scene,
        projection: Projection,
        [asked, drawn]: [Style; 2],
        photo: Option<&Photo>,
        palette: Palette,
        Extras { area, window, route_length, logo, wall_width, is_cut_to_monitors }: Extras,
    ) -> Self {
        let maze = &scene.maze;
        let scale = projection.scale;
        let logo = logo.map(|(logo, clearing)| {
            let pixels = |bounds| Rect::around(projection.bounds(bounds));
            let floor = pixels(clearing.bounds);
            let deck = clearing.deck().map(pixels);
            let place = LogoPlace { floor, deck, cell: scale, is_themed: asked.is_animated() };
            logo.picture(place, &palette)
        });
        let look = SmoothLook::new(drawn, palette, scale, route_length());
        let is_photo = drawn == Style::Photo;
        let is_figure = maze.grid.is_figure() && !is_photo && !is_cut_to_monitors;
        let mut look = if is_figure { look.for_figure() } else { look };
        if maze.grid.spells_words() && !is_photo {
            look.embolden_letters();
        }
        let rooms = || maze.grid.rooms().map(|cell| maze.grid.bounds(cell)).reduce(Bounds::span);
        let tones = photo.and_then(|it| Some(ToneMap::new(it, rooms()?)));
        let colors = [look.line_style(Mark::default()).color, look.head];
        let plane = |tones| PhotoPlane::new(tones, area, projection, &look.palette, colors);
        let photo = if is_photo { tones.as_ref().map(plane) } else { None };
        look.wall_tones = if is_photo { None } else { tones };
        if let Some(width) = wall_width {
            look.set_wall_width(width);
        }
        let is_light = look.palette.is_light();
        let has_core = look.core_width > 0.0 && look.palette.brightness == 1.0;
        let shader = SmoothShader {
            floor: look.palette.floor,
            limit: if is_light { Rgb::BLACK } else { Rgb::WHITE },
            wall_gain: if is_light { 0.0 } else { WALL_GAIN },
            core_depth: has_core.then_some((look.path_width - look.core_width) / 2.0),
            joins: Joins {
                softness: if look.is_animated() { (JOIN_SOFTNESS * scale).max(1.0) } else { 1.0 },
                is_crisp: look.palette.gamut != Gamut::Full,
                path_width: look.path_width,
                wall_overlap: look.wall.width / 2.0,
            },
            logo,
            photo,
        };
        let frame = Bounds::default().with(maze.grid.extent()).grown(1.0);
        let frame = Rect::around(projection.bounds(frame)).inset(-2);
        let mut damage = DamageTracker::new(area);
        damage.add(frame);
        let entrance = projection.point(maze.grid.centre(maze.entrance.cell));
        let dimming = Dimming::new(entrance, frame, look.palette.is_vivid);
        let under_decks = if maze.grid.shape() == Shape::WEAVE { WEAVE_OVERHANG } else { 0.0 };
        let cached = if look.is_animated() { CACHED_CELLS } else { CACHED_PLAIN_CELLS };
        let overhang = if is_photo { uncovering::WIDEST / 2.0 } else { OVERHANG.0 };
        Self {
            area,
            projection,
            shader,
            overhang: under_decks + overhang + OVERHANG.1 / scale,
            stale: CellSet::new(maze.grid.len()),
            cache: StrokeCache::new(cached.min(maze.grid.len())),
            damage,
            fades: Fades::new(maze.grid.len()),
            light: look.is_animated().then(|| LightField::new(area, window, scale)),
            look,
            lamps: HashMap::new(),
            tokens: Tokens::default(),
            tip: None,
            pulse: Pulse::default(),
            dimming,
            uncovering: is_photo.then(|| Uncovering::new(maze, scale)),
            route: Vec::new(),
            was_building: false,
            next_enclosed: Duration::ZERO,
            workspace: Workspace::new(),
        }
    }

    fn sketch<'a>(&'a self, scene: &'a Scene) -> Sketch<'a> {
        let Self { look, fades, projection, tip, pulse, uncovering, .. } = self;
        let passages = Passages { scene, projection: *projection, tip: *tip };
        Sketch { scene, look, fades, passages, pulse: *pulse, uncovering: uncovering.as_ref() }
    }

    /// Collects the strokes that reach into an area. `strokes_of` gives the strokes of one cell.
    fn gather(
        &self,
        scene: &Scene,
        area: Rect,
        strokes: &mut Strokes,
        mut strokes_of: impl FnMut(Cell, &Sketch, &mut Vec<Stroke>),
    ) {
        let maze = &scene.maze;
        let sketch = self.sketch(scene);
        let pixels = area.bounds();
        let [min, max] = [pixels.min, pixels.max].map(|it| self.projection.unproject(it));
        let near = Bounds { min, max }.grown(self.overhang);
        let gates = [maze.entrance.cell, maze.exit.cell];
        strokes.clear();
        let mut add = |cell| match sketch.deck(cell) {
            Some(deck) => {
                strokes.decks.push(deck);
                strokes_of(cell, &sketch, &mut strokes.upper);
            }
            None => strokes_of(cell, &sketch, &mut strokes.lower),
        };
        maze.grid.each_cell_in(near, |cell| {
            if !gates.contains(&cell) {
                add(cell);
            }
        });
        let is_near = |&gate: &Cell| maze.grid.bounds(gate).grown(GATE_REACH).meets(near);
        gates.into_iter().filter(is_near).for_each(add);
        let tokens = self.tokens.strokes.iter().filter(|token| token.bounds.meets(pixels));
        strokes.upper.extend(tokens);
    }

    fn paint_tile(&mut self, scene: &Scene, tile: Rect, frame: &mut Frame) {
        let mut strokes = std::mem::take(&mut self.workspace.strokes);
        let mut cache = std::mem::take(&mut self.cache);
        self.gather(scene, tile, &mut strokes, |cell, sketch, out| {
            out.extend(cache.within(tile.bounds(), cell, sketch));
        });
        self.cache = cache;
        let light = self.light.as_ref();
        let has_logo = self.shader.logo.as_ref().is_some_and(|it| it.bounds().clip(tile).is_some());
        let is_bare = strokes.is_empty() && !has_logo && light.is_none_or(|it| it.is_dark(tile));
        self.workspace.strokes = strokes;
        if is_bare {
            return frame.fill(self.shader.floor, tile.clip(self.area));
        }
        let lighting = Lighting { light, dimming: &self.dimming };
        let picture = self.shader.shade(tile, lighting, &mut self.workspace);
        frame.ops.extend(picture.within(self.area).map(Op::Picture));
    }
}

impl Painter for SmoothPainter {
    fn update(&mut self, scene: &mut Scene) {
        self.track(scene);
    }

    fn expose(&mut self, area: Rect) {
        // With an empty cache, the repaint does not depend on what was drawn before.
        self.cache.clear();
        self.damage.add(area);
    }

    fn is_up_to_date(&self, _: &Scene) -> bool {
        self.stale.is_empty() && self.damage.is_empty()
    }

    fn style(&self) -> Style {
        self.look.style
    }

    fn projection(&self) -> Projection {
        self.projection
    }

    fn paint_band(&mut self, scene: &Scene, band: Rect, frame: &mut Frame) {
        self.catch_up(scene);
        let Some(band) = band.clip(self.area) else { return };
        for tile in DamageTracker::tiles_of(band) {
            self.paint_tile(scene, tile, frame);
        }
    }

    fn is_fading(&self) -> bool {
        self.fades.is_moving()
    }

    fn paint(&mut self, scene: &mut Scene, frame: &mut Frame) {
        self.catch_up(scene);
        frame.is_shaded |= self.look.is_animated();
        let mut painted = 0;
        while painted < PIXELS_AT_ONCE
            && let Some(area) = self.damage.pop()
        {
            self.paint_tile(scene, area, frame);
            painted += area.size().area();
        }
    }

    fn describe(&mut self, scene: &mut Scene, sheet: &mut Sheet) {
        self.catch_up(scene);
        let look = &self.look;
        let mut strokes = Strokes::default();
        self.gather(scene, self.area, &mut strokes, |cell, sketch, out| sketch.cell(cell, out));
        let floor = look.palette.floor;
        let is_dimmed = scene.activity == Activity::Finale(1.0) && !scene.maze.grid.spells_words();
        let kept = if is_dimmed && look.is_animated() { self.dimming.kept } else { 1.0 };
        let all = strokes.lower.iter_mut().chain(&mut strokes.upper);
        for stroke in all.filter(|stroke| !stroke.layer.shines()) {
            if let Some(photo) = &self.shader.photo {
                photo.apply_to_stroke(stroke);
                continue;
            }
            stroke.colors = stroke.colors.map(|color| floor.mix(color, kept));
            if stroke.layer == Layer::Walls
                && let Some(light) = &self.light
            {
                let lit = |point: Point| self.shader.lit_wall(stroke.colors[1], light.near(point));
                stroke.colors = [lit(stroke.curve.middle()); 3];
            }
        }
        let halo = look.is_animated().then(|| Halo {
            scale: look.scale,
            is_shadow: look.palette.is_light(),
            strength: look.palette.brightness.sqrt(),
            core: if self.shader.core_depth.is_some() { look.core_width } else { 0.0 },
        });
        sheet.frame.fill(floor, [self.area]);
        sheet.frame.ops.extend(self.shader.logo.clone().map(Op::Picture));
        sheet.drawings.push(Drawing { strokes, floor, halo });
    }
}
