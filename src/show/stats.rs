//! The figures of a solved maze, which `-stats` prints. The man page explains each.

use serde::Serialize;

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
    pub entrance: (u32, u32),
    pub exit: (u32, u32),
    pub logo: Option<[u32; 4]>,
    pub bridge: bool,
    pub steps: u64,
    pub path: usize,
    pub dead: usize,
    pub skipped: usize,
    pub surrounded: usize,
    pub style: &'static str,
    pub theme: &'static str,
}

impl Stats {
    /// For a show whose corner lies at (x, y) in its window.
    pub fn shifted(self, x: i32, y: i32) -> Self {
        Self { x: self.x + x, y: self.y + y, ..self }
    }

    /// One line of JSON, with its end.
    pub fn line(&self) -> String {
        serde_json::to_string(self).expect("numbers and strings always serialise") + "\n"
    }
}
