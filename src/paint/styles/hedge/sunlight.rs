//! Shades the hedges and the ground, from their plan.
//!
//! A hedge is a stack of slices, each a little farther up the screen than the one below it. The upper
//! slices are narrower, which rounds the shoulders. The shadow is the same stack, laid along the ground.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, i32x8};

use super::ground_plan::{GroundPlan, REACH};
use super::texture::Texel;
use super::weather::{Light, linear};
use super::{Garden, HEDGE_RADIUS, HEDGE_RISE};
use crate::geometry::{Point, Rect};
use crate::paint::canvas::columns::columns_of;
use crate::paint::canvas::lanes::{
    Color, Lanes, at_least, lerp, load_pixels, middles, mix, pack, saturate, scaled, smooth_step,
    splat, store_pixels, sum, vectors,
};
use crate::paint::scenery::{Backdrop, SlowField};

const MOST_SLICES: i32 = 9;
const SHADOW_SLICES: i32 = 6;
/// The shoulder starts at this share of a hedge's height, and takes this share of its radius.
const SHOULDER_START: f32 = 0.5;
const SHOULDER_WIDTH: f32 = 0.5;
/// How far the clumps and the leaves stand out of a hedge, in cells.
const CLUMP_DEPTH: f32 = 0.05;
const LEAF_DEPTH: f32 = 0.035;
/// The width of the soft edge at the far end of a shadow, in cells.
const PENUMBRA: f32 = 0.13;
/// The width of the stripes that the mower has left in the lawn, in cells.
const STRIPE: f32 = 0.9;
/// The direction in which the stripes follow each other.
const ACROSS_STRIPES: Point = Point::new(0.8, 0.6);
const SNOW: Light = [0.95, 0.96, 0.98];

struct Slice {
    /// Where the slice's depths lie in the plan, from the pixel that shows it.
    offset: isize,
    /// The share of the hedge's height.
    height: f32,
    /// How much narrower the slice is than the hedge's foot, in pixels.
    inset: f32,
    /// The inverse of the width of the slice's edge.
    sharpness: f32,
}

/// What a row of pixels shows of a hedge.
struct Hit<S: Simd> {
    cover: Lanes<S>,
    height: Lanes<S>,
    /// The depth within the hedge's plan as a share of its radius, and the direction in which that grows.
    depth: Lanes<S>,
    inward: [Lanes<S>; 2],
}

/// The textures at a row of pixels.
struct Surface<S: Simd> {
    leaf: Texel<S>,
    clump: Texel<S>,
    /// A value from 0 to 1 that changes over about a cell.
    mottle: Lanes<S>,
    /// How far the leaves stand out, in pixels.
    bump: Lanes<S>,
}

struct Sunlight<'a> {
    garden: &'a Garden,
    plan: &'a GroundPlan,
    /// The slices of a hedge from the top down, and those of its shadow.
    slices: Vec<Slice>,
    shadows: Vec<Slice>,
    /// The direction of the sun, to the right and downward, scaled so that its height is 1.
    sunward: Point,
    leaves: [Light; 2],
    gravel: [Light; 2],
    lawn: [Light; 2],
}

pub fn shade(garden: &Garden, plan: &GroundPlan, block: Rect, backdrop: &mut Backdrop) {
    let sunlight = Sunlight::new(garden, plan);
    let noise = garden.noise.of("mottle");
    let mottles = SlowField::new(block, |pixel| {
        let place = garden.projection.unproject(pixel);
        0.6 * noise.at(place * 0.3) + 0.4 * noise.at(place * 1.7)
    });
    dispatch!(vectors(), simd => sunlight.shade_block(simd, block, &mottles, backdrop));
}

#[inline(always)]
fn splat_light<S: Simd>(simd: S, [red, green, blue]: Light) -> Color<S> {
    [splat(simd, red), splat(simd, green), splat(simd, blue)]
}

#[inline(always)]
fn between<S: Simd>(simd: S, [dark, light]: [Light; 2], share: Lanes<S>) -> Color<S> {
    mix(splat_light(simd, dark), splat_light(simd, light), saturate(share))
}

