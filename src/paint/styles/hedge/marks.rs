//! What a solver leaves on the paths: a thread, footprints, fallen leaves, shade, and water.

use std::time::Duration;

use super::{FLAT, Garden, SHADOW, THREAD, WASH, WATER};
use crate::geometry::{Curve, Point};
use crate::maze::{Cell, MarkKind, Topology};
use crate::paint::Rgb;
use crate::paint::motion::fades::{FadeFrom, FadeTiming};
use crate::paint::motion::passages::Passages;
use crate::paint::motion::rhythm::{CellChange, local_beat};
use crate::paint::scenery::{Dab, DabLayer};
use crate::paint::shaded::Pose;
use crate::scene::{Activity, Scene};

const RED: Rgb = Rgb::hex(0xE8202A);
const GLINT: Rgb = Rgb::hex(0xFFE8A0);
/// The colours of deep water and of shallow water.
const WATERS: [Rgb; 2] = [Rgb::hex(0x48A0E4), Rgb::hex(0x80D4F0)];
const FOAM: Rgb = Rgb::hex(0xC8F4FF);
const FOOTPRINT: Rgb = Rgb::hex(0x6A4A30);
const FOOTPRINT_IN_SNOW: Rgb = Rgb::hex(0x6078A8);
const FALLEN_LEAVES: [Rgb; 3] = [Rgb::hex(0xD8601C), Rgb::hex(0xF0A020), Rgb::hex(0xA83818)];
/// The tint of the paths that are cut off.
const CUT_OFF: Rgb = Rgb::hex(0xB4C4E4);

/// Half the widths of the thread and of the water, in cells. The hedges give the water its banks.
const THREAD_RADIUS: f32 = 0.042;
const WATER_RADIUS: f32 = 0.4;
/// The distance between two footprints, in cells.
const STEP: f32 = 0.2;
const LEAVES_IN_A_CELL: u8 = 12;
const GLINTS_IN_A_CELL: u8 = 3;

const FRAME: Duration = Duration::from_micros(16_667);
const FADE_BEAT: Duration = Duration::from_millis(100);
const FADE_STEPS: u8 = 3;
const MOST_WATER_STEPS: u128 = 10;

/// Water runs into a cell for as long as the cell waits to be explored, so that it never stands still.
pub fn rhythm(change: CellChange, cell: Cell, scene: &Scene) -> Option<FadeTiming> {
    match change {
        CellChange::Mark { new: MarkKind::Frontier, .. } => {
            let length = scene.pace * scene.trail.count(MarkKind::Frontier).min(1000) as u32;
            let steps = (length.as_nanos() / FRAME.as_nanos()).min(MOST_WATER_STEPS) as u8;
            (steps > 1).then_some(FadeTiming { start: scene.now, length, steps })
        }
        CellChange::Mark { new: MarkKind::Skipped | MarkKind::Dead, .. } => {
            Some(local_beat(scene, cell, scene.now, FADE_BEAT, FADE_STEPS))
        }
        CellChange::Enclosed(start) => Some(local_beat(scene, cell, start, FADE_BEAT, FADE_STEPS)),
        _ => None,
    }
}

impl Garden {
    /// A dye keeps much of its brightness on dark ground, so at dusk its colour has to be dimmed.
    pub(super) fn dye(&self, color: Rgb) -> Rgb {
        if self.weather.is_dusk { color.mix(self.weather.lit(color), 0.6) } else { color }
    }

    /// `glint` is from 0 to 1.
    pub(super) fn thread_color(&self, glint: f32) -> Rgb {
        let own = if self.palette.custom.path.is_some() { self.palette.accent() } else { RED };
        Rgb::BLACK.mix(own.mix(GLINT, glint), self.light_strength)
    }

    /// The curve is in pixels, and `width` is a multiple of the usual width.
    pub(super) fn draw_thread(
        &self,
        curve: Curve,
        colors: [Rgb; 2],
        width: f32,
        out: &mut Vec<Dab>,
    ) {
        let radius = self.pixels(THREAD_RADIUS).max(1.2) * width;
        let aside = self.weather.shadow.unit() * (0.9 * radius);
        let line = |layer: DabLayer, colors| Dab { radii: [radius; 2], ..layer.pattern(colors) };
        out.extend(
            line(SHADOW, [self.weather.shade(); 2]).faded(0.6).along(curve.map(|it| it + aside)),
        );
        out.extend(line(THREAD, colors).along(curve));
    }

