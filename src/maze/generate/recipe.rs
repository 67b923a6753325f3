//! Runs a generator on a grid of either kind, and mends the maze around the logo.
//!
//! A generator sees the logo's clearing only as a patch of missing ways, so the result may not be a
//! perfect maze. A generator that adds walls leaves a loop around the clearing. A generator that
//! works in whole rows or chambers loses the doors that fall inside the clearing. The bridge adds a
//! loop with every generator.

use super::{ALONG_LINES, CLASSIC, Carver, Start, braid, mend};
use crate::catalog::Choice;
use crate::dice::{Dice, MazeId, Purpose};
use crate::geometry::Direction::{East, South};
use crate::geometry::{Axis, Bounds, Direction};
use crate::maze::{
    Area, Cell, Clearing, Ends, Field, Generator, Grid, Journal, Mesh, Plan, Shape, Square,
    Topology,
};

/// How to make mazes, whatever their size.
#[derive(Clone, Debug, PartialEq)]
pub struct Recipe {
    pub shapes: Choice<Shape>,
    /// Whether the shapes take turns, as they do for `any`. Otherwise a shape may come twice in a row.
    pub shapes_take_turns: bool,
    pub generators: Choice<Generator>,
    /// Whether the user chose the generators. Otherwise the doors follow a shape's lines, if it has any.
    pub is_generator_named: bool,
    /// The fields for a flow maze. `None` follows the mask or the picture, if there is one.
    pub fields: Option<Choice<Field>>,
    /// Where the entrance and exit go. `None` selects the default for the shape.
    pub ends: Option<Ends>,
    /// The longest wall that the `walls` generator draws at once, in cell sides.
    pub max_length: u32,
    /// The share of dead ends to open.
    pub braid_percent: u32,
}

impl Default for Recipe {
    fn default() -> Self {
        Self {
            shapes: Choice::default(),
            shapes_take_turns: false,
            generators: Choice::named(&CLASSIC),
            is_generator_named: false,
            fields: None,
            ends: None,
            max_length: 5,
            braid_percent: 0,
        }
    }
}

impl Recipe {
    pub fn shape(&self, id: MazeId) -> &'static Shape {
        if self.shapes_take_turns
            && let Some(shape) = id.pick_in_turn(Purpose::Shape, self.shapes.entries())
        {
            return shape;
        }
        self.shapes.pick(&mut id.dice(Purpose::Shape))
    }

    /// Whether every shape has lines. Such a pattern does not show in a small maze.
    pub fn needs_many_cells(&self) -> bool {
        self.shapes.entries().iter().all(|shape| shape.has_lines)
    }

    /// Carves a maze. The grid must have every door shut, and its clearing must already be cut out.
    pub fn carve<T: Carvable>(
        &self,
        mut grid: T,
        id: MazeId,
        clearing: Option<Clearing>,
        keeps_journal: bool,
    ) -> (T, &'static Generator, Option<Journal>) {
        let mut dice = id.dice(Purpose::Carving);
        let generator = match grid.shape().has_lines && !self.is_generator_named {
            true => &ALONG_LINES,
            false => self.generators.pick(&mut dice),
        };
        if let Start::AllOpen = generator.start {
            grid.open_all();
        }
        let journal =
            keeps_journal.then(|| Journal { start: grid.start(clearing), changes: vec![] });
        let mut carver = Carver { grid, journal, max_length: self.max_length };
        T::run(generator, &mut carver, clearing, &mut dice);
        braid::run(&mut carver, &mut dice, self.braid_percent);
        (carver.grid, generator, carver.journal)
    }
}

pub trait Carvable: Topology + Sized {
    fn shape(&self) -> &'static Shape;

    /// The grid from which a replay of the journal starts.
    fn start(&self, clearing: Option<Clearing>) -> Grid;

    fn run(generator: &Generator, carver: &mut Carver<Self>, _: Option<Clearing>, dice: &mut Dice);
}

/// Finds where the bridge will go in a grid of plain squares. Returns the rooms at its two ends,
/// the direction from the first room to the second, and the number of doors between them.
fn locate_bridge(grid: &Square, clearing: Clearing) -> Option<([Cell; 2], Direction, u32)> {
    let Area { col, row, cols, rows } = Area::of(clearing.deck()?);
    Some(match clearing.bridge? {
        Axis::Horizontal => ([grid.cell(col - 1, row), grid.cell(col + cols, row)], East, cols + 1),
        Axis::Vertical => ([grid.cell(col, row - 1), grid.cell(col, row + rows)], South, rows + 1),
    })
}

fn lay_bridge(grid: &mut Square, clearing: Option<Clearing>) {
    if let Some(([near, _], heading, doors)) = clearing.and_then(|it| locate_bridge(grid, it)) {
        grid.tunnel(near, heading, doors);
    }
}

impl Carvable for Square {
    fn shape(&self) -> &'static Shape {
        Shape::SQUARE
    }

    fn start(&self, clearing: Option<Clearing>) -> Grid {
        let mut start = self.clone();
        lay_bridge(&mut start, clearing);
        start.into()
    }

    fn run(it: &Generator, carver: &mut Carver<Self>, clearing: Option<Clearing>, dice: &mut Dice) {
        (it.on_squares)(carver, dice);
        let Some(clearing) = clearing else { return };
        let bridge_ends =
            locate_bridge(&carver.grid, clearing).map(|(bridge_ends, ..)| bridge_ends);
        mend::around_bridge(carver, dice, bridge_ends.as_slice(), |_| {});
        lay_bridge(&mut carver.grid, Some(clearing));
    }
}

impl Carvable for Mesh {
    fn shape(&self) -> &'static Shape {
        self.tiling.shape
    }

    fn start(&self, _: Option<Clearing>) -> Grid {
        self.clone().into()
    }

    fn run(it: &Generator, carver: &mut Carver<Self>, clearing: Option<Clearing>, dice: &mut Dice) {
        (it.on_mesh)(carver, dice);
        let Some(deck) = clearing.and_then(Clearing::deck) else { return };
        let grid = &carver.grid;
        let cells = grid.cells().filter(|&cell| deck.meets(Bounds::at(grid.centre(cell))));
        let doors =
            Vec::from_iter(cells.flat_map(|it| grid.ways(it).iter().map(move |side| (it, side))));
        let joined =
            Vec::from_iter(doors.iter().map(|&(cell, side)| [cell, grid.beside(cell, side)]));
        doors.iter().for_each(|&(cell, side)| carver.close(cell, side));
        mend::around_bridge(carver, dice, &joined, |carver| {
            doors.iter().for_each(|&(cell, side)| _ = carver.open(cell, side));
        });
    }
}
