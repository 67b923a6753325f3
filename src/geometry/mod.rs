//! The plane and the screen's pixels, which every stage has to speak of.

mod direction;
mod point;
mod rect;

pub use direction::{Axis, Direction};
pub use point::{Bend, Bounds, Curve, Point};
pub use rect::{Rect, Size};
