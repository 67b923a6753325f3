//! A rectangle of square cells, numbered row by row from the north-west. Each cell takes one byte.

use super::{Cell, Plan, Topology};
use crate::dice::Dice;
use crate::geometry::{Bounds, Curve, Direction, Point};
use crate::maze::{Area, Dimensions, Side, Sides};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Square {
    dimensions: Dimensions,
    /// Each byte holds a cell's ways in its high four bits and its doors in its low four bits.
    cells: Vec<u8>,
    /// What to add to a cell's number, wrapping, to move in each direction.
    strides: [u32; 4],
}

const WAYS_SHIFT: u8 = 4;
const ALL_WAYS: u8 = Sides::COMPASS.low_bits() << WAYS_SHIFT;

/// A multiple of every size that a set of directions can have.
const CYCLE: usize = 12;

/// For each set of directions, its members repeated to fill [`CYCLE`] entries. A table lookup is
/// faster than a loop that the processor cannot predict.
const CYCLED: [[Side; CYCLE]; 16] = {
    let mut table = [[Side::new(0); CYCLE]; 16];
    let mut set = 1;
    while set < table.len() {
        let mut place = 0;
        let mut side = 0;
        while place < CYCLE {
            if set >> side & 1 == 1 {
                table[set][place] = Side::new(side);
                place += 1;
            }
            side = (side + 1) % 4;
        }
        set += 1;
    }
    table
};

#[inline]
fn bit(direction: Direction) -> u8 {
    1 << direction as u8
}

