//! Gives the passages a photograph's colours and widths, pixel by pixel.
//!
//! A passage's stroke has its greatest possible width, and carries a [`PhotoBlend`] in place of a
//! colour. Where strokes meet, these values are blended like colours. Only then does this module
//! turn them into real colours and widths.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, i32x8, i32x16};

use super::coverage::LayerPixels;
use crate::geometry::{Bounds, Point, Rect};
use crate::paint::canvas::lanes::{LANES, mix, vectors};
use crate::paint::canvas::row_pairs::{
    Pair, PairColor, StoredColor, StoredPair, in_pairs, splat, splat_color, x_middles, y_middles,
};
use crate::paint::photo::{ToneMap, slide};
use crate::paint::{Palette, Photo, Projection, Raster, Rgb, Stroke};

/// How much of the photograph shows between the passages.
const BETWEEN_PASSAGES: f32 = 0.32;
/// On a dark floor, how much brighter than the photograph a dark passage is. This makes up for the gaps.
/// Brighter passages gain less, so that the highlights keep their detail.
const BRIGHTENING: f32 = 0.5;
/// The share by which a passage is moved away from the floor's colour, so that it shows even where the
/// photograph is like the floor.
const LEAST_CONTRAST: f32 = 0.07;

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
    /// A byte each for the slide's red, green and blue, and for how much narrower a passage is at
    /// that pixel, as a share of [`PhotoBlend::slack`].
    pixels: Vec<[i32; LANES as usize]>,
    floor: Rgb,
    unreached: Rgb,
    flash: Rgb,
    is_floor_light: bool,
    /// The pixels that the photograph covers. The rest of the slide is its blur.
    place: Rect,
    scale: f32,
}

/// The pixels that a photograph covers.
fn covered(Bounds { min, max }: Bounds, area: Rect) -> Rect {
    let [left, top, right, bottom] = [min.x, min.y, max.x, max.y].map(|side| side.round() as i32);
    Rect { left, top, right, bottom }.clip(area).unwrap_or(area)
}

impl PhotoPlane {
    pub fn new(
        (photo, map): (&Photo, &ToneMap),
        area: Rect,
        projection: Projection,
        palette: &Palette,
        [unreached, flash]: [Rgb; 2],
    ) -> Self {
        let covered = covered(projection.bounds(map.bounds()), area);
        let slide = slide(photo, area, covered);
        // On a light floor, the dark tones get the wide passages.
        let loss_at = |&tone: &f32| 255.0 * if palette.is_light() { tone } else { 1.0 - tone };
        let losses = Vec::from_iter(map.samples().iter().map(loss_at));
        let between = |first: f32, second: f32, share: f32| first + (second - first) * share;
        let place =
            |x: i32, y: i32| projection.unproject(Point::new(x as f32 + 0.5, y as f32 + 0.5));
        let columns =
            Vec::from_iter((area.left..area.right).map(|x| map.columns_at(place(x, 0).x)));
        let whole = area.in_columns(LANES);
        let mut pixels = vec![[0; _]; whole.size().area() / LANES as usize];
        let rows = pixels.as_flattened_mut().chunks_mut(whole.width() as usize);
        for ((out, colors), y) in rows.zip(slide.pixels.chunks(columns.len())).zip(area.top..) {
            let (rows, down) = map.rows_at(place(0, y).y);
            let [above, below] = rows.map(|row| &losses[row * map.width()..][..map.width()]);
            let row = Vec::from_iter(above.iter().zip(below).map(|(&a, &b)| between(a, b, down)));
            let out = out[(area.left - whole.left) as usize..].iter_mut().zip(colors);
            for ((out, &[red, green, blue, _]), &([left, right], across)) in out.zip(&columns) {
                let loss = between(row[left], row[right], across) as u8;
                *out = i32::from_le_bytes([red, green, blue, loss]);
            }
        }
        let (floor, scale) = (palette.floor, projection.scale);
        Self {
            area: whole,
            pixels,
            floor,
            unreached,
            flash,
            is_floor_light: palette.is_light(),
            place: covered,
            scale,
        }
    }

