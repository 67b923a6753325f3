//! Blends the two pictures of a reveal, and lights the pixels that are turning.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, i32x8, u8x32, u16x16};

use super::Earlier;
use super::moments::Moments;
use super::timing::{Cue, FADE, FLASH, Ramp, SMOOTH_FLASH, SWITCH, Tick};
use crate::geometry::Rect;
use crate::paint::canvas::columns::{Columns, Group, columns_of};
use crate::paint::canvas::damage::BAND;
use crate::paint::canvas::lanes::{LANES, vectors};
use crate::paint::{Pixel, Raster, Rgb};

/// A weight of this much takes all of the second colour.
const WHOLE: u16 = 256;

/// A reveal at one moment.
pub struct Front<'a> {
    moments: &'a Moments,
    earlier: &'a Earlier,
    later: &'a Columns<Pixel>,
    now: i32,
    /// A column of bare floor, if the earlier picture is a floor.
    floor: [Group<Pixel>; BAND as usize],
}

impl<'a> Front<'a> {
    pub fn new(
        moments: &'a Moments,
        now: Tick,
        earlier: &'a Earlier,
        later: &'a Columns<Pixel>,
    ) -> Self {
        let floor = if let Earlier::Floor(floor) = earlier { *floor } else { Rgb::BLACK };
        Self { moments, earlier, later, now: now.0.into(), floor: [[floor.pixel(); _]; _] }
    }

    /// The tile's sides must lie on whole columns, and it must be no higher than a band.
    pub fn blend(&self, tile: Rect) -> Raster {
        let mut picture = Raster::unpainted(tile);
        dispatch!(vectors(), simd => {
            for column in columns_of(tile) {
                self.blend_column(simd, column, &mut picture);
            }
        });
        picture
    }

    #[inline(always)]
    fn blend_column<S: Simd>(&self, simd: S, column: Rect, picture: &mut Raster) {
        let Moments { cues, crest, is_smooth, .. } = self.moments;
        let earlier = match self.earlier {
            Earlier::Picture(earlier) => earlier.get(column),
            Earlier::Floor(_) => &self.floor,
        };
        let groups = earlier.iter().zip(self.later.get(column)).zip(cues.get(column));
        let groups = groups.zip(picture.rows_mut(column));
        let now = i32x8::splat(simd, self.now);
        let Some(crest) = crest else {
            for (((earlier, later), cues), out) in groups {
                let [ticks, _] = Cue::unpack(simd, cues);
                let share = value_of(simd, FADE, now - ticks);
                store(mix(simd, load(simd, *earlier), load(simd, *later), share), out);
            }
            return;
        };
        let change =
            [excess(simd, crest.color, crest.floor), excess(simd, crest.floor, crest.color)];
        for (((earlier, later), cues), out) in groups {
            let [ticks, shines] = Cue::unpack(simd, cues);
            let share = value_of(simd, SWITCH, now - ticks);
            let turned = mix(simd, load(simd, *earlier), load(simd, *later), share);
            let flash = match is_smooth {
                true => value_of(simd, SMOOTH_FLASH, now - ticks),
                false => value_of(simd, FLASH, now - ticks),
            };
            store(lit(turned, change, (flash * shines) >> 8), out);
        }
    }
}

/// The value of a ramp, for pixels whose moments were this many ticks ago.
#[inline(always)]
fn value_of<S: Simd>(simd: S, ramp: Ramp, ages: i32x8<S>) -> i32x8<S> {
    let mut values = i32x8::splat(simd, 0);
    for &(age, value) in ramp {
        values = ages.simd_gt(i32::from(age) - 1).select(i32x8::splat(simd, value.into()), values);
    }
    values
}

#[inline(always)]
fn load<S: Simd>(simd: S, pixels: Group<Pixel>) -> i32x8<S> {
    i32x8::load_array(simd, pixels.map(i32::from_le_bytes))
}

#[inline(always)]
fn store<S: Simd>(pixels: i32x8<S>, out: &mut [Pixel]) {
    out[..LANES as usize].copy_from_slice(&pixels.to_array().map(i32::to_le_bytes));
}

/// Mixes packed pixels. The even and the odd bytes are each weighted as 16-bit numbers, which every
/// processor multiplies quickly.
#[inline(always)]
fn mix<S: Simd>(simd: S, from: i32x8<S>, to: i32x8<S>, weight: i32x8<S>) -> i32x8<S> {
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
    load(simd, [std::array::from_fn(|it| color[it].saturating_sub(other[it])); _]).bitcast()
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
