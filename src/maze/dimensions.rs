//! Sizes and rectangles, in cells.

use std::fmt;

use crate::geometry::{Bounds, Point};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Dimensions {
    pub cols: u32,
    pub rows: u32,
}

impl Dimensions {
    /// The most cells in one maze: 8192x8192.
    pub const MAX_CELLS: usize = 1 << 26;

    pub const fn new(cols: u32, rows: u32) -> Self {
        Self { cols, rows }
    }

    /// The number of whole columns and rows that fit in a frame.
    pub const fn within(frame: Point) -> Self {
        Self::new(frame.x as u32, frame.y as u32)
    }

    pub fn long_side(self) -> u32 {
        self.cols.max(self.rows)
    }

    pub const fn cells(self) -> usize {
        self.cols as usize * self.rows as usize
    }

    pub const fn extent(self) -> Point {
        Point::new(self.cols as f32, self.rows as f32)
    }

    pub const fn area(self) -> Area {
        Area { col: 0, row: 0, cols: self.cols, rows: self.rows }
    }

    /// Whether this is a single row or column. Such a grid has only one perfect maze.
    pub const fn is_corridor(self) -> bool {
        self.cols == 1 || self.rows == 1
    }
}

impl fmt::Display for Dimensions {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}x{}", self.cols, self.rows)
    }
}

/// A rectangle of cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Area {
    pub col: u32,
    pub row: u32,
    pub cols: u32,
    pub rows: u32,
}

impl Area {
    /// The cells that fill a box.
    pub fn of(Bounds { min, max }: Bounds) -> Self {
        let size = max - min;
        Self { col: min.x as u32, row: min.y as u32, cols: size.x as u32, rows: size.y as u32 }
    }

    pub fn positions(self) -> impl Iterator<Item = (u32, u32)> {
        (self.row..self.row + self.rows)
            .flat_map(move |row| (self.col..self.col + self.cols).map(move |col| (col, row)))
    }
}
