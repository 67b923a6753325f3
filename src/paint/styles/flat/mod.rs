//! Plain walls and marks. Square cells are drawn as rectangles, and other shapes as strokes.

mod batch;
mod cells;
mod geometry;
mod highlights;

use std::collections::VecDeque;
use std::sync::Arc;

use batch::RectBatch;
use cells::CellDrawer;
pub use geometry::Geometry;
use highlights::Highlight;

use crate::geometry::{Point, Rect};
use crate::maze::{Area, Topology};
use crate::paint::factory::Setup;
use crate::paint::strokes::{self, Marks, StrokeLook};
use crate::paint::viewpoint::FromAbove;
use crate::paint::{
    Extras, Frame, LogoPlace, Op, Painter, Palette, Projection, Raster, Sheet, Style, Viewpoint,
};
use crate::scene::Scene;

/// About how many cells one call paints.
const CELLS_AT_ONCE: usize = 1 << 13;

/// When this many exposed areas are waiting, they are merged into one rectangle.
const MAX_EXPOSURES: usize = 16;

pub fn painter(scene: &Scene, setup: Setup) -> Box<dyn Painter> {
    let grid = &scene.maze.grid;
    if grid.square().is_none()
        || scene.seen.is_some()
        || !setup.choice.is_flat_at(setup.cell as i32)
    {
        return strokes::painter(scene, setup, StrokeLook::plain(&setup), Arc::new(Marks));
    }
    let palette = setup.choice.palette.clone();
    Box::new(FlatPainter::new(scene, setup.geometry(grid.dimensions()), palette, setup.extras))
}

/// An area to paint from scratch.
#[derive(Clone, Copy)]
struct Damage {
    area: Rect,
    /// Whether the area is known to show only floor, so that it need not be cleared.
    bare: bool,
}

pub struct FlatPainter {
    /// The painter draws nothing outside this area.
    area: Rect,
    geometry: Geometry,
    palette: Palette,
    /// Whether cells that are not rooms are drawn as solid wall, rather than left clear for a logo.
    has_solid_cells: bool,
    logo: Option<Raster>,
    batch: RectBatch,
    damage: VecDeque<Damage>,
    /// Small areas that the scene has changed.
    patches: Vec<Rect>,
    highlights: Vec<Highlight>,
    highlights_changed: bool,
    was_building: bool,
}

impl FlatPainter {
    pub fn new(scene: &Scene, geometry: Geometry, palette: Palette, extras: Extras) -> Self {
        let area = extras.area;
        let logo = extras.logo.zip(extras.clearing).map(|(logo, clearing)| {
            let floor = geometry.floor(Area::of(clearing.bounds));
            let deck = clearing.deck().map(|deck| geometry.walled(Area::of(deck)));
            let place = LogoPlace { floor, deck, cell: geometry.cell as f32, is_themed: false };
            logo.picture(place, &palette)
        });
        let maze = geometry.bounds().clip(area).map(|area| Damage { area, bare: true });
        Self {
            area,
            geometry,
            batch: RectBatch::new(&palette, geometry.dimensions.cols),
            palette: palette.spanning(geometry.dimensions),
            has_solid_cells: logo.is_none()
                && scene.maze.grid.rooms().count() < scene.maze.grid.len(),
            logo,
            damage: maze.into_iter().collect(),
            patches: Vec::new(),
            highlights: Vec::new(),
            highlights_changed: false,
            was_building: false,
        }
    }

    /// Draws all but the highlights within the areas, and nothing outside them, on bare floor.
    fn draw_areas(&mut self, scene: &Scene, areas: &[Rect], frame: &mut Frame) {
        let bounds = self.geometry.bounds();
        for area in areas.iter().filter_map(|area| area.clip(bounds)) {
            let logo = self.logo.as_ref().and_then(|logo| logo.cropped(area));
            frame.ops.extend(logo.map(Op::Picture));
            CellDrawer::new(scene, self).draw_area(area);
            if self.has_solid_cells {
                CellDrawer::new(scene, self).draw_solid_cells(area);
            }
        }
        self.batch.flush(&self.palette, frame);
    }

    fn draw_changed_marks(&mut self, scene: &mut Scene, frame: &mut Frame) {
        let clip = self.geometry.bounds().clip(self.area).unwrap_or_default();
        let changed = std::iter::from_fn(|| scene.trail.changed.pop_first());
        let changed = Vec::from_iter(changed.take(CELLS_AT_ONCE));
        CellDrawer::new(scene, self).draw_marks(&changed, clip);
        self.batch.flush(&self.palette, frame);
    }

