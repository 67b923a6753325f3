//! The shader for the styles that are landscapes. Such a style gives it a [`Landscape`].
//!
//! A landscape has a *backdrop*, which is costly to shade. It is shaded once, in blocks, and kept. All that
//! moves or changes is made of *dabs*, which are soft shapes that are laid over a copy of the backdrop.

mod blocks;
mod dab;
mod laying;
mod noise;

use std::sync::Arc;

pub use blocks::Backdrop;
use blocks::Blocks;
pub use dab::{Blend, Dab, DabLayer};
pub use laying::lay_on_backdrop;
use laying::{Placed, Workspace};
pub use noise::{Chance, Noise, SlowField};

use crate::geometry::{Rect, Size};
use crate::maze::{Cell, Maze, Topology, route};
use crate::paint::canvas::columns::{Columns, columns_of};
use crate::paint::canvas::damage::DamageTracker;
use crate::paint::factory::Setup;
use crate::paint::motion::animator::Manner;
use crate::paint::motion::pulse::Pulse;
use crate::paint::motion::rhythm::Rhythm;
use crate::paint::shaded::{PixelCache, Pose, ShadedPainter, Shader};
use crate::paint::{Logo, Painter, Palette, Raster, Rgb, Sprite, Viewpoint};
use crate::scene::{Activity, Scene};

/// Few tiles have more dabs than this.
const USUAL_DABS: usize = 64;

/// The share of its clearing that a user's logo fills.
const LOGO_SHARE: f32 = 0.85;

/// What a style that is a landscape has to draw. It knows the finished maze, so a build or a game's fog
/// only decides which cells are shown.
pub trait Landscape: Viewpoint + 'static {
    const RHYTHM: Rhythm;

    fn maze(&self) -> &Maze;

    /// The pixels of the backdrop that depend on whether a cell is shown.
    fn backdrop_of(&self, cell: Cell) -> Rect;

    /// Shades one block of the backdrop. `shown` says for each cell whether it is shown.
    fn shade_backdrop(&self, block: Rect, shown: &[bool], backdrop: &mut Backdrop);

    /// Adds the dabs of a cell that is shown.
    fn draw_cell(&self, pose: Pose, cell: Cell, out: &mut Vec<Dab>);

    /// Adds the dabs that belong to no cell, such as the walkers.
    fn draw_tokens(&self, pose: Pose, out: &mut Vec<Dab>);
}

/// What stays the same for as long as a maze is shown.
struct Setting<L> {
    landscape: Arc<L>,
    area: Rect,
    logo: Option<(Rect, Sprite)>,
    /// For each cell, the share of a build after which it is shown. A build that is not a reveal spreads
    /// from the entrance.
    built_after: Vec<f32>,
}

/// Dabs as they were last drawn, and the pixels that they reach.
#[derive(Clone, Default)]
struct Drawn {
    dabs: Vec<Placed>,
    pixels: Rect,
}

struct SceneryShader<L> {
    setting: Arc<Setting<L>>,
    blocks: Blocks,
    shown: Vec<bool>,
    /// The share of the build for which all cells were last checked.
    built: Option<f32>,
    cells: Vec<Drawn>,
    tokens: Drawn,
    /// A list that is kept only to reuse its memory.
    dabs: Vec<Dab>,
    workspace: Box<Workspace>,
}

