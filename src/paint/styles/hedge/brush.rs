//! Draws small things that stand in the garden, with their shadows.

use super::{Garden, SHADOW};
use crate::geometry::Point;
use crate::paint::Rgb;
use crate::paint::scenery::{Dab, DabLayer};

/// How far up the screen a small thing reaches for each unit of its height. It leans more than the hedges
/// do, because it could not be recognised from straight above.
const LEAN: f32 = 0.85;
/// How much brighter the sunny side of a round thing is.
const SHEEN: f32 = 0.24;

/// A point of a thing, measured from its foot: sideways, forward, and upward.
pub type Spot = [f32; 3];

pub struct Brush<'a> {
    garden: &'a Garden,
    layer: DabLayer,
    /// The pixel on which the thing stands.
    foot: Point,
    /// The length of a spot's unit, in pixels.
    unit: f32,
    /// The direction on the screen in which the thing faces.
    front: Point,
    /// Whether the colours are drawn as they are given, and not in the garden's light.
    is_bright: bool,
    pub out: &'a mut Vec<Dab>,
}

impl<'a> Brush<'a> {
    /// The size of a unit is in cells.
    pub fn new(
        garden: &'a Garden,
        layer: DabLayer,
        foot: Point,
        size: f32,
        out: &'a mut Vec<Dab>,
    ) -> Self {
        let (unit, front) = (garden.pixels(size), Point::new(0.0, 1.0));
        Self { garden, layer, foot, unit, front, is_bright: false, out }
    }

    pub fn facing(self, front: Point) -> Self {
        Self { front, ..self }
    }

    pub fn bright(self) -> Self {
        Self { is_bright: true, ..self }
    }

    fn below(&self, [across, forward, _]: Spot) -> Point {
        self.foot + (self.front * forward - self.front.clockwise() * across) * self.unit
    }

    pub fn pixel(&self, spot: Spot) -> Point {
        self.below(spot) - Point::new(0.0, spot[2] * LEAN * self.unit)
    }

    /// A rod that casts no shadow, as a dab that is not drawn yet.
    pub fn dab(&self, spots: [Spot; 2], [thick, thin]: [f32; 2], color: Rgb) -> Dab {
        let Garden { weather, light_strength, .. } = self.garden;
        let color = match self.is_bright {
            true => Rgb::BLACK.mix(color, *light_strength),
            false => weather.lit(color),
        };
        let sheen = (weather.shadow.unit() + Point::new(0.0, 0.6)).unit() * -SHEEN;
        let line = self.layer.line(spots.map(|it| self.pixel(it)), 0.0, color);
        Dab { radii: [thick * self.unit, thin * self.unit], sheen, ..line }
    }

    /// Draws a rod that casts no shadow.
    pub fn detail(&mut self, spots: [Spot; 2], radius: f32, color: Rgb) {
        self.out.push(self.dab(spots, [radius; 2], color));
    }

    /// Draws a ball that casts no shadow.
    pub fn speck(&mut self, spot: Spot, radius: f32, color: Rgb) {
        self.detail([spot; 2], radius, color);
    }

    pub fn cone(&mut self, spots: [Spot; 2], radii: [f32; 2], color: Rgb) {
        let dab = self.dab(spots, radii, color);
        let weather = &self.garden.weather;
        let ends = spots.map(|it| self.below(it) + weather.shadow * (it[2] * self.unit * 0.8));
        let shadow = Dab { radii: dab.radii, ..SHADOW.line(ends, 0.0, weather.shade()) };
        self.out.extend([shadow.blurred(self.garden.pixels(0.05)).faded(0.85), dab]);
    }

    pub fn rod(&mut self, spots: [Spot; 2], radius: f32, color: Rgb) {
        self.cone(spots, [radius; 2], color);
    }

    pub fn ball(&mut self, spot: Spot, radius: f32, color: Rgb) {
        self.rod([spot; 2], radius, color);
    }

    /// Draws a level ring around a spot.
    pub fn ring(&mut self, spot: Spot, [ring, radius]: [f32; 2], color: Rgb) {
        self.out.push(self.dab([spot; 2], [radius; 2], color).around(ring * self.unit));
    }

    /// Draws a level disc, which is evenly lit.
    pub fn disc(&mut self, spot: Spot, radius: f32, color: Rgb) {
        self.out.push(Dab { sheen: Point::default(), ..self.dab([spot; 2], [radius; 2], color) });
    }
}
