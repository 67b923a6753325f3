//! The light that a solver brings up the streams, the villages that it reaches, and the route.

use std::time::Duration;

use super::network::Stretch;
use super::{HAZE, HINT, ROUTE, ROUTE_CORE, ROUTE_HALO, RiverSystem, SPARK};
use crate::geometry::Point;
use crate::maze::{Cell, MarkKind, Plan};
use crate::paint::Rgb;
use crate::paint::motion::fades::{FadeFrom, FadeTiming};
use crate::paint::motion::passages::{Passages, gradient_share};
use crate::paint::motion::rhythm::{CellChange, local_beat};
use crate::paint::scenery::{Dab, celebration_time};
use crate::paint::shaded::Pose;
use crate::scene::{Activity, Scene};

const FADE_BEAT: Duration = Duration::from_millis(100);
const FADE_STEPS: u8 = 4;

/// The least radius of the route, and the width of the halo beside it, in cells.
const LEAST_ROUTE: f32 = 0.1;
const HALO: f32 = 0.7;
/// The share of its light that the water off the route keeps after the finale.
const KEPT: f32 = 0.45;
/// The radius of the largest village's glow, in cells.
pub const VILLAGE_RADIUS: f32 = 0.8;
/// A village has up to this many windows.
const MOST_WINDOWS: f32 = 7.0;
/// How fast the star twinkles once it has been reached, in radians a second.
const TWINKLE: f32 = 4.0;
/// The size of the lights that mark the ends and the heads, as a share of the maze's height.
const BEACON_SHARE: f32 = 1.0 / 42.0;

pub fn rhythm(change: CellChange, cell: Cell, scene: &Scene) -> Option<FadeTiming> {
    match change {
        CellChange::Mark {
            new: MarkKind::Explored | MarkKind::Dead | MarkKind::Skipped, ..
        } => Some(local_beat(scene, cell, scene.now, FADE_BEAT, FADE_STEPS)),
        CellChange::Enclosed(start) => Some(local_beat(scene, cell, start, FADE_BEAT, 2)),
        _ => None,
    }
}

impl RiverSystem {
    /// The stream by which a solver has come into a cell.
    fn way_into(&self, scene: &Scene, cell: Cell) -> Stretch {
        match scene.trail.parent(&scene.maze, cell) {
            Some(parent) if parent == self.network.downstream(cell) => self.network.stretch(cell),
            Some(parent) => self.network.between(parent, cell),
            // A second walker starts at the exit, and has not come up any stream.
            None if cell == self.maze.exit.cell && cell != self.maze.entrance.cell => {
                self.network.stretch(cell).reversed().up_to(0.0)
            }
            None => self.network.stretch(cell),
        }
    }

