//! The part of a style of strokes that differs from the other such styles.

use super::{Lamp, Sketch};
use crate::maze::Cell;
use crate::paint::Stroke;
use crate::paint::motion::rhythm::{self, Rhythm};

/// Only [`Pen::passages`] has to be written. The walls, the path and the tokens are shared.
pub trait Pen: Send + Sync {
    /// Adds the strokes that show a cell's passages and marks.
    fn passages(&self, sketch: &Sketch, cell: Cell, out: &mut Vec<Stroke>);

    /// How far a cell's strokes can pass its edges, in cells.
    fn overhang(&self) -> f32 {
        0.29
    }

    fn rhythm(&self) -> Rhythm {
        rhythm::flowing
    }

    /// A lamp that shines in a cell instead of the path's lamp.
    fn own_lamp(&self, _: &Sketch, _: Cell) -> Option<Lamp> {
        None
    }
}