    /// The sharp photograph in a tile.
    pub fn sharp(&self, tile: Rect) -> Raster {
        let mut picture = Raster::uncleared(tile);
        for y in tile.top..tile.bottom {
            let first =
                ((y - self.area.top) * self.area.width() + tile.left - self.area.left) as usize;
            let row = picture.row_mut(tile, y).iter_mut();
            for (out, pixel) in row.zip(&self.pixels.as_flattened()[first..]) {
                let [red, green, blue, _] = pixel.to_le_bytes();
                *out = Rgb([red, green, blue]).pixel();
            }
        }
        picture
    }

    /// The colour between the passages, for the pair of rows that starts at a point.
    #[inline(always)]
    pub fn ground<S: Simd>(&self, simd: S, left: i32, top: i32) -> PairColor<S> {
        let photo = colors_of(self.pair(simd, left, top));
        let (x, y) = (x_middles(simd, left), y_middles(simd, top));
        let Bounds { min, max } = self.place.bounds();
        let is_inside = x.simd_gt(min.x) & x.simd_lt(max.x) & y.simd_gt(min.y) & y.simd_lt(max.y);
        let share = is_inside.select(splat(simd, BETWEEN_PASSAGES), splat(simd, 1.0));
        mix(splat_color(simd, self.floor), photo, share)
    }

    /// One of the two rows may lie outside the area, and is then a copy of the other.
    #[inline(always)]
    fn pair<S: Simd>(&self, simd: S, left: i32, top: i32) -> i32x16<S> {
        let upper = self.group(left, top.max(self.area.top));
        let lower = self.group(left, (top + 1).min(self.area.bottom - 1));
        i32x8::load_array_ref(simd, upper).combine(i32x8::load_array_ref(simd, lower))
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
        blend: PairColor<S>,
        photo: i32x16<S>,
    ) -> (PairColor<S>, Pair<S>) {
        let [uncovered, flash, slack] = blend;
        let mut colors = colors_of(photo);
        for level in &mut colors {
            *level += match self.is_floor_light {
                true => *level * (-2.0 * LEAST_CONTRAST),
                false => (-*level + 255.0) * (*level * (BRIGHTENING / 255.0) + LEAST_CONTRAST),
            };
        }
        let loss: Pair<S> = (photo >> 24 & 0xFF).to_float();
        let color = mix(splat_color(simd, self.unreached), colors, uncovered * (1.0 / 255.0));
        let color = mix(color, splat_color(simd, self.flash), flash * (1.0 / 255.0));
        (color, slack * loss * (self.scale / (2.0 * 255.0 * 255.0)))
    }

    /// Applies the photograph to the pairs of a column that have a bit set in `reached`.
    #[inline(always)]
    pub fn apply_to_column<S: Simd>(
        &self,
        simd: S,
        column: Rect,
        column_pixels: &mut [LayerPixels],
        mut reached: u64,
    ) {
        while let Some(pixels) = column_pixels.get_mut(reached.trailing_zeros() as usize) {
            let top = in_pairs(column).top + 2 * reached.trailing_zeros() as i32;
            reached &= reached - 1;
            let photo = self.pair(simd, column.left, top);
            let (color, loss) = self.color_and_inset(simd, pixels.color.load(simd), photo);
            pixels.color = StoredColor::of(color);
            pixels.depth = StoredPair::of((pixels.depth.load(simd) - loss).max(0.0));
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
            let (color, loss) = self.color_and_inset(simd, blend, i32x16::splat(simd, photo));
            stroke.colors = [Rgb(color.map(|level| level[0] as u8)); 3];
            stroke.width -= 2.0 * loss[0];
        })
    }
}

#[inline(always)]
fn colors_of<S: Simd>(pixels: i32x16<S>) -> PairColor<S> {
    [(pixels & 0xFF).to_float(), (pixels >> 8 & 0xFF).to_float(), (pixels >> 16 & 0xFF).to_float()]
}
