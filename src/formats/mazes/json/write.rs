//! Writes a maze as one line of JSON.

use std::io::{self, BufWriter, Write};

use serde::{Serialize, Serializer};

use super::{FORMAT, Stored, StoredCell, StoredPoint, VERSION};
use crate::geometry::Point;
use crate::maze::{Cell, Maze, Plan, Side, Topology};

/// A maze's cells, which are written one by one so that they are never all in memory.
struct Cells<'a> {
    maze: &'a Maze,
    /// The cells that have a number but are no rooms, and so are left out.
    gaps: Vec<Cell>,
}

/// Whether a cell is written to the file. The entrance and exit always are, although the grid does
/// not count a cell as a room if it is walled in on every side.
fn is_listed(maze: &Maze, cell: Cell) -> bool {
    maze.grid.is_room(cell) || cell == maze.entrance.cell || cell == maze.exit.cell
}

fn stored_point(Point { x, y }: Point) -> StoredPoint {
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
        let stored = |cell| {
            let sides = grid.sides(cell).iter();
            let doors = grid.doors(cell).iter().map(|side| self.index(grid.beside(cell, side)));
            let outline = sides.map(|side| stored_point(grid.edge(cell, side).from)).collect();
            let at = stored_point(grid.centre(cell));
            StoredCell { at, outline, doors: doors.collect(), over: grid.deck(cell) }
        };
        serializer.collect_seq(grid.cells().filter(|&cell| is_listed(self.maze, cell)).map(stored))
    }
}

pub fn write(maze: &Maze, out: &mut dyn Write) -> io::Result<()> {
    let mut out = BufWriter::new(out);
    let grid = &maze.grid;
    let frame = maze.grid.dimensions();
    let cells = Cells { maze, gaps: grid.cells().filter(|&cell| !is_listed(maze, cell)).collect() };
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
        arcs_around: grid.hub().map(stored_point),
        // The other shapes keep to the fields that scripts already expect of them.
        between_letters: (grid.spells_words() && grid.shape().has_lines).then(|| {
            grid.cells().filter(|&cell| grid.is_connector(cell)).map(Cell::index).collect()
        }),
        cells,
    };
    serde_json::to_writer(&mut out, &stored)?;
    out.write_all(b"\n")?;
    out.into_inner().map(drop).map_err(|cause| cause.into_error())
}
