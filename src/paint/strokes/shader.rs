//! Turns a tile's strokes into colours: floor, marks and walls, the light on them, and the path.

use std::sync::Arc;

use fearless_simd::dispatch;
use fearless_simd::prelude::*;

use super::coverage::{ColumnBuffer, Joins, LayerPixels, Layers, Polylines};
use super::light::{ColumnLight, LightBuffer};
use super::{LightField, PhotoPlane};
use crate::geometry::Rect;
use crate::paint::canvas::columns::columns_of;
use crate::paint::canvas::lanes::{exposure, lerp, mix, saturate, vectors};
use crate::paint::canvas::row_pairs::{
    ColumnWriter, Pair, PairColor, StoredColor, in_pairs, splat, splat_color,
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
    /// Whether a wall takes four times as much light as the floor.
    pub walls_catch_light: bool,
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
    /// What lies under the strokes of a column, if that is more than the floor.
    backdrop: Vec<StoredColor>,
}

impl Workspace {
    pub fn new() -> Box<Self> {
        Box::new(Self {
            strokes: Strokes::default(),
            lines: Polylines::default(),
            column: ColumnBuffer::new(),
            light_buffer: LightBuffer::default(),
            backdrop: Vec::new(),
        })
    }
}

impl TileShader {
    /// The tile's sides must lie on whole columns.
    pub fn shade(&self, tile: Rect, lighting: Lighting, work: &mut Workspace) -> Raster {
        let mut picture = Raster::uncleared(tile);
        dispatch!(vectors(), simd => {
            let column_shader = ColumnShader::new(simd, self, lighting.kept);
            work.lines.set(simd, &mut work.strokes);
            for column in columns_of(tile) {
                let layers = work.column.draw(simd, column, &work.lines, self.joins);
                if let Some(photo) = &self.photo {
                    photo.apply_to_column(simd, column, layers.ground, layers.reached);
                }
                self.fill_backdrop(simd, column, &mut work.backdrop);
                let mut light = None;
                if let Some(field) = lighting.light {
                    light = field.on_column(simd, column, &mut work.light_buffer);
                }
                let writer = ColumnWriter::new(&mut picture, column.left);
                column_shader.shade(&work.backdrop, layers, light, writer);
            }
        });
        picture
    }

    /// A wall's colour in this light.
    pub fn lit_wall(&self, color: Rgb, light: [f32; 3]) -> Rgb {
        dispatch!(vectors(), simd => {
            let column_shader = ColumnShader::new(simd, self, 1.0);
            let light = light.map(|amount| exposure(splat(simd, amount)));
            let lit = column_shader.lit(splat_color(simd, color), column_shader.on_wall(light, splat(simd, 1.0)));
            Rgb(lit.map(|level| level[0] as u8))
        })
    }

    /// Leaves the backdrop empty if the column has neither the logo nor a photograph.
    #[inline(always)]
    fn fill_backdrop<S: Simd>(&self, simd: S, column: Rect, backdrop: &mut Vec<StoredColor>) {
        backdrop.clear();
        let column = in_pairs(column);
        let logo = self.logo.as_ref().filter(|logo| logo.bounds().clip(column).is_some());
        if logo.is_none() && self.photo.is_none() {
            return;
        }
        for top in (column.top..column.bottom).step_by(2) {
            let mut color = StoredColor::of(match &self.photo {
                Some(photo) => photo.ground(simd, column.left, top),
                None => splat_color(simd, self.floor),
            });
            if let Some(logo) = logo {
                color.lay_over(logo, column.left, top);
            }
            backdrop.push(color);
        }
    }
}

/// The settings of a [`TileShader`] that every pixel needs, in a form that can stay in registers.
#[derive(Clone, Copy)]
struct ColumnShader<S: Simd> {
    simd: S,
    floor: PairColor<S>,
    limit: PairColor<S>,
    /// See [`Lighting::kept`].
    contrast: f32,
    walls_catch_light: bool,
    core_depth: Option<f32>,
    is_crisp: bool,
}

impl<S: Simd> ColumnShader<S> {
    #[inline(always)]
    fn new(simd: S, shader: &TileShader, contrast: f32) -> Self {
        let TileShader { floor, limit, walls_catch_light, core_depth, joins, .. } = *shader;
        Self {
            simd,
            floor: splat_color(simd, floor),
            limit: splat_color(simd, limit),
            contrast,
            walls_catch_light,
            core_depth,
            is_crisp: joins.is_crisp,
        }
    }

