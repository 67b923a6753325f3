//! The strokes and lamps of the path, and the tokens at its ends.

use super::connectors::LIGHT_SHARE;
use super::light::Falloff;
use super::{Lamp, Sketch};
use crate::geometry::{Curve, Point};
use crate::maze::sight::Eye;
use crate::maze::{Cell, Gate, MarkKind};
use crate::paint::{Layer, Stroke};
use crate::scene::Activity;

/// The sizes of the tokens, in cells.
const HEAD_WIDTH: f32 = 0.42;
const HINT_WIDTH: f32 = 0.34;
const ENTRANCE_WIDTH: f32 = 0.36;
const EXIT_RADIUS: f32 = 0.34;
const RING_WIDTH: f32 = 0.075;
/// How many times larger a gate's mark is when the walls show a photograph.
const GATE_MARK_SCALE: f32 = 2.4;
/// How many times farther from its cell's centre such a mark lies.
const GATE_MARK_DISTANCE: f32 = 1.9;
/// The factors for marks that lie inside a narrow lane. The ring has to fit, and the dot has to stand out
/// from the path.
const INNER_RING_SCALE: f32 = 0.76;
const INNER_DOT_SCALE: f32 = 1.28;

/// The share of its light that the path has in a photograph. More would wash out its dark edges.
const LIGHT_IN_A_PHOTO: f32 = 0.3;
/// The extra light of a head at the peak of the exit's flare, as a multiple of its usual light.
const FLARE: f32 = 5.0;
/// The light of a pulse, as a multiple of a head's light.
const PULSE_LIGHT: f32 = 1.8;
/// How far a pulse's light carries, in cells.
const PULSE_REACH: f32 = 0.98;

/// The strokes and lamps that belong to no cell: the gates' marks, the hints and the heads.
#[derive(Default, PartialEq)]
pub struct Tokens {
    pub strokes: Vec<Stroke>,
    pub lamps: Vec<Lamp>,
}

impl Sketch<'_> {
    /// How much of a cell's piece of the path is shown, from 0 to 1.
    fn path_share(&self, cell: Cell) -> f32 {
        let faded_in = match self.fades.of(cell) {
            Some((_, left)) if self.scene.trail.get(cell).kind == MarkKind::Path => 1.0 - left,
            _ => 1.0,
        };
        faded_in * self.passages.path_strength(cell)
    }

    pub(super) fn path_stroke(&self, cell: Cell) -> Option<Stroke> {
        let curve = self.passages.path_curve(cell)?;
        let look = self.look;
        let distance = f32::from(self.scene.trail.get(cell).distance);
        let color =
            |distance| look.path_color(distance).mix(look.head, 0.9 * self.pulse.at(distance));
        let colors = [distance - 0.5, distance, distance + 0.5].map(color);
        let width = look.path_width * self.path_share(cell);
        (width > 0.0).then_some(Stroke::new(curve, width, colors, Layer::Path))
    }

    pub(super) fn path_lamp(&self, cell: Cell) -> Option<Lamp> {
        if let Some(lamp) = self.pen.own_lamp(self, cell) {
            return Some(lamp);
        }
        let curve = self.passages.path_curve(cell).filter(|curve| curve.from != curve.to)?;
        let distance = f32::from(self.scene.trail.get(cell).distance);
        let color = self.look.path_color(distance);
        let share = if self.scene.maze.grid.is_connector(cell) { LIGHT_SHARE } else { 1.0 };
        let share = share * if self.look.shows_photo { LIGHT_IN_A_PHOTO } else { 1.0 };
        let strength = self.path_share(cell) * share;
        self.look.lamp(curve, color, strength)
    }

    /// The position of a gate's mark, and its size as a multiple of the usual size.
    fn gate_mark(&self, Gate { cell, side }: Gate) -> (Point, f32) {
        let usual = self.passages.door_or_centre(cell, side);
        match self.look.wall_tones.as_ref().and(side) {
            Some(_) => {
                (self.passages.centre(cell).toward(usual, GATE_MARK_DISTANCE), GATE_MARK_SCALE)
            }
            None if side.is_none() && self.scene.maze.grid.shape().has_lines => (
                usual,
                if cell == self.scene.maze.exit.cell { INNER_RING_SCALE } else { INNER_DOT_SCALE },
            ),
            None => (usual, 1.0),
        }
    }

    /// The one lamp that a pulse carries, if its brightest point is on the route.
    fn pulse_lamp(&self, distance: f32, route: &[Cell]) -> Option<Lamp> {
        let from_either_end = distance.min(route.len() as f32 - 1.0 - distance);
        if from_either_end <= 0.0 {
            return None;
        }
        let place = distance + 0.5;
        let cell = route[place as usize];
        let spot = self.passages.path_curve(cell)?.at(place.fract());
        let color = self.look.path_color(distance).mix(self.look.head, 0.3);
        let share = if self.scene.maze.grid.is_connector(cell) { LIGHT_SHARE } else { 1.0 };
        let strength = PULSE_LIGHT * self.pulse.strength() * from_either_end.min(1.0) * share;
        let strength = strength * self.look.palette.brightness.sqrt();
        let lamp = self.look.lamp(Curve::dot(spot), color, strength)?;
        Some(Lamp { falloff: Falloff { reach: PULSE_REACH, ..lamp.falloff }, ..lamp })
    }

    pub(super) fn tokens(&self, route: &[Cell]) -> Tokens {
        let scene = self.scene;
        let look = self.look;
        let mut tokens = Tokens::default();
        let is_playing = scene.activity == Activity::Playing;
        let mut add = |curve, width: f32, color| {
            let width = (width * look.scale).max(1.2);
            tokens.strokes.push(Stroke::new(curve, width, [color; 3], Layer::Tokens));
        };
        let mut sparks = Vec::new();
        if scene.shows_ends() {
            let [(entrance, dot_size), (exit, ring_size)] =
                [scene.maze.entrance, scene.maze.exit].map(|gate| self.gate_mark(gate));
            add(
                Curve::dot(entrance),
                dot_size * dot_size.sqrt() * ENTRANCE_WIDTH,
                look.path_color(0.0),
            );
            for quarter in Curve::circle(exit, ring_size * EXIT_RADIUS * look.scale) {
                add(quarter, ring_size * ring_size.sqrt() * RING_WIDTH, look.exit_color());
            }
            sparks.extend([(entrance, look.path_color(0.0), 0.3), (exit, look.exit_color(), 0.4)]);
        }
        for (cell, size) in scene.hint_dots() {
            add(Curve::dot(self.passages.centre(cell)), size * HINT_WIDTH, look.head);
        }
        let flare = FLARE * scene.flare() * look.palette.brightness;
        let has_heads = look.is_animated() || is_playing;
        for (cell, Eye { place: head, .. }) in
            has_heads.then(|| self.passages.eyes()).into_iter().flatten()
        {
            let color = look.path_color(scene.trail.get(cell).distance.into());
            add(Curve::dot(head), HEAD_WIDTH.max(1.35 * look.path_width / look.scale), look.head);
            sparks.push((head, color, 1.0 + flare));
        }
        let lamp = |(spot, color, strength)| look.lamp(Curve::dot(spot), color, strength);
        tokens.lamps.extend(sparks.into_iter().filter_map(lamp));
        tokens.lamps.extend(self.pulse.peaks().filter_map(|peak| self.pulse_lamp(peak, route)));
        tokens
    }
}
