//! The shader for the styles that draw cells of any shape with curves and light. Such a style gives
//! it a look and a pen.
//!
//! The shader keeps no picture. Each tile is drawn from scratch, from the strokes of the cells
//! around it, so a partial repaint equals a full repaint exactly.

mod connectors;
mod coverage;
mod light;
mod look;
mod pen;
mod photo_colors;
mod route;
mod shader;
mod sketch;
mod stroke_cache;
mod walls;

use std::collections::HashMap;
use std::sync::Arc;

use coverage::Joins;
pub use light::Lamp;
use light::LightField;
pub use look::{LineSpec, LineSpecs, LineStyle, SMALLEST_LIT_CELL, StrokeLook};
pub use pen::Pen;
pub use photo_colors::PhotoBlend;
use photo_colors::PhotoPlane;
use route::Tokens;
use shader::{Lighting, TileShader, Workspace};
pub use sketch::{Marks, Sketch};
use stroke_cache::{StrokeCache, note_differences};

use crate::geometry::{Bounds, Point, Rect};
use crate::maze::{Cell, Mark, Plan, Shape, Topology};
use crate::paint::canvas::damage::DamageTracker;
use crate::paint::factory::Setup;
use crate::paint::motion::animator::{Animator, Manner};
use crate::paint::motion::fades::{FadeFrom, Fades};
use crate::paint::motion::passages::{GATE_REACH, Passages};
use crate::paint::motion::pulse::Pulse;
use crate::paint::motion::rhythm;
use crate::paint::photo::ToneMap;
use crate::paint::shaded::{PixelCache, Pose, ShadedPainter, Shader};
use crate::paint::viewpoint::FromAbove;
use crate::paint::{
    Drawing, Extras, Finale, Gamut, Halo, Layer, LogoPlace, Op, Painter, Projection, Raster, Rgb,
    Sheet, Stroke, Strokes, Viewpoint,
};
use crate::scene::{Activity, Scene};

/// How far smoothing takes a stroke past its edge, in pixels.
const FRINGE: f32 = 1.5;
/// The extra overhang in a weave, where a stroke runs to the middle of the cell that it goes under.
const WEAVE_OVERHANG: f32 = 0.5;

/// Over how much of a cell's width one stroke's colour gives way to another's, in an animated
/// style.
const JOIN_SOFTNESS: f32 = 0.08;

/// How many cells' strokes are kept. Plain lines have no fades, and so seldom need them twice.
const CACHED_CELLS: usize = 1 << 14;
const CACHED_PLAIN_CELLS: usize = 1 << 10;

/// The share of their contrast that walls and marks keep after the finale.
const KEPT: f32 = 0.68;
const KEPT_IF_VIVID: f32 = 0.55;
const KEPT_IF_SHAPE_HAS_LINES: f32 = 0.76;

/// What stays the same for as long as a maze is shown.
#[derive(Clone)]
struct Design {
    area: Rect,
    window: Rect,
    /// The pixels that the maze and its light can reach.
    bounds: Rect,
    projection: Projection,
    look: StrokeLook,
    pen: Arc<dyn Pen>,
    tiles: TileShader,
    /// How far a cell's strokes can pass its edges, in cells.
    overhang: f32,
    /// Whether the passages merge into the photograph in the finale.
    merges: bool,
    cells: usize,
}

struct StrokeShader {
    design: Design,
    cache: StrokeCache,
    light: Option<LightField>,
    /// The path's lamps that have been added to `light`.
    lamps: HashMap<Cell, Lamp>,
    /// The tokens as last drawn. Their lamps have also been added to `light`.
    tokens: Tokens,
    workspace: Box<Workspace>,
}

pub fn painter(
    scene: &Scene,
    setup: Setup,
    look: StrokeLook,
    pen: Arc<dyn Pen>,
) -> Box<dyn Painter> {
    let palette = look.palette.clone();
    let shader = StrokeShader::new(Design::new(scene, setup, look, pen));
    Box::new(ShadedPainter::new(setup.style, setup.extras.area, &palette, shader, scene))
}

