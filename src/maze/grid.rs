//! A rectangle of cells at one byte each.

use std::fmt;

use super::{Direction, Sides};

/// A cell's number, counted row by row from the north-west.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cell(u32);

impl Cell {
    pub const fn new(index: usize) -> Self {
        Self(index as u32)
    }

    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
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

    pub const fn cells(self) -> usize {
        self.cols as usize * self.rows as usize
    }

    pub const fn area(self) -> Area {
        Area { col: 0, row: 0, cols: self.cols, rows: self.rows }
    }

    /// A single row or column, of which there is only one perfect maze.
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
    pub fn positions(self) -> impl Iterator<Item = (u32, u32)> {
        (self.row..self.row + self.rows)
            .flat_map(move |row| (self.col..self.col + self.cols).map(move |col| (col, row)))
    }
}

/// Each cell knows its *ways*, the sides on which another room lies, and its *doors*, the ways
/// that are open. The border and the logo's hole are simply missing ways, so an algorithm that
/// follows ways needs no other bounds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid {
    dimensions: Dimensions,
    /// Ways in the high half of each byte, doors in the low half.
    cells: Vec<u8>,
    /// What to add to a cell's number, wrapping, to move in each direction.
    strides: [u32; 4],
}

const WAYS_SHIFT: u8 = 4;

impl Grid {
    /// A grid with every door shut.
    pub fn new(dimensions: Dimensions) -> Self {
        let cols = dimensions.cols;
        let mut grid = Self {
            dimensions,
            cells: vec![Sides::ALL.bits() << WAYS_SHIFT; dimensions.cells()],
            strides: [cols.wrapping_neg(), 1, cols, u32::MAX],
        };
        for col in 0..cols {
            grid.drop_way(grid.cell(col, 0), Direction::North);
            grid.drop_way(grid.cell(col, dimensions.rows - 1), Direction::South);
        }
        for row in 0..dimensions.rows {
            grid.drop_way(grid.cell(0, row), Direction::West);
            grid.drop_way(grid.cell(cols - 1, row), Direction::East);
        }
        grid
    }

    pub fn dimensions(&self) -> Dimensions {
        self.dimensions
    }

    pub fn len(&self) -> usize {
        self.cells.len()
    }

    pub fn cell(&self, col: u32, row: u32) -> Cell {
        Cell(row * self.dimensions.cols + col)
    }

    /// The cell's column and row.
    pub fn position(&self, cell: Cell) -> (u32, u32) {
        (cell.0 % self.dimensions.cols, cell.0 / self.dimensions.cols)
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        (0..self.len()).map(Cell::new)
    }

    /// The cell on that side, which means something only if `side` is one of the cell's ways.
    #[inline]
    pub fn beside(&self, cell: Cell, side: Direction) -> Cell {
        Cell(cell.0.wrapping_add(self.strides[side as usize]))
    }

    #[inline]
    pub fn ways(&self, cell: Cell) -> Sides {
        Sides::from_low_bits(self.cells[cell.index()] >> WAYS_SHIFT)
    }

    #[inline]
    pub fn doors(&self, cell: Cell) -> Sides {
        Sides::from_low_bits(self.cells[cell.index()])
    }

    /// False inside a hole.
    pub fn is_room(&self, cell: Cell) -> bool {
        !self.ways(cell).is_empty() || self.len() == 1
    }

    pub fn is_dead_end(&self, cell: Cell) -> bool {
        self.doors(cell).len() == 1
    }

    /// The ways that lead to rooms with no door yet.
    #[inline]
    pub fn ways_to_uncarved(&self, cell: Cell) -> Sides {
        // All four are read whatever the ways are, since a branch here would often be mispredicted.
        let ways = self.ways(cell);
        let mut uncarved = 0;
        for side in Direction::ALL {
            let neighbour = self.beside(cell, side).index().min(self.len() - 1);
            uncarved |= u8::from(self.doors(Cell::new(neighbour)).is_empty()) << side as u8;
        }
        Sides::from_low_bits(uncarved & ways.bits())
    }

    /// Opens the door on one of the cell's ways, and returns the room behind it.
    #[inline]
    pub fn open(&mut self, cell: Cell, side: Direction) -> Cell {
        let other = self.beside(cell, side);
        self.cells[cell.index()] |= Sides::only(side).bits();
        self.cells[other.index()] |= Sides::only(side.opposite()).bits();
        other
    }

    #[inline]
    pub fn close(&mut self, cell: Cell, side: Direction) {
        let other = self.beside(cell, side);
        self.cells[cell.index()] &= !Sides::only(side).bits();
        self.cells[other.index()] &= !Sides::only(side.opposite()).bits();
    }

    /// Opens doors from one side only, so the neighbours must be given the same. Any that lead
    /// nowhere are left shut.
    #[inline]
    pub fn set_doors(&mut self, cell: Cell, doors: Sides) {
        self.cells[cell.index()] |= doors.bits() & self.ways(cell).bits();
    }

    pub fn open_all(&mut self) {
        self.cells.iter_mut().for_each(|byte| *byte |= *byte >> WAYS_SHIFT);
    }

    pub fn close_all(&mut self) {
        self.cells.iter_mut().for_each(|byte| *byte &= Sides::ALL.bits() << WAYS_SHIFT);
    }

    /// Takes the area's cells out of a grid that has no doors yet.
    pub fn block(&mut self, area: Area) {
        for (col, row) in area.positions() {
            let cell = self.cell(col, row);
            for side in self.ways(cell).iter() {
                self.drop_way(self.beside(cell, side), side.opposite());
            }
            self.cells[cell.index()] = 0;
        }
    }

    /// Lays an open corridor of `length` doors, through blocked cells if need be.
    pub fn tunnel(&mut self, mut cell: Cell, heading: Direction, length: u32) {
        for _ in 0..length {
            self.cells[cell.index()] |= Sides::only(heading).bits() << WAYS_SHIFT;
            cell = self.open(cell, heading);
            self.cells[cell.index()] |= Sides::only(heading.opposite()).bits() << WAYS_SHIFT;
        }
    }

    /// A byte for each cell's doors, made in the grid's own memory.
    pub fn into_bytes(mut self, encode: impl Fn(Sides) -> u8) -> Vec<u8> {
        self.cells.iter_mut().for_each(|byte| *byte = encode(Sides::from_low_bits(*byte)));
        self.cells
    }

    /// Every cell's doors, in order.
    pub fn all_doors(&self) -> impl Iterator<Item = Sides> {
        self.cells.iter().map(|&byte| Sides::from_low_bits(byte))
    }

    fn drop_way(&mut self, cell: Cell, side: Direction) {
        self.cells[cell.index()] &= !(Sides::only(side).bits() << WAYS_SHIFT);
    }
}
