//! The line of the path, with its gliding head, and the tokens at its ends.

use super::{Lamp, Sketch};
use crate::geometry::{Bend, Curve, Direction, Point};
use crate::maze::{Cell, MarkKind, Plan, Side, Topology};
use crate::paint::{Layer, Rgb, Stroke};
use crate::scene::{Activity, Scene, Stride};

/// In cells.
const HEAD_WIDTH: f32 = 0.42;
const HINT_WIDTH: f32 = 0.18;
const ENTRANCE_WIDTH: f32 = 0.36;
const EXIT_RADIUS: f32 = 0.34;
const RING_WIDTH: f32 = 0.075;

/// The end of the path while the walker is between two cells.
#[derive(Clone, Copy, PartialEq)]
pub struct Tip {
    /// The one that is nearer to the entrance, and its side that leads to the other.
    pub near: Cell,
    side: Side,
    pub far: Cell,
    /// How far the head is from the middle of the one to that of the other.
    share: f32,
}

impl Tip {
    pub fn of(scene: &Scene) -> Option<Self> {
        let Stride { from, share } = scene.stride?;
        let to = scene.trail.head?;
        let between = |near, far, share| {
            let back =
                scene.trail.get(far).back.filter(|&it| scene.maze.grid.doors(far).has(it))?;
            let (parent, side) = scene.maze.grid.cross(far, back);
            (parent == near).then_some(Self { near, side, far, share })
        };
        between(from, to, share).or_else(|| between(to, from, 1.0 - share)).filter(|_| share < 1.0)
    }
}

/// What is drawn apart from any cell.
#[derive(Default, PartialEq)]
pub struct Tokens {
    pub strokes: Vec<Stroke>,
    pub lamps: Vec<Lamp>,
}

impl Sketch<'_> {
    fn path_curve(&self, cell: Cell) -> Option<Curve> {
        let maze = &self.scene.maze;
        let mark = self.scene.trail.get(cell);
        let tip = self.tip.filter(|tip| tip.near == cell || tip.far == cell);
        if mark.kind != MarkKind::Path && tip.is_none() {
            return None;
        }
        let start = self.door_or_centre(cell, mark.back);
        let centre = self.centre(cell);
        let leads_on =
            |&side: &Side| self.child(cell, side).is_some_and(|it| it.1 == MarkKind::Path);
        let onward = match cell == maze.exit.cell {
            true => maze.exit.side,
            false => maze.grid.doors(cell).iter().find(leads_on),
        };
        let whole = Curve::via(start, centre, self.door_or_centre(cell, onward));
        match tip {
            // The line is drawn out like a rope, and takes its bend as it goes.
            Some(Tip { near, side, share, .. }) if near == cell => {
                let end = centre.toward(self.door(cell, side), (2.0 * share).min(1.0));
                Some(Curve::via(start, centre, end))
            }
            Some(Tip { share, .. }) if share <= 0.5 => None,
            Some(Tip { share, .. }) if onward.is_none() => {
                Some(Curve::line(start, start.toward(centre, 2.0 * share - 1.0)))
            }
            Some(Tip { share, .. }) => Some(whole.up_to(2.0 * share - 1.0)),
            None => Some(whole),
        }
    }

    /// How much of a cell's piece of the path has faded in.
    fn path_presence(&self, cell: Cell) -> f32 {
        let is_path = self.scene.trail.get(cell).kind == MarkKind::Path;
        1.0 - self.fades.of(cell).filter(|_| is_path).map_or(0.0, |(_, left)| left)
    }

    pub(super) fn path_stroke(&self, cell: Cell) -> Option<Stroke> {
        let curve = self.path_curve(cell)?;
        let look = self.look;
        let distance = f32::from(self.scene.trail.get(cell).distance);
        let color =
            |distance| look.path_color(distance).mix(look.head, 0.9 * self.pulse.at(distance));
        let colors = [distance - 0.5, distance, distance + 0.5].map(color);
        let width = look.path_width * self.path_presence(cell);
        (width > 0.0).then_some(Stroke::new(curve, width, colors, Layer::Path))
    }

    pub(super) fn path_lamp(&self, cell: Cell) -> Option<Lamp> {
        let curve = self.path_curve(cell).filter(|curve| curve.from != curve.to)?;
        let distance = f32::from(self.scene.trail.get(cell).distance);
        let pulse = self.pulse.at(distance);
        let color = self.look.path_color(distance).mix(self.look.head, 0.3 * pulse);
        self.look.lamp(curve, color, self.path_presence(cell) + 2.2 * pulse)
    }

    /// The walker, or the end of a route that has been traced.
    fn head(&self) -> Option<(Point, Rgb)> {
        let cell = match self.tip {
            Some(tip) => Some(if tip.share > 0.5 { tip.far } else { tip.near }),
            None => self.scene.trail.head,
        };
        let cell = cell.unwrap_or(self.scene.maze.exit.cell);
        let color = self.look.path_color(self.scene.trail.get(cell).distance.into());
        Some((self.path_curve(cell)?.to, color))
    }

    pub(super) fn tokens(&self) -> Tokens {
        let scene = self.scene;
        let look = self.look;
        let mut tokens = Tokens::default();
        let is_playing = scene.activity == Activity::Playing;
        let mut add = |curve, width: f32, color| {
            let width = (width * look.scale).max(1.2);
            tokens.strokes.push(Stroke::new(curve, width, [color; 3], Layer::Tokens));
        };
        let mut sparks = Vec::new();
        if (scene.marks_exit || is_playing) && !scene.is_building() {
            let [entrance, exit] = [scene.maze.entrance, scene.maze.exit]
                .map(|gate| self.door_or_centre(gate.cell, gate.side));
            add(Curve::dot(entrance), ENTRANCE_WIDTH, look.path_color(0.0));
            for quarter in ring(exit, EXIT_RADIUS * look.scale) {
                add(quarter, RING_WIDTH, look.exit_color());
            }
            sparks.extend([(entrance, look.path_color(0.0), 0.3), (exit, look.exit_color(), 0.4)]);
        }
        let hints = scene.hint.iter().map(|&cell| Curve::dot(self.centre(cell)));
        hints.for_each(|dot| add(dot, HINT_WIDTH, look.head));
        if let Some((head, color)) = self.head().filter(|_| look.is_lively() || is_playing) {
            add(Curve::dot(head), HEAD_WIDTH.max(1.35 * look.path_width / look.scale), look.head);
            sparks.push((head, color, 1.0));
        }
        let lamp = |(spot, color, strength)| look.lamp(Curve::dot(spot), color, strength);
        tokens.lamps.extend(sparks.into_iter().filter_map(lamp));
        tokens
    }

    pub(super) fn centre(&self, cell: Cell) -> Point {
        self.projection.point(self.scene.maze.grid.centre(cell))
    }
}

fn ring(centre: Point, radius: f32) -> [Curve; 4] {
    let point = |toward: Direction| centre + toward.step() * radius;
    let bend = Bend::Around(centre);
    Direction::ALL.map(|it| Curve { from: point(it), to: point(it.right()), bend })
}
