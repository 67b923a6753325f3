//! The figures that a maze can fill: built in, from a picture, or from words.

mod figures;
mod lettering;

use std::sync::Arc;

pub use figures::Figure;
pub use lettering::check as check_text;

use super::{Dimensions, Stencil};
use crate::geometry::{Point, Size};

/// Strokes that are thinner than this many cells are lost.
pub const THINNEST_STROKE: f32 = 0.8;
/// Strokes that are this many cells wide are easy to read.
pub const LEGIBLE_STROKE: f32 = 3.6;

/// If the user gives no size, the frame grows until strokes are this many cells wide.
const READABLE_STROKE: f32 = 2.5;
/// The greatest factor by which the frame grows for that purpose.
const MOST_GROWTH: f32 = 8.0;

/// A pixel is part of the figure if a channel differs from the background by more than this.
const COLOR_TOLERANCE: u8 = 56;

#[derive(Clone, Debug, PartialEq)]
pub enum Mask {
    Figure(&'static Figure),
    Picture(Arc<Stencil>),
    /// Text that has passed `check_text`.
    Text(String),
    /// A time of day. It is drawn like text, but in a portrait frame each colon becomes a line
    /// break.
    Time(String),
}

impl Mask {
    /// Makes a mask from a picture. If the picture has transparency, the figure is the opaque part.
    /// Otherwise the figure is whatever differs from the colour of the corners.
    pub fn of_picture(size: Size, pixels: &[[u8; 4]]) -> Option<Self> {
        let width = size.width as usize;
        let height = size.height as usize;
        let differs =
            |a: [u8; 4], b: [u8; 4]| (0..3).any(|c| a[c].abs_diff(b[c]) > COLOR_TOLERANCE);
        let corners = [0, width - 1, pixels.len() - width, pixels.len() - 1].map(|it| pixels[it]);
        let differing_corners =
            |&corner: &[u8; 4]| corners.iter().filter(|&&it| differs(it, corner)).count();
        let background = corners.into_iter().min_by_key(differing_corners)?;
        let half = pixels.iter().map(|pixel| pixel[3]).max()? / 2;
        let has_transparency = pixels.iter().any(|pixel| pixel[3] <= half);
        let is_figure = |x: usize, y: usize| match pixels[y * width + x] {
            [.., opacity] if has_transparency => opacity > half,
            color => differs(color, background),
        };
        Some(Self::Picture(Arc::new(Stencil::new(width, height, is_figure)?)))
    }

    pub fn text(&self) -> Option<String> {
        if let Self::Text(text) | Self::Time(text) = self { Some(text.clone()) } else { None }
    }

    /// Enlarges the frame `least`, keeping its proportions, until all the masks are readable.
    pub fn legible_frame(masks: &[Self], least: Dimensions) -> Dimensions {
        let strokes =
            masks.iter().map(|mask| mask.stencil(least.extent()).stroke_in(least.extent()));
        let Some(stroke) = strokes.reduce(f32::min) else { return least };
        Dimensions::within(least.extent() * (READABLE_STROKE / stroke).clamp(1.0, MOST_GROWTH))
    }

    /// The mask's stencil for a frame. Text is broken into lines to suit the frame's proportions.
    pub fn stencil(&self, frame: Point) -> Arc<Stencil> {
        match self {
            Self::Picture(stencil) => Arc::clone(stencil),
            Self::Figure(figure) => Arc::new(figure.stencil(frame)),
            Self::Time(time) if frame.y > frame.x => {
                Self::Text(time.replace(':', "\n")).stencil(frame)
            }
            Self::Text(text) | Self::Time(text) => Arc::new(lettering::stencil(text, frame)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_figure_is_the_opaque_part_or_what_differs_from_the_corners() {
        let of = |background: [u8; 4], figure: [u8; 4]| {
            let pixel = |place| if [5, 6, 9].contains(&place) { figure } else { background };
            Mask::of_picture(Size::new(4, 4), &Vec::from_iter((0..16).map(pixel)))
        };
        let corner = Stencil::new(2, 2, |x, y| x + y < 2).map(|it| Mask::Picture(it.into()));
        assert_eq!(of([0, 0, 0, 0], [0, 0, 0, 255]), corner);
        assert_eq!(of([255; 4], [0, 0, 0, 255]), corner);
        assert_eq!(of([0, 0, 0, 255], [0, 200, 0, 255]), corner);
        assert_eq!([of([255; 4], [250; 4]), of([0; 4], [0; 4])], [None, None]);
    }
}
