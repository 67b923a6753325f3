//! What each pixel of a block shows: how much floor, how much wall, and which part of the wall.
//!
//! Edges are smooth because a pixel's share of each is worked out from distances, not by sampling.

use fearless_simd::prelude::*;

use super::block::{Groups, ONES, PerGroup, PixelBlock, Points, StoredPoints, ZEROS, per_group};
use super::look::{CONTACT_REACH, ReliefLook};
use super::stage::Stage;
use super::wall::{Footing, Rays, TINY, Wall};
use crate::geometry::Point;
use crate::paint::canvas::lanes::{LaneArray, Lanes, lerp, load, saturate, smooth_step, splat};

/// The slope at the edge of a wall's slightly domed top, as the sine of its angle from level.
const DOME: f32 = 0.14;
/// The slope, also as a sine, where the top's half of the bevel meets the face's half.
const BEVEL: f32 = 0.72;

/// A wall fades in over this much of its rise, in cells.
const FADE_IN_HEIGHT: f32 = 0.06;

/// The blur of a shadow's edge at a wall's foot and at its far end, in the wall's radii.
const SHADOW_BLUR: [f32; 2] = [0.4, 1.9];

/// The part of the walls that each pixel of a group shows.
#[derive(Clone, Copy)]
pub struct WallPart {
    /// The share of the pixel that a wall covers.
    pub cover: LaneArray,
    pub height: LaneArray,
    /// The part of the surface's normal that lies in the plan.
    pub facing: StoredPoints,
    /// The vertical part of the surface's normal.
    pub upward: LaneArray,
}

/// How much of the moon, and of the open sky, the floor sees.
#[derive(Clone, Copy)]
pub struct Openness {
    pub moon: LaneArray,
    pub sky: LaneArray,
}

const NO_WALL: WallPart =
    WallPart { cover: ZEROS, height: ZEROS, facing: [ZEROS; 2], upward: ZEROS };
const OPEN: Openness = Openness { moon: ONES, sky: ONES };

pub struct VisibleSurfaces {
    /// Where each pixel's ray meets the table.
    pub ground: PerGroup<StoredPoints>,
    pub walls: PerGroup<WallPart>,
    /// The groups that show a wall.
    pub with_walls: Groups,
    pub openness: PerGroup<Openness>,
    /// The greatest `Hit::front` so far. The highest hit is the nearest to the eye.
    fronts: PerGroup,
}

/// Where the rays of a group hit one wall, before that is combined with the other walls.
struct Hit<S: Simd> {
    cover: Lanes<S>,
    height: Lanes<S>,
    facing: Points<S>,
    upward: Lanes<S>,
    /// The height, raised slightly in the middle of the top to break ties where walls meet.
    front: Lanes<S>,
}

impl VisibleSurfaces {
    pub fn new() -> Self {
        Self {
            ground: per_group([ZEROS; 2]),
            walls: per_group(NO_WALL),
            with_walls: Groups::default(),
            openness: per_group(OPEN),
            fronts: per_group(ZEROS),
        }
    }

    #[inline(always)]
    pub fn trace<S: Simd>(
        &mut self,
        simd: S,
        block: PixelBlock,
        groups: Groups,
        stage: &Stage,
        walls: &[&Wall],
    ) {
        for group in std::mem::take(&mut self.with_walls) {
            self.walls[group] = NO_WALL;
            self.fronts[group] = ZEROS;
        }
        for group in groups {
            self.ground[group] = stage.ground(simd, block.pixels(group)).store();
            self.openness[group] = OPEN;
        }
        for wall in walls {
            let shadow = groups & block.groups(wall.shadow);
            if !shadow.is_empty() {
                self.add_shadow(simd, shadow, wall, &stage.look);
            }
            let body = groups & block.groups(wall.body);
            if !body.is_empty() {
                self.add_body(simd, body, wall, stage);
            }
        }
    }

    #[inline(always)]
    fn add_body<S: Simd>(&mut self, simd: S, groups: Groups, wall: &Wall, stage: &Stage) {
        let footing = &wall.footing;
        let (eye, eye_height) = stage.camera.eye();
        let eye = Points::splat(simd, footing.local(eye));
        for group in groups {
            let start = self.seen_from(simd, group, footing);
            let step = (eye - start) * splat(simd, 1.0 / eye_height);
            let inverse_square = splat(simd, 1.0) / (step.square() + TINY);
            let rays = Rays::new(simd, start, step, inverse_square);
            if let Some(hit) = hit(simd, rays, wall, &stage.look) {
                self.lay(simd, group, hit);
                self.with_walls.insert_if(group, true);
            }
        }
    }

    #[inline(always)]
    fn seen_from<S: Simd>(&self, simd: S, group: usize, footing: &Footing) -> Points<S> {
        (Points::load(simd, &self.ground[group]) - footing.middle).seen_along(footing.along)
    }

    /// Combines a hit with the earlier hits. A hit in front hides what it covers, and a hit behind
    /// fills only what was uncovered.
    #[inline(always)]
    fn lay<S: Simd>(&mut self, simd: S, group: usize, hit: Hit<S>) {
        let part = &mut self.walls[group];
        let old_cover = load(simd, &part.cover);
        let old_front = load(simd, &self.fronts[group]);
        let cover = old_cover.max(hit.cover);
        let shown = hit.front.simd_gt(old_front).select(hit.cover, cover - old_cover);
        let share = shown / cover.max(TINY);
        let front = hit.cover.simd_gt(0.0).select(hit.front.max(old_front), old_front);
        self.fronts[group] = front.to_array();
        *part = WallPart {
            cover: cover.to_array(),
            height: lerp(load(simd, &part.height), hit.height, share).to_array(),
            facing: Points::load(simd, &part.facing).toward(hit.facing, share).store(),
            upward: lerp(load(simd, &part.upward), hit.upward, share).to_array(),
        };
    }