    fn draw_highlights(&self, clip: Rect, frame: &mut Frame) {
        self.highlights.iter().for_each(|&(color, rect)| frame.fill(color, rect.clip(clip)));
    }

    fn patch(&mut self, area: Rect) {
        self.patches.extend(area.clip(self.area));
    }

    /// Removes a band from the top of the oldest damage, small enough to paint in one call.
    fn next_band(&mut self) -> Option<Damage> {
        let damage = self.damage.pop_front()?;
        let area = damage.area;
        let cell = self.geometry.cell;
        let rows = (CELLS_AT_ONCE as i32 / (area.width() / cell + 1)).max(1);
        let bottom = area.top.saturating_add(rows.saturating_mul(cell)).min(area.bottom);
        if bottom < area.bottom {
            self.damage.push_front(Damage { area: Rect { top: bottom, ..area }, ..damage });
        }
        Some(Damage { area: Rect { bottom, ..area }, ..damage })
    }
}

impl Painter for FlatPainter {
    fn style(&self) -> &'static Style {
        Style::plain()
    }

    fn viewpoint(&self) -> Arc<dyn Viewpoint> {
        let Geometry { x, y, cell, wall, .. } = self.geometry;
        let projection = Projection { origin: Point::new(x as f32, y as f32), scale: cell as f32 };
        Arc::new(FromAbove { projection, wall_radius: Some(wall as f32 / cell as f32 / 2.0) })
    }

    fn area(&self) -> Rect {
        self.area
    }

    fn is_shaded(&self) -> bool {
        false
    }

    fn paint_band(&mut self, scene: &Scene, band: Rect, frame: &mut Frame) {
        self.draw_areas(scene, &[band], frame);
    }

    fn update(&mut self, scene: &mut Scene) {
        for change in std::mem::take(&mut scene.changed_doors) {
            self.patch(self.geometry.rooms_beside(change.cell, change.side.direction()));
        }
        if std::mem::replace(&mut self.was_building, scene.is_building()) && !scene.is_building() {
            self.patch(self.geometry.ribbon(scene.maze.exit.cell, scene.maze.exit.side));
        }
        let highlights = highlights::of(scene, self.geometry, &self.palette);
        if highlights != self.highlights {
            let old = std::mem::replace(&mut self.highlights, highlights);
            old.into_iter().for_each(|(_, area)| self.patch(area));
            self.highlights_changed = true;
        }
    }

    fn expose(&mut self, area: Rect) {
        let Some(mut area) = area.clip(self.area) else { return };
        if self.damage.len() >= MAX_EXPOSURES {
            area = self.damage.drain(..).map(|damage| damage.area).fold(area, Rect::span);
        }
        self.damage.push_back(Damage { area, bare: false });
    }

    fn describe(&mut self, scene: &mut Scene, sheet: &mut Sheet) {
        self.expose(self.area);
        while !self.is_up_to_date(scene) {
            self.paint(scene, &mut sheet.frame);
        }
    }

    fn is_up_to_date(&self, scene: &Scene) -> bool {
        let has_marks = !scene.trail.changed.is_empty() || !scene.trail.retracted.is_empty();
        self.damage.is_empty() && self.patches.is_empty() && !self.highlights_changed && !has_marks
    }

    fn paint(&mut self, scene: &mut Scene, frame: &mut Frame) {
        if let Some(Damage { area, bare }) = self.next_band() {
            if !bare {
                frame.fill(self.palette.floor, [area]);
            }
            self.draw_areas(scene, &[area], frame);
            return self.draw_highlights(area, frame);
        }
        for (cell, side) in std::mem::take(&mut scene.trail.retracted) {
            self.patch(self.geometry.ribbon(cell, Some(side)));
        }
        if !self.patches.is_empty() {
            // Fewer patches than cells fit in one call, as each patch also visits nearby cells.
            let kept = self.patches.len().saturating_sub(CELLS_AT_ONCE / 8);
            let patches = self.patches.split_off(kept);
            frame.fill(self.palette.floor, patches.iter().copied());
            self.draw_areas(scene, &patches, frame);
        }
        self.draw_changed_marks(scene, frame);
        self.draw_highlights(self.area, frame);
        self.highlights_changed = false;
    }
}
