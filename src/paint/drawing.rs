//! Strokes: what the smooth painter turns into pixels, and what SVG and PDF write as they are.

use super::{Frame, Rgb};
use crate::geometry::{Bounds, Curve};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layer {
    /// Passages and marks, on which the path's light falls.
    Marks,
    /// They lie with the marks, and catch more of the light.
    Walls,
    /// What gives the light.
    Path,
    /// They lie on top of the path.
    Tokens,
}

impl Layer {
    pub const ALL: [Self; 4] = [Self::Marks, Self::Walls, Self::Path, Self::Tokens];

    pub fn shines(self) -> bool {
        matches!(self, Self::Path | Self::Tokens)
    }
}

/// A line with round ends, in pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stroke {
    pub curve: Curve,
    pub width: f32,
    /// At its start, its middle and its end.
    pub colors: [Rgb; 3],
    pub layer: Layer,
}

impl Stroke {
    pub fn bounds(&self) -> Bounds {
        self.curve.bounds().grown(self.width / 2.0 + 0.5)
    }
}

/// Strokes on two levels. Where a passage crosses over another, its deck hides the lower level.
#[derive(Default)]
pub struct Strokes {
    pub lower: Vec<Stroke>,
    pub decks: Vec<Bounds>,
    pub upper: Vec<Stroke>,
}

impl Strokes {
    pub fn clear(&mut self) {
        self.lower.clear();
        self.decks.clear();
        self.upper.clear();
    }

    pub fn is_empty(&self) -> bool {
        self.lower.is_empty() && self.upper.is_empty()
    }
}

/// The light around a path, for a format that can blur.
#[derive(Clone, Copy)]
pub struct Halo {
    /// The size of a cell, in pixels.
    pub scale: f32,
    /// On a light floor it is a shadow.
    pub is_shadow: bool,
    pub strength: f32,
    /// The width of the path's bright core.
    pub core: f32,
}

/// One maze, whole.
pub struct Drawing {
    pub strokes: Strokes,
    pub floor: Rgb,
    pub halo: Option<Halo>,
}

/// A picture that is not yet pixels: the drawings lie on top of the frame.
#[derive(Default)]
pub struct Sheet {
    pub frame: Frame,
    pub drawings: Vec<Drawing>,
}
