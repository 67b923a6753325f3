//! Turns a tile's coverage into colours: floor, marks and walls, the light on them, and the path.

use wide::{CmpGt, f32x4, i32x4};

use super::tile::{Quad, lanes, saturate};
use super::{Dimming, LightField, Sampler, Tile};
use crate::paint::logo::BAYER;
use crate::paint::{Pixel, Raster, Rgb};

type Color = [f32x4; 3];

/// How much white there is in the path's core.
const CORE_WHITE: f32 = 0.7;

pub struct Shader {
    pub floor: Rgb,
    /// What light turns a colour toward: white, or black where it is a shadow.
    pub limit: Rgb,
    /// How many more times the light a wall takes.
    pub wall_gain: f32,
    /// The depth within the path at which its core starts.
    pub core_depth: f32,
    /// For a display that has no colours to spend on smooth edges.
    pub is_crisp: bool,
    pub logo: Option<Raster>,
}

#[inline(always)]
fn mix(from: Color, to: Color, share: f32x4) -> Color {
    let channel = |c: usize| from[c] + (to[c] - from[c]) * share;
    [channel(0), channel(1), channel(2)]
}

/// Nearly `1 - exp(-light)`, so that no amount of light clips.
#[inline(always)]
fn exposure(light: f32x4) -> f32x4 {
    let grown = light + light * light * 0.5;
    grown / (grown + 1.0)
}

impl Shader {
    #[inline(always)]
    fn coverage(&self, quad: &Quad) -> f32x4 {
        if self.is_crisp {
            quad.depth.cmp_gt(f32x4::ZERO) & f32x4::ONE
        } else {
            saturate(quad.depth + 0.5)
        }
    }

    #[inline(always)]
    fn lit(&self, color: Color, light: Color, on_wall: f32x4, limit: Color) -> Color {
        let gain = on_wall * self.wall_gain + 1.0;
        let channel = |c: usize| color[c] + (limit[c] - color[c]) * exposure(light[c] * gain);
        [channel(0), channel(1), channel(2)]
    }

    /// A wall's colour in this light.
    pub fn lit_wall(&self, color: Rgb, light: [f32; 4]) -> Rgb {
        let light = [0, 1, 2].map(|c| f32x4::splat(light[c]));
        let lit = self.lit(splat(color), light, f32x4::ONE, splat(self.limit));
        Rgb(lit.map(|level| level.to_array()[0] as u8))
    }

    fn backdrop(&self, logo: &Raster, x: i32, y: i32) -> Color {
        let colors = [0, 1, 2, 3].map(|lane| logo.get(x + lane, y).unwrap_or(self.floor).levels());
        [0, 1, 2].map(|c| f32x4::from(colors.map(|color| color[c])))
    }

    pub fn shade(
        &self,
        tile: &Tile,
        light: Option<&LightField>,
        dimming: &Dimming,
        sampler: &mut Sampler,
    ) -> Raster {
        let area = tile.area;
        let floor = splat(self.floor);
        let limit = splat(self.limit);
        let logo = self.logo.as_ref().filter(|logo| logo.bounds().clip(area).is_some());
        let width = area.width() as usize / 4;
        let even_dimming = dimming.throughout(area);
        light.inspect(|light| light.prepare(area, sampler));
        let mut picture = Raster::unpainted(area);
        for (y, start) in (area.top..area.bottom).zip((0..).step_by(width)) {
            light.inspect(|light| light.move_to_row(y, sampler));
            // Rounding by a fine pattern hides the steps between one level and the next.
            let dither = f32x4::from(BAYER[y as usize % 4].map(|n| (f32::from(n) + 0.5) / 16.0));
            let ground = &tile.ground[start..];
            let path = if tile.has_path { &tile.path[start..] } else { &[] };
            let quads = picture.row_mut(area, y).as_chunks_mut().0.iter_mut().zip(ground);
            for (place, (pixels, ground)) in quads.enumerate() {
                let x = area.left + 4 * place as i32;
                let under = logo.map_or(floor, |logo| self.backdrop(logo, x, y));
                let kept = even_dimming.unwrap_or_else(|| dimming.at(lanes(x), y as f32 + 0.5));
                let covered = self.coverage(ground);
                let mut color = mix(under, ground.color, covered * kept);
                if light.is_some() {
                    color = self.lit(color, sampler.quad(place), ground.wall * covered, limit);
                }
                if let Some(path) = path.get(place) {
                    let core = saturate((path.depth - self.core_depth) * 0.8 + 0.5) * CORE_WHITE;
                    color = mix(color, mix(path.color, limit, core), self.coverage(path));
                }
                *pixels = pack(color, dither);
            }
        }
        picture
    }
}

fn splat(color: Rgb) -> Color {
    color.levels().map(f32x4::splat)
}

#[inline(always)]
fn pack([red, green, blue]: Color, dither: f32x4) -> [Pixel; 4] {
    let whole = |level: f32x4| (level + dither).fast_trunc_int();
    let packed: i32x4 = i32x4::splat(-1 << 24) | whole(red) << 16 | whole(green) << 8 | whole(blue);
    packed.to_array().map(i32::to_le_bytes)
}