impl Design {
    fn new(scene: &Scene, setup: Setup, mut look: StrokeLook, pen: Arc<dyn Pen>) -> Self {
        let Extras { area, window, logo, clearing, wall_width, is_cut_to_monitors, .. } =
            setup.extras;
        let grid = &scene.maze.grid;
        let projection = setup.projection(grid.extent());
        let scale = projection.scale;
        let logo = logo.zip(clearing).map(|(logo, clearing)| {
            let pixels = |bounds| Rect::around(projection.bounds(bounds));
            let floor = pixels(clearing.bounds);
            let deck = clearing.deck().map(pixels);
            // The logo follows the style that was asked for, even if a plainer style is drawn.
            let is_themed = setup.choice.style.is_animated();
            logo.picture(LogoPlace { floor, deck, cell: scale, is_themed }, &look.palette)
        });
        if grid.is_figure() && !look.shows_photo && !is_cut_to_monitors {
            look = look.for_figure();
        }
        if grid.spells_words() && !look.shows_photo {
            look.embolden_letters();
        }
        if grid.shape().has_lines && !look.shows_photo {
            look.bring_out_lines();
        }
        let rooms = || grid.rooms().map(|cell| grid.bounds(cell)).reduce(Bounds::span);
        let photo_bounds = setup.extras.photo_size.map(|size| {
            let Bounds { min, max } = area.centre(size).bounds();
            Bounds { min: projection.unproject(min), max: projection.unproject(max) }
        });
        let tones =
            setup.choice.photo.and_then(|it| Some(ToneMap::new(it, photo_bounds.or_else(rooms)?)));
        let mut photo = None;
        if look.shows_photo {
            let colors = [look.line_style(Mark::default()).color, look.head];
            let both = setup.choice.photo.zip(tones.as_ref());
            photo = both.map(|it| PhotoPlane::new(it, area, projection, &look.palette, colors));
        } else {
            look.wall_tones = tones.map(Arc::new);
        }
        if let Some(width) = wall_width {
            look.set_wall_width(width);
        }
        let is_light = look.palette.is_light();
        let has_core = look.core_width > 0.0 && look.palette.brightness == 1.0;
        let tiles = TileShader {
            floor: look.palette.floor,
            limit: if is_light { Rgb::BLACK } else { Rgb::WHITE },
            walls_catch_light: look.has_outline && !is_light,
            core_depth: has_core.then_some((look.path_width - look.core_width) / 2.0),
            joins: Joins {
                softness: if look.is_animated() { (JOIN_SOFTNESS * scale).max(1.0) } else { 1.0 },
                is_crisp: look.palette.gamut != Gamut::Full,
                path_width: look.path_width,
                wall_overlap: look.wall.width / 2.0,
            },
            logo,
            photo: photo.map(Arc::new),
        };
        let frame = Bounds::default().with(grid.extent()).grown(1.0);
        let bounds =
            if look.shows_photo { area } else { Rect::around(projection.bounds(frame)).inset(-2) };
        let merges = matches!(setup.style.finale, Finale::Merging(_));
        let under_decks = if grid.shape() == Shape::WEAVE { WEAVE_OVERHANG } else { 0.0 };
        let overhang = under_decks + pen.overhang() + FRINGE / scale;
        Self {
            area,
            window,
            bounds,
            projection,
            look,
            pen,
            tiles,
            overhang,
            merges,
            cells: grid.len(),
        }
    }

    fn sketch<'a>(&'a self, Pose { scene, animator }: Pose<'a>) -> Sketch<'a> {
        let Animator { ref fades, ref heads, pulse, wall_version, .. } = *animator;
        let passages = Passages { scene, projection: self.projection, heads };
        Sketch { scene, look: &self.look, fades, passages, pulse, wall_version, pen: &*self.pen }
    }

    /// The photograph, once it is all that there is to see.
    fn sharp_photo(&self, scene: &Scene) -> Option<&PhotoPlane> {
        let has_merged = self.merges && scene.activity == Activity::AfterFinale;
        if has_merged { self.tiles.photo.as_deref() } else { None }
    }

    /// The share of their contrast that walls and marks have. Words and photographs stay bright.
    fn kept(&self, scene: &Scene) -> f32 {
        let stays =
            scene.maze.grid.spells_words() || self.look.shows_photo || !self.look.is_animated();
        match scene.activity {
            Activity::AfterFinale if !stays && scene.maze.grid.shape().has_lines => {
                KEPT_IF_SHAPE_HAS_LINES
            }
            Activity::AfterFinale if !stays && self.look.palette.is_vivid => KEPT_IF_VIVID,
            Activity::AfterFinale if !stays => KEPT,
            _ => 1.0,
        }
    }

    /// Collects the strokes that reach into an area. `strokes_of` gives the strokes of one cell.
    fn gather(
        &self,
        pose: Pose,
        area: Rect,
        tokens: &Tokens,
        strokes: &mut Strokes,
        mut strokes_of: impl FnMut(Cell, &Sketch, &mut Vec<Stroke>),
    ) {
        let maze = &pose.scene.maze;
        let sketch = self.sketch(pose);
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
        let tokens = tokens.strokes.iter().filter(|token| token.bounds.meets(pixels));
        strokes.upper.extend(tokens);
    }
}

impl StrokeShader {
    fn new(design: Design) -> Self {
        let Design { area, window, projection, cells, .. } = design;
        let is_animated = design.look.is_animated();
        let cached = if is_animated { CACHED_CELLS } else { CACHED_PLAIN_CELLS };
        Self {
            design,
            cache: StrokeCache::new(cached.min(cells)),
            light: is_animated.then(|| LightField::new(area, window, projection.scale)),
            lamps: HashMap::new(),
            tokens: Tokens::default(),
            workspace: Workspace::new(),
        }
    }
}

impl Shader for StrokeShader {
    const MOST_WASTE: u32 = 80;