    fn passages<'a>(&self, Pose { scene, animator }: Pose<'a>) -> Passages<'a> {
        Passages { scene, projection: self.projection, heads: &animator.heads }
    }

    pub(super) fn draw_lights(&self, pose: Pose, cell: Cell, out: &mut Vec<Dab>) {
        let (scene, look) = (pose.scene, &self.look);
        let mark = scene.trail.get(cell);
        let arrival = self.passages(pose).arrival(cell);
        if mark.kind == MarkKind::Blank && arrival.is_none() {
            return;
        }
        let way = self.way_into(scene, cell);
        let fade =
            pose.animator.fades.of(cell).filter(|(from, _)| matches!(from, FadeFrom::Mark(_)));
        let left = fade.map_or(0.0, |(_, left)| left);
        let is_over = scene.activity == Activity::AfterFinale;
        let lit = look.lit_water(gradient_share(mark.distance.into(), self.route_length));
        let lit = if is_over { look.water.mix(lit, KEPT) } else { lit };
        let colors = match mark.kind {
            _ if self.network.is_dry(cell) => None,
            MarkKind::Explored | MarkKind::Dead => Some([lit.mix(look.white, 0.8 * left); 2]),
            MarkKind::Frontier => Some([look.white, look.water]),
            MarkKind::Skipped => Some([look.skipped.mix(look.water, left); 2]),
            MarkKind::Surrounded => Some([look.cut_off.mix(look.water, left); 2]),
            MarkKind::Path | MarkKind::Blank => None,
        };
        if let Some(colors) = colors {
            self.draw_water(way, colors, out);
        }
        let is_reached =
            matches!(mark.kind, MarkKind::Explored | MarkKind::Dead | MarkKind::Skipped);
        if is_reached && self.network.is_spring(cell) {
            self.draw_village(cell, 1.0 - left, is_over, out);
        }
        if mark.kind == MarkKind::Path || arrival.is_some() {
            let way = way.up_to(arrival.unwrap_or(1.0));
            match scene.trail.is_unconfirmed(cell) {
                true => self.draw_water(way, [lit.mix(look.white, 0.5); 2], out),
                false => self.draw_route(pose, way, mark.distance.into(), out),
            }
        }
    }

    /// `distance` is in moves from the entrance.
    fn draw_route(&self, pose: Pose, way: Stretch, distance: f32, out: &mut Vec<Dab>) {
        let look = &self.look;
        let is_over = pose.scene.activity == Activity::AfterFinale;
        let ends = [distance - 1.0, distance];
        let own = ends.map(|it| look.palette.path_color(gradient_share(it, self.route_length)));
        let least = if is_over { 1.3 * LEAST_ROUTE } else { LEAST_ROUTE };
        let body = move |radius: f32| radius.midpoint(radius.max(2.0 * least)).max(least);
        let halo = if is_over { 1.5 * HALO } else { HALO } + way.radii[0];
        let strength = 0.55 * look.strength;
        let glow = ROUTE_HALO.pattern(own).blurred(self.pixels(1.5 * halo)).faded(strength);
        out.extend(self.along(way, glow, move |it| body(it) + 0.25 * halo));
        out.extend(self.along(way, ROUTE.pattern(own), body));
        let core = ROUTE_CORE.pattern([look.white; 2]).blurred(self.pixels(body(way.radii[0])));
        let core = core.faded(if is_over { 0.85 } else { 0.55 });
        out.extend(self.along(way, core, move |it| 0.55 * body(it)));
    }

    /// Villages are large where people crowd together, and elsewhere are a single farm or nothing.
    fn draw_village(&self, cell: Cell, strength: f32, has_haze: bool, out: &mut Vec<Dab>) {
        let look = &self.look;
        let place = self.network.end(cell);
        let mut chance = self.noise.of("villages").in_cell(cell);
        let towns = self.noise.of("towns");
        let crowd = 0.7 * towns.at(place * 0.11) + 0.3 * towns.at(place * 0.37);
        let size = ((crowd - 0.33) * 3.0).clamp(0.0, 1.0) * chance.within(0.4..1.0);
        if strength == 0.0 || size == 0.0 && chance.share() > 0.3 {
            return;
        }
        let pixel = self.projection.point(place);
        // In a maze of few cells, a village is still small.
        let unit = self.projection.scale.min(self.beacon());
        // A reveal of the search would cut a wide haze into pieces, so the haze comes with the finale.
        if has_haze && size > 0.3 {
            let haze = HAZE.halo(
                pixel,
                unit * (1.0 + 1.8 * size),
                look.windows[0].mix(look.windows[1], 0.4),
            );
            out.push(haze.faded(strength * look.strength * 0.3 * size));
        }
        let color = Rgb::along(&look.windows, chance.within(0.2..1.0));
        out.push(
            SPARK
                .halo(pixel, unit * VILLAGE_RADIUS * (0.5 + 0.5 * size), color)
                .faded(0.7 * strength),
        );
        out.push(SPARK.dot(pixel, unit * (0.05 + 0.06 * size), look.windows[2]).faded(strength));
        for _ in 0..(MOST_WINDOWS * size) as u8 {
            let window = pixel + chance.in_disc() * (unit * (0.25 + 0.4 * size));
            let color = Rgb::along(&look.windows, chance.within(0.15..1.0));
            out.push(SPARK.dot(window, unit * chance.within(0.04..0.075), color).faded(strength));
        }
    }

    /// The size of a beacon, in pixels.
    fn beacon(&self) -> f32 {
        let Point { x, y } = self.maze.grid.extent();
        self.pixels((x.min(y) * BEACON_SHARE).max(0.6))
    }

    /// Draws a star at the exit, a light for each walker and each pulse, and a game's hint.
    pub(super) fn draw_beacons(&self, pose: Pose, out: &mut Vec<Dab>) {
        let (scene, look, unit) = (pose.scene, &self.look, self.beacon());
        let exit = self.projection.point(self.network.end(self.maze.exit.cell));
        let color = look.palette.path_color(1.0);
        let flare = scene.flare() * look.palette.brightness;
        let twinkle =
            0.15 * look.palette.brightness * libm::sinf(TWINKLE * celebration_time(scene));
        let grown =
            1.0 + scene.finale_progress().unwrap_or_default() * (0.5 + twinkle) + 1.5 * flare;
        out.push(SPARK.halo(exit, 1.5 * unit * grown, color).faded(0.7 * look.strength));
        out.push(SPARK.dot(exit, 0.045 * unit, color).around(0.5 * unit));
        out.push(SPARK.dot(exit, 0.17 * unit, look.white));
        for ray in [(1.0, 0.0), (0.0, 1.0), (-1.0, 0.0), (0.0, -1.0)] {
            let tip = exit + Point::new(ray.0, ray.1) * (1.1 * unit * grown);
            out.push(Dab { radii: [0.07 * unit, 0.0], ..SPARK.line([exit, tip], 0.0, look.white) });
        }
        let passages = self.passages(pose);
        for head in &pose.animator.heads {
            let cell = head.tip.map_or(head.cell, |tip| tip.far);
            let place = self.way_into(scene, cell).curve.at(passages.arrival(cell).unwrap_or(1.0));
            let pixel = self.projection.point(place);
            out.push(
                SPARK.halo(pixel, 1.7 * unit, look.palette.accent()).faded(0.8 * look.strength),
            );
            out.push(SPARK.dot(pixel, 0.26 * unit, look.white).blurred(0.15 * unit));
        }
        let (route, pulse) = (&pose.animator.route, pose.animator.pulse);
        // Each pulse is drawn as one small light. Lighting a whole stretch of the route would cost far more.
        for distance in pulse.peaks().filter(|&it| it > 0.0 && it < route.len() as f32 - 1.0) {
            let way = self.way_into(scene, route[distance as usize + 1]);
            let pixel = self.projection.point(way.curve.at(distance.fract()));
            let from_an_end = distance.min(route.len() as f32 - 1.0 - distance);
            let strength = look.strength * pulse.strength() * (from_an_end / 3.0).min(1.0);
            out.push(
                SPARK.halo(pixel, unit + self.pixels(way.radii[0]), look.white).faded(strength),
            );
        }
        for (cell, size) in scene.hint_dots() {
            out.push(HINT.dot(
                self.projection.point(self.network.end(cell)),
                0.3 * size * unit,
                look.windows[0],
            ));
        }
    }
}
