//! Mazes of any shape as JSON, one to a line. See `docs/json-format.md`.

mod read;
mod write;

use std::borrow::Cow;

pub(super) use read::{open, parse};
use serde::{Deserialize, Serialize};
pub use write::write;

use crate::geometry::Axis;

const FORMAT: &str = "maze";
/// The bytes at the start of every line that this program writes.
pub(super) const START: &[u8] = br#"{"format":"maze""#;
const VERSION: u32 = 1;

type StoredPoint = [f32; 2];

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
    arcs_around: Option<StoredPoint>,
    #[serde(skip_serializing_if = "Option::is_none")]
    between_letters: Option<Vec<usize>>,
    cells: Cells,
}

#[derive(Serialize, Deserialize)]
struct StoredCell {
    at: StoredPoint,
    outline: Vec<StoredPoint>,
    doors: Vec<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    over: Option<Axis>,
}
