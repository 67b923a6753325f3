//! The one place that picks a painter, and puts its maze on the screen.

use std::sync::Once;

use super::styles::flat::FlatPainter;
use super::styles::relief::{self, ReliefPainter};
use super::styles::smooth::SmoothPainter;
use super::{
    Gamut, Geometry, Logo, Painter, Palette, Photo, Projection, SMALLEST_LIT_CELL, Style,
    ViewAngles, Viewport,
};
use crate::dice::{MazeId, Purpose};
use crate::geometry::{Bounds, Point, Rect, Size};
use crate::maze::{Clearing, Dimensions, Maze, Plan, Shape};
use crate::report::warn;
use crate::scene::Scene;

/// To prevent burn-in, each maze of curves is moved off centre by the next of these step counts.
const OFFSETS: [i32; 5] = [0, 2, -1, 1, -2];
const STEPS_IN_A_CELL: f32 = 12.0;

/// The extra margin around a printed photograph, in cells, for the entrance and exit marks.
pub const ROOM_FOR_MARKS: f32 = 1.3;

/// The size of a cell, in pixels.
#[derive(Clone, Copy)]
pub enum CellSize {
    Exactly(f32),
    /// The largest size that fits, up to this limit.
    AtMost(i32),
}

/// What a maze is drawn for.
#[derive(Clone, Copy)]
pub enum OutputKind {
    Show(MazeId),
    Game,
    Picture,
    /// A book is always drawn with curves, which scale to any page.
    Book,
}

/// How a maze is to be drawn.
#[derive(Clone, Copy)]
pub struct PainterChoice<'a> {
    pub viewport: Viewport,
    pub style: Style,
    /// The camera angles, which only the relief style uses.
    pub view: ViewAngles,
    /// The photograph shows in the passages of [`Style::Photo`], or the walls of [`Style::Flat`].
    pub photo: Option<&'a Photo>,
    pub palette: &'a Palette,
    pub cell: CellSize,
    pub output_kind: OutputKind,
}

/// What a painter is given besides its scene.
#[derive(Clone, Copy)]
pub struct Extras<'a> {
    /// The painter draws nothing outside this area, which has the viewport's size.
    pub area: Rect,
    /// The whole window, including any text and other mazes.
    pub window: Rect,
    /// Counts the moves in the finished maze's shortest route. Not every painter calls it.
    pub route_length: &'a dyn Fn() -> usize,
    pub logo: Option<(&'a Logo, Clearing)>,
    /// A wall width in pixels that overrides the style's own.
    pub wall_width: Option<f32>,
    /// Whether the maze's outline only follows the monitors. Such an outline is not emphasised as a
    /// figure's is.
    pub is_cut_to_monitors: bool,
}

impl<'a> Extras<'a> {
    pub fn new(area: Rect, route_length: &'a dyn Fn() -> usize) -> Self {
        Self {
            area,
            window: area,
            route_length,
            logo: None,
            wall_width: None,
            is_cut_to_monitors: false,
        }
    }
}

