//! The figures of a solved maze, which `-stats` prints. The man page explains each.

use serde::Serialize;

use crate::catalog::Entry;
use crate::dice::MazeId;
use crate::maze::{Area, Clearing, Gate, Grid, Maze, Plan, Topology};
use crate::paint::{Painter, Projection};

#[derive(Clone, Copy, Debug, Serialize)]
#[serde(untagged)]
pub enum Position {
    /// A square's column and row.
    Square(u32, u32),
    /// The middle of any other cell.
    Centre(f32, f32),
}

impl Default for Position {
    fn default() -> Self {
        Self::Square(0, 0)
    }
}

impl Position {
    fn of(gate: Gate, grid: &Grid) -> Self {
        let hub = grid.hub().filter(|_| gate.cell.index() == 0);
        let centre = hub.unwrap_or(grid.centre(gate.cell));
        if grid.shape().has_squares {
            Self::Square(centre.x as u32, centre.y as u32)
        } else {
            Self::Centre(centre.x, centre.y)
        }
    }
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct Stats {
    pub seed: u64,
    pub index: u64,
    pub generator: &'static str,
    pub solver: &'static str,
    pub cols: u32,
    pub rows: u32,
    pub cell: i32,
    pub x: i32,
    pub y: i32,
    pub entrance: Position,
    pub exit: Position,
    pub logo: Option<[u32; 4]>,
    pub bridge: bool,
    pub steps: u64,
    pub path: usize,
    pub dead: usize,
    pub skipped: usize,
    pub surrounded: usize,
    pub style: &'static str,
    pub theme: &'static str,
    pub shape: &'static str,
    pub cells: usize,
    /// What a maze of words spells.
    pub text: Option<String>,
    /// Where its solver came in a race, from 1.
    pub place: Option<usize>,
    /// The file of the photograph.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub picture: Option<String>,
}

impl Stats {
    /// What a maze and its painter tell by themselves.
    pub fn new(id: MazeId, maze: &Maze, logo: Option<Clearing>, painter: &dyn Painter) -> Self {
        let grid = &maze.grid;
        let Projection { origin, scale } = painter.projection();
        Self {
            seed: id.seed,
            index: id.index,
            cols: grid.dimensions().cols,
            rows: grid.dimensions().rows,
            cell: scale as i32,
            x: origin.x as i32,
            y: origin.y as i32,
            entrance: Position::of(maze.entrance, grid),
            exit: Position::of(maze.exit, grid),
            logo: logo.map(|it| Area::of(it.bounds)).map(|it| [it.col, it.row, it.cols, it.rows]),
            bridge: logo.is_some_and(|clearing| clearing.bridge.is_some()),
            style: painter.style().name(),
            shape: grid.shape().name,
            cells: grid.rooms().count(),
            ..Self::default()
        }
    }

    /// For a show whose corner lies at (x, y) in its window.
    pub fn shifted(self, x: i32, y: i32) -> Self {
        Self { x: self.x + x, y: self.y + y, ..self }
    }

    /// One line of JSON, with its end.
    pub fn line(&self) -> String {
        serde_json::to_string(self).expect("numbers and strings always serialise") + "\n"
    }
}
