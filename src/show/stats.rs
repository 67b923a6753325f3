//! The figures of a solved maze, which `-stats` prints. The man page explains each.

use serde::Serialize;

use super::layout::Turn;
use super::making::Made;
use crate::catalog::Entry;
use crate::config::MazeSettings;
use crate::maze::mask::Mask;
use crate::maze::{Area, Gate, Grid, Plan, Topology};

#[derive(Clone, Copy, Debug, Serialize)]
#[serde(untagged)]
pub enum Position {
    /// A square's column and row.
    Square(u32, u32),
    /// The middle of any other cell.
    Centre(f32, f32),
}

impl Position {
    fn of(gate: Gate, grid: &Grid) -> Self {
        let hub = grid.tiling().and_then(|tiling| tiling.hub).filter(|_| gate.cell.index() == 0);
        let centre = hub.unwrap_or(grid.centre(gate.cell));
        if grid.shape().has_squares {
            Self::Square(centre.x as u32, centre.y as u32)
        } else {
            Self::Centre(centre.x, centre.y)
        }
    }
}

#[derive(Clone, Debug, Serialize)]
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
}

impl Stats {
    /// Of a maze that no solver has yet set foot in.
    pub(super) fn new(
        made: &Made,
        turn: &Turn,
        solver: &'static str,
        wanted: &MazeSettings,
    ) -> Self {
        let (grid, projection) = (&made.maze.grid, made.board.projection());
        let logo = made.clearing.map(|clearing| Area::of(clearing.bounds));
        Self {
            seed: turn.seed,
            index: turn.index,
            generator: made.generator.map_or("file", |generator| generator.name),
            solver,
            cols: grid.dimensions().cols,
            rows: grid.dimensions().rows,
            cell: projection.scale as i32,
            x: projection.origin.x as i32,
            y: projection.origin.y as i32,
            entrance: Position::of(made.maze.entrance, grid),
            exit: Position::of(made.maze.exit, grid),
            logo: logo.map(|area| [area.col, area.row, area.cols, area.rows]),
            bridge: made.clearing.is_some_and(|clearing| clearing.deck.is_some()),
            steps: 0,
            path: 0,
            dead: 0,
            skipped: 0,
            surrounded: 0,
            style: turn.style.name(),
            theme: turn.palette.theme,
            shape: grid.shape().name,
            cells: grid.rooms().count(),
            text: if let Some(Mask::Text(text)) = &wanted.mask { Some(text.clone()) } else { None },
            place: None,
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
