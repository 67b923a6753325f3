//! How large the cells are, and where the maze and its logo go.

use crate::config::{MazeSettings, ShowSettings};
use crate::dice::{Dice, Purpose};
use crate::geometry::{Axis, Point, Size};
use crate::maze::generate::Hole;
use crate::maze::{Area, Dimensions, Grid, Plan};
use crate::paint::{Board, Gamut, Geometry, Palette, Projection, SMALLEST_LIT_CELL, Style};

/// One maze's turn: which it is, and how it is to look.
pub struct Turn {
    pub seed: u64,
    pub index: u64,
    pub viewport: Viewport,
    pub style: Style,
    pub palette: Palette,
}

impl Turn {
    pub fn new(settings: &ShowSettings, viewport: Viewport, seed: u64, index: u64) -> Self {
        let palette = settings.look.palette(seed, index, viewport.gamut);
        Self { seed, index, viewport, style: settings.look.style(seed, index), palette }
    }

    pub fn dice(&self, purpose: Purpose) -> Dice {
        Dice::new(self.seed, self.index, purpose)
    }
}

/// What a show is given to draw on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewport {
    pub size: Size,
    /// The user's HiDPI factor: 1 at 96 dots to the inch.
    pub density: f32,
    pub gamut: Gamut,
}

/// The range of cell sizes at 1080p, as in the original.
const CELL_RANGE: (f32, f32) = (7.0, 36.0);
/// Curves want more room.
const SMOOTH_CELL_RANGE: (f32, f32) = (18.0, 44.0);
/// A small window still gets this many cells along its short side.
const FEWEST_CELLS: i32 = 14;
/// The margin around a maze of curves: so many cells, or this share of the short side if more.
const MARGIN: (f32, f32) = (0.8, 0.022);
/// The least distance between the hole and the border, and the least width of the hole, in cells.
const HOLE_MARGIN: u32 = 3;

impl Viewport {
    /// How much larger than at 1080p things should be.
    pub fn scale(&self) -> f32 {
        (self.size.short_side() as f32 / 1080.0).max(self.density).max(1.0)
    }

    /// Whether squares of this size are drawn as plain rectangles.
    pub fn is_flat(&self, style: Style, palette: &Palette, cell: Option<i32>) -> bool {
        let cell = cell.unwrap_or(i32::MAX).min(self.size.short_side() / 3);
        style == Style::Flat || palette.gamut != Gamut::Full || (cell as f32) < SMALLEST_LIT_CELL
    }

    /// The room for a maze of curves, whose light and gates need a margin.
    pub fn within_margin(&self, cell: f32) -> Point {
        let short = self.size.short_side() as f32;
        let margin = (MARGIN.0 * cell).max(MARGIN.1 * short).min(short / 4.0);
        self.size.rect().bounds().max - Point::both(2.0 * margin)
    }

    /// The most pixels to a cell, up to `largest`, with which a maze of curves fits.
    pub fn scale_for(&self, extent: Point, largest: f32) -> f32 {
        let fitting = |room: Point| (room.x / extent.x).min(room.y / extent.y);
        let unbounded = fitting(self.size.rect().bounds().max);
        let scale = fitting(self.within_margin(unbounded.min(largest))).min(largest);
        if scale >= 2.0 * SMALLEST_LIT_CELL { scale.floor() } else { scale }
    }

    pub fn random_smooth_cell(&self, dice: &mut Dice) -> i32 {
        self.random_cell(SMOOTH_CELL_RANGE, dice)
    }

    /// In pixels, for a logo of these proportions.
    pub fn logo_size(&self, shape: Size) -> Size {
        let side = (self.size.short_side() * 2 / 11).max(1);
        shape.fitted(Size::new(side * 2, side))
    }

    fn random_cell(&self, range: (f32, f32), dice: &mut Dice) -> i32 {
        let scaled = |pixels: f32| (pixels * self.scale()).round() as i32;
        let largest =
            scaled(range.1).min(self.size.short_side() / FEWEST_CELLS).max(Geometry::MIN_CELL);
        let smallest = scaled(range.0).min(largest);
        dice.between(smallest as u32, largest as u32) as i32
    }

    /// The geometry for cells of this size, or of the nearest size that works.
    pub fn filled_with(&self, cell: i32) -> Geometry {
        let mut cell = Geometry::fitting(Dimensions::new(1, 1), self.size, cell).cell;
        while Geometry::filling(self.size, cell).dimensions.cells() > Dimensions::MAX_CELLS {
            cell += 1;
        }
        Geometry::filling(self.size, cell)
    }
}

