//! Decides whether the pointer has moved far enough to end `-saver`.

use crate::geometry::Point;

/// The shortest movement that counts, in pixels. A bump against the desk moves the pointer less.
const MOTION_THRESHOLD: f32 = 6.0;

/// Where the pointer was first seen.
#[derive(Default)]
pub struct RestingPointer(Option<Point>);

impl RestingPointer {
    pub fn has_moved(&mut self, to: Point) -> bool {
        self.0.get_or_insert(to).distance(to) >= MOTION_THRESHOLD
    }
}
