//! The masks that need no file.

use crate::catalog::entries;
use crate::geometry::Point;
use crate::maze::Stencil;

const RESOLUTION: usize = 480;

/// A frame with fewer cells than this along its short side is too coarse for a figure's details.
const COARSE_FRAME_CELLS: f32 = 19.0;

/// A test of whether a point is inside a figure. Both coordinates run from -1 to 1.
type PointTest = fn(Point) -> bool;

#[derive(Debug)]
pub struct Figure {
    name: &'static str,
    about: &'static str,
    contains: PointTest,
    /// A version with exaggerated details, for a coarse frame.
    bolder: Option<PointTest>,
}

static FIGURES: [Figure; 4] = [
    Figure {
        name: "circle",
        about: "a disc",
        contains: |point| point.length() < 1.0,
        bolder: None,
    },
    Figure { name: "heart", about: "a heart", contains: heart, bolder: Some(deeply_cleft_heart) },
    Figure { name: "star", about: "a star with five points", contains: star, bolder: None },
    Figure { name: "ring", about: "a disc with a hole", contains: ring, bolder: None },
];

entries!(Figure, "mask", FIGURES);

impl PartialEq for Figure {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Figure {
    pub fn stencil(&self, frame: Point) -> Stencil {
        let contains = match self.bolder {
            Some(bolder) if frame.x.min(frame.y) < COARSE_FRAME_CELLS => bolder,
            _ => self.contains,
        };
        let place = |pixel: usize| (2 * pixel + 1) as f32 / RESOLUTION as f32 - 1.0;
        let stencil =
            Stencil::new(RESOLUTION, RESOLUTION, |x, y| contains(Point::new(place(x), place(y))));
        stencil.expect("no figure is blank")
    }
}

fn ring(point: Point) -> bool {
    (0.45..1.0).contains(&point.length())
}

/// A square on its corner, with a disc on each upper side.
fn heart(Point { x, y }: Point) -> bool {
    const HALF: f32 = 0.8;
    let point = Point::new(x.abs(), y - 0.1);
    let lobe = Point::new(HALF / 2.0, -HALF / 2.0);
    point.x + point.y.abs() < HALF || point.distance(lobe) < lobe.length()
}

fn deeply_cleft_heart(point: Point) -> bool {
    const CLEFT: f32 = -0.36;
    const SLOPE: f32 = 1.3;
    heart(point) && point.y > CLEFT - SLOPE * point.x.abs()
}

fn star(Point { x, y }: Point) -> bool {
    const INNER: f32 = 0.5;
    let sector = std::f32::consts::PI / 5.0;
    // By symmetry, the point can be folded into the wedge between one tip and the next notch.
    let turn = libm::atan2f(x.abs(), -y) % (2.0 * sector);
    let polar = |radius, angle| Point::new(libm::cosf(angle), libm::sinf(angle)) * radius;
    let point = polar(Point::new(x, y).length(), turn.min(2.0 * sector - turn));
    let tip = polar(1.0, 0.0);
    let notch = polar(INNER, sector);
    (notch - tip).cross(point - tip) > 0.0
}
