//! Strokes, which the smooth painter turns into pixels and which SVG and PDF store directly.

use crate::geometry::{Bounds, Curve};
use crate::paint::{Frame, Rgb};

/// How much of the path shows through a deck, so that it reads as one line.
pub const UNDERPASS: f32 = 0.45;

/// The layers of a drawing, from the lowest to the highest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Layer {
    /// Passages and marks, on which the path's light falls.
    Marks,
    /// Walls, which catch more of the light than marks do.
    Walls,
    /// The path, which gives the light.
    Path,
    /// Tokens, such as the walker and the exit's ring, which lie on top of the path.
    Tokens,
}

impl Layer {
    pub const ALL: [Self; 4] = [Self::Marks, Self::Walls, Self::Path, Self::Tokens];

    pub fn shines(self) -> bool {
        matches!(self, Self::Path | Self::Tokens)
    }
}

/// Strokes that overlap at a fork must agree in colour. They all use the fork's colour, and change
/// to the colour of an end only near that end.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fork {
    pub color: Rgb,
    /// How far the colour of an end reaches, in pixels.
    pub reach: f32,
}

/// A line with round ends, in pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stroke {
    pub curve: Curve,
    pub width: f32,
    /// The colours at the start, the middle and the end.
    pub colors: [Rgb; 3],
    pub fork: Option<Fork>,
    pub layer: Layer,
    /// Outside these bounds the stroke touches only pixels that another stroke also covers.
    pub bounds: Bounds,
}

impl Stroke {
    pub fn new(curve: Curve, width: f32, colors: [Rgb; 3], layer: Layer) -> Self {
        Self { curve, width, colors, fork: None, layer, bounds: curve.bounds().grown(width / 2.0) }
    }

    /// The same line, wider by a factor.
    pub fn scaled(self, factor: f32) -> Self {
        let fork = self.fork.map(|fork| Fork { reach: fork.reach * factor, ..fork });
        Self {
            fork,
            ..Self::new(self.curve, (self.width * factor).max(1.0), self.colors, self.layer)
        }
    }

    /// The key by which strokes are stacked. A thick wall lies on top of a thin wall, whose end
    /// would otherwise cut a notch in it.
    pub fn height(&self) -> (Layer, u32) {
        // Positive floats sort in the same order as their bits.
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
    /// Whether the halo is drawn as a shadow, as it is on a light floor.
    pub is_shadow: bool,
    pub strength: f32,
    /// The width of the path's bright core, in pixels.
    pub core: f32,
    pub core_color: Rgb,
}

/// All the strokes of one maze.
pub struct Drawing {
    pub strokes: Strokes,
    pub floor: Rgb,
    pub halo: Option<Halo>,
}

impl Drawing {
    /// Faint copies of the path, which show through the decks. The caller clips them to the decks.
    pub fn underpasses(&self) -> Vec<Stroke> {
        let Strokes { lower, decks, .. } = &self.strokes;
        let path = lower.iter().filter(|it| it.layer == Layer::Path && !decks.is_empty());
        let faint = |color| self.floor.mix(color, UNDERPASS);
        path.map(|&stroke| Stroke { colors: stroke.colors.map(faint), ..stroke }).collect()
    }
}

/// A picture for a vector format. The frame is drawn first, and the drawings on top of it.
#[derive(Default)]
pub struct Sheet {
    pub frame: Frame,
    pub drawings: Vec<Drawing>,
}
