//! The shapes that cells can have. A new one is a file that lists polygons, and a row in
//! [`SHAPES`].

mod hex;
mod organic;
mod polar;
mod square;
mod triangle;
mod weave;

use super::Polygons;
use crate::catalog::entries;
use crate::dice::Dice;
use crate::geometry::Point;
use crate::maze::{Dimensions, Tiling};

/// Fills a frame with a disc whose middle cell has this radius.
pub type AroundLogo = fn(Point, f32) -> Polygons;

#[derive(Debug)]
pub struct Shape {
    pub name: &'static str,
    about: &'static str,
    /// Fills a frame with cells whose area is about 1.
    pub(super) lay: fn(Point, &mut Dice) -> Polygons,
    /// What it does to them once a mask and a logo have been cut out.
    pub(super) finish: fn(&mut Tiling, &mut Dice),
    /// Only a disc has this. It takes no mask, and keeps a logo in its middle.
    pub(super) around_logo: Option<AroundLogo>,
    /// Whether a frame always gets the same cells.
    pub is_regular: bool,
    /// Whether its cells are the frame's own squares, with the compass for their sides.
    pub has_squares: bool,
    pub most_cells: usize,
}

const ROW: Shape = Shape {
    name: "",
    about: "",
    lay: square::lay,
    finish: |_, _| {},
    around_logo: None,
    is_regular: true,
    has_squares: false,
    most_cells: 1 << 20,
};

static SHAPES: [Shape; 6] = [
    Shape {
        name: "square",
        about: "rows and columns, as in the original",
        has_squares: true,
        ..ROW
    },
    Shape { name: "hex", about: "a honeycomb", lay: hex::lay, ..ROW },
    Shape {
        name: "triangle",
        about: "triangles, point up and point down",
        lay: triangle::lay,
        ..ROW
    },
    Shape {
        name: "polar",
        about: "rings around a centre, which is the goal",
        lay: polar::lay,
        around_logo: Some(polar::around_logo),
        ..ROW
    },
    Shape {
        name: "organic",
        about: "relaxed Voronoi cells, new for each maze",
        lay: organic::lay,
        is_regular: false,
        most_cells: 1 << 19,
        ..ROW
    },
    Shape {
        name: "weave",
        about: "squares whose passages cross over and under one another",
        finish: weave::add_crossings,
        is_regular: false,
        has_squares: true,
        ..ROW
    },
];

impl Shape {
    pub const SQUARE: &'static Self = &SHAPES[0];
    pub const HEX: &'static Self = &SHAPES[1];
    pub const WEAVE: &'static Self = &SHAPES[5];

    /// Beyond this many cells to a side, a corner could not be placed to a thousandth of one.
    pub const LONGEST_SIDE: u32 = 2048;

    pub fn is_disc(&self) -> bool {
        self.around_logo.is_some()
    }

    /// Whether a maze of it is a full rectangle of squares.
    pub fn is_plain(&self, is_masked: bool) -> bool {
        self == Self::SQUARE && !is_masked
    }

    /// Fails with what the limit is. Plain squares have a higher one of their own.
    pub fn check_size(&self, frame: Dimensions, is_masked: bool) -> Result<(), String> {
        let fits = frame.cells() <= self.most_cells && frame.long_side() <= Self::LONGEST_SIDE;
        if fits || self.is_plain(is_masked) {
            return Ok(());
        }
        let masked = if self == Self::SQUARE { "masked " } else { "" };
        let Self { name, most_cells, .. } = self;
        let most = format!("{most_cells} cells and {} to a side", Self::LONGEST_SIDE);
        Err(format!("a {masked}{name} maze has at most {most}, and {frame} is more"))
    }
}

impl PartialEq for Shape {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

entries!(Shape, "shape", SHAPES);

/// Maps whole numbers of a lattice's steps to points, so that so many lie in the middle of a frame.
/// A frame that is too small for them gets smaller steps.
fn lattice(frame: Point, step: Point, [across, down]: [u32; 2]) -> impl Fn(u32, u32) -> Point {
    let size = Point::new(step.x * across as f32, step.y * down as f32);
    let shrink = (frame.x / size.x).min(frame.y / size.y).min(1.0);
    let corner = (frame - size * shrink) * 0.5;
    move |x, y| corner + Point::new(step.x * x as f32, step.y * y as f32) * shrink
}
