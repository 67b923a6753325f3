//! Grids, and the algorithms that carve and solve them. No pixels, no colours.

mod cell_set;
mod dice;
mod direction;
pub mod generate;
mod grid;
pub mod route;
pub mod solve;
pub mod survey;
mod trail;

pub use cell_set::CellSet;
pub use dice::{Dice, Purpose};
pub use direction::{Direction, Sides};
pub use grid::{Area, Cell, Dimensions, Grid};
pub use trail::{Mark, MarkKind, Trail};

/// An opening in the border.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Gate {
    pub cell: Cell,
    pub side: Direction,
}

/// A grid with a way in and a way out. The grid's own border stays closed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Maze {
    pub grid: Grid,
    pub entrance: Gate,
    pub exit: Gate,
}

impl Maze {
    /// Enters at the north-west room and leaves at the south-east one.
    pub fn corner_to_corner(grid: Grid) -> Self {
        let entrance = Gate { cell: Cell::new(0), side: Direction::West };
        let exit = Gate { cell: Cell::new(grid.len() - 1), side: Direction::East };
        Self { grid, entrance, exit }
    }

    /// Puts the gates at random places on opposite sides.
    pub fn with_random_gates(grid: Grid, dice: &mut Dice) -> Self {
        let Dimensions { cols, rows } = grid.dimensions();
        let side = *dice.pick(&Direction::ALL);
        let [entrance, exit] = [side, side.opposite()].map(|side| {
            let (col, row) = match side {
                Direction::North => (dice.below(cols), 0),
                Direction::South => (dice.below(cols), rows - 1),
                Direction::West => (0, dice.below(rows)),
                Direction::East => (cols - 1, dice.below(rows)),
            };
            Gate { cell: grid.cell(col, row), side }
        });
        Self { grid, entrance, exit }
    }

    pub fn shortest_route(&self) -> Option<Vec<Direction>> {
        route::shortest(&self.grid, self.entrance.cell, self.exit.cell)
    }

    /// The cell's doors, the gates among them.
    pub fn openings(&self, cell: Cell) -> Sides {
        let mut sides = self.grid.doors(cell);
        for gate in [self.entrance, self.exit] {
            if gate.cell == cell {
                sides = sides.with(gate.side);
            }
        }
        sides
    }
}
