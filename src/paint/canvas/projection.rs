//! Where on the screen a maze's plan lies.

use crate::geometry::{Bounds, Point, Rect};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Projection {
    /// The top left corner of the maze's frame.
    pub origin: Point,
    /// The size of a cell, in pixels.
    pub scale: f32,
}

impl Projection {
    /// Leaves everything where it is in the plan.
    pub const PLAN: Self = Self { origin: Point::both(0.0), scale: 1.0 };

    /// Centres the plan in an area. The origin falls on the centre of a pixel, so that lines at
    /// whole cell coordinates are sharp.
    pub fn centred(extent: Point, scale: f32, area: Rect) -> Self {
        let corner = area.bounds().middle() - extent * (scale / 2.0);
        Self { origin: Point::new(corner.x.floor() + 0.5, corner.y.floor() + 0.5), scale }
    }

    #[inline]
    pub fn point(self, point: Point) -> Point {
        self.origin + point * self.scale
    }

    #[inline]
    pub fn bounds(self, Bounds { min, max }: Bounds) -> Bounds {
        Bounds { min: self.point(min), max: self.point(max) }
    }

    /// The place in the plan that lies at a place on the screen.
    pub fn unproject(self, point: Point) -> Point {
        (point - self.origin) * (1.0 / self.scale)
    }
}
