//! Draws the walker. A balloon by day, or a lantern at dusk, makes the walker easy to find.

use super::brush::Brush;
use super::layout::opening;
use super::ornaments::{FLAME, LAMP};
use super::{GLOW, Garden, LAMPLIGHT, LAMPLIGHT_ON_GROUND, MOVING};
use crate::geometry::{Curve, Point};
use crate::maze::Plan;
use crate::maze::sight::Eye;
use crate::number::eased;
use crate::paint::Rgb;
use crate::paint::scenery::Dab;
use crate::paint::shaded::Pose;

/// The colours of the first walker's coat, and of the second's.
const COATS: [Rgb; 2] = [Rgb::hex(0xFFC81E), Rgb::hex(0x2C8CFF)];
const SKIN: Rgb = Rgb::hex(0xF0B890);
const HAIR: Rgb = Rgb::hex(0x40281C);
const STRAW: Rgb = Rgb::hex(0xFFF0C0);
const BOOTS: Rgb = Rgb::hex(0x28304C);

/// A walker is drawn for a cell of at least this share of the picture's short side.
const LEAST_SIZE: f32 = 1.0 / 15.0;
/// The height at which the balloon floats, as a multiple of the walker's size.
const BALLOON_HEIGHT: f32 = 1.04;
/// How far a foot swings in one cell of walking, in radians.
const SWING: f32 = 7.0;

/// A walker as it is drawn. Its foot is in pixels.
struct Walker {
    foot: Point,
    heading: Point,
    /// Where the left foot is, from -1 (behind) to 1 (in front).
    stride: f32,
    coat: Rgb,
    /// How high the arms are raised, from 0 to 1.
    joy: f32,
}

impl Garden {
    pub(super) fn draw_walkers(&self, pose: Pose, out: &mut Vec<Dab>) {
        let (scene, passages) = (pose.scene, self.passages(pose));
        let south = Point::new(0.0, 1.0);
        let joy = eased(scene.finale_progress().unwrap_or_default());
        if scene.trail.heads.is_empty() {
            let entrance = self.maze.entrance;
            let outside = opening(&self.maze, entrance)
                .map(|(door, out)| door + out * 0.62 + out.clockwise() * 0.68);
            let foot =
                passages.projection.point(outside.unwrap_or(self.maze.grid.centre(entrance.cell)));
            return self.draw_walker(
                &Walker { foot, heading: south, stride: 0.0, coat: COATS[0], joy },
                out,
            );
        }
        for (number, (cell, Eye { place, cells: [near, far] })) in passages.eyes().enumerate() {
            let is_going_back = scene.trail.heads.contains(&near);
            let way = (passages.centre(far) - passages.centre(near)).unit();
            let heading = if near == far {
                south
            } else if is_going_back {
                way * -1.0
            } else {
                way
            };
            let mut foot = place;
            if cell == self.maze.exit.cell {
                foot = self.beside_goal(pose, place, joy);
                if self.goal.plaza > 0.0 {
                    self.draw_thread(
                        Curve::line(place, foot),
                        [self.thread_color(0.0); 2],
                        1.0,
                        out,
                    );
                }
            }
            let plan = passages.projection.unproject(foot);
            let stride = if near == far { 0.0 } else { libm::sinf(SWING * (plan.x + plan.y)) };
            let coat = COATS[number % COATS.len()];
            self.draw_walker(&Walker { foot, heading, stride, coat, joy }, out);
        }
    }

    /// Where a walker in the exit's cell stands. It keeps out of the basin, and goes up to it in the finale.
    fn beside_goal(&self, pose: Pose, place: Point, joy: f32) -> Point {
        let (passages, exit) = (self.passages(pose), self.maze.exit);
        let Some(basin) = self.goal.basin else { return place };
        let (centre, distance) =
            (passages.projection.point(self.goal.centre), self.pixels(basin * 1.05 + 0.15));
        let from = match self.goal.plaza > 0.0 {
            true => place,
            false => passages.door_or_centre(exit.cell, pose.scene.trail.get(exit.cell).back),
        };
        let at_rim = centre + (from - centre).unit() * distance;
        if place.distance(centre) < distance { at_rim } else { place.toward(at_rim, joy) }
    }

