//! The lantern's light, and the walls that stop it.

use fearless_simd::prelude::*;

use super::block::{Groups, PerGroup, PixelBlock, Points, StoredPoints, ZEROS, per_group};
use super::cache::Shown;
use super::glow::fade_out;
use super::light::Light;
use super::look::LANTERN_HEIGHT;
use super::model::Model;
use super::room::{RoomTag, corners_of};
use super::wall::{Footing, Rays, TINY};
use crate::geometry::{Bounds, Point, Rect};
use crate::maze::sight::{self, Eye, Wedge};
use crate::maze::{Cell, Plan, Side};
use crate::paint::canvas::lanes::{Lanes, lerp, load, saturate, splat};
use crate::scene::Scene;

/// A ray that passes nearer than this to a wall's centre line is fully blocked. In wall radii.
const UMBRA: f32 = 0.4;
/// A ray that passes farther than this from a wall's centre line is not dimmed. In wall radii.
const PENUMBRA: f32 = 0.88;

/// The share of the light that a wall's face gets when the light only grazes it.
const GRAZING: f32 = 0.12;

/// How far an obstacle's straight pieces may stray from a curved wall, in cells. A shadow's edge
/// needs fewer pieces than the wall itself.
const TOLERANCE: f32 = 0.004;

/// Outside the maze, the light ends this far from the gate, in cells. A maze's margin is about as
/// wide, so the screen's edge does not cut the light off.
const POOL_RADIUS: f32 = 1.0;

#[derive(Clone, Copy)]
pub struct Obstacle {
    footing: Footing,
    /// The lantern's position in the footing's coordinates.
    lantern: Point,
    /// The vectors from the lantern to the footing's ends, in clockwise order.
    ends: [Point; 2],
}

impl Obstacle {
    fn new(footing: Footing, lantern: Point) -> Self {
        let mut ends = footing.ends().map(|end| end - lantern);
        if ends[0].cross(ends[1]) < 0.0 {
            ends.reverse();
        }
        Self { footing, lantern: footing.local(lantern), ends }
    }
}

pub struct Lantern {
    pub eye: Eye,
    pub color: Light,
    /// The middle of the gate through which the lantern shines out of the maze, if it does.
    gate: Option<Point>,
    height: f32,
    wall_radius: f32,
    /// These rectangles hold every pixel that the lantern lights.
    pub pixels: Vec<Rect>,
    obstacles: Vec<Obstacle>,
}

impl Lantern {
    pub fn new(model: &Model, eye: Eye) -> Self {
        let Model { scene: Scene { maze, .. }, look, camera, .. } = *model;
        let grid = &maze.grid;
        let glimpses = sight::glimpses(maze, eye);
        let mut pixels = Vec::with_capacity(glimpses.len());
        let mut add_pixels = |outline: Vec<Point>, bulge, wedge: Option<Wedge>| {
            let lit = match wedge {
                Some(wedge) => within(&outline, eye.place, wedge),
                None => outline,
            };
            if !lit.is_empty() {
                pixels.push(camera.pixels(&lit, look.wall_height, bulge));
            }
        };
        let mut lit_gate = None;
        for &glimpse in &glimpses {
            let (corners, bulge) = corners_of(grid, glimpse.cell);
            add_pixels(corners, bulge, glimpse.wedge);
            for gate in maze.gates(glimpse.cell).iter() {
                let wedge = glimpse.through(gate, maze, eye);
                // The lantern may be carried out through the gate, and then shines all around.
                if wedge.is_some() || glimpse.wedge.is_none() {
                    let middle = grid.edge(glimpse.cell, gate).middle();
                    add_pixels(pool(middle).corners().into(), 0.0, wedge);
                    lit_gate = Some(middle);
                }
            }
        }
        let mut cells = Vec::from_iter(glimpses.iter().map(|glimpse| glimpse.cell));
        cells.sort_unstable();
        cells.dedup();
        let mut walls: Vec<(Cell, Side)> = Vec::new();
        for &cell in &cells {
            let is_shared = |other: Cell| other < cell && cells.contains(&other);
            let is_new = |&side: &Side| !grid.touching(cell, side).is_some_and(is_shared);
            walls.extend(maze.closed_sides(cell).iter().filter(is_new).map(|side| (cell, side)));
        }
        if let Some(middle) = lit_gate {
            grid.each_cell_in(pool(middle), |cell| {
                let outer = maze.closed_sides(cell).filter(|it| grid.touching(cell, it).is_none());
                walls.extend(outer.iter().map(|side| (cell, side)));
            });
        }
        let curves = walls.into_iter().flat_map(|(cell, side)| maze.wall(cell, side));
        let pieces = curves.flat_map(|curve| Footing::pieces(curve, TOLERANCE));
        Self {
            eye,
            color: model.flame_at(eye.place) * look.strengths.lantern,
            gate: lit_gate,
            height: LANTERN_HEIGHT * look.wall_height,
            wall_radius: look.wall_radius,
            pixels,
            obstacles: pieces.map(|footing| Obstacle::new(footing, eye.place)).collect(),
        }
    }

