//! How light or dark a photograph is at each place in a maze.

use super::Photo;
use crate::geometry::{Bounds, Point, Size};
use crate::paint::Rgb;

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

/// A photograph that is cropped to fill a part of the plan, with its contrast stretched.
pub struct ToneMap {
    bounds: Bounds,
    size: Size,
    /// The tone of each sample, from 0 (black) to 1.
    samples: Vec<f32>,
}

impl ToneMap {
    pub fn new(photo: &Photo, bounds: Bounds) -> Self {
        let cells = bounds.size();
        let density = SAMPLES_IN_A_CELL.min(MOST_SAMPLES_ACROSS / cells.x.max(cells.y));
        let size_at = |density: f32| {
            Size::new((cells.x * density) as i32 + 1, (cells.y * density) as i32 + 1)
        };
        let size = size_at(density);
        let fine = photo.cropped(&photo.small, size).scaled(size);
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
            (tone + LOCAL_CONTRAST * (tone - mean)).clamp(0.0, 1.0)
        };
        Self {
            bounds,
            size,
            samples: fine.pixels.iter().zip(&blurred.pixels).map(sample).collect(),
        }
    }

    pub fn bounds(&self) -> Bounds {
        self.bounds
    }

    pub fn samples(&self) -> &[f32] {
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
        let in_row = |row: usize| columns.map(|column| self.samples[row * self.width() + column]);
        between(rows.map(|row| between(in_row(row), across)), down)
    }
}

/// The mean of luma and the strongest channel. Luma alone would treat vivid red or blue as shadow.
pub(super) fn lightness(color: Rgb) -> u8 {
    color.luma().midpoint(color.0.into_iter().fold(0, u8::max))
}

fn neighbours(share: f32, count: i32) -> ([usize; 2], f32) {
    let place = (share * count as f32 - 0.5).clamp(0.0, (count - 1) as f32);
    let first = place as usize;
    ([first, (first + 1).min(count as usize - 1)], place - first as f32)
}
