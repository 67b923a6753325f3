//! The fountain at the goal, and the celebration in which it starts to play.

use std::f32::consts::TAU;

use super::brush::Brush;
use super::ornaments::{DARK_STONE, FLAME, FLOWERS, LAMP, STONE};
use super::{FLAT, GLOW, Garden, LAMPLIGHT, MOVING, STANDING};
use crate::geometry::Point;
use crate::number::eased;
use crate::paint::Rgb;
use crate::paint::scenery::{Dab, celebration_time};
use crate::scene::Scene;

const POOL: [Rgb; 2] = [Rgb::hex(0x1F7FA8), Rgb::hex(0x58C4D4)];
const ICE: [Rgb; 2] = [Rgb::hex(0x7FB4D8), Rgb::hex(0xCFE8F4)];
const LILY_PAD: Rgb = Rgb::hex(0x5CA040);
const SPRAY: Rgb = Rgb::hex(0xF0FAFF);
const DOVE: Rgb = Rgb::hex(0xFFFFFF);

/// The height of the spout, as a share of the basin's radius.
const SPOUT: f32 = 0.52;
const JETS: u8 = 10;
const DROPS_IN_A_JET: u8 = 7;
/// The time that a drop takes from the spout to the pool, in seconds.
const FLIGHT: f32 = 1.1;
const FLIERS: u8 = 8;

fn around(count: u8) -> impl Iterator<Item = Point> + Clone {
    (0..count).map(move |step| Point::at_angle((f32::from(step) + 0.5) * TAU / f32::from(count)))
}

impl Garden {
    pub(super) fn draw_fountain(&self, out: &mut Vec<Dab>) {
        let Some(radius) = self.goal.basin else { return };
        let (centre, basin) = (self.projection.point(self.goal.centre), self.pixels(radius));
        let mut chance = self.noise.of("fountain").chance();
        if self.goal.plaza > 0.0 && !self.weather.has_snow {
            for (way, next) in around(28).zip(around(28).cycle().skip(1)) {
                let ends = [0.3, 0.7].map(|share| centre + way.toward(next, share) * (1.2 * basin));
                let brick = Rgb::hex(0xC27A56).mix(Rgb::hex(0xE0AC80), chance.share());
                out.push(FLAT.line(ends, 0.075 * basin, self.dye(brick)));
            }
        }
        let [deep, shallow] = if self.weather.has_snow { ICE } else { POOL };
        let up = |height| [0.0, 0.0, height];
        let mut brush = Brush::new(self, STANDING, centre, radius, out);
        brush.rod([up(0.0), up(0.08)], 1.0, DARK_STONE);
        brush.disc(up(0.08), 0.9, deep);
        let glint = brush.dab([up(0.08); 2], [0.5; 2], shallow);
        brush.out.push(glint.blurred(0.75 * basin));
        for ripple in [0.45, 0.6, 0.76] {
            let ring = brush.dab([up(0.08); 2], [0.012; 2], SPRAY);
            brush.out.push(ring.around(ripple * basin).faded(0.22));
        }
        for way in around(if self.weather.has_snow { 0 } else { 7 }) {
            let Point { x, y } = way * 0.66 + chance.in_disc() * 0.13;
            brush.speck([x, y, 0.08], chance.within(0.055..0.085), LILY_PAD);
            if chance.share() < 0.5 {
                brush.speck([x, y, 0.1], 0.035, FLOWERS[2]);
            }
        }
        brush.ring(up(0.08), [0.93, 0.08], STONE);
        let Point { x, y } = self.weather.shadow * 0.25;
        let shadow = brush.dab([up(0.08), [x, y, 0.08]], [0.12, 0.3], deep.mix(Rgb::BLACK, 0.4));
        brush.out.push(shadow.blurred(0.1 * basin).faded(0.5));
        brush.out.push(brush.dab([up(0.08), up(0.3)], [0.17, 0.1], DARK_STONE));
        brush.disc(up(0.33), 0.3, shallow);
        brush.ring(up(0.33), [0.3, 0.045], STONE);
        brush.out.push(brush.dab([up(0.34), up(SPOUT)], [0.075, 0.045], STONE));
        if self.weather.is_dusk {
            out.push(LAMPLIGHT.halo(centre, 2.6 * basin, Rgb::hex(0xC8B890)).faded(0.7));
        }
    }

    /// Draws the playing fountain, and the doves or lanterns that rise from it.
    pub(super) fn draw_celebration(&self, scene: &Scene, out: &mut Vec<Dab>) {
        let Some(progress) = scene.finale_progress() else { return };
        let centre = self.projection.point(self.goal.centre);
        // On a dim wallpaper the water stands still, and nothing flies.
        let is_dim = self.palette.brightness < 1.0;
        if let Some(radius) = self.goal.basin {
            let mut brush = Brush::new(self, MOVING, centre, radius, out).bright();
            draw_jets(
                &mut brush,
                eased(progress),
                if is_dim { 0.0 } else { celebration_time(scene) },
            );
        }
        if let Some(spread) = scene.finale_spread
            && !is_dim
        {
            self.draw_fliers(centre, spread, out);
        }
    }

