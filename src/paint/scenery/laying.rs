//! Lays dabs on a backdrop, one column at a time.
//!
//! A pixel that a dab does not cover is left exactly as it is. So a pixel does not depend on the tile that
//! it is shaded in.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, i32x8};

use super::{Backdrop, Blend, Dab, DabLayer};
use crate::geometry::Rect;
use crate::paint::canvas::columns::{Group, columns_of};
use crate::paint::canvas::damage::BAND;
use crate::paint::canvas::lanes::{
    Color, LaneArray, Lanes, load, load_color, load_pixels, middles, mix, saturate, scaled,
    smooth_step, splat, splat_color, store_color, store_pixels, sum, vectors,
};
use crate::paint::{Pixel, Raster};

/// A dye's colour is multiplied by `DYE_ON_BLACK + DYE_GAIN * light`, where `light` is the brightness under it,
/// from 0 to 1.
const DYE_ON_BLACK: f32 = 0.42;
const DYE_GAIN: f32 = 0.72;
/// A white lamp adds this many times the colour that it falls on.
const LAMP_GAIN: f32 = 3.0;

/// The dabs of a merged layer so far, in one row.
#[derive(Clone, Copy, Default)]
struct MergedRow {
    cover: LaneArray,
    /// The sum of the colours, each multiplied by its weight, and the sum of the weights.
    colors: [LaneArray; 3],
    weights: LaneArray,
}

type MergedRows = [MergedRow; BAND as usize];

/// A dab, and the pixels that it reaches.
#[derive(Clone)]
pub struct Placed {
    pub dab: Dab,
    pub pixels: Rect,
}

/// Scratch buffers. They are kept between tiles only to reuse the memory.
pub struct Workspace {
    merged: MergedRows,
    column: [Group<Pixel>; BAND as usize],
}

impl Placed {
    pub fn new(dab: Dab) -> Self {
        Self { dab, pixels: dab.pixels() }
    }
}

impl Workspace {
    pub fn new() -> Box<Self> {
        Box::new(Self { merged: [MergedRow::default(); _], column: [[Pixel::default(); _]; _] })
    }

    /// Copies a part of a backdrop into a picture, with the dabs over it.
    pub fn lay_on_copy(
        &mut self,
        dabs: &mut [&Placed],
        part: Rect,
        backdrop: &Backdrop,
        picture: &mut Raster,
    ) {
        dabs.sort_by_key(|it| it.dab.layer.order);
        backdrop.fetch(part);
        dispatch!(vectors(), simd => {
            for column in columns_of(part) {
                let rows = &mut self.column[..column.height() as usize];
                rows.copy_from_slice(backdrop.get(column));
                lay(simd, dabs, column, rows, &mut self.merged);
                for (row, out) in rows.iter().zip(picture.rows_mut(column)) {
                    store_pixels(load_pixels(simd, row) | -1 << 24, out);
                }
            }
        });
    }
}

/// Makes dabs a part of a block of the backdrop.
pub fn lay_on_backdrop(dabs: &[Dab], block: Rect, backdrop: &mut Backdrop) {
    let placed = dabs.iter().copied().map(Placed::new);
    let placed = Vec::from_iter(placed.filter(|it| it.pixels.clip(block).is_some()));
    let mut dabs = Vec::from_iter(&placed);
    dabs.sort_by_key(|it| it.dab.layer.order);
    let mut merged = [MergedRow::default(); _];
    dispatch!(vectors(), simd => {
        for column in columns_of(block) {
            lay(simd, &dabs, column, backdrop.get_mut(column), &mut merged);
        }
    });
}

/// `merged` must be empty, and is left empty.
#[inline(always)]
fn lay<S: Simd>(
    simd: S,
    dabs: &[&Placed],
    column: Rect,
    pixels: &mut [Group<Pixel>],
    merged: &mut MergedRows,
) {
    let mut waiting: Option<(DabLayer, Range<usize>)> = None;
    for Placed { dab, pixels: reach } in dabs {
        let Some(Rect { top, bottom, .. }) = reach.clip(column) else { continue };
        if let Some((layer, rows)) = waiting.take_if(|(layer, _)| *layer != dab.layer) {
            lay_merged(simd, layer, &mut merged[rows.clone()], &mut pixels[rows]);
        }
        let rows = (top - column.top) as usize..(bottom - column.top) as usize;
        let shape = Shape::new(simd, dab, column.left);
        if !dab.layer.is_merged {
            for (y, pixels) in (top..).zip(&mut pixels[rows]) {
                let (cover, color) = shape.at(simd, y);
                blend(simd, dab.layer, color, cover, pixels);
            }
            continue;
        }
        // Where a thin line joins a thick one, the thick one keeps its colour.
        let bulk = dab.radii[0] * dab.radii[0] + 0.01;
        for (y, row) in (top..).zip(&mut merged[rows.clone()]) {
            let (cover, color) = shape.at(simd, y);
            let weight = cover * bulk;
            row.cover = cover.max(load(simd, &row.cover)).to_array();
            row.colors = store_color(sum(load_color(simd, &row.colors), scaled(color, weight)));
            row.weights = (load(simd, &row.weights) + weight).to_array();
        }
        let before = waiting.map_or(rows.clone(), |(_, before)| before);
        waiting = Some((dab.layer, before.start.min(rows.start)..before.end.max(rows.end)));
    }
    if let Some((layer, rows)) = waiting {
        lay_merged(simd, layer, &mut merged[rows.clone()], &mut pixels[rows]);
    }
}

