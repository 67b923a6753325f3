//! The soft shapes that a landscape draws over its backdrop.

use crate::geometry::{Bounds, Curve, Point, Rect};
use crate::paint::Rgb;

/// The width of a sharp edge, in pixels.
const SHARP: f32 = 1.4;
/// How far a chord may stray from its curve, in pixels.
const TOLERANCE: f32 = 0.35;

/// How a colour is combined with what lies under it.
#[derive(Clone, Copy, PartialEq)]
pub enum Blend {
    /// The colour hides what lies under it.
    Cover,
    /// The colour hides what lies under it, but takes on its light and shade.
    Dye,
    /// The colours are multiplied, as in a shadow.
    Darken,
    /// What lies under the dab is lit by a lamp of this colour, and keeps its texture.
    Illuminate,
    /// The colour is added, as a glow in the air is.
    Glow,
}

/// A layer of dabs.
#[derive(Clone, Copy, PartialEq)]
pub struct DabLayer {
    /// Layers are laid in rising order. Two layers of a style must not have the same order.
    pub order: u8,
    pub blend: Blend,
    /// Whether the dabs form one shape, which shows no seams where they overlap.
    pub is_merged: bool,
    /// Whether the layer lies on the ground, where hedges and other standing things hide it.
    pub is_on_ground: bool,
}

/// A line with round ends, or a ring. Its lengths are in pixels.
#[derive(Clone, Copy, PartialEq)]
pub struct Dab {
    pub layer: DabLayer,
    pub ends: [Point; 2],
    pub radii: [f32; 2],
    pub colors: [Rgb; 2],
    pub opacity: f32,
    /// The width of the edge. It lies half inside and half outside the radius.
    pub blur: f32,
    /// The dab lies around its ends at this distance, and leaves a hole.
    pub ring: f32,
    /// Makes the dab look round. The side toward which this points is brighter, by its length.
    pub sheen: Point,
}

impl DabLayer {
    pub const fn new(order: u8, blend: Blend) -> Self {
        Self { order, blend, is_merged: false, is_on_ground: false }
    }

    pub const fn merged(self) -> Self {
        Self { is_merged: true, ..self }
    }

    pub const fn on_ground(self) -> Self {
        Self { is_on_ground: true, ..self }
    }

    pub fn line(self, ends: [Point; 2], radius: f32, color: Rgb) -> Dab {
        Dab {
            layer: self,
            ends,
            radii: [radius; 2],
            colors: [color; 2],
            opacity: 1.0,
            blur: SHARP,
            ring: 0.0,
            sheen: Point::default(),
        }
    }

    /// A dab that has no place or size yet, as a pattern for the dabs along a curve.
    pub fn pattern(self, colors: [Rgb; 2]) -> Dab {
        Dab { colors, ..self.line([Point::default(); 2], 0.0, colors[0]) }
    }

    pub fn dot(self, place: Point, radius: f32, color: Rgb) -> Dab {
        self.line([place; 2], radius, color)
    }

    /// A dot that fades all the way from its centre to `reach`.
    pub fn halo(self, place: Point, reach: f32, color: Rgb) -> Dab {
        self.dot(place, reach / 2.0, color).blurred(reach)
    }
}

impl Dab {
    pub fn faded(self, opacity: f32) -> Self {
        Self { opacity: self.opacity * opacity, ..self }
    }

    pub fn blurred(self, blur: f32) -> Self {
        Self { blur: blur.max(SHARP), ..self }
    }

    pub fn around(self, ring: f32) -> Self {
        Self { ring, ..self }
    }

    /// Dabs like this one that follow a curve. The radius and the colour change along the whole curve.
    pub fn along(self, curve: Curve) -> impl Iterator<Item = Self> {
        let chords = curve.chords(TOLERANCE.max(self.blur / 8.0));
        let count = chords.len() as f32;
        let Self { radii: [thick, thin], colors: [first, last], .. } = self;
        chords.enumerate().map(move |(place, ends)| {
            let shares = [place, place + 1].map(|it| it as f32 / count);
            let radii = shares.map(|share| thick + (thin - thick) * share);
            Self { ends, radii, colors: shares.map(|share| first.mix(last, share)), ..self }
        })
    }

    #[inline]
    pub fn pixels(&self) -> Rect {
        let reach = self.ring + self.radii[0].max(self.radii[1]) + self.blur / 2.0;
        Rect::around(Bounds::around(self.ends).grown(reach))
    }
}