pub fn painter(scene: &Scene, setup: Setup, landscape: impl Landscape) -> Box<dyn Painter> {
    let (area, palette) = (setup.extras.area, setup.choice.palette);
    let Maze { grid, entrance, .. } = landscape.maze();
    let depths = route::distances(grid, entrance.cell);
    let deepest = depths.iter().max().map_or(1.0, |&depth| depth as f32 + 1.0);
    let built_after = depths.iter().map(|&depth| depth as f32 / deepest).collect();
    let logo = match setup.extras.logo.zip(setup.extras.clearing) {
        Some((Logo::Custom(sprite), clearing)) => {
            let room = landscape.projection().bounds(clearing.bounds);
            let side = |length: f32| ((length * LOGO_SHARE) as i32).max(1);
            let size = sprite.size.fitted(Size::new(side(room.size().x), side(room.size().y)));
            let mut sprite = sprite.scaled(size);
            sprite.dim(palette.brightness);
            Some((Rect::around(room).centre(size), sprite))
        }
        _ => None,
    };
    let shown = vec![false; grid.len()];
    let setting = Arc::new(Setting { landscape: Arc::new(landscape), area, logo, built_after });
    let shader = SceneryShader::new(setting, Blocks::new(area), shown);
    Box::new(ShadedPainter::new(setup.style, area, palette, shader, scene))
}

impl Drawn {
    /// Takes new dabs, and damages the pixels of each dab that has changed.
    fn replace(&mut self, dabs: &[Dab], damage: &mut DamageTracker) {
        for gone in self.dabs.drain(dabs.len().min(self.dabs.len())..) {
            damage.add(gone.pixels);
        }
        self.dabs.reserve_exact(dabs.len() - self.dabs.len());
        for (place, &dab) in dabs.iter().enumerate() {
            match self.dabs.get_mut(place) {
                Some(old) if old.dab == dab => continue,
                Some(old) => damage.add(std::mem::replace(old, Placed::new(dab)).pixels),
                None => self.dabs.push(Placed::new(dab)),
            }
            damage.add(self.dabs[place].pixels);
        }
        self.pixels = self.dabs.iter().map(|it| it.pixels).reduce(Rect::span).unwrap_or_default();
    }

    fn add_dabs_in<'a>(&'a self, tile: Rect, out: &mut Vec<&'a Placed>) {
        if self.pixels.clip(tile).is_some() {
            out.extend(self.dabs.iter().filter(|dab| dab.pixels.clip(tile).is_some()));
        }
    }
}

impl<L: Landscape> Setting<L> {
    fn shade_block(&self, block: Rect, shown: &[bool]) -> Backdrop {
        let mut backdrop = Columns::new(block, [0; 4]);
        self.landscape.shade_backdrop(block, shown, &mut backdrop);
        let Some((bounds, logo)) = &self.logo else { return backdrop };
        for column in bounds.clip(block).into_iter().flat_map(columns_of) {
            for (y, pixels) in (column.top..).zip(backdrop.get_mut(column)) {
                for (x, pixel) in (column.left..).zip(pixels) {
                    let color = logo.over(Rgb::of(*pixel), x - bounds.left, y - bounds.top);
                    pixel[..3].copy_from_slice(&color.pixel()[..3]);
                }
            }
        }
        backdrop
    }
}

impl<L: Landscape> SceneryShader<L> {
    fn new(setting: Arc<Setting<L>>, blocks: Blocks, shown: Vec<bool>) -> Self {
        let cells = vec![Drawn::default(); shown.len()];
        let (tokens, dabs) = Default::default();
        Self {
            setting,
            blocks,
            shown,
            built: None,
            cells,
            tokens,
            dabs,
            workspace: Workspace::new(),
        }
    }

    fn is_shown(&self, scene: &Scene, cell: Cell) -> bool {
        scene.maze.grid.is_room(cell)
            // A player in the fog still sees the goal.
            && (scene.is_seen(cell) || cell == scene.maze.exit.cell)
            && self.setting.built_after[cell.index()] < built_share(scene)
    }
}

fn built_share(scene: &Scene) -> f32 {
    if let Activity::Building { share, .. } = scene.activity { share } else { 1.0 }
}

impl<L: Landscape> Shader for SceneryShader<L> {
    fn manner(&self) -> Manner {
        let cell = self.setting.landscape.projection().scale;
        Manner {
            rhythm: L::RHYTHM,
            has_walls: false,
            walls_move: false,
            blends_at_doors: false,
            pulse_lights_rooms: false,
            longest_pulse: Pulse::longest_in(self.setting.area, cell),
            faded_in_a_second: 4.5e6,
            cell,
        }
    }

