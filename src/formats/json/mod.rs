//! Mazes of any shape as JSON, one to a line. See `docs/json-format.md`.

use std::borrow::Cow;
use std::io::{self, Write};

use serde::{Deserialize, Serialize, Serializer};

use crate::maze::generate::Axis;
use crate::maze::{Cell, Maze, Plan, Point, Side, Sides, Topology};

const FORMAT: &str = "maze";
const VERSION: u32 = 1;

type Pair = [f32; 2];

#[derive(Serialize, Deserialize)]
struct Stored<'a, Cells> {
    format: Cow<'a, str>,
    version: u32,
    shape: Cow<'a, str>,
    width: u32,
    height: u32,
    entrance: usize,
    exit: usize,
    entrance_side: Option<usize>,
    exit_side: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    arcs_around: Option<Pair>,
    cells: Cells,
}

#[derive(Serialize, Deserialize)]
struct StoredCell {
    at: Pair,
    outline: Vec<Pair>,
    doors: Vec<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    over: Option<Over>,
}

/// Which way a cell runs where another passage goes under it.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Over {
    Horizontal,
    Vertical,
}

/// A maze's cells, which are written one by one so that they are never all in memory.
struct Cells<'a> {
    maze: &'a Maze,
    /// The cells that have a number but are no rooms, and so are left out.
    gaps: Vec<Cell>,
}

fn pair(Point { x, y }: Point) -> Pair {
    [x, y]
}

impl Cells<'_> {
    fn index(&self, cell: Cell) -> usize {
        cell.index() - self.gaps.partition_point(|&gap| gap < cell)
    }
}

impl Serialize for Cells<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let grid = &self.maze.grid;
        serializer.collect_seq(grid.rooms().map(|cell| {
            let sides = Sides::first_of(grid.side_count(cell)).iter();
            StoredCell {
                at: pair(grid.centre(cell)),
                outline: sides.map(|side| pair(grid.edge(cell, side).from)).collect(),
                doors: grid
                    .doors(cell)
                    .iter()
                    .map(|it| self.index(grid.beside(cell, it)))
                    .collect(),
                over: grid.deck(cell).map(|axis| match axis {
                    Axis::Horizontal => Over::Horizontal,
                    Axis::Vertical => Over::Vertical,
                }),
            }
        }))
    }
}

pub fn write(maze: &Maze, out: &mut impl Write) -> io::Result<()> {
    let (grid, frame) = (&maze.grid, maze.grid.dimensions());
    let cells = Cells { maze, gaps: grid.cells().filter(|&cell| !grid.is_room(cell)).collect() };
    let stored = Stored {
        format: FORMAT.into(),
        version: VERSION,
        shape: grid.shape().name.into(),
        width: frame.cols,
        height: frame.rows,
        entrance: cells.index(maze.entrance.cell),
        exit: cells.index(maze.exit.cell),
        entrance_side: maze.entrance.side.map(Side::index),
        exit_side: maze.exit.side.map(Side::index),
        arcs_around: grid.tiling().and_then(|tiling| tiling.hub).map(pair),
        cells,
    };
    serde_json::to_writer(&mut *out, &stored)?;
    out.write_all(b"\n")
}