    #[inline(always)]
    fn add_shadow<S: Simd>(&mut self, simd: S, groups: Groups, wall: &Wall, look: &ReliefLook) {
        let footing = &wall.footing;
        let radius = wall.radius;
        let to_moon = Points::splat(simd, look.to_moon.seen_along(footing.along));
        let inverse_square = splat(simd, 1.0 / look.to_moon.dot(look.to_moon));
        let one = splat(simd, 1.0);
        let strength = splat(simd, wall.height / look.wall_height).sqrt();
        for group in groups {
            let start = self.seen_from(simd, group, footing);
            let rays = Rays::new(simd, start, to_moon, inverse_square);
            let height = footing.nearest(rays, wall.height);
            let clearance = footing.offset(rays.at(height)).square().sqrt() - radius;
            let growth = (SHADOW_BLUR[1] - SHADOW_BLUR[0]) / look.wall_height;
            let blur = (height * growth + SHADOW_BLUR[0]) * radius;
            let shadow = one - smooth_step(saturate(clearance / blur + 0.5));
            let from_foot = footing.offset(start).square().sqrt() - radius;
            let nearness = one - saturate(from_foot * (1.0 / CONTACT_REACH));
            let open = &mut self.openness[group];
            open.moon = load(simd, &open.moon).min(one - shadow * strength).to_array();
            open.sky = load(simd, &open.sky).min(one - nearness * nearness * strength).to_array();
        }
    }
}

/// Intersects rays with a wall. The rays start on the table, and rise by one cell with each step.
#[inline(always)]
fn hit<S: Simd>(simd: S, rays: Rays<S>, wall: &Wall, look: &ReliefLook) -> Option<Hit<S>> {
    let Wall { footing, radius, height: wall_height, pixel_steps: [across, down], .. } = *wall;
    let bevel = look.bevel * (radius / look.wall_radius);
    let radius_squared = splat(simd, radius * radius);
    let top = splat(simd, wall_height);
    let at_top = rays.at(top);
    let top_offset = footing.offset(at_top);
    let top_square = top_offset.square();

    // How fast the square of a distance changes from pixel to pixel, at the wall's edge.
    let per_pixel = Points { x: top_offset.along(across), y: top_offset.along(down) }.square();
    let sharpness = ((top_square + TINY) / (per_pixel + TINY * across.dot(across))).sqrt();
    let sharpness = sharpness * (0.5 / radius);
    let nearest_square = footing.offset(rays.at(footing.nearest(rays, wall_height))).square();
    let cover = saturate((radius_squared - nearest_square) * sharpness + 0.5);
    if !cover.simd_gt(0.0).any_true() {
        return None;
    }
    let top_cover = saturate((radius_squared - top_square) * sharpness + 0.5);
    let top_share = saturate(top_cover / cover.max(TINY));

    let face_height = entry_height(simd, rays, &footing, radius).max(0.0).min(wall_height);
    let at_face = rays.at(face_height);
    let below_bevel = saturate((top - face_height) * (1.0 / bevel));
    let face_lean = below_bevel * (1.0 - BEVEL) + BEVEL;
    let face_upward = (splat(simd, 1.0) - below_bevel) * BEVEL;

    let from_middle = (top_square / radius_squared).min(1.0);
    let flat = 1.0 - bevel / radius;
    let on_bevel = saturate((from_middle - flat * flat) * (1.0 / (1.0 - flat * flat)));
    let top_lean = on_bevel * (BEVEL - DOME) + DOME;
    let top_upward = splat(simd, 1.0) - from_middle * DOME - on_bevel * (1.0 - BEVEL - DOME);

    let mut facing = (footing.offset(at_face) * face_lean).toward(top_offset * top_lean, top_share);
    facing.x -= facing.y * footing.within_ends(at_face.x) * footing.curvature;
    let back_to_plan = Point::new(footing.along.x, -footing.along.y) * (1.0 / radius);
    let height = lerp(face_height, top, top_share);
    Some(Hit {
        cover: cover * (wall_height / FADE_IN_HEIGHT).min(1.0),
        height,
        facing: facing.seen_along(back_to_plan),
        upward: lerp(face_upward, top_upward, top_share),
        front: height + (splat(simd, 1.1) - from_middle) * 0.01,
    })
}

/// Where rays that come down from the eye would enter the wall, if it had no top.
#[inline(always)]
fn entry_height<S: Simd>(simd: S, rays: Rays<S>, footing: &Footing, radius: f32) -> Lanes<S> {
    // The wall is treated as a round post. The post stands where the ray crosses the line of the
    // near face, or at the wall's end if the crossing lies beyond it.
    let radius = splat(simd, radius);
    let to_side = (radius.copysign(rays.inverse_across) - rays.start.y) * rays.inverse_across;
    let post = footing.within_ends(rays.start.x + rays.step.x * to_side);
    let abreast = rays.steps_toward(post);
    let miss = rays.at(abreast);
    let miss = Points { x: miss.x - post, ..miss };
    abreast + ((radius * radius - miss.square()).max(0.0) * rays.inverse_square).sqrt()
}