    pub(super) fn draw_marks(&self, pose: Pose, cell: Cell, out: &mut Vec<Dab>) {
        let (scene, passages) = (pose.scene, self.passages(pose));
        let mark = scene.trail.get(cell);
        let fade =
            pose.animator.fades.of(cell).filter(|(from, _)| matches!(from, FadeFrom::Mark(_)));
        let shown = 1.0 - fade.map_or(0.0, |(_, left)| left);
        let width = self.maze.grid.width_of(cell);
        let is_flooded = scene.trail.heads.is_empty() && scene.trail.count(MarkKind::Explored) > 0;
        match mark.kind {
            MarkKind::Frontier => self.draw_water(&passages, cell, shown, out),
            MarkKind::Explored => self.draw_water(&passages, cell, 1.0, out),
            MarkKind::Path if is_flooded => self.draw_water(&passages, cell, 1.0, out),
            MarkKind::Dead if !scene.trail.heads.is_empty() => {
                self.draw_footprints(&passages, cell, shown, out)
            }
            MarkKind::Skipped => self.draw_fallen_leaves(&passages, cell, shown, out),
            // Paths that are ruled out without a walk lie in shade, until the finale brings the sun back.
            MarkKind::Surrounded | MarkKind::Dead
                if scene.activity != Activity::AfterFinale && shown > 0.0 =>
            {
                let tint = self.palette.custom.surrounded.unwrap_or(CUT_OFF);
                for side in self.maze.grid.doors(cell).iter() {
                    let ends = [passages.centre(cell), passages.door(cell, side)];
                    let wash = WASH.line(ends, self.pixels(0.46 * width), tint);
                    out.push(wash.blurred(self.pixels(0.2)).faded(shown));
                }
            }
            _ => {}
        }
        if let Some(curve) = passages.path_curve(cell) {
            let distance = f32::from(mark.distance);
            let colors =
                [-0.5, 0.5].map(|it| self.thread_color(pose.animator.pulse.at(distance + it)));
            self.draw_thread(
                curve,
                colors,
                width.min(1.0).sqrt() * passages.path_strength(cell),
                out,
            );
        }
    }

    /// The way into a cell, from the middle of the cell from which it was reached.
    fn way_into(&self, passages: &Passages, cell: Cell) -> Curve {
        let scene = passages.scene;
        let door = passages.door_or_centre(cell, scene.trail.get(cell).back);
        let from = scene.trail.parent(&scene.maze, cell).map_or(door, |it| passages.centre(it));
        Curve::via(from, door, passages.centre(cell))
    }

    /// `share` is how far the water has come.
    fn draw_water(&self, passages: &Passages, cell: Cell, share: f32, out: &mut Vec<Dab>) {
        let custom = self.palette.custom.wave.as_deref().unwrap_or(&WATERS);
        let ripples = self.noise.of("water");
        let color_at = |pixel: Point| {
            self.dye(Rgb::along(custom, ripples.at(self.projection.unproject(pixel) * 0.35)))
        };
        let way = self.way_into(passages, cell).up_to(share);
        let mut colors = [way.from, way.to].map(color_at);
        if passages.scene.trail.get(cell).kind == MarkKind::Frontier {
            colors[1] = self.dye(FOAM);
        }
        let radius = self.pixels(WATER_RADIUS * self.maze.grid.width_of(cell));
        let water = Dab { colors, ..WATER.line([way.from, way.to], radius, FOAM) };
        out.push(water.faded(0.9));
        let mut chance = self.noise.of("glints").in_cell(cell);
        for _ in 0..if share == 1.0 { GLINTS_IN_A_CELL } else { 0 } {
            let middle = way.at(chance.share()) + chance.in_disc() * (0.5 * radius);
            let half = Point::new(chance.within(0.08..0.22) * radius, 0.0);
            out.push(
                FLAT.line([middle - half, middle + half], 0.028 * radius, self.dye(FOAM))
                    .faded(0.5),
            );
        }
    }

    /// Draws one track that leads into the cell, and one that leads out again.
    fn draw_footprints(&self, passages: &Passages, cell: Cell, opacity: f32, out: &mut Vec<Dab>) {
        let usual = if self.weather.has_snow { FOOTPRINT_IN_SNOW } else { FOOTPRINT };
        let color = self.dye(self.palette.custom.dead.unwrap_or(usual));
        let way = self.way_into(passages, cell);
        let unit = self.pixels(self.maze.grid.width_of(cell).min(1.0));
        let count = (way.length() / (2.0 * STEP * unit)).round() as u8 * 2;
        let mut chance = self.noise.of("footprints").in_cell(cell);
        let along = (way.to - way.from).unit();
        for (step, track) in (0..count).flat_map(|step| [(step, -1.0), (step, 1.0)]) {
            let aside = 0.085 * track + if step % 2 == 0 { 0.035 } else { -0.035 };
            let share = (f32::from(step) + 0.5 + 0.2 * track) / f32::from(count);
            let heel =
                way.at(share) + (along.clockwise() * aside + chance.in_disc() * 0.012) * unit;
            let print = FLAT.line([heel, heel + along * (0.06 * track * unit)], 0.0, color);
            out.push(Dab { radii: [0.017 * unit, 0.026 * unit], ..print }.faded(0.8 * opacity));
        }
    }

    /// The leaves fall one after another, until `share` of them lie on the path.
    fn draw_fallen_leaves(&self, passages: &Passages, cell: Cell, share: f32, out: &mut Vec<Dab>) {
        let way = self.way_into(passages, cell);
        let unit = self.pixels(self.maze.grid.width_of(cell));
        let mut chance = self.noise.of("fallen leaves").in_cell(cell);
        for _ in 0..(f32::from(LEAVES_IN_A_CELL) * share) as u8 {
            let stalk = way.at(chance.within(0.45..1.0)) + chance.in_disc() * (0.26 * unit);
            let tip = stalk + chance.in_disc().unit() * (0.075 * unit);
            let color = self.palette.custom.skipped.unwrap_or(chance.pick(&FALLEN_LEAVES));
            let leaf = FLAT.line([stalk, tip], 0.0, self.dye(color));
            out.push(Dab { radii: [0.04 * unit, 0.012 * unit], ..leaf });
        }
    }
}