impl Square {
    /// A grid with every door shut.
    pub fn new(dimensions: Dimensions) -> Self {
        let cols = dimensions.cols;
        let mut grid = Self {
            dimensions,
            cells: vec![ALL_WAYS; dimensions.cells()],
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

    pub fn cell(&self, col: u32, row: u32) -> Cell {
        Cell(row * self.dimensions.cols + col)
    }

    /// The cell's column and row.
    pub fn position(&self, cell: Cell) -> (u32, u32) {
        (cell.0 % self.dimensions.cols, cell.0 / self.dimensions.cols)
    }

    /// Opens doors in this cell only, so the caller must open the matching doors of the neighbours.
    /// Sides that are not ways stay shut.
    #[inline]
    pub fn set_doors(&mut self, cell: Cell, doors: Sides) {
        self.cells[cell.index()] |= doors.low_bits() & self.ways(cell).low_bits();
    }

    pub fn close_all(&mut self) {
        self.cells.iter_mut().for_each(|byte| *byte &= ALL_WAYS);
    }

    /// Takes the area's cells out of a grid that has no doors yet.
    pub fn block(&mut self, area: Area) {
        for (col, row) in area.positions() {
            let cell = self.cell(col, row);
            for side in self.ways(cell).directions() {
                self.drop_way(self.beside(cell, side), side.opposite());
            }
            self.cells[cell.index()] = 0;
        }
    }

    /// Lays an open corridor of `length` doors, through blocked cells if need be.
    pub fn tunnel(&mut self, mut cell: Cell, heading: Direction, length: u32) {
        for _ in 0..length {
            self.cells[cell.index()] |= bit(heading) << WAYS_SHIFT;
            cell = self.open(cell, heading);
            self.cells[cell.index()] |= bit(heading.opposite()) << WAYS_SHIFT;
        }
    }

    /// Encodes each cell's doors as one byte, reusing the grid's memory.
    pub fn into_bytes(mut self, encode: impl Fn(Sides) -> u8) -> Vec<u8> {
        self.cells.iter_mut().for_each(|byte| *byte = encode(Sides::from_low_bits(*byte)));
        self.cells
    }

    /// Every cell's doors, in order.
    pub fn all_doors(&self) -> impl Iterator<Item = Sides> {
        self.cells.iter().map(|&byte| Sides::from_low_bits(byte))
    }

    fn drop_way(&mut self, cell: Cell, side: Direction) {
        self.cells[cell.index()] &= !(bit(side) << WAYS_SHIFT);
    }
}

impl Topology for Square {
    #[inline]
    fn len(&self) -> usize {
        self.cells.len()
    }

    #[inline]
    fn side_count(&self, _: Cell) -> usize {
        Direction::ALL.len()
    }

    #[inline]
    fn ways(&self, cell: Cell) -> Sides {
        Sides::from_low_bits(self.cells[cell.index()] >> WAYS_SHIFT)
    }

    #[inline]
    fn doors(&self, cell: Cell) -> Sides {
        Sides::from_low_bits(self.cells[cell.index()])
    }

    #[inline]
    fn is_room(&self, cell: Cell) -> bool {
        !self.ways(cell).is_empty() || self.len() == 1
    }

    fn rim(&self, cell: Cell) -> Sides {
        let (col, row) = self.position(cell);
        let Dimensions { cols, rows } = self.dimensions;
        let at_border = [row == 0, col + 1 == cols, row + 1 == rows, col == 0];
        Sides::COMPASS.filter(|side| at_border[side.index()])
    }

    #[inline]
    fn cross(&self, cell: Cell, side: impl Into<Side>) -> (Cell, Side) {
        let heading = side.into().direction();
        (Cell(cell.0.wrapping_add(self.strides[heading as usize])), heading.opposite().into())
    }

    #[inline]
    fn open(&mut self, cell: Cell, side: impl Into<Side>) -> Cell {
        let heading = side.into().direction();
        let other = self.beside(cell, heading);
        self.cells[cell.index()] |= bit(heading);
        self.cells[other.index()] |= bit(heading.opposite());
        other
    }

    #[inline]
    fn close(&mut self, cell: Cell, side: impl Into<Side>) {
        let heading = side.into().direction();
        let other = self.beside(cell, heading);
        self.cells[cell.index()] &= !bit(heading);
        self.cells[other.index()] &= !bit(heading.opposite());
    }

    fn open_all(&mut self) {
        self.cells.iter_mut().for_each(|byte| *byte |= *byte >> WAYS_SHIFT);
    }

    /// The random draw does not depend on the set, so the processor can make the draw while it is
    /// still computing the set.
    #[inline]
    fn pick_side(&self, sides: Sides, dice: &mut Dice) -> Side {
        CYCLED[usize::from(sides.low_bits()) % CYCLED.len()][dice.index(CYCLE)]
    }

    #[inline]
    fn fewest_moves(&self, from: Cell, to: Cell) -> u32 {
        let from = self.position(from);
        let to = self.position(to);
        from.0.abs_diff(to.0) + from.1.abs_diff(to.1)
    }

    #[inline]
    fn onward_doors(&self, cell: Cell) -> Sides {
        self.doors(cell).without(Direction::North).without(Direction::West)
    }

    #[inline]
    fn ways_to_uncarved(&self, cell: Cell) -> Sides {
        // All four neighbours are always read, because a branch would often be mispredicted.
        let ways = self.ways(cell);
        let mut uncarved = 0;
        for side in Direction::ALL {
            let neighbour = self.beside(cell, side).index().min(self.len() - 1);
            uncarved |= u8::from(self.doors(Cell::new(neighbour)).is_empty()) << side as u8;
        }
        Sides::from_low_bits(uncarved & ways.low_bits())
    }
}

impl Plan for Square {
    fn extent(&self) -> Point {
        self.dimensions.extent()
    }

    fn centre(&self, cell: Cell) -> Point {
        self.bounds(cell).min + Point::both(0.5)
    }

    fn edge(&self, cell: Cell, side: Side) -> Curve {
        let Bounds { min, max } = self.bounds(cell);
        let corners = [min, Point::new(max.x, min.y), max, Point::new(min.x, max.y)];
        Curve::line(corners[side.index() % 4], corners[(side.index() + 1) % 4])
    }

    fn touching(&self, cell: Cell, side: Side) -> Option<Cell> {
        self.ways(cell).has(side).then(|| self.beside(cell, side))
    }

    fn bounds(&self, cell: Cell) -> Bounds {
        let (col, row) = self.position(cell);
        let min = Point::new(col as f32, row as f32);
        Bounds { min, max: min + Point::both(1.0) }
    }

    fn each_cell_in(&self, Bounds { min, max }: Bounds, mut visit: impl FnMut(Cell)) {
        let within = |from: f32, to: f32, count: u32| from as u32..((to + 1.0) as u32).min(count);
        for row in within(min.y, max.y, self.dimensions.rows) {
            within(min.x, max.x, self.dimensions.cols).for_each(|col| visit(self.cell(col, row)));
        }
    }
}
