//! The grid as a generator sees it: every change goes through here, so that it can be replayed.

use crate::dice::Dice;
use crate::maze::{Cell, Grid, Side, Topology};

/// One door opened or shut.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DoorChange {
    pub cell: Cell,
    pub side: Side,
    pub opens: bool,
}

impl DoorChange {
    #[inline]
    pub fn apply(self, grid: &mut impl Topology) {
        if self.opens {
            grid.open(self.cell, self.side);
        } else {
            grid.close(self.cell, self.side);
        }
    }
}

/// A generator's work in the order in which it was done.
#[derive(Clone)]
pub struct Journal {
    pub start: Grid,
    pub changes: Vec<DoorChange>,
}

pub struct Carver<T> {
    pub grid: T,
    pub journal: Option<Journal>,
    pub max_length: u32,
}

impl<T: Topology> Carver<T> {
    /// Opens a door and returns the cell behind it. Where there is no way, nothing changes.
    #[inline]
    pub fn open(&mut self, cell: Cell, side: impl Into<Side>) -> Cell {
        let side = side.into();
        let beyond = self.grid.beside(cell, side);
        self.change(DoorChange { cell, side, opens: true });
        beyond
    }

    /// Opens a door like [`Self::open`], but without checking that the side is a way.
    #[inline]
    pub fn open_way(&mut self, cell: Cell, side: Side) -> Cell {
        self.note(DoorChange { cell, side, opens: true });
        self.grid.open(cell, side)
    }

    #[inline]
    pub fn close(&mut self, cell: Cell, side: impl Into<Side>) {
        self.change(DoorChange { cell, side: side.into(), opens: false });
    }

    #[inline(always)]
    fn change(&mut self, change: DoorChange) {
        if self.grid.ways(change.cell).has(change.side) {
            change.apply(&mut self.grid);
            self.note(change);
        }
    }

    #[inline(always)]
    fn note(&mut self, change: DoorChange) {
        if let Some(journal) = &mut self.journal {
            journal.changes.push(change);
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
