//! The painter for every style that computes its pixels. It joins the animator, which knows what
//! has changed, to the style's shader, which knows what that looks like.

use std::sync::Arc;

use super::canvas::damage::{self, DamageTracker};
use super::color::ceiling::Ceiling;
use super::motion::animator::{Animator, Manner};
use super::{
    Frame, Op, PIXELS_AT_ONCE, Painter, Palette, Raster, Rgb, Sheet, Style, Successor, Viewpoint,
};
use crate::geometry::Rect;
use crate::maze::{Cell, Topology};
use crate::scene::{Activity, Scene};

/// How many stale cells one call renews. This is about as much work as one call's painting.
const CELLS_AT_ONCE: usize = 4000;

/// A scene, with the state of its animations.
#[derive(Clone, Copy)]
pub struct Pose<'a> {
    pub scene: &'a Scene,
    pub animator: &'a Animator,
}

/// Whether a shader may keep data about a tile's pixels, to shade them faster next time.
#[derive(Clone, Copy, PartialEq)]
pub enum PixelCache {
    Keep,
    Discard,
}

/// Computes the pixels of one style. The pixels of a tile must depend only on the pose, so that a partial
/// repaint equals a full one.
pub trait Shader: Send + Sized + 'static {
    /// The limit for [`DamageTracker::pop_wasting`]. It is higher for a shader whose pixels are cheap.
    const MOST_WASTE: u32 = damage::MOST_WASTE;

    fn manner(&self) -> Manner;

    fn viewpoint(&self) -> Arc<dyn Viewpoint>;

    /// The pixels that may differ from the bare floor.
    fn bounds(&self) -> Rect;

    /// A shader for the same maze that has not drawn anything yet.
    fn fresh_copy(&self) -> Self;

    /// Looks at a stale cell again, and damages the pixels in which it has changed.
    fn renew_cell(&mut self, pose: Pose, cell: Cell, damage: &mut DamageTracker);

    /// Does the same for all that belongs to no cell, such as the heads and the gates' marks.
    fn renew_tokens(&mut self, pose: Pose, damage: &mut DamageTracker);

    /// The tile's sides lie on whole columns. Returns `None` if the tile is bare floor.
    fn shade(&mut self, pose: Pose, tile: Rect, cache: PixelCache) -> Option<Raster>;

    /// Drops what the shader remembers about an area. The caller must then shade that area again.
    fn forget(&mut self, area: Rect);

    /// Adds the picture to a sheet as shapes. Returns false if the style has no such form.
    fn describe(&self, _: Pose, _: &mut Sheet) -> bool {
        false
    }
}

/// Puts a shader's tiles into frames.
#[derive(Clone, Copy)]
struct TileOutput {
    /// Nothing is drawn outside this area.
    area: Rect,
    floor: Rgb,
    ceiling: Option<Ceiling>,
}

impl TileOutput {
    /// A tile without a picture is bare floor.
    fn draw(self, tile: Rect, picture: Option<Raster>, frame: &mut Frame) {
        let Some(mut picture) = picture else {
            return frame.fill(self.floor, tile.clip(self.area));
        };
        if let Some(ceiling) = self.ceiling {
            ceiling.apply(&mut picture);
        }
        frame.ops.extend(picture.within(self.area).map(Op::Picture));
    }
}

pub struct ShadedPainter<S> {
    style: &'static Style,
    output: TileOutput,
    shader: S,
    animator: Animator,
    damage: DamageTracker,
    is_after_finale: bool,
}

impl<S: Shader> ShadedPainter<S> {
    pub fn new(
        style: &'static Style,
        area: Rect,
        palette: &Palette,
        shader: S,
        scene: &Scene,
    ) -> Self {
        let output = TileOutput { area, floor: palette.floor, ceiling: Ceiling::of(palette) };
        Self::with_output(style, output, shader, scene)
    }