#[inline(always)]
fn lay_merged<S: Simd>(
    simd: S,
    layer: DabLayer,
    rows: &mut [MergedRow],
    pixels: &mut [Group<Pixel>],
) {
    for (row, pixels) in rows.iter_mut().zip(pixels) {
        let MergedRow { cover, colors, weights } = std::mem::take(row);
        let color =
            scaled(load_color(simd, &colors), splat(simd, 1.0) / load(simd, &weights).max(1e-9));
        blend(simd, layer, color, load(simd, &cover), pixels);
    }
}

#[inline(always)]
fn blend<S: Simd>(
    simd: S,
    layer: DabLayer,
    color: Color<S>,
    mut cover: Lanes<S>,
    pixels: &mut Group<Pixel>,
) {
    if !cover.simd_gt(0.0).any_true() {
        return;
    }
    let packed = load_pixels(simd, pixels);
    let under = [byte(packed, 16), byte(packed, 8), byte(packed, 0)];
    let mut ground = byte(packed, 24);
    if layer.is_on_ground {
        cover *= ground * (1.0 / 255.0);
    } else if layer.blend == Blend::Cover {
        // A standing thing hides the ground from the layers that are laid later.
        ground -= ground * cover;
    }
    let product = [under[0] * color[0], under[1] * color[1], under[2] * color[2]];
    let product = scaled(product, splat(simd, 1.0 / 255.0));
    let [red, green, blue] = match layer.blend {
        Blend::Cover => mix(under, color, cover),
        Blend::Dye => {
            let light = (under[0] + under[1]) * (DYE_GAIN / 510.0) + DYE_ON_BLACK;
            mix(under, scaled(color, light), cover)
        }
        Blend::Darken => mix(under, product, cover),
        Blend::Illuminate => sum(under, scaled(product, cover * LAMP_GAIN)),
        Blend::Glow => sum(under, sum(scaled(color, cover), scaled(product, -cover))),
    };
    store_pixels(level(ground) << 24 | level(red) << 16 | level(green) << 8 | level(blue), pixels);
}

#[inline(always)]
fn byte<S: Simd>(packed: i32x8<S>, shift: u32) -> Lanes<S> {
    (packed >> shift & 0xFF).to_float()
}

#[inline(always)]
fn level<S: Simd>(value: Lanes<S>) -> i32x8<S> {
    (value.min(255.0) + 0.5).to_int()
}

/// A dab, prepared for one column.
struct Shape<'a, S: Simd> {
    dab: &'a Dab,
    /// The distance to the right of the dab's start.
    x: Lanes<S>,
    per_length: f32,
    per_blur: f32,
    colors: [Color<S>; 2],
}

impl<'a, S: Simd> Shape<'a, S> {
    #[inline(always)]
    fn new(simd: S, dab: &'a Dab, left: i32) -> Self {
        let along = dab.ends[1] - dab.ends[0];
        Self {
            dab,
            x: middles(simd, left) - dab.ends[0].x,
            per_length: 1.0 / along.dot(along).max(f32::EPSILON),
            per_blur: 1.0 / dab.blur,
            colors: [splat_color(simd, dab.colors[0]), splat_color(simd, dab.colors[1])],
        }
    }

    /// How much of each pixel of a row the dab covers, and its colour there.
    #[inline(always)]
    fn at(&self, simd: S, y: i32) -> (Lanes<S>, Color<S>) {
        let Dab { ends: [from, to], radii, ring, sheen, opacity, layer, .. } = *self.dab;
        let (along, y) = (to - from, y as f32 + 0.5 - from.y);
        let share = saturate((self.x * along.x + y * along.y) * self.per_length);
        let mut across = self.x - share * along.x;
        let mut down = splat(simd, y) - share * along.y;
        let mut distance = (across * across + down * down).sqrt();
        if ring > 0.0 {
            let outward = (distance - ring) / distance.max(f32::EPSILON);
            (across, down, distance) = (across * outward, down * outward, (distance - ring).abs());
        }
        let radius = share * (radii[1] - radii[0]) + radii[0];
        // A line that is thinner than a pixel is fainter instead.
        let mut cover = smooth_step(saturate((radius - distance) * self.per_blur + 0.5))
            * (radius * 2.0).min(1.0);
        if matches!(layer.blend, Blend::Glow | Blend::Illuminate) {
            cover *= cover;
        }
        let mut color = mix(self.colors[0], self.colors[1], share);
        if sheen.x != 0.0 || sheen.y != 0.0 {
            let toward = (across * sheen.x + down * sheen.y) / radius.max(distance).max(0.5);
            color = scaled(color, toward + 1.0);
        }
        (cover * opacity, color)
    }
}
