//! The gate, the small things at dead ends, and the blossoms that the finale brings out.

use super::brush::Brush;
use super::layout::opening;
use super::{GLOW, Garden, HEDGE_RADIUS, HEDGE_RISE, LAMPLIGHT, STANDING};
use crate::geometry::{Bounds, Point, Rect};
use crate::maze::{Cell, Maze, Plan, Topology};
use crate::paint::Rgb;
use crate::paint::motion::passages::door_place;
use crate::paint::scenery::{Chance, Dab};
use crate::scene::Scene;

/// The share of the dead ends that have an ornament.
const ORNAMENTED: f32 = 0.42;
/// A cell needs this many pixels for an ornament.
const SMALLEST_CELL: f32 = 20.0;
/// How far an ornament's shadow and light reach past its cell, and those of the gate from its cell's centre,
/// in cells.
const ORNAMENT_REACH: f32 = 0.9;
const GATE_REACH: f32 = 3.5;
/// The greatest number of blossoms on a hedge one cell long.
const BLOSSOMS: f32 = 15.0;

pub const STONE: Rgb = Rgb::hex(0xD9D2C2);
pub const DARK_STONE: Rgb = Rgb::hex(0x968E80);
const MARBLE: Rgb = Rgb::hex(0xF4F4F0);
const IRON: Rgb = Rgb::hex(0x23282C);
const WOOD: Rgb = Rgb::hex(0xA8622E);
const DARK_WOOD: Rgb = Rgb::hex(0x5A341C);
const TERRACOTTA: Rgb = Rgb::hex(0xC4623A);
const FOLIAGE: Rgb = Rgb::hex(0x3F7A2C);
const BRASS: Rgb = Rgb::hex(0xD8A830);
pub const LAMP: Rgb = Rgb::hex(0xFFB04C);
pub const FLAME: Rgb = Rgb::hex(0xFFF2C8);
pub const FLOWERS: [Rgb; 5] = [
    Rgb::hex(0xF03C50),
    Rgb::hex(0xFFD23C),
    Rgb::hex(0xFF8CC0),
    Rgb::hex(0x9A6CF0),
    Rgb::hex(0xFFFFFF),
];

type Ornament = fn(&mut Brush, &mut Chance);

const SUMMER: [Ornament; 7] = [bench, bench, statue, flower_bed, flower_bed, sundial, potted_tree];
const WINTER: [Ornament; 4] = [bench, statue, snowman, potted_tree];

impl Garden {
    /// The dabs of the things that stand still, as far as they may reach into a block.
    pub(super) fn furniture_near(&self, block: Rect, shown: &[bool]) -> Vec<Dab> {
        let Maze { grid, entrance, exit } = &self.maze;
        let [min, max] =
            [block.bounds().min, block.bounds().max].map(|it| self.projection.unproject(it));
        let is_near = |place, reach| Bounds { min, max }.grown(reach).meets(Bounds::at(place));
        let (mut cells, mut dabs) = (Vec::new(), Vec::new());
        grid.each_cell_in(Bounds { min, max }.grown(ORNAMENT_REACH), |cell| cells.push(cell));
        cells.sort_unstable();
        for cell in cells.into_iter().filter(|cell| shown[cell.index()]) {
            self.draw_ornament(cell, &mut dabs);
        }
        if shown[entrance.cell.index()] && is_near(grid.centre(entrance.cell), GATE_REACH) {
            self.draw_gate(&mut dabs);
        }
        if shown[exit.cell.index()]
            && is_near(self.goal.centre, 3.0 * self.goal.basin.unwrap_or_default())
        {
            self.draw_fountain(&mut dabs);
        }
        dabs
    }

