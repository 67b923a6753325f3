//! A photograph, and the tones with which it lies on a maze.

use std::sync::Arc;

use super::{Rgb, Sprite};
use crate::geometry::{Bounds, Point, Size};
use crate::maze::{Guide, Maker, Samples};

/// If cropping to the frame would lose more than this share of a photograph, it is shown whole.
const MOST_CROPPED: f32 = 1.0 / 3.0;

/// Finer detail would only make the passages ragged.
const SAMPLES_IN_A_CELL: f32 = 2.5;
const MOST_SAMPLES_ACROSS: f32 = 1500.0;

/// The share of the darkest samples that become black, and of the lightest that become white.
const CLIPPED: f32 = 0.02;
/// Levels between these two never become black or white, so a low-contrast picture keeps its tone.
const MIDDLE_LEVELS: [u8; 2] = [80, 165];

/// How much the difference between a sample and its surroundings is amplified.
const LOCAL_CONTRAST: f32 = 0.5;
/// The size of a sample's surroundings, in cells.
const SURROUNDINGS: f32 = 6.0;

/// A scaled-down copy of a photograph.
#[derive(Debug, PartialEq)]
pub struct Photo {
    /// The name of the photograph's file.
    pub name: String,
    pub sprite: Sprite,
}

impl Photo {
    /// The largest size at which the whole photograph fits in `room`.
    pub fn fitted(&self, room: Point) -> Point {
        let size = self.sprite.size.extent();
        size * (room.x / size.x).min(room.y / size.y)
    }

    /// The size at which the photograph is shown: all of `room`, unless that would crop too much.
    pub fn shown_in(&self, room: Point) -> Point {
        let whole = self.fitted(room);
        let lost = 1.0 - whole.x * whole.y / (room.x * room.y);
        if lost > MOST_CROPPED + f32::EPSILON { whole } else { room }
    }

    /// The maker, changed so that the lines of its flow mazes follow this photograph's contours.
    pub fn guiding(&self, maker: Maker) -> Maker {
        if !maker.recipe.shapes.entries().iter().any(|shape| shape.is_flowing()) {
            return maker;
        }
        let frame = Bounds::default().with(maker.frame);
        let rooms = maker.stencil.as_ref().map_or(frame, |it| it.bounds_in(maker.frame));
        let tones = ToneMap::new(self, rooms);
        let guide = Guide::Picture(Arc::new(Samples::of(frame, |place| tones.tone_at(place))));
        Maker { guide, ..maker }
    }

    /// The photograph rotated a quarter turn anticlockwise.
    pub fn turned(&self) -> Self {
        let Size { width, height } = self.sprite.size;
        let size = Size::new(height, width);
        let pixel = |(x, y)| self.sprite.pixels[(x * width + width - 1 - y) as usize];
        let sprite = Sprite { size, pixels: size.rect().points().map(pixel).collect() };
        Self { name: self.name.clone(), sprite }
    }

    /// The background for transparent pixels: black or white, whichever is less like the picture.
    fn ground(&self) -> Rgb {
        let lead = |&[red, green, blue, opacity]: &[u8; 4]| {
            (i64::from(lightness(Rgb([red, green, blue]))) - 128) * i64::from(opacity)
        };
        if self.sprite.pixels.iter().map(lead).sum::<i64>() < 0 { Rgb::WHITE } else { Rgb::BLACK }
    }

    /// The middle of the photograph, cropped to these proportions and made opaque.
    fn cropped(&self, proportions: Size) -> Sprite {
        let ground = self.ground();
        let Size { width, height } = proportions.fitted(self.sprite.size);
        let kept = self.sprite.size.rect().centre(Size::new(width.max(1), height.max(1)));
        let opaque = |Rgb([red, green, blue])| [red, green, blue, u8::MAX];
        let pixels = kept.points().map(|(x, y)| opaque(self.sprite.over(ground, x, y)));
        Sprite { size: kept.size(), pixels: pixels.collect() }
    }
}

/// The colour of a place, and its tone from 0 (black) to 1.
#[derive(Clone, Copy)]
pub struct ToneSample {
    pub color: Rgb,
    pub tone: f32,
}

/// A photograph that is cropped to fill a part of the plan, with its contrast stretched.
pub struct ToneMap {
    bounds: Bounds,
    size: Size,
    samples: Vec<ToneSample>,
}

impl ToneMap {
    pub fn new(photo: &Photo, bounds: Bounds) -> Self {
        let cells = bounds.size();
        let density = SAMPLES_IN_A_CELL.min(MOST_SAMPLES_ACROSS / cells.x.max(cells.y));
        let size_at = |density: f32| {
            Size::new((cells.x * density) as i32 + 1, (cells.y * density) as i32 + 1)
        };
        let size = size_at(density);
        let fine = photo.cropped(size).scaled(size);
        let blurred = fine.scaled(size_at(density.min(1.0 / SURROUNDINGS))).scaled(size);
        let color = |&[red, green, blue, _]: &[u8; 4]| Rgb([red, green, blue]);

        let mut levels = Vec::from_iter(fine.pixels.iter().map(|pixel| lightness(color(pixel))));
        levels.sort_unstable();
        let clipped = (CLIPPED * levels.len() as f32) as usize;
        let black = f32::from(levels[clipped].min(MIDDLE_LEVELS[0]));
        let white = f32::from(levels[levels.len() - 1 - clipped].max(MIDDLE_LEVELS[1]));
        let stretched = |color: Rgb| (f32::from(lightness(color)) - black) / (white - black);
        let sample = |(own, around)| {
            let [tone, mean] = [own, around].map(color).map(stretched);
            let tone = (tone + LOCAL_CONTRAST * (tone - mean)).clamp(0.0, 1.0);
            ToneSample { color: color(own), tone }
        };
        Self {
            bounds,
            size,
            samples: fine.pixels.iter().zip(&blurred.pixels).map(sample).collect(),
        }
    }

    pub fn samples(&self) -> &[ToneSample] {
        &self.samples
    }

    pub fn width(&self) -> usize {
        self.size.width as usize
    }

    /// The two sample columns on either side of `x`, and how far `x` is toward the second.
    pub fn columns_at(&self, x: f32) -> ([usize; 2], f32) {
        neighbours((x - self.bounds.min.x) / self.bounds.size().x, self.size.width)
    }

    pub fn rows_at(&self, y: f32) -> ([usize; 2], f32) {
        neighbours((y - self.bounds.min.y) / self.bounds.size().y, self.size.height)
    }

    pub fn tone_at(&self, place: Point) -> f32 {
        let (columns, across) = self.columns_at(place.x);
        let (rows, down) = self.rows_at(place.y);
        let between = |[first, second]: [f32; 2], share| first + (second - first) * share;
        let in_row =
            |row: usize| columns.map(|column| self.samples[row * self.width() + column].tone);
        between(rows.map(|row| between(in_row(row), across)), down)
    }
}

/// The mean of luma and the strongest channel. Luma alone would treat vivid red or blue as shadow.
fn lightness(color: Rgb) -> u8 {
    color.luma().midpoint(color.0.into_iter().fold(0, u8::max))
}

fn neighbours(share: f32, count: i32) -> ([usize; 2], f32) {
    let place = (share * count as f32 - 0.5).clamp(0.0, (count - 1) as f32);
    let first = place as usize;
    ([first, (first + 1).min(count as usize - 1)], place - first as f32)
}
