//! Turns a tile's strokes into colours: floor, marks and walls, the light on them, and the path.

use std::sync::Arc;

use fearless_simd::dispatch;
use fearless_simd::prelude::*;

use super::coverage::{ColumnBuffer, Joins, PixelRow, Polylines, RowLayers};
use super::light::{ColumnLight, LightBuffer};
use super::{LightField, PhotoPlane};
use crate::geometry::Rect;
use crate::paint::canvas::lanes::{
    Color, LANES, LaneArray, Lanes, exposure, lerp, load, load_color, mix, pack, saturate, splat,
    splat_color, vectors,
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
}

impl Workspace {
    pub fn new() -> Box<Self> {
        Box::new(Self {
            strokes: Strokes::default(),
            lines: Polylines::default(),
            column: ColumnBuffer::new(),
            light_buffer: LightBuffer::default(),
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
                let layers = work.column.draw(simd, area, &work.lines, self.joins);
                if let Some(photo) = &self.photo {
                    photo.apply_to_rows(simd, area, layers.ground, layers.reached);
                }
                let mut light = None;
                if let Some(field) = lighting.light {
                    light = field.on_column(simd, area, &mut work.light_buffer);
                }
                self.finish_column(simd, area, layers, (light, lighting.kept), &mut picture);
            }
        });
        picture
    }

    /// A wall's colour in this light.
    pub fn lit_wall(&self, color: Rgb, light: [f32; 3]) -> Rgb {
        dispatch!(vectors(), simd => {
            let light = light.map(|amount| exposure(splat(simd, amount)));
            let lit = self.lit(simd, splat_color(simd, color), self.on_wall(light, splat(simd, 1.0)));
            Rgb(lit.map(|level| level[0] as u8))
        })
    }

    /// Lays the marks and walls on the floor, lights them, and lays the path over them.
    #[inline(always)]
    fn finish_column<S: Simd>(
        &self,
        simd: S,
        area: Rect,
        RowLayers { ground, reached, path, above_path }: RowLayers,
        (light, kept): (Option<ColumnLight>, f32),
        picture: &mut Raster,
    ) {
        let floor = splat_color(simd, self.floor);
        let logo = self.logo.as_ref().filter(|logo| logo.bounds().clip(area).is_some());
        for (place, (row, pixels)) in ground.iter().zip(picture.rows_mut(area)).enumerate() {
            let y = area.top + place as i32;
            let mut color = match (logo, &self.photo) {
                (Some(logo), _) if logo.bounds().clip(area.row(y)).is_some() => {
                    load_color(simd, &self.backdrop(logo, area.left, y))
                }
                (_, Some(photo)) => photo.ground(simd, area.left, y),
                _ => floor,
            };
            if reached >> place & 1 == 1 {
                let covered = self.coverage(simd, row);
                color = mix(color, load_color(simd, &row.color), covered * kept);
                if let Some(light) = &light {
                    let wall = load(simd, &row.wall) * covered;
                    color = self.lit(simd, color, self.on_wall(light.at(simd, place), wall));
                }
            } else if let Some(light) = &light {
                color = self.lit(simd, color, light.at(simd, place));
            }
            if let Some(path) = path.get(place.wrapping_sub(above_path)) {
                color = self.with_path(simd, color, path);
            }
            pack(simd, color, y, pixels);
        }
    }

    #[inline(always)]
    fn with_path<S: Simd>(&self, simd: S, under: Color<S>, path: &PixelRow) -> Color<S> {
        let mut line = load_color(simd, &path.color);
        if let Some(core_depth) = self.core_depth {
            let within_core = load(simd, &path.depth) - (core_depth + 0.5);
            let white = saturate(within_core * CORE_SLOPE + 0.5) * CORE_WHITE;
            line = mix(line, splat_color(simd, self.limit), white);
        }
        mix(under, line, self.coverage(simd, path))
    }

    #[inline(always)]
    fn coverage<S: Simd>(&self, simd: S, row: &PixelRow) -> Lanes<S> {
        let depth = load(simd, &row.depth);
        match self.joins.is_crisp {
            true => depth.simd_gt(0.5).select(splat(simd, 1.0), splat(simd, 0.0)),
            false => depth.min(1.0),
        }
    }

    /// Applies the light four times over to the share of each pixel that is wall. That gives
    /// `1 - (1 - light)^4`.
    #[inline(always)]
    fn on_wall<S: Simd>(&self, mut light: Color<S>, wall: Lanes<S>) -> Color<S> {
        if self.walls_catch_light {
            for light in &mut light {
                let twice = *light * (-*light + 2.0);
                *light = lerp(*light, twice * (-twice + 2.0), wall);
            }
        }
        light
    }

    #[inline(always)]
    fn lit<S: Simd>(&self, simd: S, color: Color<S>, light: Color<S>) -> Color<S> {
        let limit = splat_color(simd, self.limit);
        [
            lerp(color[0], limit[0], light[0]),
            lerp(color[1], limit[1], light[1]),
            lerp(color[2], limit[2], light[2]),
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
            walls_catch_light: false,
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
