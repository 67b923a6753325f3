//! Blends the two pictures of a reveal, and lights the pixels that are turning.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, i32x8, u8x32, u16x16};

use super::Reveal;
use super::moments::Moments;
use super::timing::{Cue, FrontLight, WHOLE};
use crate::geometry::Rect;
use crate::paint::canvas::columns::{Columns, columns_of};
use crate::paint::canvas::lanes::{LANES, load_pixels, store_pixels, vectors};
use crate::paint::{Pixel, Raster, Rgb};

/// A weight for each of eight pixels. It is stored in both halves of the pixel's 32 bits, so that one
/// multiplication weights two channels.
pub type Weights<S> = u16x16<S>;

/// Fills a tile, whose sides must lie on whole columns. Without a reveal, it shows the later picture.
pub fn pictures(reveal: Option<&Reveal>, later: &Columns<Pixel>, tile: &mut Raster) {
    let bounds = tile.bounds();
    let Some(reveal) = reveal else {
        later.fetch(bounds);
        for column in columns_of(bounds) {
            for (pixels, out) in later.get(column).iter().zip(tile.rows_mut(column)) {
                out[..LANES as usize].copy_from_slice(pixels);
            }
        }
        return;
    };
    fetch(reveal, later, bounds);
    dispatch!(vectors(), simd => blend(simd, reveal, later, tile));
}

/// Brings a tile of both pictures and its cues into the processor's cache. One loop for all three is faster than
/// three calls of [`Columns::fetch`].
fn fetch(reveal: &Reveal, later: &Columns<Pixel>, tile: Rect) {
    for column in columns_of(tile) {
        let (earlier, later) = (reveal.earlier.get(column), later.get(column));
        let cues = reveal.moments.cues.get(column);
        // Two rows of pixels fill a cache line.
        for row in (0..cues.len()).step_by(2) {
            std::hint::black_box((earlier[row][0], later[row][0], cues[row][0]));
        }
    }
}

#[inline(always)]
fn blend<S: Simd>(simd: S, reveal: &Reveal, later: &Columns<Pixel>, tile: &mut Raster) {
    let Reveal { earlier, moments: Moments { cues, light, ramp, .. }, now, .. } = reveal;
    let now = u16x16::splat(simd, now.0);
    let ramp = ramp.lookup(simd);
    let mut change = None;
    if let Some(FrontLight { color, floor, .. }) = *light {
        change = Some([excess(simd, color, floor), excess(simd, floor, color)]);
    }
    for column in columns_of(tile.bounds()) {
        let groups = earlier.get(column).iter().zip(later.get(column)).zip(cues.get(column));
        for (((earlier, later), cues), out) in groups.zip(tile.rows_mut(column)) {
            let [ticks, shines] = Cue::unpack(simd, cues);
            let [share, brightness] = ramp.at(simd, now.saturating_sub(ticks));
            let mut pixels = mix(simd, load_pixels(simd, earlier), load_pixels(simd, later), share);
            if let Some(change) = change {
                pixels = lit(pixels, change, (brightness * shines) >> Cue::SHINE_BITS);
            }
            store_pixels(pixels, out);
        }
    }
}

/// Turns 16-bit numbers, one for each pixel, into weights.
#[inline(always)]
pub fn doubled<S: Simd>(numbers: i32x8<S>) -> Weights<S> {
    (numbers | numbers << 16).bitcast()
}

/// Mixes packed pixels by a share of [`WHOLE`]. The even and the odd bytes are each weighted as
/// 16-bit numbers, which every processor multiplies quickly.
#[inline(always)]
pub fn mix<S: Simd>(simd: S, from: i32x8<S>, to: i32x8<S>, share: Weights<S>) -> i32x8<S> {
    let taken = share + share;
    let kept = u16x16::splat(simd, 2 * WHOLE) - taken;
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
    load_pixels(
        simd,
        &[std::array::from_fn(|it| color[it].saturating_sub(other[it])); LANES as usize],
    )
    .bitcast()
}

/// Raises and lowers the channels of packed pixels, by a share of 256 of these levels.
#[inline(always)]
fn lit<S: Simd>(pixels: i32x8<S>, [up, down]: [u16x16<S>; 2], weight: Weights<S>) -> i32x8<S> {
    let pixels: u8x32<S> = pixels.bitcast();
    pixels.saturating_add(scaled(up, weight)).saturating_sub(scaled(down, weight)).bitcast()
}

#[inline(always)]
fn scaled<S: Simd>(levels: u16x16<S>, weight: u16x16<S>) -> u8x32<S> {
    ((((levels & 0xFF) * weight) >> 8) | (((levels >> 8) * weight) & 0xFF00)).bitcast()
}
