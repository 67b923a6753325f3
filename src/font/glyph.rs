//! Turns a glyph's outline into the share of each pixel that it covers.

use ab_glyph_rasterizer::{Point, Rasterizer, point};
use skrifa::outline::pen::PathElement;

use super::{FontFace, GlyphId};

/// One letter at its place in a line.
pub struct PlacedGlyph {
    /// The outline in the font's units, in which y points up.
    path: Vec<PathElement>,
    /// The number of pixels per font unit.
    scale: f32,
    /// The start of the glyph's baseline, in pixels.
    origin: Point,
}

impl PlacedGlyph {
    /// `None` for a glyph that has no outline, such as a space.
    pub(super) fn new(face: &FontFace, id: GlyphId, scale: f32, [x, y]: [f32; 2]) -> Option<Self> {
        let mut path = Vec::new();
        face.trace(id, &mut path);
        (!path.is_empty()).then_some(Self { path, scale, origin: point(x, y) })
    }

    /// The corners of the pixels that the outline and its control points touch.
    fn pixel_bounds(&self) -> [Point; 2] {
        let [mut min, mut max] = [point(f32::MAX, f32::MAX), point(f32::MIN, f32::MIN)];
        let mut add = |x: f32, y: f32| {
            let [x, y] = [x * self.scale + self.origin.x, self.origin.y - y * self.scale];
            min = point(min.x.min(x.floor()), min.y.min(y.floor()));
            max = point(max.x.max(x.ceil()), max.y.max(y.ceil()));
        };
        for element in &self.path {
            match *element {
                PathElement::MoveTo { x, y } | PathElement::LineTo { x, y } => add(x, y),
                PathElement::QuadTo { cx0, cy0, x, y } => {
                    add(cx0, cy0);
                    add(x, y);
                }
                // A TrueType font has no cubic curves.
                PathElement::CurveTo { .. } | PathElement::Close => {}
            }
        }
        [min, max]
    }

    /// Calls `ink` with each pixel and the share of it that the glyph covers, from 0 to 1.
    pub fn draw(&self, mut ink: impl FnMut(i32, i32, f32)) {
        let [min, max] = self.pixel_bounds();
        let offset = self.origin - min;
        let pixel = |x: f32, y: f32| point(x * self.scale, y * -self.scale) + offset;
        let mut rasterizer = Rasterizer::new((max.x - min.x) as usize, (max.y - min.y) as usize);
        let [mut start, mut pen] = [offset; 2];
        for element in &self.path {
            let from = pen;
            match *element {
                PathElement::MoveTo { x, y } => [start, pen] = [pixel(x, y); 2],
                PathElement::LineTo { x, y } | PathElement::CurveTo { x, y, .. } => {
                    pen = pixel(x, y);
                    rasterizer.draw_line(from, pen);
                }
                PathElement::QuadTo { cx0, cy0, x, y } => {
                    pen = pixel(x, y);
                    rasterizer.draw_quad(from, pixel(cx0, cy0), pen);
                }
                PathElement::Close => rasterizer.draw_line(from, start),
            }
        }
        let [left, top] = [min.x as i32, min.y as i32];
        rasterizer
            .for_each_pixel_2d(|x, y, cover| ink(left + x as i32, top + y as i32, cover.min(1.0)));
    }
}