/// The layout of a maze that is yet to be made.
pub fn plan(wanted: &MazeSettings, turn: &Turn) -> (Board, Dimensions, Option<Hole>) {
    let (viewport, mut dice) = (&turn.viewport, turn.dice(Purpose::Layout));
    let is_flat = viewport.is_flat(turn.style, &turn.palette, wanted.grid_size);
    let range = if is_flat { CELL_RANGE } else { SMOOTH_CELL_RANGE };
    let random_cell = viewport.random_cell(range, &mut dice);
    let mut geometry = viewport.filled_with(wanted.grid_size.unwrap_or(random_cell));
    let board = if viewport.is_flat(turn.style, &turn.palette, Some(geometry.cell)) {
        Board::Flat(drift(geometry, turn))
    } else {
        geometry.cell = geometry.cell.min(viewport.size.short_side() / 2);
        let room = viewport.within_margin(geometry.cell as f32) * (1.0 / geometry.cell as f32);
        geometry.dimensions = Dimensions::new((room.x as u32).max(1), (room.y as u32).max(1));
        smooth_board(geometry.dimensions.extent(), geometry.cell as f32, turn)
    };
    let hole = wanted.logo.as_ref().and_then(|logo| {
        let area = place_hole(logo.shape(), geometry, viewport, &mut dice)?;
        let axis = *dice.pick(&[Axis::Horizontal, Axis::Vertical]);
        Some(Hole { area, bridge: wanted.bridge.then_some(axis) })
    });
    (board, geometry.dimensions, hole)
}

/// The layout of a maze that has its size already.
pub fn fit(grid: &Grid, largest: Option<i32>, turn: &Turn) -> Board {
    let (viewport, largest) = (&turn.viewport, largest.unwrap_or(i32::MAX));
    let scale = viewport.scale_for(grid.extent(), largest as f32);
    if grid.square().is_some() && viewport.is_flat(turn.style, &turn.palette, Some(scale as i32)) {
        return Board::Flat(drift(
            Geometry::fitting(grid.dimensions(), viewport.size, largest),
            turn,
        ));
    }
    smooth_board(grid.extent(), scale, turn)
}

/// In the middle, but for a few pixels that differ from each maze to the next, against burn-in.
pub fn smooth_board(extent: Point, scale: f32, turn: &Turn) -> Board {
    const OFFSETS: [i32; 5] = [0, 2, -1, 1, -2];
    let stride = (scale / 12.0).clamp(1.0, 2.0 * turn.viewport.scale()) as i32;
    let [x, y] = [1, 2].map(|pace| stride * OFFSETS[(turn.index % 5 * pace) as usize % 5]);
    let area = turn.viewport.size.at(x, y);
    Board::Smooth(Projection::centred(extent, scale, area), turn.style)
}

fn place_hole(
    shape: Size,
    geometry: Geometry,
    viewport: &Viewport,
    dice: &mut Dice,
) -> Option<Area> {
    let pixels = viewport.logo_size(shape);
    // An odd number of cells has a middle for the bridge.
    let cells = |length: i32| ((length / geometry.cell) as u32 | 1).max(HOLE_MARGIN);
    let (cols, rows) = (cells(pixels.width), cells(pixels.height));
    let mut place = |hole: u32, maze: u32| {
        let freedom = maze.checked_sub(hole + 2 * HOLE_MARGIN)?;
        Some(HOLE_MARGIN + dice.below(freedom + 1))
    };
    let (col, row) =
        (place(cols, geometry.dimensions.cols)?, place(rows, geometry.dimensions.rows)?);
    Some(Area { col, row, cols, rows })
}

/// Against burn-in, moves the maze within the spare pixels, never twice running to the same place.
/// Where more than a cell is spare it keeps near the middle.
fn drift(geometry: Geometry, turn: &Turn) -> Geometry {
    let Turn { viewport, seed, index, .. } = *turn;
    let mut dice = Dice::new(seed, 0, Purpose::Drift);
    let mut offset = |spare: i32| {
        let play = spare.clamp(0, geometry.cell);
        let places = play as u64 + 1;
        let stride = if play >= 2 * geometry.wall { geometry.wall as u64 } else { 1 };
        let place = (u64::from(dice.below(places as u32)) + index % places * stride) % places;
        (spare.max(0) - play) / 2 + place as i32
    };
    let size = geometry.size();
    geometry
        .at(offset(viewport.size.width - size.width), offset(viewport.size.height - size.height))
}
