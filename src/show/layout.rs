//! How large the cells are, and where the maze and its logo go.

use crate::config::MazeSettings;
use crate::maze::generate::{Axis, Hole};
use crate::maze::{Area, Dice, Dimensions, Purpose};
use crate::paint::{Gamut, Geometry, Size};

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
/// A small window still gets this many cells along its short side.
const FEWEST_CELLS: i32 = 14;
/// The least distance between the hole and the border, and the least width of the hole, in cells.
const HOLE_MARGIN: u32 = 3;

impl Viewport {
    /// How much larger than at 1080p things should be.
    pub fn scale(&self) -> f32 {
        (self.size.short_side() as f32 / 1080.0).max(self.density).max(1.0)
    }

    fn random_cell(&self, dice: &mut Dice) -> i32 {
        let scaled = |pixels: f32| (pixels * self.scale()).round() as i32;
        let largest =
            scaled(CELL_RANGE.1).min(self.size.short_side() / FEWEST_CELLS).max(Geometry::MIN_CELL);
        let smallest = scaled(CELL_RANGE.0).min(largest);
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
pub fn plan(
    wanted: &MazeSettings,
    viewport: &Viewport,
    seed: u64,
    index: u64,
) -> (Geometry, Option<Hole>) {
    let mut dice = Dice::new(seed, index, Purpose::Layout);
    let random_cell = viewport.random_cell(&mut dice);
    let geometry = viewport.filled_with(wanted.grid_size.unwrap_or(random_cell));
    let hole = wanted.logo.as_ref().and_then(|logo| {
        let area = place_hole(logo.shape(), geometry, viewport, &mut dice)?;
        let axis = *dice.pick(&[Axis::Horizontal, Axis::Vertical]);
        Some(Hole { area, bridge: wanted.bridge.then_some(axis) })
    });
    (drift(geometry, viewport, seed, index), hole)
}

/// The layout of a maze that has its size already.
pub fn fit(
    dimensions: Dimensions,
    wanted: &MazeSettings,
    viewport: &Viewport,
    seed: u64,
    index: u64,
) -> Geometry {
    let geometry =
        Geometry::fitting(dimensions, viewport.size, wanted.grid_size.unwrap_or(i32::MAX));
    drift(geometry, viewport, seed, index)
}

fn place_hole(
    shape: Size,
    geometry: Geometry,
    viewport: &Viewport,
    dice: &mut Dice,
) -> Option<Area> {
    let side = (viewport.size.short_side() * 2 / 11).max(1);
    let pixels = shape.fitted(Size::new(side * 2, side));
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
fn drift(geometry: Geometry, viewport: &Viewport, seed: u64, index: u64) -> Geometry {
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
