//! The four compass directions, which are the sides of a square.

use serde::{Deserialize, Serialize};

use super::Point;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Direction {
    North,
    East,
    South,
    West,
}

impl Direction {
    /// Clockwise from north.
    pub const ALL: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    pub const fn turned(self, quarters: u8) -> Self {
        match (self as u8 + quarters) % 4 {
            0 => Self::North,
            1 => Self::East,
            2 => Self::South,
            _ => Self::West,
        }
    }

    pub const fn right(self) -> Self {
        self.turned(1)
    }

    pub const fn opposite(self) -> Self {
        self.turned(2)
    }

    pub const fn left(self) -> Self {
        self.turned(3)
    }

    pub fn step(self) -> Point {
        let (x, y) = [(0.0, -1.0), (1.0, 0.0), (0.0, 1.0), (-1.0, 0.0)][self as usize];
        Point::new(x, y)
    }

    pub const fn letter(self) -> char {
        ['N', 'E', 'S', 'W'][self as usize]
    }

    pub const fn name(self) -> &'static str {
        ["north", "east", "south", "west"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Axis {
    Horizontal,
    Vertical,
}

impl Axis {
    pub const fn of(heading: Direction) -> Self {
        match heading {
            Direction::East | Direction::West => Self::Horizontal,
            Direction::North | Direction::South => Self::Vertical,
        }
    }
}