impl<'a> Sunlight<'a> {
    fn new(garden: &'a Garden, plan: &'a GroundPlan) -> Self {
        let weather = &garden.weather;
        let slice = |height: f32, offset: Point, edge: f32| {
            let shoulder = ((height - SHOULDER_START) / (1.0 - SHOULDER_START)).max(0.0);
            let inset = SHOULDER_WIDTH * (1.0 - (1.0 - shoulder * shoulder).sqrt());
            Slice {
                offset: plan.hedges.offset(offset.x as i32, offset.y as i32),
                height,
                inset: garden.pixels(HEDGE_RADIUS * inset),
                sharpness: 1.0 / edge,
            }
        };
        let rise = garden.pixels(HEDGE_RISE);
        let count = (rise as i32).clamp(1, MOST_SLICES);
        let heights = |count: i32| (0..=count).rev().map(move |it| it as f32 / count as f32);
        let sunward = weather.hedge_shadow() * -garden.projection.scale;
        let shadow =
            |height: f32| slice(height, sunward * height, 1.5 + garden.pixels(PENUMBRA * height));
        Self {
            garden,
            plan,
            slices: heights(count).map(|it| slice(it, Point::new(0.0, rise * it), 1.2)).collect(),
            shadows: heights(SHADOW_SLICES).take(SHADOW_SLICES as usize).map(shadow).collect(),
            sunward: weather.shadow * -1.0,
            leaves: weather.leaves.map(linear),
            gravel: weather.gravel.map(linear),
            lawn: weather.lawn.map(linear),
        }
    }

    #[inline(always)]
    fn shade_block<S: Simd>(
        &self,
        simd: S,
        block: Rect,
        mottles: &SlowField,
        backdrop: &mut Backdrop,
    ) {
        let textures = &self.garden.textures;
        let [clump_depth, leaf_depth] = [CLUMP_DEPTH, LEAF_DEPTH].map(|it| self.garden.pixels(it));
        for column @ Rect { left, top, .. } in columns_of(block) {
            let texels = textures.leaves.column(left, top).zip(textures.clumps.column(left, top));
            let rows = (top..).zip(backdrop.get_mut(column)).zip(textures.grains.column(left, top));
            for (((y, pixels), grain), (leaf, clump)) in rows.zip(texels) {
                let (leaf, clump) = (Texel::load(simd, leaf), Texel::load(simd, clump));
                let bump = (clump.height - 0.7) * clump_depth + (leaf.height - 0.7) * leaf_depth;
                let surface = Surface { leaf, clump, mottle: mottles.at(simd, left, y), bump };
                let place = self.plan.hedges.place(left, y);
                let hit = self.hit(simd, place, bump);
                let mut light = splat_light(simd, [0.0; 3]);
                if hit.cover.simd_lt(1.0).any_true() {
                    light = self.ground(simd, (left, y), &surface, &Texel::load(simd, grain));
                }
                if hit.cover.simd_gt(0.0).any_true() {
                    light = mix(light, self.hedge(simd, &hit, &surface), hit.cover);
                }
                let levels = [
                    saturate(light[0]).sqrt(),
                    saturate(light[1]).sqrt(),
                    saturate(light[2]).sqrt(),
                ];
                pack(simd, scaled(levels, splat(simd, 255.0)), y, pixels);
                let ground: i32x8<S> = ((-hit.cover + 1.0) * 255.0).to_int();
                store_pixels(load_pixels(simd, pixels) & 0xFF_FFFF | ground << 24, pixels);
            }
        }
    }

    /// Looks down through the slices. Each slice shows in the share of a pixel that is still uncovered.
    #[inline(always)]
    fn hit<S: Simd>(&self, simd: S, place: isize, bump: Lanes<S>) -> Hit<S> {
        let none = splat(simd, 0.0);
        let mut hit = Hit { cover: none, height: none, depth: none, inward: [none; 2] };
        if !self.plan.has_hedges {
            return hit;
        }
        let hedges = &self.plan.hedges;
        let row = hedges.offset(0, 1);
        for slice in &self.slices {
            let place = place + slice.offset;
            let depth = hedges.at(simd, place);
            let cover = saturate((depth + bump - slice.inset) * slice.sharpness + 0.5);
            let share = (cover - hit.cover).max(0.0);
            if share.simd_gt(0.0).any_true() {
                hit.cover = hit.cover.max(cover);
                hit.height += share * slice.height;
                hit.depth += share * depth;
                hit.inward[0] += share * (hedges.at(simd, place + 1) - hedges.at(simd, place - 1));
                hit.inward[1] +=
                    share * (hedges.at(simd, place + row) - hedges.at(simd, place - row));
            }
        }
        let mean = splat(simd, 1.0) / hit.cover.max(1e-4);
        Hit {
            cover: hit.cover,
            height: hit.height * mean,
            depth: hit.depth * mean * (1.0 / self.garden.pixels(HEDGE_RADIUS)),
            inward: [hit.inward[0] * mean * 0.5, hit.inward[1] * mean * 0.5],
        }
    }

    /// The light on a surface that gets these shares of the sun and of the sky.
    #[inline(always)]
    fn lit<S: Simd>(&self, simd: S, color: Color<S>, sun: Lanes<S>, sky: Lanes<S>) -> Color<S> {
        let weather = &self.garden.weather;
        let light = sum(
            scaled(splat_light(simd, weather.sun), sun),
            scaled(splat_light(simd, weather.sky), sky),
        );
        [color[0] * light[0], color[1] * light[1], color[2] * light[2]]
    }