impl PainterChoice<'_> {
    /// Whether plain squares of this size are drawn as rectangles on whole pixels.
    pub fn is_flat_at(&self, cell: i32) -> bool {
        let cell = cell.min(self.viewport.size.short_side() / 3) as f32;
        match self.output_kind {
            _ if self.photo.is_some() => false,
            OutputKind::Show(_) | OutputKind::Game => self.drawn_style(cell) == Style::Flat,
            OutputKind::Picture => self.style == Style::Flat,
            OutputKind::Book => false,
        }
    }

    /// The style that is really drawn. With too few colours or too small cells, it is flat.
    fn drawn_style(&self, cell: f32) -> Style {
        let is_fit = self.palette.gamut == Gamut::Full && cell >= SMALLEST_LIT_CELL;
        if is_fit || self.photo.is_some() { self.style } else { Style::Flat }
    }

    /// Whether cells of this shape and size are drawn in relief.
    pub fn is_relief(&self, shape: &Shape, cell: f32) -> bool {
        self.drawn_style(cell) == Style::Relief && shape != Shape::WEAVE
    }

    /// The picture size for a maze of curves that does not have to fit a screen.
    pub fn page_for(&self, maze: &Maze, cell: f32) -> Size {
        match self.is_relief(maze.grid.shape(), cell) {
            true => relief::page_for(maze, self.view, cell),
            false if self.photo.is_some() => {
                Viewport::page_for(maze.grid.extent() + Point::both(2.0 * ROOM_FOR_MARKS), cell)
            }
            false => Viewport::page_for(maze.grid.extent(), cell),
        }
    }

    pub fn painter(&self, scene: &Scene, extras: Extras) -> Box<dyn Painter> {
        let grid = &scene.maze.grid;
        let Rect { left, top, .. } = extras.area;
        let cell = match self.cell {
            CellSize::Exactly(cell) => cell,
            CellSize::AtMost(largest) => self.viewport.cell_for(grid.extent(), largest as f32),
        };
        let palette = self.palette.clone();
        if grid.square().is_some() && scene.seen.is_none() && self.is_flat_at(cell as i32) {
            let geometry = self.geometry(grid.dimensions(), extras.wall_width);
            let geometry = geometry.at(geometry.x + left, geometry.y + top);
            return Box::new(FlatPainter::new(scene, geometry, palette, extras));
        }
        if self.is_relief(grid.shape(), cell) {
            let middle = self.nudged(cell).shifted(left, top).bounds().middle();
            let half = relief::picture_size(&self.viewport, cell) * 0.5;
            let room = Bounds { min: middle - half, max: middle + half };
            return Box::new(ReliefPainter::new(scene, self.view, room, palette, extras));
        }
        let mut projection = Projection::centred(grid.extent(), cell, self.nudged(cell));
        projection.origin = projection.origin + Point::new(left as f32, top as f32);
        let mut styles = [self.style, self.drawn_style(cell)];
        if styles[1] == Style::Relief && grid.shape() == Shape::WEAVE {
            static WARNING: Once = Once::new();
            WARNING.call_once(|| {
                warn("-style relief cannot draw a weave's crossings; using -style glow instead")
            });
            styles = [Style::Glow; 2];
        }
        Box::new(SmoothPainter::new(scene, projection, styles, self.photo, palette, extras))
    }

    fn geometry(&self, dimensions: Dimensions, wall_width: Option<f32>) -> Geometry {
        let space = self.viewport.size;
        let geometry = match self.cell {
            CellSize::Exactly(cell) => Geometry::new(dimensions, cell as i32),
            CellSize::AtMost(largest) => Geometry::fitting(dimensions, space, largest),
        };
        if let OutputKind::Show(id) = self.output_kind {
            return drift(geometry, space, id);
        }
        let geometry = geometry.with_wall(wall_width.map_or(geometry.wall, |it| it as i32));
        let Rect { left, top, .. } = space.rect().centre(geometry.size());
        geometry.with_thin_ribbon().at(left, top)
    }

    /// The viewport, moved by a few pixels that differ from each maze of a show to the next.
    fn nudged(&self, cell: f32) -> Rect {
        let OutputKind::Show(MazeId { index, .. }) = self.output_kind else {
            return self.viewport.size.rect();
        };
        let step = (cell / STEPS_IN_A_CELL).clamp(1.0, 2.0 * self.viewport.scale()) as i32;
        let turn = (index % OFFSETS.len() as u64) as usize;
        let [x, y] = [turn, 2 * turn].map(|place| step * OFFSETS[place % OFFSETS.len()]);
        self.viewport.size.at(x, y)
    }
}

/// Moves the maze within the spare pixels to prevent burn-in, never to the same place twice in a
/// row. If more than a cell is spare, the maze stays near the middle.
fn drift(geometry: Geometry, space: Size, id: MazeId) -> Geometry {
    let mut dice = MazeId { index: 0, ..id }.dice(Purpose::Drift);
    let mut offset = |spare: i32| {
        let play = spare.clamp(0, geometry.cell);
        let places = play as u64 + 1;
        let stride = if play >= 2 * geometry.wall { geometry.wall as u64 } else { 1 };
        let place = (u64::from(dice.below(places as u32)) + id.index % places * stride) % places;
        (spare.max(0) - play) / 2 + place as i32
    };
    let size = geometry.size();
    geometry.at(offset(space.width - size.width), offset(space.height - size.height))
}