    fn with_output(style: &'static Style, output: TileOutput, shader: S, scene: &Scene) -> Self {
        let mut damage = DamageTracker::new(output.area);
        damage.add(shader.bounds());
        let animator = Animator::new(shader.manner(), scene.maze.grid.len());
        Self { style, output, shader, animator, damage, is_after_finale: false }
    }

    /// Renews up to `most` stale cells. A cell is renewed once, however often it was marked.
    fn renew_cells(&mut self, scene: &Scene, most: usize) {
        for _ in 0..most {
            let Some(cell) = self.animator.stale.pop_first() else { return };
            self.shader.renew_cell(
                Pose { scene, animator: &self.animator },
                cell,
                &mut self.damage,
            );
        }
    }

    fn paint_tile(&mut self, scene: &Scene, tile: Rect, cache: PixelCache, frame: &mut Frame) {
        let picture = self.shader.shade(Pose { scene, animator: &self.animator }, tile, cache);
        self.output.draw(tile, picture, frame);
    }
}

impl<S: Shader> Painter for ShadedPainter<S> {
    fn style(&self) -> &'static Style {
        self.style
    }

    fn viewpoint(&self) -> Arc<dyn Viewpoint> {
        self.shader.viewpoint()
    }

    fn area(&self) -> Rect {
        self.output.area
    }

    fn update(&mut self, scene: &mut Scene) {
        self.animator.follow(scene);
        if scene.finale_progress().is_some() {
            self.animator.move_pulses(scene);
        }
        if scene.activity == Activity::AfterFinale && !self.is_after_finale {
            self.is_after_finale = true;
            self.animator.stale.extend(scene.maze.grid.rooms());
            self.damage.add(self.shader.bounds());
        }
        self.shader.renew_tokens(Pose { scene, animator: &self.animator }, &mut self.damage);
    }

    fn expose(&mut self, area: Rect) {
        self.damage.add(area);
        // In tests the repaint starts from nothing, so that it shows any error in what was kept.
        if cfg!(test) {
            self.shader.forget(area);
        }
    }

    fn is_up_to_date(&self, _: &Scene) -> bool {
        self.animator.stale.is_empty() && self.damage.is_empty()
    }

    fn is_fading(&self) -> bool {
        self.animator.is_moving()
    }

    fn paint(&mut self, scene: &mut Scene, frame: &mut Frame) {
        self.renew_cells(scene, CELLS_AT_ONCE);
        self.animator.has_been_shown = true;
        frame.is_shaded |= self.style.is_animated();
        let mut painted = 0;
        while painted < PIXELS_AT_ONCE
            && self.animator.stale.is_empty()
            && let Some(tile) = self.damage.pop_wasting(S::MOST_WASTE)
        {
            self.paint_tile(scene, tile, PixelCache::Keep, frame);
            painted += tile.size().area();
        }
    }

    fn paint_band(&mut self, scene: &Scene, band: Rect, frame: &mut Frame) {
        self.renew_cells(scene, usize::MAX);
        for tile in band.clip(self.area()).into_iter().flat_map(DamageTracker::tiles_of) {
            self.paint_tile(scene, tile, PixelCache::Discard, frame);
        }
        self.shader.forget(band);
    }

    fn describe(&mut self, scene: &mut Scene, sheet: &mut Sheet) {
        self.renew_cells(scene, usize::MAX);
        if !self.shader.describe(Pose { scene, animator: &self.animator }, sheet) {
            self.paint_band(scene, self.area(), &mut sheet.frame);
        }
    }

    fn successor(&self, scene: &Scene) -> Option<Successor> {
        let mut painter =
            Self::with_output(self.style, self.output, self.shader.fresh_copy(), scene);
        Some(Box::new(move |scene, picture| {
            scene.trail.mark_all_changed();
            painter.update(scene);
            painter.renew_cells(scene, usize::MAX);
            while let Some(tile) = painter.damage.pop() {
                let mut frame = Frame::default();
                // The old painter still has its cache, and two would take too much memory.
                painter.paint_tile(scene, tile, PixelCache::Discard, &mut frame);
                picture.keep(&frame);
            }
            Box::new(painter)
        }))
    }
}
