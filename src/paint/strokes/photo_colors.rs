//! Gives the passages a photograph's colours and widths, pixel by pixel.
//!
//! A passage's stroke has its greatest possible width, and carries a [`PhotoBlend`] in place of a
//! colour. Where strokes meet, these values are blended like colours. Only then does this module
//! turn them into real colours and widths.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, i32x8};

use super::coverage::PixelRow;
use crate::geometry::{Point, Rect};
use crate::paint::canvas::lanes::{
    Color, LANES, Lanes, load, load_color, mix, splat, splat_color, store_color, vectors,
};
use crate::paint::photo::{ToneMap, ToneSample};
use crate::paint::{Palette, Projection, Rgb, Stroke};

/// How far from the floor's colour a passage is where the photograph is like the floor.
const FAINTEST: f32 = 0.2;
/// The brightness of the palest passage on a light floor.
const PALEST: f32 = 0.8;
/// The exponent from tone to colour. Width already shows the tone, so colour can rise faster.
const BRIGHTENING: f32 = 0.6;
/// Levels added to each channel, so that the noise in a shadow does not turn into a hue.
const NOISE_FLOOR: f32 = 10.0;

/// How a passage shows the photograph. Each field is from 0 to 1.
#[derive(Clone, Copy)]
pub struct PhotoBlend {
    /// How far the passage has changed from the unreached colour to the photograph's colour.
    pub uncovered: f32,
    /// How far the passage is then blended toward the flash colour.
    pub flash: f32,
    /// How much narrower the passage is where the photograph is like the floor, in cells.
    pub slack: f32,
}

impl From<PhotoBlend> for Rgb {
    fn from(PhotoBlend { uncovered, flash, slack }: PhotoBlend) -> Self {
        Self([uncovered, flash, slack].map(|share| (255.0 * share + 0.5) as u8))
    }
}

pub struct PhotoPlane {
    /// The left and right sides lie on whole columns.
    area: Rect,
    /// A byte each for red, green, blue, and the share of its slack that a passage loses.
    pixels: Vec<[i32; LANES as usize]>,
    unreached: Rgb,
    flash: Rgb,
    scale: f32,
}

/// The four bytes to store for a sample. On a light floor, the dark tones get the wide passages.
fn levels_of(ToneSample { color, tone }: ToneSample, palette: &Palette) -> [f32; 4] {
    let weight = if palette.is_light() { 1.0 - tone } else { tone };
    let strength = FAINTEST + (1.0 - FAINTEST) * libm::powf(weight, BRIGHTENING);
    let brightness =
        if palette.is_light() { PALEST * (1.0 + FAINTEST - strength) } else { strength };
    let peak = color.levels().into_iter().fold(0.0, f32::max) + NOISE_FLOOR;
    let scale = 255.0 * brightness * palette.brightness.sqrt() / peak;
    let [red, green, blue] = color.levels().map(|level| (level + NOISE_FLOOR) * scale);
    // The middle tones stay wide, or the picture would be mostly floor.
    let loss = (1.0 - weight) * (1.0 - weight).sqrt();
    [red, green, blue, 255.0 * loss]
}

fn between(first: [f32; 4], second: [f32; 4], share: f32) -> [f32; 4] {
    std::array::from_fn(|place| first[place] + (second[place] - first[place]) * share)
}

impl PhotoPlane {
    pub fn new(
        map: &ToneMap,
        area: Rect,
        projection: Projection,
        palette: &Palette,
        [unreached, flash]: [Rgb; 2],
    ) -> Self {
        let area = area.in_columns(LANES);
        let levels = Vec::from_iter(map.samples().iter().map(|&it| levels_of(it, palette)));
        let place =
            |x: i32, y: i32| projection.unproject(Point::new(x as f32 + 0.5, y as f32 + 0.5));
        let columns =
            Vec::from_iter((area.left..area.right).map(|x| map.columns_at(place(x, 0).x)));
        let mut pixels = Vec::with_capacity(area.size().area() / LANES as usize);
        for y in area.top..area.bottom {
            let (rows, down) = map.rows_at(place(0, y).y);
            let [above, below] = rows.map(|row| &levels[row * map.width()..][..map.width()]);
            let row = Vec::from_iter(above.iter().zip(below).map(|(&a, &b)| between(a, b, down)));
            let pixel = |([left, right], across): ([usize; 2], f32)| {
                i32::from_le_bytes(between(row[left], row[right], across).map(|it| it as u8))
            };
            pixels.extend(columns.as_chunks().0.iter().map(|group| group.map(pixel)));
        }
        Self { area, pixels, unreached, flash, scale: projection.scale }
    }

    #[inline(always)]
    fn group(&self, x: i32, y: i32) -> &[i32; LANES as usize] {
        let place = (y - self.area.top) * self.area.width() + x - self.area.left;
        &self.pixels[(place / LANES) as usize]
    }

    /// The colour that a blend gives, and how many pixels to take off each side of the stroke.
    #[inline(always)]
    fn color_and_inset<S: Simd>(
        &self,
        simd: S,
        blend: Color<S>,
        photo: i32x8<S>,
    ) -> (Color<S>, Lanes<S>) {
        let [uncovered, flash, slack] = blend;
        let colors: Color<S> = [
            (photo & 0xFF).to_float(),
            (photo >> 8 & 0xFF).to_float(),
            (photo >> 16 & 0xFF).to_float(),
        ];
        let loss: Lanes<S> = (photo >> 24 & 0xFF).to_float();
        let color = mix(splat_color(simd, self.unreached), colors, uncovered * (1.0 / 255.0));
        let color = mix(color, splat_color(simd, self.flash), flash * (1.0 / 255.0));
        (color, slack * loss * (self.scale / (2.0 * 255.0 * 255.0)))
    }

    /// Applies the photograph to the rows of a column that have a bit set in `reached`.
    #[inline(always)]
    pub fn apply_to_rows<S: Simd>(
        &self,
        simd: S,
        column: Rect,
        rows: &mut [PixelRow],
        mut reached: u64,
    ) {
        while let Some(row) = rows.get_mut(reached.trailing_zeros() as usize) {
            let y = column.top + reached.trailing_zeros() as i32;
            reached &= reached - 1;
            let photo = i32x8::load_array_ref(simd, self.group(column.left, y));
            let (color, loss) = self.color_and_inset(simd, load_color(simd, &row.color), photo);
            row.color = store_color(color);
            row.depth = (load(simd, &row.depth) - loss).max(0.0).to_array();
        }
    }

    /// Gives a stroke the colour and the width at its middle, for formats that cannot vary them.
    pub fn apply_to_stroke(&self, stroke: &mut Stroke) {
        let middle = stroke.curve.middle();
        let x = (middle.x as i32).clamp(self.area.left, self.area.right - 1);
        let y = (middle.y as i32).clamp(self.area.top, self.area.bottom - 1);
        let photo = self.group(x, y)[x.rem_euclid(LANES) as usize];
        dispatch!(vectors(), simd => {
            let [uncovered, flash, slack] = stroke.colors[1].levels();
            let blend = [splat(simd, uncovered), splat(simd, flash), splat(simd, slack)];
            let (color, loss) = self.color_and_inset(simd, blend, i32x8::splat(simd, photo));
            stroke.colors = [Rgb(color.map(|level| level[0] as u8)); 3];
            stroke.width -= 2.0 * loss[0];
        })
    }
}