    /// The fliers stay behind the ring in which the hedges bloom, because nothing shows ahead of it.
    fn draw_fliers(&self, centre: Point, spread: f32, out: &mut Vec<Dab>) {
        let mut chance = self.noise.of("fliers").chance();
        let farthest = self.area.bounds().size().length() / 2.0;
        let size = (self.area.size().short_side() as f32 / 16.0) / self.projection.scale;
        let swirl = chance.pick(&[-0.9, 0.9]);
        for way in around(FLIERS) {
            let start = chance.within(0.03..0.3);
            let (speed, beat) = (chance.within(0.5..0.85), chance.share());
            let time = (spread - start) / (1.0 - start);
            if time <= 0.0 {
                continue;
            }
            let place_at = |time: f32| {
                let turned = way.seen_along(Point::at_angle(swirl * time));
                centre + turned * (farthest * speed * time * (0.4 + 0.6 * time))
            };
            let (foot, height) = (place_at(time), 0.4 + 1.2 * time);
            let heading = (place_at(time + 0.01) - foot).unit();
            let first = out.len();
            let mut brush = Brush::new(self, MOVING, foot, size, out).facing(heading).bright();
            if self.weather.is_dusk {
                let lantern =
                    brush.dab([[0.0, 0.0, height], [0.0, 0.0, height + 0.1]], [0.06, 0.09], FLAME);
                let halo = GLOW.halo(lantern.ends[0], 7.0 * lantern.radii[0], LAMP).faded(0.6);
                out.extend([Dab { colors: [FLAME, LAMP], ..lantern }, halo]);
            } else {
                draw_dove(&mut brush, height, libm::sinf(TAU * (11.0 * spread + beat)));
            }
            let opacity = eased(time * 12.0) * eased((1.0 - time) * 6.0);
            out[first..].iter_mut().for_each(|dab| *dab = dab.faded(opacity));
        }
    }
}

/// `strength` is from 0 to 1.
fn draw_jets(brush: &mut Brush, strength: f32, time: f32) {
    let arc = |way: Point, share: f32| {
        let Point { x, y } = way * (0.72 * share * strength);
        let fall = SPOUT - (SPOUT - 0.08) * strength * share * share;
        [x, y, fall + 1.9 * strength * share * (1.0 - share)]
    };
    for (jet, way) in around(JETS).enumerate() {
        for piece in 0..6 {
            let ends = [piece, piece + 1].map(|it| arc(way, it as f32 / 6.0));
            brush.out.push(brush.dab(ends, [0.012; 2], SPRAY).faded(0.45 * strength));
        }
        let phase = (time / FLIGHT * f32::from(DROPS_IN_A_JET) + 0.37 * jet as f32).fract();
        for drop in 0..DROPS_IN_A_JET {
            let share = (f32::from(drop) + phase) / f32::from(DROPS_IN_A_JET);
            let ends = [arc(way, (share - 0.04).max(0.0)), arc(way, share)];
            brush.out.push(brush.dab(ends, [0.012, 0.026], SPRAY).faded(0.95 * strength));
        }
        let ripple = (time + 0.61 * jet as f32).fract();
        let splash = brush.dab([arc(way, 1.0); 2], [0.014; 2], SPRAY);
        let ring = splash.radii[0] * (2.0 + 7.0 * ripple);
        brush.out.push(splash.around(ring).faded(0.8 * strength.powi(4) * (1.0 - ripple)));
    }
    let top = SPOUT + strength * (0.8 + 0.04 * libm::sinf(9.0 * time));
    let plume = brush.dab([[0.0, 0.0, SPOUT], [0.0, 0.0, top]], [0.025, 0.055], SPRAY);
    brush.out.push(plume.blurred(plume.radii[1]).faded(0.9 * strength));
}

/// `flap` is from -1 to 1.
fn draw_dove(brush: &mut Brush, height: f32, flap: f32) {
    for side in [-1.0, 1.0] {
        let elbow = [side * 0.15, 0.06, height + 0.07 * flap];
        let tip = [side * (0.33 - 0.08 * flap * flap), -0.07, height + 0.2 * flap];
        brush.out.push(brush.dab([[0.0, 0.0, height], elbow], [0.06, 0.052], DOVE));
        brush.out.push(brush.dab([elbow, tip], [0.052, 0.012], DOVE));
    }
    brush.out.push(brush.dab([[0.0, 0.05, height], [0.0, -0.14, height]], [0.055, 0.025], DOVE));
    brush.detail([[-0.03, -0.19, height], [0.03, -0.19, height]], 0.032, DOVE);
    brush.speck([0.0, 0.13, height], 0.037, DOVE);
}
