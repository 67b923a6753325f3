//! Turns a tile's strokes into colours: floor, marks and walls, the light on them, and the path.

use std::sync::Arc;

use fearless_simd::dispatch;
use fearless_simd::prelude::*;

use super::coverage::{ColumnBuffer, Joins, PixelRow, Polylines, RowLayers};
use super::light::LightBuffer;
use super::{LightField, PhotoPlane};
use crate::geometry::Rect;
use crate::paint::canvas::lanes::{
    Color, LANES, LaneArray, Lanes, exposure, load, load_color, mix, pack, saturate, splat,
    splat_color, store_color, vectors,
};
use crate::paint::{Raster, Rgb, Strokes};

/// How much white there is in the path's core, and how fast that rises with depth.
const CORE_WHITE: f32 = 0.7;
const CORE_SLOPE: f32 = 0.8;

#[derive(Clone)]
pub struct TileShader {
    pub floor: Rgb,
    /// What light turns a colour toward: white, or black where it is a shadow.
    pub limit: Rgb,
    /// The extra light that a wall takes, as a multiple of the light on the floor.
    pub wall_gain: f32,
    /// The depth within the path at which its core starts, in pixels. `None` if there is no core.
    pub core_depth: Option<f32>,
    pub joins: Joins,
    pub logo: Option<Raster>,
    pub photo: Option<Arc<PhotoPlane>>,
}

/// The light and the dimming that apply to a tile.
#[derive(Clone, Copy)]
pub struct Lighting<'a> {
    pub light: Option<&'a LightField>,
    /// The share of their contrast with the floor that walls and marks keep.
    pub kept: f32,
}

/// Scratch buffers for shading. They are kept between tiles only to reuse the memory.
pub struct Workspace {
    pub strokes: Strokes,
    lines: Polylines,
    column: ColumnBuffer,
    light_buffer: LightBuffer,
}

impl Workspace {
    pub fn new() -> Box<Self> {
        Box::new(Self {
            strokes: Strokes::default(),
            lines: Polylines::default(),
            column: ColumnBuffer::new(),
            light_buffer: LightBuffer::new(),
        })
    }
}

impl TileShader {
    /// The tile's sides must lie on whole columns.
    pub fn shade(&self, tile: Rect, lighting: Lighting, work: &mut Workspace) -> Raster {
        let mut picture = Raster::unpainted(tile);
        dispatch!(vectors(), simd => {
            work.lines.set(simd, &mut work.strokes);
            for left in (tile.left..tile.right).step_by(LANES as usize) {
                let area = Rect { left, right: left + LANES, ..tile };
                let RowLayers { ground, reached, path, above_path } = work.column.draw(simd, area, self.floor, &work.lines, self.joins);
                if let Some(photo) = &self.photo {
                    photo.apply_to_rows(simd, area, ground, reached);
                }
                self.lay_on_floor(simd, area, ground, reached, lighting.kept);
                if let Some(light) = lighting.light {
                    self.light(simd, ground, light.sample(simd, area, &mut work.light_buffer));
                }
                self.lay_path(simd, &mut ground[above_path..], path);
                for ((row, pixels), y) in ground.iter().zip(picture.rows_mut(area)).zip(area.top..) {
                    pack(simd, load_color(simd, &row.color), y, pixels);
                }
            }
        });
        picture
    }

    /// A wall's colour in this light.
    pub fn lit_wall(&self, color: Rgb, [red, green, blue]: [f32; 3]) -> Rgb {
        dispatch!(vectors(), simd => {
            let light = [splat(simd, red), splat(simd, green), splat(simd, blue)];
            let lit = self.lit(simd, splat_color(simd, color), light, splat(simd, 1.0));
            Rgb(lit.map(|level| level[0] as u8))
        })
    }

    /// Gives each row its colour on the floor.
    #[inline(always)]
    fn lay_on_floor<S: Simd>(
        &self,
        simd: S,
        area: Rect,
        rows: &mut [PixelRow],
        reached: u64,
        kept: f32,
    ) {
        let floor = splat_color(simd, self.floor);
        let logo = self.logo.as_ref().filter(|logo| logo.bounds().clip(area).is_some());
        let mut left = if logo.is_some() { u64::MAX } else { reached };
        while let Some(row) = rows.get_mut(left.trailing_zeros() as usize) {
            let y = area.top + left.trailing_zeros() as i32;
            left &= left - 1;
            let under = match logo {
                Some(logo) => load_color(simd, &self.backdrop(logo, area.left, y)),
                None => floor,
            };
            let covered = self.coverage(simd, row);
            row.color = store_color(mix(under, load_color(simd, &row.color), covered * kept));
            row.wall = (load(simd, &row.wall) * covered).to_array();
        }
    }

    #[inline(always)]
    fn light<S: Simd>(&self, simd: S, rows: &mut [PixelRow], light: &[[LaneArray; 3]]) {
        for (row, light) in rows.iter_mut().zip(light) {
            row.color = store_color(self.lit(
                simd,
                load_color(simd, &row.color),
                load_color(simd, light),
                load(simd, &row.wall),
            ));
        }
    }

