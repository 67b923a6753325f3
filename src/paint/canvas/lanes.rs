//! Arithmetic on eight pixels side by side, in whichever vectors the processor has.
//!
//! Only operations that IEEE 754 fixes exactly are used, so every width gives the same pixels. A
//! function that takes a [`Simd`] must be inlined into the `dispatch!` that chose it.

use std::sync::LazyLock;

use fearless_simd::prelude::*;
use fearless_simd::{Level, f32x8, i32x8};

use crate::paint::{Pixel, Rgb};

/// The number of pixels in a vector, which is also the width of the columns that are painted.
pub const LANES: i32 = 8;

pub type Lanes<S> = f32x8<S>;
/// Red, green and blue.
pub type Color<S> = [Lanes<S>; 3];

/// A vector of any length that holds one `f32` for each pixel.
pub trait Floats<S: Simd>: SimdFloat<S, Element = f32> {}

impl<S: Simd, V: SimdFloat<S, Element = f32>> Floats<S> for V {}

/// The values of one vector, stored in memory.
pub type LaneArray = [f32; LANES as usize];

/// Thresholds for ordered dithering, in sixteenths.
pub const BAYER: [[u8; 4]; 4] = [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]];

const DITHER: [LaneArray; 4] = {
    let mut rows = [[0.0; LANES as usize]; 4];
    let mut place = 0;
    while place < 4 * LANES as usize {
        let y = place / LANES as usize;
        let x = place % LANES as usize;
        rows[y][x] = (BAYER[y][x % 4] as f32 + 0.5) / 16.0;
        place += 1;
    }
    rows
};

/// The widest vectors that the processor has, unless MAZE_VECTORS names narrower ones. The tests set
/// that variable to check that every width gives the same pixels.
pub fn vectors() -> Level {
    static CHOSEN: LazyLock<Level> = LazyLock::new(|| {
        let widest = Level::new();
        match std::env::var("MAZE_VECTORS").as_deref() {
            Ok("baseline") => Level::baseline(),
            #[cfg(target_arch = "x86_64")]
            Ok("sse4.2") => widest.as_sse4_2().map_or(widest, Level::Sse4_2),
            #[cfg(target_arch = "x86_64")]
            Ok("avx2") => widest.as_avx2().map_or(widest, Level::Avx2),
            _ => widest,
        }
    });
    *CHOSEN
}

#[inline(always)]
pub fn splat<S: Simd>(simd: S, value: f32) -> Lanes<S> {
    Lanes::splat(simd, value)
}

#[inline(always)]
pub fn load<S: Simd>(simd: S, stored: &LaneArray) -> Lanes<S> {
    Lanes::load_array_ref(simd, stored)
}

#[inline(always)]
pub fn splat_color<S: Simd>(simd: S, color: Rgb) -> Color<S> {
    let [red, green, blue] = color.levels();
    [splat(simd, red), splat(simd, green), splat(simd, blue)]
}

#[inline(always)]
pub fn load_color<S: Simd>(simd: S, [red, green, blue]: &[LaneArray; 3]) -> Color<S> {
    [load(simd, red), load(simd, green), load(simd, blue)]
}

#[inline(always)]
pub fn store_color<S: Simd>([red, green, blue]: Color<S>) -> [LaneArray; 3] {
    [red.to_array(), green.to_array(), blue.to_array()]
}

/// Eight pixels, each packed into 32 bits with blue in the lowest byte.
#[inline(always)]
pub fn load_pixels<S: Simd>(simd: S, pixels: &[Pixel]) -> i32x8<S> {
    let pixels = &pixels[..LANES as usize];
    i32x8::load_array(simd, std::array::from_fn(|lane| i32::from_le_bytes(pixels[lane])))
}

#[inline(always)]
pub fn store_pixels<S: Simd>(pixels: i32x8<S>, out: &mut [Pixel]) {
    out[..LANES as usize].copy_from_slice(&pixels.to_array().map(i32::to_le_bytes));
}

/// The x coordinates of the centres of eight pixels, starting at `left`.
#[inline(always)]
pub fn middles<S: Simd>(simd: S, left: i32) -> Lanes<S> {
    load(simd, &[0.5, 1.5, 2.5, 3.5, 4.5, 5.5, 6.5, 7.5]) + left as f32
}

#[inline(always)]
pub fn saturate<S: Simd, V: Floats<S>>(value: V) -> V {
    value.max(0.0).min(1.0)
}

#[inline(always)]
pub fn smooth_step<S: Simd, V: Floats<S>>(share: V) -> V {
    share * share * (share * -2.0 + 3.0)
}

#[inline(always)]
pub fn lerp<S: Simd, V: Floats<S>>(from: V, to: V, share: V) -> V {
    from + (to - from) * share
}

/// Runs from `least` to 1 as `share` runs from 0 to 1.
#[inline(always)]
pub fn at_least<S: Simd>(least: f32, share: Lanes<S>) -> Lanes<S> {
    share * (1.0 - least) + least
}

#[inline(always)]
pub fn mix<S: Simd, V: Floats<S>>(from: [V; 3], to: [V; 3], share: V) -> [V; 3] {
    [lerp(from[0], to[0], share), lerp(from[1], to[1], share), lerp(from[2], to[2], share)]
}

#[inline(always)]
pub fn sum<S: Simd, V: Floats<S>>(one: [V; 3], other: [V; 3]) -> [V; 3] {
    [one[0] + other[0], one[1] + other[1], one[2] + other[2]]
}

#[inline(always)]
pub fn scaled<S: Simd, V: Floats<S>>([red, green, blue]: [V; 3], factor: V) -> [V; 3] {
    [red * factor, green * factor, blue * factor]
}

/// Nearly `1 - exp(-light)`, so that no amount of light clips.
#[inline(always)]
pub fn exposure<S: Simd, V: Floats<S>>(light: V) -> V {
    let grown = light + light * light * 0.5;
    grown / (grown + 1.0)
}

/// The offsets for ordered dithering in row `y`. They hide the steps between one level and the next.
#[inline(always)]
pub fn dither<S: Simd>(simd: S, y: i32) -> Lanes<S> {
    load(simd, &DITHER[y as usize % DITHER.len()])
}

/// Turns levels from 0 to 255 into pixels.
#[inline(always)]
pub fn dithered_pixels<S: Simd, V: Floats<S>, P>([red, green, blue]: [V; 3], dither: V) -> P
where
    P: SimdInt<S, Element = i32> + SimdCvtTruncate<V>,
{
    let red: P = (red + dither).to_int();
    let green: P = (green + dither).to_int();
    let blue: P = (blue + dither).to_int();
    red << 16 | green << 8 | blue | -1 << 24
}

/// Writes levels from 0 to 255 as the pixels of row `y`.
#[inline(always)]
pub fn pack<S: Simd>(simd: S, color: Color<S>, y: i32, pixels: &mut [Pixel]) {
    store_pixels(dithered_pixels(color, dither(simd, y)), pixels);
}
