//! The room that a maze leaves for a logo, and the bridge across it.

use crate::dice::Dice;
use crate::geometry::{Axis, Bounds, Point};

/// The least distance from the border, and the least width, in cells.
const MARGIN: u32 = 3;

/// The room that a logo wants, in cells.
#[derive(Clone, Copy, Debug)]
pub struct LogoSpace {
    pub size: Point,
    pub is_round: bool,
    pub has_bridge: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Clearing {
    pub bounds: Bounds,
    pub bridge: Option<Axis>,
}

impl Clearing {
    /// Whole cells anywhere in a frame, if there is room.
    pub fn random_bounds(size: Point, frame: Point, dice: &mut Dice) -> Option<Bounds> {
        // An odd number of cells has a middle for the bridge.
        let [cols, rows] = [size.x, size.y].map(|length| (length as u32 | 1).max(MARGIN));
        let mut place = |length: u32, frame: f32| {
            let freedom = (frame as u32).checked_sub(length + 2 * MARGIN)?;
            Some((MARGIN + dice.below(freedom + 1)) as f32)
        };
        let min = Point::new(place(cols, frame.x)?, place(rows, frame.y)?);
        Some(Bounds { min, max: min + Point::new(cols as f32, rows as f32) })
    }

    pub fn new(bounds: Bounds, has_bridge: bool, dice: &mut Dice) -> Self {
        let axis = *dice.pick(&[Axis::Horizontal, Axis::Vertical]);
        Self { bounds, bridge: has_bridge.then_some(axis) }
    }

    /// The corridor that crosses it.
    pub fn deck(self) -> Option<Bounds> {
        let middle = self.bounds.middle();
        let half = match self.bridge? {
            Axis::Horizontal => Point::new(middle.x - self.bounds.min.x, 0.5),
            Axis::Vertical => Point::new(0.5, middle.y - self.bounds.min.y),
        };
        Some(Bounds { min: middle - half, max: middle + half })
    }
}
