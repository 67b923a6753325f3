//! Grids, and the algorithms that carve and solve them. Nothing here deals with pixels or colours.

mod candidates;
mod cell_set;
mod difficulty;
mod dimensions;
mod disjoint_sets;
mod effort;
mod ends;
pub mod generate;
mod maker;
pub mod mask;
pub mod route;
mod side;
pub mod sight;
pub mod solve;
pub mod survey;
pub mod topology;
mod trail;
mod walls;

pub use cell_set::CellSet;
pub use difficulty::{Difficulty, GradedSeries};
pub use dimensions::{Area, Dimensions};
pub use disjoint_sets::DisjointSets;
pub use effort::Effort;
pub use ends::Ends;
pub use generate::{DoorChange, Generator, Journal, Recipe};
pub use maker::{Maker, NewMaze};
pub use mask::{Figure, Mask};
pub use side::{Side, Sides};
pub use solve::{Knowledge, Solver, Solving};
pub use survey::Survey;
pub use topology::{Cell, Grid, Mesh, Plan, Shape, Square, Topology};
pub use topology::{Clearing, Field, Guide, LogoSpace, Samples, Stencil, Tiling};
pub use trail::{Mark, MarkKind, Trail};

use crate::geometry::Direction;

/// Where a route starts or ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Gate {
    pub cell: Cell,
    /// The side with the opening in the border, or `None` for an end inside the maze.
    pub side: Option<Side>,
}

impl Gate {
    pub fn new(cell: Cell, side: impl Into<Side>) -> Self {
        Self { cell, side: Some(side.into()) }
    }
}

/// A grid with a way in and a way out. The grid's own border stays closed.
#[derive(Clone, Debug, PartialEq)]
pub struct Maze {
    pub grid: Grid,
    pub entrance: Gate,
    pub exit: Gate,
}

impl Maze {
    /// A maze with its entrance in the north-west room and its exit in the south-east room.
    pub fn corner_to_corner(grid: Square) -> Self {
        let entrance = Gate::new(Cell::new(0), Direction::West);
        let exit = Gate::new(Cell::new(grid.len() - 1), Direction::East);
        Self { grid: grid.into(), entrance, exit }
    }

    pub fn is_corner_to_corner(&self) -> bool {
        self.entrance == Gate::new(Cell::new(0), Direction::West)
            && self.exit == Gate::new(Cell::new(self.grid.len() - 1), Direction::East)
    }

    /// Whether both ends are openings in the border, and the entrance comes first in reading order.
    pub fn has_plain_gates(&self) -> bool {
        let [entrance, exit] = [self.entrance, self.exit].map(|gate| Some((gate.cell, gate.side?)));
        entrance.is_some() && entrance < exit
    }

    pub fn shortest_route(&self) -> Option<Vec<Side>> {
        route::shortest(&self.grid, self.entrance.cell, self.exit.cell)
    }

    /// The number of moves in the shortest route, or 0 if there is no route.
    pub fn route_length(&self) -> usize {
        self.shortest_route().map_or(0, |route| route.len())
    }

    /// The sides on which a cell has walls, including the walls of the border.
    pub fn closed_sides(&self, cell: Cell) -> Sides {
        self.grid.sides(cell).except(self.openings(cell))
    }

    /// The sides of a cell that open to the outside of the maze.
    pub fn gates(&self, cell: Cell) -> Sides {
        self.openings(cell).except(self.grid.doors(cell))
    }

    /// The open sides of a cell: its doors and any gates.
    pub fn openings(&self, cell: Cell) -> Sides {
        let gates = [self.entrance, self.exit].into_iter().filter(|gate| gate.cell == cell);
        gates.filter_map(|gate| gate.side).fold(self.grid.doors(cell), Sides::with)
    }
}