    /// Lays the marks and walls on the backdrop, lights them, and lays the path over them.
    #[inline(always)]
    fn shade(
        self,
        backdrop: &[StoredColor],
        Layers { ground, reached, path, above_path }: Layers,
        light: Option<ColumnLight>,
        mut writer: ColumnWriter,
    ) {
        let simd = self.simd;
        for (place, pixels) in ground.iter().enumerate() {
            let mut color = match backdrop.get(place) {
                Some(color) => color.load(simd),
                None => self.floor,
            };
            if reached >> place & 1 == 1 {
                let covered = self.coverage(pixels);
                color = mix(color, pixels.color.load(simd), covered * self.contrast);
                if let Some(light) = &light {
                    let wall = pixels.wall.load(simd) * covered;
                    color = self.lit(color, self.on_wall(light.at(simd, place), wall));
                }
            } else if let Some(light) = &light {
                color = self.lit(color, light.at(simd, place));
            }
            if let Some(path) = path.get(place.wrapping_sub(above_path)) {
                color = self.with_path(color, path);
            }
            writer.push(simd, color);
        }
    }

    #[inline(always)]
    fn with_path(self, under: PairColor<S>, path: &LayerPixels) -> PairColor<S> {
        let mut line = path.color.load(self.simd);
        if let Some(core_depth) = self.core_depth {
            let within_core = path.depth.load(self.simd) - (core_depth + 0.5);
            let white = saturate(within_core * CORE_SLOPE + 0.5) * CORE_WHITE;
            line = mix(line, self.limit, white);
        }
        mix(under, line, self.coverage(path))
    }

    #[inline(always)]
    fn coverage(self, pixels: &LayerPixels) -> Pair<S> {
        let depth = pixels.depth.load(self.simd);
        match self.is_crisp {
            true => depth.simd_gt(0.5).select(splat(self.simd, 1.0), splat(self.simd, 0.0)),
            false => depth.min(1.0),
        }
    }

    /// Applies the light four times over to the share of each pixel that is wall. That gives
    /// `1 - (1 - light)^4`.
    #[inline(always)]
    fn on_wall(self, mut light: PairColor<S>, wall: Pair<S>) -> PairColor<S> {
        if self.walls_catch_light {
            for light in &mut light {
                let twice = *light * (-*light + 2.0);
                *light = lerp(*light, twice * (-twice + 2.0), wall);
            }
        }
        light
    }

    #[inline(always)]
    fn lit(self, color: PairColor<S>, light: PairColor<S>) -> PairColor<S> {
        [
            lerp(color[0], self.limit[0], light[0]),
            lerp(color[1], self.limit[1], light[1]),
            lerp(color[2], self.limit[2], light[2]),
        ]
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

    /// Shades strokes on a black floor.
    fn picture(strokes: &[Stroke], softness: f32, tile: Rect) -> Raster {
        let shader = TileShader {
            floor: Rgb::BLACK,
            limit: Rgb::WHITE,
            walls_catch_light: false,
            core_depth: None,
            joins: Joins { softness, is_crisp: false, path_width: 0.0, wall_overlap: 0.0 },
            logo: None,
            photo: None,
        };
        let mut work = Workspace::new();
        work.strokes.lower.extend(strokes);
        let lighting = Lighting { light: None, kept: 1.0 };
        shader.shade(tile, lighting, &mut work)
    }

    /// Returns a function that gives the level at each pixel of [`TILE`].
    fn shaded(strokes: &[Stroke], softness: f32) -> impl Fn(i32, i32) -> i32 + use<> {
        let picture = picture(strokes, softness, TILE);
        move |x, y| picture.get(x, y).unwrap().0[0].into()
    }

    #[test]
    fn a_stroke_keeps_to_its_bounds_whatever_rows_a_tile_has() {
        let line = Curve::line(Point::new(10.0, -10.0), Point::new(50.0, 80.0));
        let bounds = Rect::new(0, 7, 64, 50);
        let stroke =
            Stroke { bounds: bounds.bounds(), ..Stroke::new(line, 9.0, [BRIGHT; 3], Layer::Marks) };
        let whole = picture(&[stroke], 1.0, TILE);
        let is_drawn = |y| TILE.row(y).points().any(|(x, y)| whole.get(x, y) == Some(BRIGHT));
        assert!((0..64).filter(|&y| is_drawn(y)).eq(bounds.top..bounds.bottom));
        for (top, height) in [(7, 1), (8, 1), (7, 2), (5, 59), (1, 64), (56, 3)] {
            let part = picture(&[stroke], 1.0, Rect::new(8, top, 48, height));
            assert!(part.cropped(TILE) == whole.cropped(part.bounds()), "{top}, {height}");
        }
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