    /// The sunlight on a surface with this normal, as a multiple of that on level ground.
    #[inline(always)]
    fn facing<S: Simd>(&self, [across, down]: [Lanes<S>; 2], up: Lanes<S>) -> Lanes<S> {
        let length = (across * across + down * down + up * up).sqrt();
        ((across * self.sunward.x + down * self.sunward.y + up) / length).max(0.0)
    }

    #[inline(always)]
    fn hedge<S: Simd>(&self, simd: S, hit: &Hit<S>, surface: &Surface<S>) -> Color<S> {
        let Surface { leaf, clump, mottle, .. } = surface;
        let edge = saturate(-hit.depth * 1.1 + 1.0);
        let slope = edge * edge.sqrt();
        let up = -slope * 0.9 + 1.0;
        // The gradient of a shrub's depth is gentle, so only its direction counts.
        let [across, down] = hit.inward;
        let outward = -slope / (across * across + down * down).sqrt().max(0.3);
        let round = [across * outward + clump.tilt[0] * 0.3, down * outward + clump.tilt[1] * 0.3];
        let facing =
            self.facing([round[0] + leaf.tilt[0] * 0.6, round[1] + leaf.tilt[1] * 0.6], up);
        let open = at_least(0.25, leaf.height * leaf.height) * at_least(0.55, clump.height) * 1.75;
        let high = at_least(0.25, hit.height * hit.height);
        let tone = leaf.tone * 0.4 + clump.tone * 0.12 + *mottle * 0.5 + hit.height * 0.25 - 0.2;
        let color = between(simd, self.leaves, tone);
        let leaves = self.lit(simd, color, facing * open * high, open * at_least(0.45, hit.height));
        if !self.garden.weather.has_snow {
            return leaves;
        }
        let heaped =
            hit.height - slope * 0.9 + clump.height * 0.55 + leaf.height * 0.45 + *mottle * 0.4;
        let snow = self.lit(
            simd,
            splat_light(simd, SNOW),
            self.facing(round, up + 0.3),
            at_least(0.8, clump.height),
        );
        mix(leaves, snow, saturate((heaped - 1.68) * 9.0))
    }

    #[inline(always)]
    fn ground<S: Simd>(
        &self,
        simd: S,
        (left, y): (i32, i32),
        surface: &Surface<S>,
        grain: &Texel<S>,
    ) -> Color<S> {
        let Surface { leaf, clump, mottle, bump } = surface;
        let GroundPlan { hedges, gravel, has_hedges } = self.plan;
        let on_gravel =
            saturate(gravel.at(simd, gravel.place(left, y)) * (leaf.height + 0.5) + 0.5);
        let tone = grain.tone * 0.7 + *mottle * 0.5 + clump.tone * 0.08 - 0.08;
        let mut color = between(simd, self.gravel, tone);
        if on_gravel.simd_lt(1.0).any_true() {
            let across = middles(simd, left) * ACROSS_STRIPES.x + y as f32 * ACROSS_STRIPES.y;
            let laps = across.abs() * (0.5 / self.garden.pixels(STRIPE));
            let stripe = saturate((laps - laps.trunc() - 0.5).abs() * 12.0 - 2.5);
            let tone = grain.tone * 0.45 + leaf.tone * 0.15 + *mottle * 0.5 + stripe * 0.24 - 0.2;
            color = mix(between(simd, self.lawn, tone), color, on_gravel);
        }
        let roughness = if self.garden.weather.has_snow { 0.06 } else { 0.16 };
        let [across, down] =
            [grain.tilt[0] + clump.tilt[0] * 0.25, grain.tilt[1] + clump.tilt[1] * 0.25];
        let mut sun = (across * self.sunward.x + down * self.sunward.y) * roughness + 1.0;
        let mut sky = splat(simd, 1.0);
        if *has_hedges {
            let place = hedges.place(left, y);
            let mut shadow = splat(simd, 0.0);
            for slice in &self.shadows {
                let depth = hedges.at(simd, place + slice.offset) + *bump - slice.inset;
                shadow = shadow.max(depth * slice.sharpness + 0.5);
            }
            let away =
                saturate((hedges.at(simd, place) + *bump) * (-1.2 / self.garden.pixels(REACH)));
            let away = away * (-away + 2.0);
            sky = at_least(0.3, away);
            sun *= (-smooth_step(saturate(shadow)) + 1.0)
                * lerp(splat(simd, 0.6), splat(simd, 1.0), away);
        }
        self.lit(simd, color, sun, sky)
    }
}
