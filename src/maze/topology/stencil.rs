//! A figure for a maze to fill.

use crate::geometry::{Bounds, Point};

/// A picture in black and white, cropped to its figure.
#[derive(Debug, PartialEq)]
pub struct Stencil {
    width: usize,
    height: usize,
    pixels: Vec<bool>,
    /// The average width of the figure's strokes, in pixels.
    stroke: f32,
    /// For text: the point where it starts, a point inside each letter, and the point where it
    /// ends, in pixels. The list is empty for other figures.
    pub waypoints: Vec<Point>,
}

impl Stencil {
    /// Makes a stencil from a test of each pixel. Returns `None` if no pixel is part of the figure.
    pub fn new(
        width: usize,
        height: usize,
        contains: impl Fn(usize, usize) -> bool,
    ) -> Option<Self> {
        let is_inked_row = |&y: &usize| (0..width).any(|x| contains(x, y));
        let rows = (0..height).find(is_inked_row)?..(0..height).rfind(is_inked_row)? + 1;
        let left = rows.clone().filter_map(|y| (0..width).find(|&x| contains(x, y))).min()?;
        let right = rows.clone().filter_map(|y| (0..width).rfind(|&x| contains(x, y))).max()?;
        let mut pixels = Vec::new();
        rows.clone().for_each(|y| pixels.extend((left..=right).map(|x| contains(x, y))));
        let width = right + 1 - left;
        // A run of pixels in a row or column has two ends, so the starts count half the perimeter.
        let starts = |(place, _): (usize, _)| {
            usize::from(place % width == 0 || !pixels[place - 1])
                + usize::from(place < width || !pixels[place - width])
        };
        let inked = pixels.iter().enumerate().filter(|(_, inked)| **inked);
        let stroke = inked.clone().count() as f32 / inked.map(starts).sum::<usize>() as f32;
        Some(Self { width, height: rows.len(), pixels, stroke, waypoints: Vec::new() })
    }

    /// The size of the stencil, in pixels.
    pub fn extent(&self) -> Point {
        Point::new(self.width as f32, self.height as f32)
    }

    /// The number of cells per pixel when the stencil is fitted into a frame.
    fn scale(&self, frame: Point) -> f32 {
        (frame.x / self.width as f32).min(frame.y / self.height as f32)
    }

    /// The average stroke width when the stencil is fitted into a frame, in the frame's units.
    pub fn stroke_in(&self, frame: Point) -> f32 {
        self.stroke * self.scale(frame)
    }

    /// The part of a frame that the stencil is fitted into.
    pub fn bounds_in(&self, frame: Point) -> Bounds {
        let size = self.extent() * self.scale(frame);
        Bounds { min: (frame - size) * 0.5, max: (frame + size) * 0.5 }
    }

    pub fn waypoints_in(&self, frame: Point) -> Vec<Point> {
        let placed =
            |&pixel: &Point| (pixel - self.extent() * 0.5) * self.scale(frame) + frame * 0.5;
        self.waypoints.iter().map(placed).collect()
    }

    /// Fits the figure into the middle of a frame, and returns a test of whether a point is inside
    /// it.
    pub fn fitted(&self, frame: Point) -> impl Fn(Point) -> bool {
        let size = self.extent();
        let inverse = 1.0 / self.scale(frame);
        move |point| {
            let pixel = (point - frame * 0.5) * inverse + size * 0.5;
            Bounds::at(pixel).meets(Bounds { min: Point::default(), max: size - Point::both(0.01) })
                && self.pixels[pixel.y as usize * self.width + pixel.x as usize]
        }
    }
}
