//! What tells `-saver` that its user is back.

use crate::geometry::Point;

/// A desk that is knocked moves the pointer by less than this, in pixels.
const NUDGE: f32 = 6.0;

/// Where the pointer was first seen.
#[derive(Default)]
pub struct RestingPointer(Option<Point>);

impl RestingPointer {
    pub fn has_moved(&mut self, to: Point) -> bool {
        self.0.get_or_insert(to).distance(to) >= NUDGE
    }
}