    fn viewpoint(&self) -> Arc<dyn Viewpoint> {
        self.setting.landscape.clone()
    }

    fn bounds(&self) -> Rect {
        self.setting.area
    }

    /// The copy shares the blocks of the backdrop, and drops those that its own scene changes.
    fn fresh_copy(&self) -> Self {
        Self::new(Arc::clone(&self.setting), self.blocks.backdrops_only(), self.shown.clone())
    }

    fn renew_cell(&mut self, pose: Pose, cell: Cell, damage: &mut DamageTracker) {
        let landscape = &*self.setting.landscape;
        let is_shown = self.is_shown(pose.scene, cell);
        if std::mem::replace(&mut self.shown[cell.index()], is_shown) != is_shown {
            let pixels = landscape.backdrop_of(cell);
            self.blocks.forget_backdrop(pixels);
            damage.add(pixels);
        }
        self.dabs.clear();
        if is_shown {
            landscape.draw_cell(pose, cell, &mut self.dabs);
        }
        let drawn = &mut self.cells[cell.index()];
        drawn.replace(&self.dabs, damage);
        self.blocks.add_cell(cell, drawn.pixels);
    }

    fn renew_tokens(&mut self, pose: Pose, damage: &mut DamageTracker) {
        let share = built_share(pose.scene);
        let before = self.built.replace(share);
        if before != Some(share) {
            for cell in pose.scene.maze.grid.rooms() {
                if before.is_none() || self.shown[cell.index()] != self.is_shown(pose.scene, cell) {
                    self.renew_cell(pose, cell, damage);
                }
            }
        }
        self.dabs.clear();
        self.setting.landscape.draw_tokens(pose, &mut self.dabs);
        self.tokens.replace(&self.dabs, damage);
    }

    fn shade(&mut self, _: Pose, tile: Rect, cache: PixelCache) -> Option<Raster> {
        let mut picture = Raster::uncleared(tile);
        for (bounds, block) in self.blocks.meeting(tile) {
            let Some(part) = tile.clip(bounds) else { continue };
            let mut dabs = Vec::with_capacity(USUAL_DABS);
            for cell in &block.cells {
                self.cells[cell.index()].add_dabs_in(part, &mut dabs);
            }
            self.tokens.add_dabs_in(part, &mut dabs);
            let shade = || Arc::new(self.setting.shade_block(bounds, &self.shown));
            let backdrop = match cache {
                PixelCache::Keep => &*block.backdrop.get_or_insert_with(shade),
                PixelCache::Discard => &block.backdrop.clone().unwrap_or_else(shade),
            };
            self.workspace.lay_on_copy(&mut dabs, part, backdrop, &mut picture);
        }
        Some(picture)
    }

    fn forget(&mut self, area: Rect) {
        self.blocks.forget_backdrop(area);
    }
}

/// The time in seconds by which the ornaments of a finale move. It stands still when no frames are
/// drawn for them, so that a still picture does not depend on the time.
pub fn celebration_time(scene: &Scene) -> f32 {
    let time = match (&scene.activity, &scene.route_pulses) {
        (_, Some(pulses)) => scene.now.min(pulses.time.end),
        (Activity::Finale(_), _) => scene.now,
        _ if scene.finale_spread.is_some() => scene.now,
        _ => return 0.0,
    };
    // The steps are those of 30 frames a second, and the count wraps before an `f32` would lose them.
    (time.as_millis() * 30 / 1000 % (30 * 3600)) as f32 / 30.0
}

/// The strength of lights and bright colours, from 0 to 1. Lights add up, so a dim theme dims them more than it
/// dims a single colour.
pub fn light_strength(palette: &Palette) -> f32 {
    libm::powf(palette.brightness, 0.72)
}
