//! The backdrop: hills in the moonlight, the sea around an island, and the streams before any light
//! reaches them.

use fearless_simd::dispatch;
use fearless_simd::prelude::*;

use super::network::{Stretch, WANDERING};
use super::{ISLAND, RiverSystem, SHALLOWS, SHEEN, VALLEY, WATER};
use crate::geometry::{Bounds, Point, Rect};
use crate::maze::{Cell, Plan, Topology};
use crate::paint::Rgb;
use crate::paint::canvas::columns::columns_of;
use crate::paint::canvas::lanes::{mix, pack, saturate, splat_color, vectors};
use crate::paint::scenery::{Backdrop, Dab, SlowField, lay_on_backdrop};

/// The hills have this many crests in a cell, and finer ones on top of them.
const HILLS: [(f32, f32); 3] = [(0.09, 0.55), (0.23, 0.3), (0.55, 0.15)];
/// The step toward the moon over which the slope of a hill is measured, in cells.
const MOONWARD: Point = Point::new(-0.5, -0.6);
/// A stream lies in a valley if its radius is more than this, in cells.
const LEAST_VALLEY: f32 = 0.16;
/// How much of the moon's colour a wide, bright stream has.
const PALENESS: f32 = 0.3;
/// How far the land reaches from the centre of a cell of an island, in cells.
const COAST: f32 = 0.95;

/// How far the valley of a stream with this radius reaches from its middle, in cells.
pub fn valley_reach(radius: f32) -> f32 {
    radius + (2.0 * radius).min(1.0) + 0.1
}

impl RiverSystem {
    pub(super) fn shade_land(&self, block: Rect, shown: &[bool], backdrop: &mut Backdrop) {
        let hills = self.noise.of("hills");
        let height = |place: Point| {
            HILLS.iter().map(|&(crests, share)| share * hills.at(place * crests)).sum::<f32>()
        };
        let moonlight = SlowField::new(block, |pixel| {
            let place = self.projection.unproject(pixel);
            let own = height(place);
            0.6 * own + 2.6 * (own - height(place + MOONWARD))
        });
        let look = &self.look;
        let colors =
            if self.is_island { [look.sea, look.sea.mix(look.land[1], 0.25)] } else { look.land };
        dispatch!(vectors(), simd => fill(simd, block, &moonlight, colors, backdrop));

        let [min, max] =
            [block.bounds().min, block.bounds().max].map(|it| self.projection.unproject(it));
        let mut dabs = Vec::new();
        self.maze.grid.each_cell_in(Bounds { min, max }.grown(WANDERING), |cell| {
            if self.is_island && self.maze.grid.is_room(cell) {
                self.draw_island(cell, Bounds { min, max }, &mut dabs);
            }
            if shown[cell.index()] && cell != self.maze.entrance.cell {
                self.draw_streams(cell, shown, Bounds { min, max }, &mut dabs);
            }
        });
        // The mouth reaches far from its cell.
        if shown[self.maze.entrance.cell.index()] {
            self.draw_streams(self.maze.entrance.cell, shown, Bounds { min, max }, &mut dabs);
        }
        lay_on_backdrop(&dabs, block, backdrop);
    }

    fn draw_island(&self, cell: Cell, plan: Bounds, out: &mut Vec<Dab>) {
        let grid = &self.maze.grid;
        let centre = grid.centre(cell);
        if grid.is_connector(cell) || !plan.grown(3.0 * COAST).meets(Bounds::at(centre)) {
            return;
        }
        let (pixel, radius) =
            (self.projection.point(centre), self.pixels(COAST * grid.width_of(cell)));
        let tone = 0.55 + 0.45 * self.noise.of("island").at(centre * 0.2);
        out.push(
            ISLAND
                .dot(pixel, radius, self.look.sea.mix(self.look.island, tone))
                .blurred(0.2 * radius),
        );
        let is_outside = |side| grid.touching(cell, side).is_none_or(|it| grid.is_connector(it));
        if grid.sides(cell).iter().any(is_outside) {
            out.push(SHALLOWS.halo(pixel, 2.6 * radius, self.look.water).faded(0.9));
        }
    }

    fn draw_streams(&self, cell: Cell, shown: &[bool], plan: Bounds, out: &mut Vec<Dab>) {
        let (grid, network) = (&self.maze.grid, &self.network);
        let mut draw = |stretch: Stretch| {
            let radius = stretch.radii[0].max(stretch.radii[1]);
            if !stretch.curve.bounds().grown(valley_reach(radius)).meets(plan) {
                return;
            }
            if radius > LEAST_VALLEY {
                let depth = ((radius - LEAST_VALLEY) * 4.0).min(0.6);
                let blur = valley_reach(radius) - radius - 0.1;
                let valley =
                    VALLEY.pattern([Rgb::BLACK; 2]).blurred(self.pixels(blur)).faded(depth);
                out.extend(self.along(stretch, valley, |it| it + blur / 2.0));
            }
            self.draw_water(stretch, [self.look.water; 2], out);
        };
        if network.is_dry(cell) {
            return;
        }
        draw(network.stretch(cell));
        for other in grid.doors(cell).iter().map(|side| grid.beside(cell, side)) {
            let closes_a_loop =
                network.downstream(cell) != other && network.downstream(other) != cell;
            // A player has to see the brooks that lead into the fog.
            if closes_a_loop && !network.is_dry(other) && (cell < other || !shown[other.index()]) {
                draw(network.between(cell, other));
            } else if self.is_played && !shown[other.index()] {
                draw(network.between(cell, other).up_to(0.8));
            }
        }
    }

    /// A wide stream is paler than a brook, and shines along its middle.
    pub(super) fn draw_water(&self, stretch: Stretch, colors: [Rgb; 2], out: &mut Vec<Dab>) {
        let colors = [0, 1].map(|end| {
            let paleness = PALENESS * f32::from(colors[end].luma()) / 255.0;
            colors[end].mix(self.look.white, paleness * (1.6 * stretch.radii[end]).min(1.0))
        });
        let least = self.least_radius();
        let water = WATER.pattern(colors);
        out.extend(self.along(stretch, water, |radius| radius.max(least)));
        if stretch.radii[1] > LEAST_VALLEY {
            let sheen = SHEEN.pattern(colors);
            let sheen = sheen.blurred(self.pixels(1.2 * stretch.radii[1]));
            let strength = (2.0 * (stretch.radii[1] - LEAST_VALLEY)).min(0.4);
            out.extend(self.along(stretch, sheen.faded(strength), |radius| 0.5 * radius));
        }
    }

    /// The radius of the thinnest brook, in cells.
    fn least_radius(&self) -> f32 {
        if self.is_played { 0.055 } else { 0.25 / self.projection.scale }
    }
}

#[inline(always)]
fn fill<S: Simd>(
    simd: S,
    block: Rect,
    light: &SlowField,
    colors: [Rgb; 2],
    backdrop: &mut Backdrop,
) {
    let [dark, lit] = [splat_color(simd, colors[0]), splat_color(simd, colors[1])];
    for column in columns_of(block) {
        for (y, pixels) in (column.top..).zip(backdrop.get_mut(column)) {
            pack(simd, mix(dark, lit, saturate(light.at(simd, column.left, y))), y, pixels);
        }
    }
}