    #[inline(always)]
    fn lay_path<S: Simd>(&self, simd: S, rows: &mut [PixelRow], path: &[PixelRow]) {
        let limit = splat_color(simd, self.limit);
        // No pixel is infinitely deep, so a path without a core needs no branch in the loop.
        let core_depth = self.core_depth.unwrap_or(f32::INFINITY);
        for (row, path) in rows.iter_mut().zip(path) {
            let within_core = load(simd, &path.depth) - (core_depth + 0.5);
            let white = saturate(within_core * CORE_SLOPE + 0.5) * CORE_WHITE;
            let line = mix(load_color(simd, &path.color), limit, white);
            row.color =
                store_color(mix(load_color(simd, &row.color), line, self.coverage(simd, path)));
        }
    }

    #[inline(always)]
    fn coverage<S: Simd>(&self, simd: S, row: &PixelRow) -> Lanes<S> {
        let depth = load(simd, &row.depth);
        match self.joins.is_crisp {
            true => depth.simd_gt(0.5).select(splat(simd, 1.0), splat(simd, 0.0)),
            false => depth.min(1.0),
        }
    }

    #[inline(always)]
    fn lit<S: Simd>(&self, simd: S, color: Color<S>, light: Color<S>, wall: Lanes<S>) -> Color<S> {
        let limit = splat_color(simd, self.limit);
        let gain = wall * self.wall_gain + 1.0;
        [
            color[0] + (limit[0] - color[0]) * exposure(light[0] * gain),
            color[1] + (limit[1] - color[1]) * exposure(light[1] * gain),
            color[2] + (limit[2] - color[2]) * exposure(light[2] * gain),
        ]
    }

    fn backdrop(&self, logo: &Raster, left: i32, y: i32) -> [LaneArray; 3] {
        let color = |lane: usize| logo.get(left + lane as i32, y).unwrap_or(self.floor).levels();
        let colors: [_; LANES as usize] = std::array::from_fn(color);
        [0, 1, 2].map(|channel| colors.map(|color| color[channel]))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::{Curve, Point};
    use crate::paint::{Layer, Stroke};

    const DIM: Rgb = Rgb([100; 3]);
    const BRIGHT: Rgb = Rgb([220; 3]);
    const TILE: Rect = Rect::new(0, 0, 64, 64);

    /// Shades strokes on a black floor, and returns a function that gives the level at a pixel.
    fn shaded(strokes: &[Stroke], softness: f32) -> impl Fn(i32, i32) -> i32 + use<> {
        let shader = TileShader {
            floor: Rgb::BLACK,
            limit: Rgb::WHITE,
            wall_gain: 0.0,
            core_depth: None,
            joins: Joins { softness, is_crisp: false, path_width: 0.0, wall_overlap: 0.0 },
            logo: None,
            photo: None,
        };
        let mut work = Workspace::new();
        work.strokes.lower.extend(strokes);
        let lighting = Lighting { light: None, kept: 1.0 };
        let picture = shader.shade(TILE, lighting, &mut work);
        move |x, y| picture.get(x, y).unwrap().0[0].into()
    }

    #[test]
    fn colours_pass_smoothly_where_strokes_overlap() {
        let door = Point::new(2.0, 20.0);
        let centre = Point::new(32.0, 20.0);
        let bend = Curve::via(door, centre, Point::new(32.0, 50.0));
        let straight = Curve::via(door, centre, Point::new(62.0, 20.0));
        for other in [bend.reversed(), bend.up_to(0.5), straight] {
            let stroke = |curve, color| Stroke::new(curve, 18.0, [color; 3], Layer::Marks);
            let level = shaded(&[stroke(bend, DIM), stroke(other, BRIGHT)], 5.0);
            let along_bend = (0..40).map(|step| bend.at(step as f32 / 40.0));
            let around = |Point { x, y }| Rect::new(x as i32 - 1, y as i32 - 4, 4, 8).points();
            for (x, y) in along_bend.flat_map(around) {
                let step = (level(x, y) - level(x + 1, y))
                    .abs()
                    .max((level(x, y) - level(x, y + 1)).abs());
                assert!(step <= 30, "{step} levels at {x}, {y}");
            }
        }
    }

    #[test]
    fn a_thin_wall_leaves_no_notch_in_a_thick_one() {
        let wall = |from, to, width, color| {
            Stroke::new(Curve::line(from, to), width, [color; 3], Layer::Walls)
        };
        let corner = Point::new(32.0, 10.0);
        let left = wall(Point::new(0.0, 10.0), corner, 8.0, BRIGHT);
        let right = wall(corner, Point::new(64.0, 10.0), 8.0, BRIGHT);
        let thin = wall(corner, Point::new(32.0, 60.0), 4.0, DIM);
        let level = shaded(&[left, right, thin], 5.0);
        assert!(Rect::new(0, 6, 64, 8).points().all(|(x, y)| level(x, y) == 220));
        assert_eq!(level(32, 14), 100);
    }
}