    #[inline(always)]
    pub fn groups(&self, block: PixelBlock) -> Groups {
        self.pixels.iter().fold(Groups::default(), |groups, &rect| groups | block.groups(rect))
    }

    /// Lists the obstacles that may shade a point within these corners. Returns false if a single
    /// obstacle shades all of them.
    #[inline(always)]
    pub fn find_obstacles<S: Simd>(
        &self,
        simd: S,
        corners: Points<S>,
        found: &mut Vec<Obstacle>,
    ) -> bool {
        found.clear();
        let radius = self.wall_radius;
        let ways = corners - self.eye.place;
        let units = ways * (splat(simd, 1.0) / (ways.square().sqrt() + TINY));
        for obstacle in &self.obstacles {
            let Obstacle { footing, lantern, ends: [first, last] } = *obstacle;
            let across = ways.along(footing.along.clockwise()) + lantern.y;
            let in_front = across * lantern.y.signum();
            if lantern.y.abs() > radius && in_front.simd_gt(radius).all_true() {
                continue;
            }
            // How far clockwise of each end the rays pass.
            let past_first = units.along(first.clockwise());
            let past_last = units.along(last.clockwise());
            if in_front.max(past_last).max(-past_first).simd_lt(0.0).all_true() {
                return false;
            }
            let passes_before = past_first.max(past_last).simd_lt(-radius).all_true();
            let passes_after = past_first.min(past_last).simd_gt(radius).all_true();
            let along = ways.along(footing.along) + lantern.x;
            let end = footing.half_length + radius;
            let is_past_end =
                lantern.x.abs() > end && (along * lantern.x.signum()).simd_gt(end).all_true();
            if !(passes_before || passes_after || is_past_end) {
                found.push(*obstacle);
            }
        }
        true
    }

    /// How much of the lantern's light would fall on these places if no wall were in the way.
    #[inline(always)]
    pub fn light<S: Simd>(&self, simd: S, places: Points<S>, shown: &Shown<S>) -> Lanes<S> {
        let offsets = places - self.eye.place;
        let square = offsets.square() + self.height * self.height;
        let mut light = fade_out(simd, square, sight::REACH) / (square * 0.5 + 0.5);
        if shown.cover.simd_gt(0.0).any_true() {
            let on_wall = saturate(-shown.facing.dot(offsets) / square.sqrt() + GRAZING);
            // The lantern hangs below the tops of the walls, so a bevel gets less light than a face.
            light *= lerp(splat(simd, 1.0), on_wall * shown.facing.square(), shown.cover);
        }
        let Some(gate) = self.gate else { return light };
        let pool = fade_out(simd, (places - gate).square(), POOL_RADIUS);
        shown.room.simd_ge(i32::from(RoomTag::FIRST_CELL)).select(light, light * pool * pool)
    }
}

/// How much of the lantern each pixel of a block sees.
pub struct Shadows {
    /// The vector from the lantern to each pixel's place.
    offsets: PerGroup<StoredPoints>,
    /// One over the squared length of each offset.
    inverse_squares: PerGroup,
    /// The square of the least distance at which the ray passes a wall.
    clearances: PerGroup,
    seen: PerGroup,
}

