//! The grid as a generator sees it: every change goes through here, so that it can be replayed.

use crate::maze::{Cell, Dice, Direction, Grid};

/// One door opened or shut.
#[derive(Clone, Copy, Debug)]
pub struct Stroke {
    pub cell: Cell,
    pub side: Direction,
    pub opens: bool,
}

impl Stroke {
    #[inline]
    pub fn apply(self, grid: &mut Grid) {
        if self.opens {
            grid.open(self.cell, self.side);
        } else {
            grid.close(self.cell, self.side);
        }
    }
}

/// A generator's work in the order in which it was done.
pub struct Journal {
    pub start: Grid,
    pub strokes: Vec<Stroke>,
}

pub struct Site {
    pub grid: Grid,
    pub journal: Option<Journal>,
    pub max_length: u32,
}

impl Site {
    /// Opens a door and returns the cell behind it. Where there is no way, nothing changes.
    #[inline]
    pub fn open(&mut self, cell: Cell, side: Direction) -> Cell {
        self.strike(Stroke { cell, side, opens: true });
        self.grid.beside(cell, side)
    }

    #[inline]
    pub fn close(&mut self, cell: Cell, side: Direction) {
        self.strike(Stroke { cell, side, opens: false });
    }

    #[inline(always)]
    fn strike(&mut self, stroke: Stroke) {
        if self.grid.ways(stroke.cell).has(stroke.side) {
            stroke.apply(&mut self.grid);
            if let Some(journal) = &mut self.journal {
                journal.strokes.push(stroke);
            }
        }
    }

    pub fn random_room(&self, dice: &mut Dice) -> Cell {
        loop {
            let cell = Cell::new(dice.index(self.grid.len()));
            if self.grid.is_room(cell) {
                return cell;
            }
        }
    }
}
