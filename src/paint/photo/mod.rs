//! A photograph, and how it is fitted to a screen or a page.

mod slide;
mod tones;

use std::path::PathBuf;
use std::sync::Arc;

use jiff::civil::Date;
pub use slide::slide;
pub use tones::ToneMap;
use tones::lightness;

use super::{Rgb, Sprite};
use crate::geometry::{Bounds, Point, Size};
use crate::maze::{Guide, Maker, Samples};

/// [`Fit::Auto`] fills the screen if that crops less than this share of a photograph.
const MOST_CROPPED: f32 = 1.0 / 6.0 - 1e-4;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Fit {
    #[default]
    Auto,
    Whole,
    Fill,
}

impl Fit {
    pub const ALL: [Self; 3] = [Self::Auto, Self::Whole, Self::Fill];
}

/// What is left on the screen when a photograph's maze has been solved.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Finish {
    Photo,
    Maze,
}

/// The screen or page on which a photograph is shown, and how the photograph is to fit it.
#[derive(Clone, Copy)]
pub struct PhotoSpace {
    pub size: Size,
    pub fit: Fit,
}

impl PhotoSpace {
    fn is_filled_by(self, photo: Size) -> bool {
        let kept = photo.fitted(self.size).area() as f32 / self.size.area() as f32;
        self.fit == Fit::Fill || self.fit == Fit::Auto && 1.0 - kept < MOST_CROPPED
    }

    /// Decides between filling and showing whole, for a part of this space that must decide alike.
    pub fn fit_of(self, photo: &Photo) -> Fit {
        if self.is_filled_by(photo.original) { Fit::Fill } else { Fit::Whole }
    }

    /// The size to which a photograph of these proportions is scaled, before it is cropped.
    pub fn size_of(self, photo: Size) -> Size {
        let whole = photo.fitted(self.size);
        if !self.is_filled_by(photo) {
            whole
        } else if whole.width < self.size.width {
            photo.fitted(Size::new(self.size.width, i32::MAX))
        } else {
            photo.fitted(Size::new(i32::MAX, self.size.height))
        }
    }
}

#[derive(Debug, PartialEq)]
pub struct Photo {
    pub path: PathBuf,
    pub taken: Option<Date>,
    /// The size of the picture in the file.
    pub original: Size,
    /// A copy with as many pixels as the screen can show.
    pub sharp: Sprite,
    /// A copy from which the tones and the contours are taken.
    pub small: Sprite,
}

impl Photo {
    /// Whether reading the file again would show no more detail.
    pub fn is_sharp_on(&self, space: PhotoSpace) -> bool {
        self.sharp.size.area() >= space.size_of(self.original).area().min(self.original.area())
    }

    /// The largest size at which the whole photograph fits in `room`.
    pub fn fitted(&self, room: Point) -> Point {
        let size = self.original.extent();
        size * (room.x / size.x).min(room.y / size.y)
    }

    /// The size of the part of the screen that the photograph covers.
    pub fn shown_on(&self, space: PhotoSpace) -> Size {
        if space.is_filled_by(self.original) {
            space.size
        } else {
            self.original.fitted(space.size)
        }
    }

    /// The maker, changed so that the lines of its flow mazes follow this photograph's contours.
    /// `size` is the photograph's size in cells, if it lies in the middle of the frame instead of on the rooms.
    pub fn guiding(&self, maker: Maker, size: Option<Point>) -> Maker {
        if !maker.recipe.shapes.entries().iter().any(|shape| shape.is_flowing()) {
            return maker;
        }
        let frame = Bounds::default().with(maker.frame);
        let rooms = maker.stencils.first().map_or(frame, |it| it.bounds_in(maker.frame));
        let tones = ToneMap::new(
            self,
            size.map_or(rooms, |size| Bounds {
                min: frame.middle() - size * 0.5,
                max: frame.middle() + size * 0.5,
            }),
        );
        let guide = Guide::Picture(Arc::new(Samples::of(frame, |place| tones.tone_at(place))));
        Maker { guide, ..maker }
    }

    /// The photograph rotated a quarter turn anticlockwise.
    pub fn turned(&self) -> Self {
        let across = |Size { width, height }| Size::new(height, width);
        let [sharp, small] = [&self.sharp, &self.small].map(|Sprite { size, pixels }| {
            let pixel = |(x, y)| pixels[(x * size.width + size.width - 1 - y) as usize];
            Sprite {
                size: across(*size),
                pixels: across(*size).rect().points().map(pixel).collect(),
            }
        });
        Self { path: self.path.clone(), original: across(self.original), sharp, small, ..*self }
    }

    /// The background for transparent pixels: black or white, whichever is less like the picture.
    fn ground(&self) -> Rgb {
        let lead = |&[red, green, blue, opacity]: &[u8; 4]| {
            (i64::from(lightness(Rgb([red, green, blue]))) - 128) * i64::from(opacity)
        };
        if self.small.pixels.iter().map(lead).sum::<i64>() < 0 { Rgb::WHITE } else { Rgb::BLACK }
    }

    /// The middle of one of the two copies, cropped to these proportions and made opaque.
    fn cropped(&self, copy: &Sprite, proportions: Size) -> Sprite {
        let ground = self.ground();
        let kept = copy.size.rect().centre(proportions.fitted(copy.size));
        let opaque = |Rgb([red, green, blue])| [red, green, blue, u8::MAX];
        let mut pixels = Vec::with_capacity(kept.size().area());
        for y in kept.top..kept.bottom {
            pixels.extend((kept.left..kept.right).map(|x| opaque(copy.over(ground, x, y))));
        }
        Sprite { size: kept.size(), pixels }
    }
}
