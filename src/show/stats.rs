//! The statistics of a solved maze, which `-stats` prints. The man page explains each field.

use serde::Serialize;

use crate::catalog::Entry;
use crate::dice::MazeId;
use crate::maze::{Area, Clearing, Gate, Grid, Maze, Plan, Topology};
use crate::paint::{Painter, Projection};

#[derive(Clone, Copy, Debug, Serialize)]
#[serde(untagged)]
pub enum GatePosition {
    /// A square's column and row.
    Square(u32, u32),
    /// The centre of a cell of any other shape.
    Centre(f32, f32),
}

impl Default for GatePosition {
    fn default() -> Self {
        Self::Square(0, 0)
    }
}

impl GatePosition {
    fn of(gate: Gate, grid: &Grid) -> Self {
        let hub = if gate.cell.index() == 0 { grid.hub() } else { None };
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
    pub entrance: GatePosition,
    pub exit: GatePosition,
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
    /// The text that the maze spells, if any.
    pub text: Option<String>,
    /// The solver's place in a race, counted from 1.
    pub place: Option<usize>,
    /// The name of the photograph's file.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub picture: Option<String>,
}

impl Stats {
    /// Fills in the fields that the maze and its painter determine. The others keep their defaults.
    pub fn new(id: MazeId, maze: &Maze, logo: Option<Clearing>, painter: &dyn Painter) -> Self {
        let grid = &maze.grid;
        let Projection { origin, scale } = painter.viewpoint().projection();
        Self {
            seed: id.seed,
            index: id.index,
            cols: grid.dimensions().cols,
            rows: grid.dimensions().rows,
            cell: scale as i32,
            x: origin.x as i32,
            y: origin.y as i32,
            entrance: GatePosition::of(maze.entrance, grid),
            exit: GatePosition::of(maze.exit, grid),
            logo: logo.map(|it| Area::of(it.bounds)).map(|it| [it.col, it.row, it.cols, it.rows]),
            bridge: logo.is_some_and(|clearing| clearing.bridge.is_some()),
            style: painter.style().name(),
            shape: grid.shape().name,
            cells: grid.rooms().count(),
            ..Self::default()
        }
    }

    /// Converts to window coordinates, for a show whose top left corner is at pixel (x, y).
    pub fn shifted(self, x: i32, y: i32) -> Self {
        Self { x: self.x + x, y: self.y + y, ..self }
    }

    /// The statistics as one line of JSON, including the newline.
    pub fn line(&self) -> String {
        serde_json::to_string(self).expect("numbers and strings always serialise") + "\n"
    }
}
