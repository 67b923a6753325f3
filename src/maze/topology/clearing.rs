//! The space that a maze leaves for a logo, and the bridge across that space.

use crate::dice::Dice;
use crate::geometry::{Axis, Bounds, Point};

/// A clearing's least distance from the border, and also its least width and height, in cells.
const MARGIN: u32 = 3;
/// The share of the spare room that is kept free on each side of a goal.
const GOAL_MARGIN: f32 = 0.25;

/// The space that a logo needs, in cells.
#[derive(Clone, Copy, Debug)]
pub struct LogoSpace {
    pub size: Point,
    pub is_round: bool,
    pub has_bridge: bool,
    /// Whether the route leads to the clearing, which then lies near the middle.
    pub is_goal: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Clearing {
    pub bounds: Bounds,
    pub bridge: Option<Axis>,
}

impl Clearing {
    /// Picks a random rectangle of whole cells for a logo, or `None` if the frame is too small.
    pub fn random_bounds(space: LogoSpace, frame: Point, dice: &mut Dice) -> Option<Bounds> {
        let LogoSpace { size, is_goal, .. } = space;
        // Each length is made odd, so that there is a middle row or column for the bridge.
        let [cols, rows] = [size.x, size.y].map(|length| (length as u32 | 1).max(MARGIN));
        let mut place = |length: u32, frame: f32| {
            let freedom = (frame as u32).checked_sub(length + 2 * MARGIN)?;
            let unused = if is_goal { (GOAL_MARGIN * freedom as f32) as u32 } else { 0 };
            Some((MARGIN + unused + dice.below(freedom - 2 * unused + 1)) as f32)
        };
        let min = Point::new(place(cols, frame.x)?, place(rows, frame.y)?);
        Some(Bounds { min, max: min + Point::new(cols as f32, rows as f32) })
    }

    pub fn new(bounds: Bounds, has_bridge: bool, dice: &mut Dice) -> Self {
        let axis = *dice.pick(&[Axis::Horizontal, Axis::Vertical]);
        Self { bounds, bridge: has_bridge.then_some(axis) }
    }

    /// The bounds of the bridge, if the clearing has one.
    pub fn deck(self) -> Option<Bounds> {
        let middle = self.bounds.middle();
        let half = match self.bridge? {
            Axis::Horizontal => Point::new(middle.x - self.bounds.min.x, 0.5),
            Axis::Vertical => Point::new(0.5, middle.y - self.bounds.min.y),
        };
        Some(Bounds { min: middle - half, max: middle + half })
    }
}
