//! The shapes that cells can have. To add a shape, write a file that lists its polygons, and add a
//! row to [`SHAPES`].

mod cramped;
mod flow;
mod hex;
mod lanes;
mod organic;
mod polar;
mod square;
mod sunflower;
mod triangle;
mod voronoi;
mod weave;

pub use flow::{Field, Guide, Samples};

use super::{Clearing, Cut, Polygons};
use crate::catalog::entries;
use crate::dice::Dice;
use crate::geometry::Point;
use crate::maze::{Dimensions, Tiling};

/// A function that fills a frame with cells whose area is about 1.
pub type Lay = fn(Point, &mut Dice) -> Polygons;
/// A function that fills a frame with a disc whose middle cell has the given radius.
pub type AroundLogo = fn(Point, f32) -> Polygons;

/// How a shape makes room for a mask and a logo.
#[derive(Clone, Copy, Debug)]
pub(super) enum Layout {
    /// The cells fill the frame, and the mask and the logo are cut out of them.
    Filling(Lay),
    /// A disc takes no mask. The second function lays it around a logo.
    Disc(Lay, AroundLogo),
    /// The cells lie along lines, which follow the edges of the mask and the logo.
    Flowing(fn(&Cut, Option<Clearing>, &mut Dice) -> Polygons),
}

#[derive(Debug)]
pub struct Shape {
    pub name: &'static str,
    about: &'static str,
    pub(super) layout: Layout,
    /// Changes the tiling after the mask and the logo have been cut out.
    pub(super) finish: fn(&mut Tiling, &mut Dice),
    /// Whether a frame always gets the same cells.
    pub is_regular: bool,
    /// Whether the cells are the unit squares of the frame, with sides numbered like the compass.
    pub has_squares: bool,
    /// Whether the cells lie along lines. The usual doors then follow the lines, walls and passages are
    /// smooth curves, and the route lies inside the maze, so that the maze can reach a screen's edges.
    pub has_lines: bool,
    /// Whether the cells differ so much in size that each needs strokes of its own width.
    pub has_uneven_cells: bool,
    /// The factors for a style's least and greatest cell size. A pattern needs many cells to show.
    pub cell_factors: [f32; 2],
    pub most_cells: usize,
}

const DEFAULTS: Shape = Shape {
    name: "",
    about: "",
    layout: Layout::Filling(square::lay),
    finish: |_, _| {},
    is_regular: true,
    has_squares: false,
    has_lines: false,
    has_uneven_cells: false,
    cell_factors: [1.0; 2],
    most_cells: 1 << 20,
};

static SHAPES: [Shape; 8] = [
    Shape {
        name: "square",
        about: "rows and columns, as in the original",
        has_squares: true,
        ..DEFAULTS
    },
    Shape { name: "hex", about: "a honeycomb", layout: Layout::Filling(hex::lay), ..DEFAULTS },
    Shape {
        name: "triangle",
        about: "triangles, point up and point down",
        layout: Layout::Filling(triangle::lay),
        ..DEFAULTS
    },
    Shape {
        name: "polar",
        about: "rings around a centre, which is the goal",
        layout: Layout::Disc(polar::lay, polar::around_logo),
        ..DEFAULTS
    },
    Shape {
        name: "organic",
        about: "relaxed Voronoi cells, new for each maze",
        layout: Layout::Filling(organic::lay),
        is_regular: false,
        most_cells: 1 << 19,
        ..DEFAULTS
    },
    Shape {
        name: "weave",
        about: "squares whose passages cross over and under one another",
        finish: weave::add_crossings,
        is_regular: false,
        has_squares: true,
        ..DEFAULTS
    },
    Shape {
        name: "flow",
        about: "passages that sweep and swirl along the lines of a field",
        layout: Layout::Flowing(flow::lay),
        finish: |tiling, _| cramped::forbid_tight_doors(tiling),
        has_lines: true,
        is_regular: false,
        cell_factors: [0.8, 0.62],
        most_cells: 1 << 18,
        ..DEFAULTS
    },
    Shape {
        name: "sunflower",
        about: "a spiral of cells that grow outward from the goal at the centre",
        layout: Layout::Filling(sunflower::lay),
        finish: |tiling, _| cramped::forbid_tight_doors(tiling),
        has_lines: true,
        has_uneven_cells: true,
        cell_factors: [1.0, 0.72],
        most_cells: 1 << 19,
        ..DEFAULTS
    },
];

impl Shape {
    pub const SQUARE: &'static Self = &SHAPES[0];
    pub const HEX: &'static Self = &SHAPES[1];
    pub const WEAVE: &'static Self = &SHAPES[5];

    /// The most cells along one side of a mesh. In a larger frame, an `f32` could not hold a
    /// corner's position to a thousandth of a cell.
    pub const LONGEST_SIDE: u32 = 2048;

    pub fn is_disc(&self) -> bool {
        matches!(self.layout, Layout::Disc(..))
    }

    /// Whether the cells follow a field, a mask or a picture.
    #[inline]
    pub fn is_flowing(&self) -> bool {
        matches!(self.layout, Layout::Flowing(_))
    }

    /// Whether a maze of this shape is a full rectangle of squares.
    pub fn is_plain(&self, is_masked: bool) -> bool {
        self == Self::SQUARE && !is_masked
    }

    /// Checks that a frame is not too large for this shape. The error states the limit. Plain
    /// squares always pass, because their higher limit is checked elsewhere.
    pub fn check_size(&self, frame: Dimensions, is_masked: bool) -> Result<(), String> {
        let fits = frame.cells() <= self.most_cells && frame.long_side() <= Self::LONGEST_SIDE;
        if fits || self.is_plain(is_masked) {
            return Ok(());
        }
        let masked = if self == Self::SQUARE { "masked " } else { "" };
        let Self { name, most_cells, .. } = self;
        let most = format!("{most_cells} cells in all and {} along a side", Self::LONGEST_SIDE);
        Err(format!("a {masked}{name} maze can have at most {most}, so {frame} is too large"))
    }
}

impl PartialEq for Shape {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

entries!(Shape, "shape", SHAPES);

/// Returns a function from lattice coordinates to points. The lattice is `across` by `down` steps,
/// and is centred in the frame. If the frame is too small, the steps shrink to fit.
fn lattice(frame: Point, step: Point, [across, down]: [u32; 2]) -> impl Fn(u32, u32) -> Point {
    let size = Point::new(step.x * across as f32, step.y * down as f32);
    let shrink = (frame.x / size.x).min(frame.y / size.y).min(1.0);
    let corner = (frame - size * shrink) * 0.5;
    move |x, y| corner + Point::new(step.x * x as f32, step.y * y as f32) * shrink
}