    fn draw_walker(&self, walker: &Walker, out: &mut Vec<Dab>) {
        let &Walker { foot, heading, stride, coat, joy } = walker;
        let least = LEAST_SIZE * self.area.size().short_side() as f32 / self.projection.scale;
        let size = least.clamp(1.15, 2.5);
        let bob = 0.02 * stride.abs();
        let mut brush = Brush::new(self, MOVING, foot, size, out).facing(heading).bright();
        for side in [-1.0, 1.0] {
            brush.rod(
                [[side * 0.045, side * stride * 0.12, 0.0], [side * 0.04, 0.0, 0.17]],
                0.033,
                BOOTS,
            );
        }
        let hands = [-1.0, 1.0].map(|side: f32| {
            [side * (0.15 + 0.05 * joy), -side * stride * 0.08, 0.22 + 0.3 * joy + bob]
        });
        for (side, hand) in [-1.0, 1.0].into_iter().zip(hands) {
            brush.rod([[side * 0.07, 0.0, 0.35 + bob], hand], 0.032, coat.mix(HAIR, 0.15));
            brush.speck(hand, 0.028, SKIN);
        }
        brush.cone([[0.0, 0.0, 0.21 + bob], [0.0, 0.0, 0.33 + bob]], [0.105, 0.078], coat);
        brush.ball([0.0, 0.0, 0.46 + bob], 0.072, SKIN);
        brush.disc([0.0, -0.01, 0.52 + bob], 0.095, STRAW);
        brush.speck([0.0, -0.01, 0.54 + bob], 0.058, coat.mix(HAIR, 0.45));
        brush.speck([0.0, -0.01, 0.56 + bob], 0.048, STRAW);
        let hand = brush.pixel(hands[1]);
        if self.weather.is_dusk {
            let strength = self.light_strength;
            let reach = self.pixels(size);
            out.push(LAMPLIGHT_ON_GROUND.halo(foot, 0.8 * reach, LAMP).faded(0.35));
            out.push(LAMPLIGHT.halo(foot, 1.7 * reach, LAMP).faded(0.85 * strength));
            out.push(GLOW.halo(hand, 0.5 * reach, LAMP).faded(0.8 * strength));
            out.push(GLOW.dot(hand, 0.06 * reach, FLAME).faded(strength));
            return;
        }
        self.draw_balloon(foot, hand, size, out);
    }

    /// At the top of the screen the balloon floats beside the walker, so that it stays in view.
    fn draw_balloon(&self, foot: Point, hand: Point, size: f32, out: &mut Vec<Dab>) {
        let headroom = (foot.y - self.area.top as f32) / self.pixels(size);
        let height = (headroom - 0.15).clamp(0.1, BALLOON_HEIGHT);
        let to_edge = (self.area.right as f32 - foot.x) / self.pixels(size);
        let aside = (0.2 + 0.4 * (BALLOON_HEIGHT - height)).min(to_edge - 0.25);
        let at = |up: f32| [aside, 0.0, height + up];
        let color = self.thread_color(0.0);
        let mut brush = Brush::new(self, MOVING, foot, size, out).bright();
        let string = brush.dab([at(-0.24); 2], [0.01; 2], Rgb::WHITE);
        brush.out.push(Dab { ends: [hand, string.ends[1]], ..string });
        let rim = brush.dab([at(0.0); 2], [0.23; 2], Rgb::WHITE);
        brush.out.push(rim.blurred(rim.radii[0] / 4.0).faded(0.9));
        brush.detail([at(-0.25), at(-0.19)], 0.03, color);
        brush.ball(at(0.0), 0.2, color);
        let highlight = brush.dab([[aside - 0.07, 0.0, height + 0.07]; 2], [0.05; 2], Rgb::WHITE);
        brush.out.push(highlight.blurred(1.6 * highlight.radii[0]).faded(0.8));
    }

    /// Draws a game's hint as stepping stones.
    pub(super) fn draw_hint(&self, pose: Pose, out: &mut Vec<Dab>) {
        for (cell, size) in pose.scene.hint_dots() {
            let centre = self.passages(pose).centre(cell);
            out.push(MOVING.dot(centre, self.pixels(0.17 * size), COATS[1]));
        }
    }
}