    fn manner(&self) -> Manner {
        let Design { area, look, pen, .. } = &self.design;
        Manner {
            rhythm: if look.is_animated() { pen.rhythm() } else { rhythm::instant },
            has_walls: look.has_outline,
            walls_move: false,
            blends_at_doors: look.fills_passages,
            pulse_lights_rooms: false,
            longest_pulse: match look.palette.is_vivid {
                true => Pulse::longest_in(*area, look.scale),
                false => Pulse::LONGEST,
            },
            faded_in_a_second: 4.5e6,
            cell: look.scale,
        }
    }

    fn viewpoint(&self) -> Arc<dyn Viewpoint> {
        let Design { projection, look, .. } = &self.design;
        let wall_radius = look.has_walls.then_some(look.wall.width / look.scale / 2.0);
        Arc::new(FromAbove { projection: *projection, wall_radius })
    }

    fn bounds(&self) -> Rect {
        self.design.bounds
    }

    fn fresh_copy(&self) -> Self {
        Self::new(self.design.clone())
    }

    fn renew_cell(&mut self, pose: Pose, cell: Cell, damage: &mut DamageTracker) {
        let sketch = self.design.sketch(pose);
        if !self.cache.renew(cell, &sketch, damage) {
            let maze = &pose.scene.maze;
            let is_gate = cell == maze.entrance.cell || cell == maze.exit.cell;
            let reach = self.design.overhang + if is_gate { GATE_REACH } else { 0.0 };
            let bounds = self.design.projection.bounds(maze.grid.bounds(cell).grown(reach));
            damage.add(Rect::around(bounds));
        }
        if let Some(light) = &mut self.light
            && !pose.scene.is_building()
        {
            let new = sketch.path_lamp(cell);
            let old = match new {
                Some(lamp) => self.lamps.insert(cell, lamp),
                None => self.lamps.remove(&cell),
            };
            light.replace(old.as_ref(), new.as_ref(), damage);
        }
    }

    fn renew_tokens(&mut self, pose: Pose, damage: &mut DamageTracker) {
        let new = self.design.sketch(pose).tokens(&pose.animator.route);
        note_differences(&self.tokens.strokes, &new.strokes, damage);
        if let Some(light) = &mut self.light {
            for place in 0..self.tokens.lamps.len().max(new.lamps.len()) {
                light.replace(self.tokens.lamps.get(place), new.lamps.get(place), damage);
            }
        }
        self.tokens = new;
    }

    fn shade(&mut self, pose: Pose, tile: Rect, _: PixelCache) -> Option<Raster> {
        let Self { design, cache, light, tokens, workspace, .. } = self;
        if let Some(photo) = design.sharp_photo(pose.scene) {
            return Some(photo.sharp(tile));
        }
        design.gather(pose, tile, tokens, &mut workspace.strokes, |cell, sketch, out| {
            out.extend(cache.within(tile.bounds(), cell, sketch));
        });
        let light = light.as_ref().filter(|light| !light.is_dark(tile));
        let has_logo =
            design.tiles.logo.as_ref().is_some_and(|it| it.bounds().clip(tile).is_some());
        let has_ground = has_logo || design.tiles.photo.is_some();
        if workspace.strokes.is_empty() && !has_ground && light.is_none() {
            return None;
        }
        Some(design.tiles.shade(tile, Lighting { light, kept: design.kept(pose.scene) }, workspace))
    }

    fn forget(&mut self, _: Rect) {
        self.cache.clear();
    }

    fn describe(&self, pose: Pose, sheet: &mut Sheet) -> bool {
        let design @ Design { area, look, tiles, .. } = &self.design;
        if design.sharp_photo(pose.scene).is_some() {
            return false;
        }
        let mut strokes = Strokes::default();
        design.gather(pose, *area, &self.tokens, &mut strokes, |cell, sketch, out| {
            sketch.cell(cell, out)
        });
        let floor = look.palette.floor;
        let kept = design.kept(pose.scene);
        let all = strokes.lower.iter_mut().chain(&mut strokes.upper);
        for stroke in all.filter(|stroke| !stroke.layer.shines()) {
            if let Some(photo) = &tiles.photo {
                photo.apply_to_stroke(stroke);
                continue;
            }
            stroke.colors = stroke.colors.map(|color| floor.mix(color, kept));
            if stroke.layer == Layer::Walls
                && let Some(light) = &self.light
            {
                let lit = |point: Point| tiles.lit_wall(stroke.colors[1], light.near(point));
                stroke.colors = [lit(stroke.curve.middle()); 3];
            }
        }
        let halo = look.is_animated().then(|| Halo {
            scale: look.scale,
            is_shadow: look.palette.is_light(),
            strength: look.palette.brightness.sqrt(),
            core: if tiles.core_depth.is_some() { look.core_width } else { 0.0 },
            core_color: Rgb::WHITE,
        });
        sheet.frame.fill(floor, [*area]);
        sheet.frame.ops.extend(tiles.logo.clone().map(Op::Picture));
        sheet.drawings.push(Drawing { strokes, floor, halo });
        true
    }
}
