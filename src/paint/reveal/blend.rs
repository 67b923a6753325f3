//! Blends the two pictures of a reveal, and lights the pixels that are turning.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, i32x8, u8x32, u16x16};

use super::Reveal;
use super::moments::Moments;
use super::timing::{Cue, FrontLight};
use crate::geometry::Rect;
use crate::paint::canvas::columns::{Columns, columns_of};
use crate::paint::canvas::damage::BAND;
use crate::paint::canvas::lanes::{LANES, vectors};
use crate::paint::{Pixel, Raster, Rgb};

/// A weight of this much takes all of the second colour.
pub const WHOLE: u16 = 256;

/// Fills a tile, whose sides must lie on whole columns. Without a reveal, it shows the later picture.
pub fn pictures(reveal: Option<&Reveal>, later: &Columns<Pixel>, tile: &mut Raster) {
    dispatch!(vectors(), simd => {
        let mut weights = [[i32x8::splat(simd, 0); 2]; BAND as usize];
        for column in columns_of(tile.bounds()) {
            match reveal {
                Some(reveal) => blend_column(simd, reveal, later, column, tile, &mut weights),
                None => {
                    for (pixels, out) in later.get(column).iter().zip(tile.rows_mut(column)) {
                        store(load(simd, pixels), out);
                    }
                }
            }
        }
    });
}

#[inline(always)]
fn blend_column<S: Simd>(
    simd: S,
    Reveal { earlier, moments, now, .. }: &Reveal,
    later: &Columns<Pixel>,
    column: Rect,
    tile: &mut Raster,
    weights: &mut [[i32x8<S>; 2]],
) {
    let Moments { cues, light, ramp, .. } = moments;
    let now = i32x8::splat(simd, now.0.into());
    // Several short loops are faster than one long loop: the processor overlaps iterations.
    for (cues, weights) in cues.get(column).iter().zip(&mut *weights) {
        let [ticks, nearness] = Cue::unpack(simd, cues);
        let [share, brightness] = ramp.at(simd, now - ticks);
        *weights = [share, (brightness * nearness) >> 8];
    }
    let groups = earlier.get(column).iter().zip(later.get(column)).zip(&*weights);
    for (((earlier, later), &[share, _]), out) in groups.zip(tile.rows_mut(column)) {
        store(mix(simd, load(simd, earlier), load(simd, later), share), out);
    }
    if let Some(FrontLight { color, floor, .. }) = *light {
        let change = [excess(simd, color, floor), excess(simd, floor, color)];
        for (pixels, &[_, weight]) in tile.rows_mut(column).zip(&*weights) {
            store(lit(load(simd, pixels), change, weight), pixels);
        }
    }
}

#[inline(always)]
pub fn load<S: Simd>(simd: S, pixels: &[Pixel]) -> i32x8<S> {
    let pixels = &pixels[..LANES as usize];
    i32x8::load_array(simd, std::array::from_fn(|lane| i32::from_le_bytes(pixels[lane])))
}

#[inline(always)]
pub fn store<S: Simd>(pixels: i32x8<S>, out: &mut [Pixel]) {
    out[..LANES as usize].copy_from_slice(&pixels.to_array().map(i32::to_le_bytes));
}

/// Mixes packed pixels. The even and the odd bytes are each weighted as 16-bit numbers, which every
/// processor multiplies quickly.
#[inline(always)]
pub fn mix<S: Simd>(simd: S, from: i32x8<S>, to: i32x8<S>, weight: i32x8<S>) -> i32x8<S> {
    let taken: u16x16<S> = (weight | weight << 16).bitcast();
    let kept = u16x16::splat(simd, WHOLE) - taken;
    let from: u16x16<S> = from.bitcast();
    let to: u16x16<S> = to.bitcast();
    let even = (from & 0xFF) * kept + (to & 0xFF) * taken + 0x80;
    let odd = (from >> 8) * kept + (to >> 8) * taken + 0x80;
    (even >> 8 | odd & 0xFF00).bitcast()
}

/// The levels by which one colour is above another, in each channel.
#[inline(always)]
fn excess<S: Simd>(simd: S, color: Rgb, other: Rgb) -> u16x16<S> {
    let (color, other) = (color.pixel(), other.pixel());
    load(simd, &[std::array::from_fn(|it| color[it].saturating_sub(other[it])); LANES as usize])
        .bitcast()
}

/// Raises and lowers the channels of packed pixels, by a share of 256 of these levels.
#[inline(always)]
fn lit<S: Simd>(pixels: i32x8<S>, [up, down]: [u16x16<S>; 2], weight: i32x8<S>) -> i32x8<S> {
    let weight: u16x16<S> = (weight | weight << 16).bitcast();
    let pixels: u8x32<S> = pixels.bitcast();
    pixels.saturating_add(scaled(up, weight)).saturating_sub(scaled(down, weight)).bitcast()
}

#[inline(always)]
fn scaled<S: Simd>(levels: u16x16<S>, weight: u16x16<S>) -> u8x32<S> {
    ((((levels & 0xFF) * weight) >> 8) | (((levels >> 8) * weight) & 0xFF00)).bitcast()
}
