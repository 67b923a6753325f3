//! The part of a style of strokes that differs from the other such styles.

use super::{Lamp, Sketch};
use crate::maze::{Cell, MarkKind};
use crate::paint::Stroke;
use crate::paint::motion::animator::Animator;
use crate::paint::motion::rhythm::{self, Rhythm};
use crate::scene::Scene;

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

    /// How much of a cell's piece of the path is shown, from 0 to 1.
    fn path_share(&self, sketch: &Sketch, cell: Cell) -> f32 {
        match sketch.fades.of(cell) {
            Some((_, left)) if sketch.scene.trail.get(cell).kind == MarkKind::Path => 1.0 - left,
            _ => 1.0,
        }
    }

    /// A lamp that shines in a cell instead of the path's lamp.
    fn own_lamp(&self, _: &Sketch, _: Cell) -> Option<Lamp> {
        None
    }

    /// Whether the heads and the marks at the gates are drawn.
    fn shows_tokens(&self, _: &Sketch) -> bool {
        true
    }

    /// See [`Shader::run_finale`](crate::paint::shaded::Shader::run_finale).
    fn run_finale(&self, _: &Scene, _: &mut Animator, _progress: f32) -> f32 {
        1.0
    }
}
