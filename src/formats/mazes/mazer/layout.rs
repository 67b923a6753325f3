//! Works out a record's size and room order from its doors.
//!
//! For a connected maze with a closed border, only one layout fits. The two rooms that share a door
//! are 1 byte apart in the record if they are in the same row (or column), and a whole row (or
//! column) apart otherwise. Any other layout therefore leaves doors unpaired.

use crate::formats::Fault;
use crate::geometry::Direction;
use crate::maze::{Dimensions, Gate, Maze, Sides, Square};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    pub dimensions: Dimensions,
    pub by_columns: bool,
}

/// One side of a room: the room's offset in the record, and a direction.
pub type RoomSide = (usize, Direction);

/// How well a record suits a layout.
pub struct Fit {
    pub layout: Layout,
    /// Doors that are open from one side only.
    pub clashes: Vec<RoomSide>,
    /// Doors in the border.
    pub openings: Vec<RoomSide>,
}

impl Layout {
    /// The row-by-row and column-by-column layouts of a size. A maze that is one room wide or high
    /// has only one layout, because both orders are the same.
    pub fn orders(dimensions: Dimensions) -> impl Iterator<Item = Self> {
        let orders = if dimensions.is_corridor() { 1 } else { 2 };
        let orders = [false, true].into_iter().take(orders);
        orders.map(move |by_columns| Self { dimensions, by_columns })
    }

    /// Every layout with this many rooms.
    pub fn all(rooms: usize) -> impl Iterator<Item = Self> {
        let rooms = rooms as u32;
        let sizes = (1..=rooms.isqrt()).filter(move |short| rooms.is_multiple_of(*short)).flat_map(
            move |short| {
                let long = rooms / short;
                let both = [Dimensions::new(long, short), Dimensions::new(short, long)];
                both.into_iter().take(1 + usize::from(long != short))
            },
        );
        sizes.flat_map(Self::orders)
    }

    /// The number of rooms in a row, or in a column if the record is stored column by column.
    pub fn line_length(self) -> usize {
        (if self.by_columns { self.dimensions.rows } else { self.dimensions.cols }) as usize
    }

    /// The directions of the next room in a line, and of the next line.
    pub fn headings(self) -> (Direction, Direction) {
        if self.by_columns {
            (Direction::South, Direction::East)
        } else {
            (Direction::East, Direction::South)
        }
    }

    pub fn position(self, offset: usize) -> (u32, u32) {
        let line = (offset / self.line_length()) as u32;
        let place = (offset % self.line_length()) as u32;
        if self.by_columns { (line, place) } else { (place, line) }
    }

    pub fn offset(self, (col, row): (u32, u32)) -> usize {
        let (line, place) = if self.by_columns { (col, row) } else { (row, col) };
        line as usize * self.line_length() + place as usize
    }

    /// Checks a record against this layout. Returns `None` as soon as there are more than
    /// `tolerance` flaws, so a wrong layout is rejected quickly.
    pub fn fit(self, rooms: &[u8], tolerance: usize) -> Option<Fit> {
        let mut fit = Fit { layout: self, clashes: Vec::new(), openings: Vec::new() };
        let length = self.line_length();
        let (along, across) = self.headings();
        let has = |offset: usize, side| Sides::from_low_bits(rooms[offset]).has(side);
        for start in (0..rooms.len()).step_by(length) {
            for offset in start..start + length {
                let axes = [
                    (along, 1, offset == start, offset + 1 == start + length),
                    (across, length, start == 0, start + length == rooms.len()),
                ];
                for (side, stride, is_first, is_last) in axes {
                    if is_first && has(offset, side.opposite()) {
                        fit.openings.push((offset, side.opposite()));
                    }
                    if is_last && has(offset, side) {
                        fit.openings.push((offset, side));
                    } else if !is_last && has(offset, side) != has(offset + stride, side.opposite())
                    {
                        fit.clashes.push((offset, side));
                    }
                }
                if fit.flaws() > tolerance {
                    return None;
                }
            }
        }
        Some(fit)
    }
}

impl Fit {
    /// The number of flaws. Two openings are allowed, as the entrance and the exit.
    pub fn flaws(&self) -> usize {
        self.clashes.len() + self.openings.len().saturating_sub(2)
    }

    /// The maze of a record that has no clashes.
    pub fn maze(&self, rooms: &[u8]) -> Maze {
        let mut grid = Square::new(self.layout.dimensions);
        self.layout.dimensions.area().positions().for_each(|position| {
            let doors = Sides::from_low_bits(rooms[self.layout.offset(position)]);
            grid.set_doors(grid.cell(position.0, position.1), doors);
        });
        let gate = |&(offset, side): &RoomSide| {
            let (col, row) = self.layout.position(offset);
            Gate::new(grid.cell(col, row), side)
        };
        let mut gates: Vec<_> = self.openings.iter().map(gate).collect();
        // Sort the gates, so that the entrance does not depend on the room order.
        gates.sort_by_key(|gate| (gate.cell, gate.side));
        match gates[..] {
            [entrance, exit] => Maze { grid: grid.into(), entrance, exit },
            _ => Maze::corner_to_corner(grid),
        }
    }
}

impl Fault {
    /// Adds the position of the room at this offset in the record to the fault.
    pub(in crate::formats) fn at(self, offset: usize, layout: Option<Layout>) -> Self {
        let position = layout.map(|it| it.position(offset)).map(|(col, row)| (col + 1, row + 1));
        let (column, row) = position.unzip();
        Self { room: Some(offset + 1), column, row, ..self }
    }
}
