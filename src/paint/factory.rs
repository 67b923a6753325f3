//! The one place that picks a painter, and puts its maze on the screen.

use std::sync::Once;

use super::{
    Gamut, Geometry, Logo, Painter, Palette, Photo, Projection, SMALLEST_LIT_CELL, Style,
    ViewAngles, Viewport,
};
use crate::catalog::Entry;
use crate::dice::{MazeId, Purpose};
use crate::geometry::{Point, Rect, Size};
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
    Show,
    Game,
    Picture,
    /// A book is always drawn with curves, which scale to any page.
    Book,
}

/// How a maze is to be drawn.
#[derive(Clone, Copy)]
pub struct PainterChoice<'a> {
    pub id: MazeId,
    pub viewport: Viewport,
    pub style: &'static Style,
    /// The camera angles, for a style that has a camera.
    pub view: ViewAngles,
    /// The photograph shows in the passages of [`Style::for_photos`], or in plain walls.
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
    /// The maze as it is once it has been built.
    pub finished_maze: &'a Maze,
    pub clearing: Option<Clearing>,
    /// What is drawn in the clearing, unless the style has something of its own for it.
    pub logo: Option<&'a Logo>,
    /// The size of the photograph in the middle of the area. `None` lays it on the maze's rooms.
    pub photo_size: Option<Size>,
    /// A wall width in pixels that overrides the style's own.
    pub wall_width: Option<f32>,
    /// Whether the maze's outline only follows the monitors. Such an outline is not emphasised as a
    /// figure's is.
    pub is_cut_to_monitors: bool,
}

impl<'a> Extras<'a> {
    pub fn new(area: Rect, finished_maze: &'a Maze) -> Self {
        Self {
            area,
            window: area,
            finished_maze,
            clearing: None,
            logo: None,
            photo_size: None,
            wall_width: None,
            is_cut_to_monitors: false,
        }
    }
}

/// All that a style needs to make its painter.
#[derive(Clone, Copy)]
pub struct Setup<'a> {
    pub choice: &'a PainterChoice<'a>,
    pub extras: Extras<'a>,
    /// The style that is really drawn.
    pub style: &'static Style,
    /// The size of a cell, in pixels.
    pub cell: f32,
}

impl Setup<'_> {
    /// The rectangle in whose middle the maze lies.
    pub fn place(&self) -> Rect {
        self.choice.nudged(self.cell).shifted(self.extras.area.left, self.extras.area.top)
    }

    /// Puts a plan of this extent on the screen, seen from above.
    pub fn projection(&self, extent: Point) -> Projection {
        Projection::centred(extent, self.cell, self.place())
    }

    /// Where rectangles on whole pixels go, for plain squares.
    pub fn geometry(&self, dimensions: Dimensions) -> Geometry {
        let geometry = self.choice.geometry(dimensions, self.extras.wall_width);
        geometry.at(geometry.x + self.extras.area.left, geometry.y + self.extras.area.top)
    }
}

fn fallback(name: Option<&str>) -> Option<&'static Style> {
    Some(Style::named(name?).expect("a fallback is in the table"))
}

impl PainterChoice<'_> {
    /// Whether plain squares of this size are drawn as rectangles on whole pixels.
    pub fn is_flat_at(&self, cell: i32) -> bool {
        let cell = cell.min(self.viewport.size.short_side() / 3) as f32;
        match self.output_kind {
            _ if self.photo.is_some() => false,
            OutputKind::Show | OutputKind::Game => !self.fitting_style(cell).is_animated(),
            OutputKind::Picture => !self.style.is_animated(),
            OutputKind::Book => false,
        }
    }

    /// The style that the display's colours and the cells' size allow.
    fn fitting_style(&self, cell: f32) -> &'static Style {
        if self.palette.gamut == Gamut::Full && cell >= SMALLEST_LIT_CELL {
            return self.style;
        }
        fallback(self.style.fallback.when_plain).unwrap_or(self.style)
    }

    /// The style that is really drawn, for cells of this shape and size.
    pub fn drawn_style(&self, shape: &Shape, cell: f32) -> &'static Style {
        let style = self.fitting_style(cell);
        if shape == Shape::WEAVE {
            fallback(style.fallback.for_a_weave).unwrap_or(style)
        } else {
            style
        }
    }

    /// The picture size for a maze of curves that does not have to fit a screen.
    pub fn page_for(&self, maze: &Maze, cell: f32) -> Size {
        if self.photo.is_some() && !self.style.is_animated() {
            return Viewport::page_for(
                maze.grid.extent() + Point::both(2.0 * ROOM_FOR_MARKS),
                cell,
            );
        }
        (self.drawn_style(maze.grid.shape(), cell).footprint.page)(maze, self.view, cell)
    }

    pub fn painter(&self, scene: &Scene, extras: Extras) -> Box<dyn Painter> {
        let grid = &scene.maze.grid;
        let cell = match self.cell {
            CellSize::Exactly(cell) => cell,
            CellSize::AtMost(largest) => self.viewport.cell_for(grid.extent(), largest as f32),
        };
        let is_flat = grid.square().is_some() && self.is_flat_at(cell as i32);
        let style = if is_flat { Style::plain() } else { self.drawn_style(grid.shape(), cell) };
        if !is_flat && style.name() != self.fitting_style(cell).name() {
            static WARNING: Once = Once::new();
            let [asked, drawn] = [self.style, style].map(Style::name);
            WARNING.call_once(|| {
                warn(format_args!(
                    "-style {asked} cannot draw a weave's crossings; using -style {drawn} instead"
                ))
            });
        }
        (style.painter)(scene, Setup { choice: self, extras, style, cell })
    }

    fn geometry(&self, dimensions: Dimensions, wall_width: Option<f32>) -> Geometry {
        let space = self.viewport.size;
        let geometry = match self.cell {
            CellSize::Exactly(cell) => Geometry::new(dimensions, cell as i32),
            CellSize::AtMost(largest) => Geometry::fitting(dimensions, space, largest),
        };
        if let OutputKind::Show = self.output_kind {
            return drift(geometry, space, self.id);
        }
        let geometry = geometry.with_wall(wall_width.map_or(geometry.wall, |it| it as i32));
        let Rect { left, top, .. } = space.rect().centre(geometry.size());
        geometry.with_thin_ribbon().at(left, top)
    }

    /// The viewport, moved by a few pixels that differ from each maze of a show to the next.
    fn nudged(&self, cell: f32) -> Rect {
        // A photograph's maze has to stay on the photograph's contours.
        let (OutputKind::Show, None) = (self.output_kind, self.photo) else {
            return self.viewport.size.rect();
        };
        let step = (cell / STEPS_IN_A_CELL).clamp(1.0, 2.0 * self.viewport.scale()) as i32;
        let turn = (self.id.index % OFFSETS.len() as u64) as usize;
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
