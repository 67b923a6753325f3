//! Mazes of any shape as JSON, one to a line. See `docs/json-format.md`.

mod read;
mod write;

use std::borrow::Cow;

pub use read::Reader;
use serde::{Deserialize, Serialize};
pub use write::{line, write};

use crate::geometry::Axis;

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

impl From<Axis> for Over {
    fn from(axis: Axis) -> Self {
        if axis == Axis::Horizontal { Self::Horizontal } else { Self::Vertical }
    }
}

impl From<Over> for Axis {
    fn from(over: Over) -> Self {
        if let Over::Horizontal = over { Self::Horizontal } else { Self::Vertical }
    }
}