    /// Draws two piers with an arch between them, and the open wings of an iron gate.
    fn draw_gate(&self, out: &mut Vec<Dab>) {
        let (maze, entrance) = (&self.maze, self.maze.entrance);
        let centre = maze.grid.centre(entrance.cell);
        // An entrance inside the maze has its gate on the way out of its cell.
        let within = || {
            let door = door_place(maze, entrance.cell, maze.grid.doors(entrance.cell).first()?);
            Some((centre.toward(door, 0.5), (centre - door).unit()))
        };
        let Some((door, outward)) = opening(maze, entrance).or_else(within) else { return };
        let foot = self.projection.point(door + outward * 0.12);
        let mut brush = Brush::new(self, STANDING, foot, 1.0, out).facing(outward);
        let sides = if outward.x < 0.0 { [-1.0, 1.0] } else { [1.0, -1.0] };
        for side in sides {
            let wing =
                |share: f32, height| [side * (0.3 + 0.16 * share), 0.08 + 0.3 * share, height];
            for height in [0.05, 0.26] {
                brush.rod([wing(0.0, height), wing(1.0, height)], 0.012, IRON);
            }
            for share in [0.33, 0.66, 1.0] {
                brush.rod([wing(share, 0.02), wing(share, 0.33)], 0.011, IRON);
            }
            let pier = |height| [side * 0.36, 0.0, height];
            brush.rod([pier(0.0), pier(0.36)], 0.1, DARK_STONE.mix(STONE, 0.5));
            brush.disc(pier(0.38), 0.125, STONE);
            brush.ball(pier(0.47), 0.068, MARBLE);
        }
        let arch = |step: i32| {
            let Point { x, y } = Point::at_angle(step as f32 * std::f32::consts::PI / 10.0);
            [0.33 * x, 0.0, 0.5 + 0.3 * y]
        };
        (0..10).for_each(|step| brush.rod([arch(step), arch(step + 1)], 0.022, IRON));
        let mut chance = self.noise.of("arch").chance();
        for step in 1..10 {
            brush.speck(arch(step), 0.045, FOLIAGE);
            let [across, forward, up] = arch(step);
            let Point { x, y } = chance.in_disc() * 0.04;
            brush.speck(
                [across + x, forward, up + y],
                0.028,
                chance.pick(&[FLOWERS[0], FLOWERS[2]]),
            );
        }
        for lamp in sides.map(|side| brush.pixel([side * 0.36, 0.0, 0.47])) {
            self.draw_lamp(lamp, 1.3, out);
        }
    }

    /// Draws a small lamp at dusk, whose light reaches this many cells.
    fn draw_lamp(&self, pixel: Point, reach: f32, out: &mut Vec<Dab>) {
        if self.weather.is_dusk {
            let strength = self.light_strength;
            out.push(LAMPLIGHT.halo(pixel, self.pixels(reach), LAMP).faded(0.4 * strength));
            out.push(GLOW.halo(pixel, self.pixels(0.22), LAMP).faded(0.6 * strength));
            out.push(GLOW.dot(pixel, self.pixels(0.05), FLAME).faded(strength));
        }
    }

    fn draw_ornament(&self, cell: Cell, out: &mut Vec<Dab>) {
        let (maze, grid) = (&self.maze, &self.maze.grid);
        let Some(door) = maze.openings(cell).sole() else { return };
        let mut chance = self.noise.of("ornaments").in_cell(cell);
        let size = grid.width_of(cell) * if grid.shape().has_squares { 1.0 } else { 0.88 };
        let is_an_end = cell == maze.entrance.cell || cell == maze.exit.cell;
        if is_an_end || chance.share() > ORNAMENTED || self.pixels(size) < SMALLEST_CELL {
            return;
        }
        let front = (door_place(maze, cell, door) - grid.centre(cell)).unit();
        let foot = self.projection.point(grid.centre(cell) - front * 0.05 - Point::new(0.0, 0.04));
        let draw = chance.pick(if self.weather.has_snow { &WINTER } else { &SUMMER });
        draw(&mut Brush::new(self, STANDING, foot, size, out).facing(front), &mut chance);
        if chance.share() < 0.5 {
            let lamp = foot + (front * 0.2 + front.clockwise() * 0.17) * self.pixels(size);
            self.draw_lamp(lamp, ORNAMENT_REACH, out);
        }
    }

    /// Draws flowers on a cell's hedges. In winter they are berries, and at dusk they are small lights.
    pub(super) fn draw_blossoms(&self, scene: &Scene, cell: Cell, out: &mut Vec<Dab>) {
        let mut chance = self.noise.of("blossoms").in_cell(cell);
        let [drifts, hues] = ["drifts", "hues"].map(|it| self.noise.of(it));
        let (weather, width) = (&self.weather, self.maze.grid.width_of(cell));
        let most = if weather.is_dusk { BLOSSOMS / 4.0 } else { BLOSSOMS } / width;
        for hedge in self.own_hedges(cell, |other| scene.is_seen(other)) {
            let density =
                0.2 + 0.8 * (drifts.at(hedge.middle() * 0.45) * 2.0 - 0.4).clamp(0.0, 1.0);
            for _ in 0..(most * density * hedge.length() + chance.share()) as usize {
                let place =
                    hedge.at(chance.share()) + chance.in_disc() * (0.85 * HEDGE_RADIUS * width);
                let pixel = self.projection.point(place - Point::new(0.0, 0.85 * HEDGE_RISE));
                let hue = hues.at(place * 0.25) * 1.4 + chance.within(-0.55..0.15);
                let color = Rgb::along(&weather.blossoms, hue);
                let radius = self.pixels(width * chance.within(0.024..0.046));
                if weather.is_dusk {
                    let strength = self.light_strength;
                    out.push(GLOW.halo(pixel, 6.0 * radius, color).faded(0.4 * strength));
                    out.push(GLOW.dot(pixel, 0.8 * radius, color).faded(strength));
                } else {
                    let sheen = weather.shadow.unit() * -0.18;
                    out.push(Dab { sheen, ..STANDING.dot(pixel, radius, weather.lit(color)) });
                }
            }
        }
    }
}