impl Shadows {
    pub fn new() -> Self {
        Self {
            offsets: per_group([ZEROS; 2]),
            inverse_squares: per_group(ZEROS),
            clearances: per_group(ZEROS),
            seen: per_group(ZEROS),
        }
    }

    /// Casts the obstacles' shadows. Returns the groups that any of the lantern's light reaches.
    #[inline(always)]
    pub fn cast<S: Simd>(
        &mut self,
        simd: S,
        lantern: &Lantern,
        mut groups: Groups,
        places: &PerGroup<StoredPoints>,
        obstacles: &[Obstacle],
    ) -> Groups {
        let Lantern { eye: Eye { place, .. }, wall_radius, .. } = *lantern;
        let umbra = (UMBRA * wall_radius).powi(2);
        let penumbra = (PENUMBRA * wall_radius).powi(2);
        for group in groups {
            let offsets = Points::load(simd, &places[group]) - place;
            self.offsets[group] = offsets.store();
            self.inverse_squares[group] = (splat(simd, 1.0) / (offsets.square() + TINY)).to_array();
            self.clearances[group] = splat(simd, penumbra).to_array();
        }
        for obstacle @ &Obstacle { footing, lantern, .. } in obstacles {
            let start = Points::splat(simd, lantern);
            let near = self.groups_that_may_be_shaded(simd, obstacle, groups, wall_radius);
            groups = groups - near;
            for group in near {
                let step = Points::load(simd, &self.offsets[group]).seen_along(footing.along);
                let rays = Rays::new(simd, start, step, load(simd, &self.inverse_squares[group]));
                let clearance = footing.offset(rays.at(footing.nearest(rays, 1.0))).square();
                let least = clearance.min(load(simd, &self.clearances[group]));
                self.clearances[group] = least.to_array();
                groups.insert_if(group, least.simd_gt(umbra).any_true());
            }
        }
        for group in groups {
            let beyond_umbra = load(simd, &self.clearances[group]) - umbra;
            let seen = saturate(beyond_umbra * (1.0 / (penumbra - umbra)));
            self.seen[group] = (seen * seen).to_array();
        }
        groups
    }

    /// Leaves out the groups that lie more than `radius` in front of an obstacle, as seen from the lantern.
    #[inline(always)]
    fn groups_that_may_be_shaded<S: Simd>(
        &self,
        simd: S,
        obstacle: &Obstacle,
        groups: Groups,
        radius: f32,
    ) -> Groups {
        let Obstacle { footing, lantern, .. } = *obstacle;
        if lantern.y.abs() <= radius {
            return groups;
        }
        let toward_wall = footing.along.clockwise() * -lantern.y.signum();
        let mut near = Groups::default();
        for group in groups {
            let travelled = Points::load(simd, &self.offsets[group]).along(toward_wall);
            near.insert_if(group, travelled.simd_gt(lantern.y.abs() - radius).any_true());
        }
        near
    }

    #[inline(always)]
    pub fn seen<S: Simd>(&self, simd: S, group: usize) -> Lanes<S> {
        load(simd, &self.seen[group])
    }
}

fn pool(gate: Point) -> Bounds {
    Bounds::at(gate).grown(POOL_RADIUS)
}

/// The part of a polygon that lies in a wedge, and within the light's reach.
fn within(polygon: &[Point], apex: Point, [first, last]: Wedge) -> Vec<Point> {
    let middle = (first.unit() + last.unit()).unit();
    let polygon = cut(polygon, |place| first.cross(place - apex));
    let polygon = cut(&polygon, |place| (place - apex).cross(last));
    cut(&polygon, |place| sight::REACH - middle.dot(place - apex))
}

/// The part of a polygon in which the linear function `depth` is positive.
fn cut(polygon: &[Point], depth: impl Fn(Point) -> f32) -> Vec<Point> {
    let mut kept = Vec::with_capacity(polygon.len() + 1);
    for (&from, &to) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
        let [before, after] = [depth(from), depth(to)];
        if before > 0.0 {
            kept.push(from);
        }
        if (before > 0.0) != (after > 0.0) {
            kept.push(from.toward(to, before / (before - after)));
        }
    }
    kept
}
