//! The angles from which a maze in relief is seen.

use crate::dice::Dice;
use crate::geometry::{Point, Size};
use crate::maze::Shape;

/// The camera's angles, in degrees.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ViewAngles {
    /// How far the camera is tilted from looking straight down.
    pub tilt: f32,
    /// How far the maze is turned clockwise.
    pub turn: f32,
}

/// Whether a maze's outline can be made to suit its view.
#[derive(Clone, Copy, PartialEq)]
pub enum Outline {
    Given,
    Free,
    /// The outline is cut to monitors that do not form a rectangle.
    Cut,
}

/// The ranges from which a view's angles are picked at random, in degrees.
struct Angles {
    tilt: [u32; 2],
    turn: [u32; 2],
}

/// At these angles a rectangle still fills the screen, and words can be read.
const FRONTAL: Angles = Angles { tilt: [22, 34], turn: [0, 3] };
const OBLIQUE: Angles = Angles { tilt: [30, 44], turn: [8, 40] };
/// Squares that are cut to the screen have a regular edge only when they stand on their corners.
const DIAMONDS: Angles = Angles { tilt: [34, 44], turn: [45, 45] };
/// A tilted disc is a wide ellipse.
const WIDE_DISC: Angles = Angles { tilt: [46, 52], turn: [0, 25] };
const ROUND_DISC: Angles = Angles { tilt: [20, 30], turn: [0, 25] };

impl ViewAngles {
    pub const STEEPEST_TILT: f32 = 55.0;

    pub fn random(shape: &Shape, outline: Outline, screen: Size, dice: &mut Dice) -> Self {
        let is_wide = 3 * screen.width >= 4 * screen.height;
        let angles = match outline {
            _ if shape.is_disc() && is_wide => WIDE_DISC,
            _ if shape.is_disc() => ROUND_DISC,
            // Large cells would give a maze that is cut to the screen a torn edge.
            _ if shape.has_uneven_cells => FRONTAL,
            Outline::Free | Outline::Cut if !shape.has_squares => OBLIQUE,
            Outline::Cut => DIAMONDS,
            Outline::Free if dice.percent(40) => DIAMONDS,
            _ => FRONTAL,
        };
        let tilt = dice.between(angles.tilt[0], angles.tilt[1]) as f32;
        let turn = dice.between(angles.turn[0], angles.turn[1]) as f32;
        Self { tilt, turn: turn * dice.pick(&[-1.0, 1.0]) }
    }

    /// The height of the walls, in cells. At a steep tilt they are lower, or they would hide the
    /// thread.
    pub fn wall_height(self) -> f32 {
        let steepness = self.tilt / Self::STEEPEST_TILT;
        0.48 - 0.14 * steepness * steepness
    }
}

/// The cosine and the sine of an angle in degrees.
pub fn unit_at(degrees: f32) -> Point {
    Point::at_angle(degrees.to_radians())
}
