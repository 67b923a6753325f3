//! Arithmetic on sixteen pixels: two rows of one column, of which the upper has an even y.
//!
//! A pair fills the widest vectors. Sixteen pixels side by side would fill them too, but most of those pixels
//! would lie beside a thin upright line, and the work on them would be wasted.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, i32x16};

use super::damage::BAND;
use super::lanes::{self, LANES, Lanes};
use crate::geometry::Rect;
use crate::paint::{Pixel, Raster, Rgb};

/// The most pairs in a column of a tile. A tile that starts at an odd y has half a pair at each end.
pub const MOST_PAIRS: usize = BAND as usize / 2 + 1;

pub type Pair<S> = f32x16<S>;
/// Red, green and blue.
pub type PairColor<S> = [Pair<S>; 3];

/// The values of a pair in memory, with the upper row first.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct StoredPair([f32; 2 * LANES as usize]);

impl StoredPair {
    pub const fn all(value: f32) -> Self {
        Self([value; _])
    }

    #[inline(always)]
    pub fn of<S: Simd>(pair: Pair<S>) -> Self {
        Self(pair.to_array())
    }

    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S) -> Pair<S> {
        Pair::load_array_ref(simd, &self.0)
    }
}

/// A colour for each pixel of a pair, in memory.
#[derive(Clone, Copy)]
pub struct StoredColor([StoredPair; 3]);

impl StoredColor {
    pub const BLACK: Self = Self([StoredPair::all(0.0); 3]);

    #[inline(always)]
    pub fn of<S: Simd>([red, green, blue]: PairColor<S>) -> Self {
        Self([StoredPair::of(red), StoredPair::of(green), StoredPair::of(blue)])
    }

    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S) -> PairColor<S> {
        let [red, green, blue] = &self.0;
        [red.load(simd), green.load(simd), blue.load(simd)]
    }

    /// Replaces the colours wherever the picture has a pixel. `left` and `top` say where the pair lies.
    pub fn lay_over(&mut self, picture: &Raster, left: i32, top: i32) {
        for (lane, (x, y)) in Rect::new(left, top, LANES, 2).points().enumerate() {
            let Some(color) = picture.get(x, y) else { continue };
            for (channel, level) in self.0.iter_mut().zip(color.levels()) {
                channel.0[lane] = level;
            }
        }
    }
}

/// The area, with a row added above or below it where that completes a pair.
#[inline(always)]
pub fn in_pairs(area: Rect) -> Rect {
    Rect { top: area.top & !1, bottom: (area.bottom + 1) & !1, ..area }
}

/// The pairs that hold the rows of `part`, counted from the first pair of `whole`.
#[inline(always)]
pub fn pairs_of(part: Rect, whole: Rect) -> Range<usize> {
    let top = whole.top & !1;
    (part.top - top) as usize / 2..(part.bottom - top + 1) as usize / 2
}

#[inline(always)]
pub fn splat<S: Simd>(simd: S, value: f32) -> Pair<S> {
    Pair::splat(simd, value)
}

#[inline(always)]
pub fn splat_color<S: Simd>(simd: S, color: Rgb) -> PairColor<S> {
    in_both_rows(lanes::splat_color(simd, color))
}

/// One value for the upper row, and another for the lower.
#[inline(always)]
pub fn by_row<S: Simd>(simd: S, [upper, lower]: [f32; 2]) -> Pair<S> {
    lanes::splat(simd, upper).combine(lanes::splat(simd, lower))
}

#[inline(always)]
pub fn in_both_rows<S: Simd>([red, green, blue]: [Lanes<S>; 3]) -> PairColor<S> {
    [red.combine(red), green.combine(green), blue.combine(blue)]
}

/// The x coordinates of the pixels' centres, in the column that starts at `left`.
#[inline(always)]
pub fn x_middles<S: Simd>(simd: S, left: i32) -> Pair<S> {
    let row = lanes::middles(simd, left);
    row.combine(row)
}

/// The y coordinates of the pixels' centres, in the pair that holds the row `y`.
#[inline(always)]
pub fn y_middles<S: Simd>(simd: S, y: i32) -> Pair<S> {
    by_row(simd, [0.5, 1.5]) + (y & !1) as f32
}

/// Writes one column of a picture from the top, a pair at a time.
pub struct ColumnWriter<'a> {
    groups: &'a mut [[Pixel; LANES as usize]],
    /// The index of the next row's group. A row above or below the picture has an index outside `groups`.
    next: usize,
    groups_in_a_row: usize,
    /// The y of the next pair's upper row.
    y: i32,
}

impl<'a> ColumnWriter<'a> {
    /// The picture's sides must lie on whole columns.
    #[inline(always)]
    pub fn new(picture: &'a mut Raster, left: i32) -> Self {
        let bounds = picture.bounds();
        let groups_in_a_row = (bounds.width() / LANES) as usize;
        let y = in_pairs(bounds).top;
        let first = ((left - bounds.left) / LANES) as usize;
        let next = first.wrapping_sub((bounds.top - y) as usize * groups_in_a_row);
        Self { groups: picture.pixels_mut().as_chunks_mut().0, next, groups_in_a_row, y }
    }

    /// Writes the next pair of rows. The colour's levels run from 0 to 255.
    #[inline(always)]
    pub fn push<S: Simd>(&mut self, simd: S, color: PairColor<S>) {
        let dither = lanes::dither(simd, self.y).combine(lanes::dither(simd, self.y + 1));
        let pixels: i32x16<S> = lanes::dithered_pixels(color, dither);
        let (upper, lower) = pixels.split();
        for pixels in [upper, lower] {
            if let Some(group) = self.groups.get_mut(self.next) {
                lanes::store_pixels(pixels, group);
            }
            self.next = self.next.wrapping_add(self.groups_in_a_row);
        }
        self.y += 2;
    }
}