fn bench(brush: &mut Brush, chance: &mut Chance) {
    let paint = chance.pick(&[WOOD, WOOD, Rgb::hex(0x3C78A8)]);
    let slat = |forward, height| [[-0.19, forward, height], [0.19, forward, height]];
    for side in [-0.17, 0.17] {
        brush.rod([[side, -0.09, 0.0], [side, -0.1, 0.2]], 0.015, DARK_WOOD);
        brush.rod([[side, 0.06, 0.0], [side, 0.06, 0.1]], 0.015, DARK_WOOD);
    }
    brush.rod(slat(-0.01, 0.07), 0.055, DARK_WOOD);
    for forward in [-0.055, -0.005, 0.045] {
        brush.detail(slat(forward, 0.09), 0.021, paint);
    }
    for height in [0.15, 0.21] {
        brush.rod(slat(-0.1, height), 0.021, paint.mix(Rgb::WHITE, 0.15));
    }
}

fn statue(brush: &mut Brush, _: &mut Chance) {
    let up = |height| [0.0, 0.0, height];
    brush.rod([up(0.0), up(0.09)], 0.125, DARK_STONE.mix(IRON, 0.35));
    brush.disc(up(0.1), 0.115, DARK_STONE);
    brush.cone([up(0.14), up(0.27)], [0.06, 0.038], MARBLE);
    brush.rod([up(0.28), up(0.33)], 0.05, MARBLE);
    brush.rod([[0.04, 0.0, 0.35], [0.12, 0.03, 0.47]], 0.018, MARBLE);
    brush.rod([[-0.04, 0.0, 0.35], [-0.09, 0.03, 0.25]], 0.018, MARBLE);
    brush.ball(up(0.43), 0.04, MARBLE);
}

fn flower_bed(brush: &mut Brush, chance: &mut Chance) {
    brush.ball([0.0; 3], 0.19, DARK_WOOD);
    brush.ring([0.0; 3], [0.19, 0.022], TERRACOTTA);
    let colors = [chance.pick(&FLOWERS), chance.pick(&FLOWERS)];
    for _ in 0..9 {
        let Point { x, y } = chance.in_disc() * 0.13;
        brush.speck([x, y, 0.01], 0.055, FOLIAGE);
    }
    for _ in 0..18 {
        let Point { x, y } = chance.in_disc() * 0.16;
        brush.speck([x, y, 0.03], 0.027, chance.pick(&colors));
    }
}

fn sundial(brush: &mut Brush, _: &mut Chance) {
    brush.disc([0.0; 3], 0.15, DARK_STONE);
    brush.rod([[0.0; 3], [0.0, 0.0, 0.18]], 0.05, STONE);
    brush.ball([0.0, 0.0, 0.2], 0.115, STONE);
    brush.disc([0.0, 0.0, 0.2], 0.09, BRASS);
    brush.detail([[0.0, 0.0, 0.2], [0.05, 0.0, 0.28]], 0.012, IRON);
}

fn potted_tree(brush: &mut Brush, chance: &mut Chance) {
    brush.cone([[0.0; 3], [0.0, 0.0, 0.08]], [0.07, 0.095], TERRACOTTA);
    brush.disc([0.0, 0.0, 0.09], 0.07, DARK_WOOD);
    brush.rod([[0.0, 0.0, 0.09], [0.0, 0.0, 0.25]], 0.015, WOOD);
    brush.ball([0.0, 0.0, 0.33], 0.125, FOLIAGE.mix(IRON, 0.3));
    for (count, radius, color) in [(12, 0.035, Rgb::hex(0x6CA83C)), (6, 0.024, Rgb::hex(0xFF9420))]
    {
        for _ in 0..count {
            let Point { x, y } = chance.in_disc() * 0.1;
            brush.speck([x, y, 0.33], radius, color);
        }
    }
}

fn snowman(brush: &mut Brush, _: &mut Chance) {
    let up = |height| [0.0, 0.0, height];
    brush.rod([[-0.2, 0.0, 0.3], [0.2, 0.0, 0.27]], 0.011, DARK_WOOD);
    for (height, radius) in [(0.08, 0.13), (0.23, 0.095)] {
        brush.ball(up(height), radius, MARBLE);
    }
    brush.speck(up(0.32), 0.07, FLOWERS[0]);
    brush.ball(up(0.37), 0.066, MARBLE);
    brush.detail([[0.0, 0.04, 0.37], [0.0, 0.11, 0.37]], 0.014, Rgb::hex(0xFF7818));
    brush.rod([up(0.45), up(0.49)], 0.045, IRON);
}
