//! Sorts a picture's pixels into walls, floor and coloured marks.

use super::bitmap::Bitmap;
use crate::geometry::Rect;

const MIDDLE: u8 = 128;
/// Below this level a blue is darker to the eye than its level says.
const DEEP_BLUE: u8 = 170;
/// How far a colour's channels lie apart, at the least. JPEG's fringes stay below it.
const LEAST_CHROMA: u8 = 72;
/// What is at least this much darker than the paper may be a wall, however faint.
const LEAST_CONTRAST: usize = 48;

#[derive(Clone, Copy, PartialEq)]
pub enum Hue {
    Grey,
    Red,
    Green,
    Blue,
    Other,
}

#[derive(Clone, Copy)]
pub struct Sample {
    /// That of its brightest channel.
    level: u8,
    hue: Hue,
}

impl Sample {
    pub fn of([red, green, blue, opacity]: [u8; 4]) -> Self {
        let on_white = |level: u8| 255 - (u16::from(255 - level) * u16::from(opacity) / 255) as u8;
        let [red, green, blue] = [red, green, blue].map(on_white);
        let level = red.max(green).max(blue);
        let chroma = level - red.min(green).min(blue);
        let leads = |one: u8, other: u8| one.saturating_sub(other) > chroma / 2;
        let hue = match level {
            _ if chroma < LEAST_CHROMA => Hue::Grey,
            _ if leads(red, green) && leads(red, blue) => Hue::Red,
            _ if level == green && leads(green, red) => Hue::Green,
            _ if level == blue && leads(blue, red) => Hue::Blue,
            _ => Hue::Other,
        };
        Self { level, hue }
    }
}

/// A patch of one colour.
pub struct Blob {
    pub is_goal: bool,
    pub bounds: Rect,
    pub pixels: usize,
}

pub struct Ink {
    width: usize,
    /// A mark has the paper's level, and a coloured wall is grey.
    samples: Vec<Sample>,
}

impl Ink {
    pub fn new(width: usize, mut samples: Vec<Sample>) -> Self {
        // For each hue, how many pixels are light and how many dark.
        let mut counts = [[0; 2]; 5];
        samples.iter().for_each(|it| counts[it.hue as usize][usize::from(it.level < MIDDLE)] += 1);
        let [paper, black] = counts[Hue::Grey as usize];
        // A maze has at least a line's worth of wall.
        let has_black = 4 * black >= width.min(samples.len() / width);
        let is_mostly_black = 2 * black > samples.len();
        let most = counts[1..].iter().map(|[light, dark]| light + dark).max().unwrap_or_default();
        for Sample { level, hue } in samples.iter_mut().filter(|it| it.hue != Hue::Grey) {
            let [light, dark] = counts[*hue as usize];
            if dark > black && 2 * (light + dark) > most || light > paper + black {
                // Dark walls of that colour, or coloured paper.
                *level /= if *hue == Hue::Blue && *level < DEEP_BLUE { 2 } else { 1 };
                *hue = Hue::Grey;
            } else if is_mostly_black && light > paper && light + dark == most {
                // Light walls on a dark ground.
                *hue = Hue::Grey;
            } else if !has_black && light + dark == most {
                *level = 0;
                *hue = Hue::Grey;
            } else {
                *level = u8::MAX;
            }
        }
        Self { width, samples }
    }

    fn darker_than(&self, limit: u8) -> Bitmap {
        Bitmap::new(self.width, self.samples.iter().map(|it| it.level < limit).collect())
    }

    pub fn dark(&self) -> Bitmap {
        self.darker_than(MIDDLE)
    }

    /// For light walls on a dark ground.
    pub fn light(&self) -> Bitmap {
        let is_wall = |it: &Sample| it.level >= MIDDLE && it.hue == Hue::Grey;
        Bitmap::new(self.width, self.samples.iter().map(is_wall).collect())
    }

    /// All that has a quarter of the walls' darkness. Scaling leaves a thin wall little more.
    /// `None` if that is what [`Self::dark`] gives.
    pub fn faint(&self) -> Option<Bitmap> {
        let mut counts = [0usize; 256];
        let greys = self.samples.iter().filter(|it| it.hue == Hue::Grey);
        greys.for_each(|it| counts[usize::from(it.level)] += 1);
        let paper = (usize::from(MIDDLE)..256).max_by_key(|&level| counts[level])?;
        let inked = &counts[..paper - LEAST_CONTRAST];
        let mut to_pass = inked.iter().sum::<usize>() / 5;
        let ink = inked.iter().position(|&count| {
            let is_reached = count > to_pass;
            to_pass = to_pass.saturating_sub(count);
            is_reached
        })?;
        let limit = paper - (paper - ink) / 4;
        let between = limit.min(MIDDLE.into())..limit.max(MIDDLE.into());
        counts[between].iter().any(|&count| count > 0).then(|| self.darker_than(limit as u8))
    }

    /// The patches of green, blue and red.
    pub fn blobs(&self) -> Vec<Blob> {
        let is_mark = |it: &Sample| matches!(it.hue, Hue::Red | Hue::Green | Hue::Blue);
        let mut unseen = Vec::from_iter(self.samples.iter().map(is_mark));
        let spot = |place: usize| {
            Rect::new((place % self.width) as i32, (place / self.width) as i32, 1, 1)
        };
        let mut blobs = Vec::new();
        for first in 0..unseen.len() {
            if !std::mem::take(&mut unseen[first]) {
                continue;
            }
            let hue = self.samples[first].hue;
            let mut blob = Blob { is_goal: hue == Hue::Red, bounds: spot(first), pixels: 0 };
            let mut front = vec![first];
            while let Some(place) = front.pop() {
                blob.pixels += 1;
                blob.bounds = blob.bounds.span(spot(place));
                let left = (place % self.width > 0).then(|| place - 1);
                let right = Some(place + 1).filter(|next| next % self.width > 0);
                let below = Some(place + self.width).filter(|&next| next < unseen.len());
                for next in
                    [left, right, place.checked_sub(self.width), below].into_iter().flatten()
                {
                    if self.samples[next].hue == hue && std::mem::take(&mut unseen[next]) {
                        front.push(next);
                    }
                }
            }
            blobs.push(blob);
        }
        blobs
    }
}
