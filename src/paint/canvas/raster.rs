//! Opaque pixels in memory, which can draw a frame just as a server would.

use std::ops::{DerefMut, Range};

use super::pixel_buffer::PixelBuffer;
use crate::geometry::Rect;
use crate::paint::{Frame, Op, Pixel, Rgb};

#[derive(Clone, PartialEq, Eq)]
pub struct Raster<Pixels = PixelBuffer> {
    bounds: Rect,
    pixels: Pixels,
}

impl Raster {
    pub fn new(bounds: Rect, color: Rgb) -> Self {
        Self::over(bounds, vec![color.pixel(); bounds.size().area()].into())
    }

    pub fn of(bounds: Rect, ground: Rgb, frame: &Frame) -> Self {
        let mut raster = Self::new(bounds, ground);
        raster.draw(frame);
        raster
    }

    /// A raster of zeroed pixels, which differ from the pixel of every colour.
    pub fn unpainted(bounds: Rect) -> Self {
        Self::over(bounds, vec![Pixel::default(); bounds.size().area()].into())
    }

    /// A raster in which the caller will set every pixel. This is the cheapest way to make a tile.
    pub fn uncleared(bounds: Rect) -> Self {
        Self::over(bounds, PixelBuffer::reused(bounds.size().area()))
    }

    pub fn from_fn(bounds: Rect, mut color: impl FnMut(i32, i32) -> Rgb) -> Self {
        let mut pixels = Vec::with_capacity(bounds.size().area());
        for y in bounds.top..bounds.bottom {
            pixels.extend((bounds.left..bounds.right).map(|x| color(x, y).pixel()));
        }
        Self::over(bounds, pixels.into())
    }

    /// The part that lies in an area. Nothing is copied if the whole raster lies there.
    pub fn within(self, area: Rect) -> Option<Self> {
        if self.bounds.clip(area) == Some(self.bounds) { Some(self) } else { self.cropped(area) }
    }

    pub fn shifted(self, dx: i32, dy: i32) -> Self {
        Self { bounds: self.bounds.shifted(dx, dy), ..self }
    }

    pub fn cropped(&self, area: Rect) -> Option<Self> {
        let bounds = self.bounds.clip(area)?;
        let mut part = Self::uncleared(bounds);
        part.copy(self, bounds);
        Some(part)
    }
}

impl<Pixels: DerefMut<Target = [Pixel]>> Raster<Pixels> {
    /// Wraps existing memory, which must hold one pixel for each point of `bounds`.
    pub fn over(bounds: Rect, pixels: Pixels) -> Self {
        Self { bounds, pixels }
    }

    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    /// All the pixels, row by row.
    pub fn pixels(&self) -> &[Pixel] {
        &self.pixels
    }

    pub fn pixels_mut(&mut self) -> &mut [Pixel] {
        &mut self.pixels
    }

    fn span(&self, area: Rect, y: i32) -> Range<usize> {
        let start = (y - self.bounds.top) as usize * self.bounds.width() as usize
            + (area.left - self.bounds.left) as usize;
        start..start + area.width() as usize
    }

    /// The part of row `y` that crosses `area`, which must lie within the bounds.
    pub fn row(&self, area: Rect, y: i32) -> &[Pixel] {
        &self.pixels[self.span(area, y)]
    }

    pub fn get(&self, x: i32, y: i32) -> Option<Rgb> {
        Rect::new(x, y, 1, 1).clip(self.bounds).map(|spot| Rgb::of(self.row(spot, y)[0]))
    }

    /// Blends a pixel toward `color` by `share`. A point outside the bounds is ignored.
    pub fn blend(&mut self, x: i32, y: i32, color: Rgb, share: f32) {
        if let Some(old) = self.get(x, y) {
            self.row_mut(Rect::new(x, y, 1, 1), y)[0] = old.mix(color, share).pixel();
        }
    }

    pub fn row_mut(&mut self, area: Rect, y: i32) -> &mut [Pixel] {
        let span = self.span(area, y);
        &mut self.pixels[span]
    }

    /// The parts of the rows that cross `area`, which must lie within the bounds.
    #[inline]
    pub fn rows(&self, area: Rect) -> impl Iterator<Item = &[Pixel]> {
        let start = self.span(area, area.top).start;
        let rows = self.pixels[start..].chunks(self.bounds.width() as usize);
        rows.take(area.height() as usize).map(move |row| &row[..area.width() as usize])
    }

    /// Like [`Self::rows`], but the pixels can be changed.
    #[inline]
    pub fn rows_mut(&mut self, area: Rect) -> impl Iterator<Item = &mut [Pixel]> {
        let start = self.span(area, area.top).start;
        let rows = self.pixels[start..].chunks_mut(self.bounds.width() as usize);
        rows.take(area.height() as usize).map(move |row| &mut row[..area.width() as usize])
    }

    /// Copies the pixels of `area`, which must lie within both rasters.
    pub fn copy(&mut self, from: &Raster<impl DerefMut<Target = [Pixel]>>, area: Rect) {
        for y in area.top..area.bottom {
            let span = self.span(area, y);
            self.pixels[span].copy_from_slice(from.row(area, y));
        }
    }

    pub fn draw(&mut self, frame: &Frame) {
        let bounds = self.bounds;
        for op in &frame.ops {
            match op {
                Op::Fill(fill, rects) => {
                    for rect in rects.iter().filter_map(|rect| rect.clip(bounds)) {
                        for y in rect.top..rect.bottom {
                            let span = self.span(rect, y);
                            if fill.stipple.is_none() {
                                self.pixels[span].fill(fill.color.pixel());
                                continue;
                            }
                            let row = self.pixels[span].iter_mut().zip(rect.left..);
                            row.for_each(|(pixel, x)| *pixel = fill.at(x, y).pixel());
                        }
                    }
                }
                Op::Picture(picture) => {
                    if let Some(area) = picture.bounds.clip(bounds) {
                        self.copy(picture, area);
                    }
                }
            }
        }
    }
}
