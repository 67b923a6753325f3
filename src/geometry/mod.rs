//! Points, directions and pixel rectangles, which every other part of the program uses.

mod direction;
mod point;
mod rect;

pub use direction::{Axis, Direction};
pub use point::{Bend, Bounds, Curve, Point};
pub use rect::{Rect, Size};
