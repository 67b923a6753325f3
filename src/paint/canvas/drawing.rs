//! Strokes: what the smooth painter turns into pixels, and what SVG and PDF write as they are.

use crate::geometry::{Bounds, Curve};
use crate::paint::{Frame, Rgb};

/// How much of the path shows through a deck, so that it reads as one line.
pub const UNDERPASS: f32 = 0.45;

/// From the lowest to the highest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Layer {
    /// Passages and marks, on which the path's light falls.
    Marks,
    /// They catch more of the light.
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

/// Where strokes overlap at a fork they must agree. So they have one colour there, and take that of
/// an end only near it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fork {
    pub color: Rgb,
    /// How near, in pixels.
    pub reach: f32,
}

/// A line with round ends, in pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stroke {
    pub curve: Curve,
    pub width: f32,
    /// At its start, its middle and its end.
    pub colors: [Rgb; 3],
    pub fork: Option<Fork>,
    pub layer: Layer,
    /// Outside this it touches no pixel, or none that another stroke does not cover as well.
    pub bounds: Bounds,
}

impl Stroke {
    pub fn new(curve: Curve, width: f32, colors: [Rgb; 3], layer: Layer) -> Self {
        Self { curve, width, colors, fork: None, layer, bounds: curve.bounds().grown(width / 2.0) }
    }

    /// What lies on what. A thick wall hides the end of a thin one, which would notch it.
    pub fn height(&self) -> (Layer, u32) {
        // The bits of a positive float are in its order.
        (self.layer, if self.layer == Layer::Walls { self.width.to_bits() } else { 0 })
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

impl Drawing {
    /// The path as it shows through the decks, to which these are to be clipped.
    pub fn underpasses(&self) -> Vec<Stroke> {
        let Strokes { lower, decks, .. } = &self.strokes;
        let path = lower.iter().filter(|it| it.layer == Layer::Path && !decks.is_empty());
        let faint = |color| self.floor.mix(color, UNDERPASS);
        path.map(|&stroke| Stroke { colors: stroke.colors.map(faint), ..stroke }).collect()
    }
}

/// A picture that is not yet pixels: the drawings lie on top of the frame.
#[derive(Default)]
pub struct Sheet {
    pub frame: Frame,
    pub drawings: Vec<Drawing>,
}
