//! Evenly spaced lines along one axis, and which spacings suit what a picture shows.

use std::collections::BTreeMap;

/// How much of the evidence may lie off the lines: letters, dots and noise.
const STRAY_SHARE: f32 = 0.06;
/// If a spacing fits, then so do a half and a third of it. The coarsest few are enough to try.
const MOST_CANDIDATES: usize = 24;

#[derive(Clone, Copy)]
pub struct Ruling {
    pub first: f32,
    pub pitch: f32,
    /// The number of spaces between the lines.
    pub count: u32,
}

impl Ruling {
    pub fn between(first: f32, last: f32, count: u32) -> Self {
        Self { first, pitch: (last - first) / count as f32, count }
    }

    pub fn line(self, number: u32) -> f32 {
        self.first + self.pitch * number as f32
    }

    /// The number of the space that contains `place`, or of the nearest space.
    pub fn space_at(self, place: f32) -> u32 {
        (((place - self.first) / self.pitch) as u32).min(self.count - 1)
    }

    pub fn centre(self, space: u32) -> f32 {
        self.line(space) + self.pitch / 2.0
    }

    /// Whether a place lies between the first line and the last.
    pub fn holds(self, place: f32) -> bool {
        (self.first..self.line(self.count)).contains(&place)
    }

    pub fn with_every(self, step: u32) -> Self {
        Self { pitch: self.pitch * step as f32, count: self.count / step, ..self }
    }

    pub fn divided(self, parts: u32) -> Self {
        Self { pitch: self.pitch / parts as f32, count: self.count * parts, ..self }
    }
}

/// Places at which a line ought to lie, in half pixels, and how often each was seen.
#[derive(Default)]
pub struct Evidence(BTreeMap<i32, usize>);

impl Evidence {
    pub fn add(&mut self, place: f32) {
        *self.0.entry((2.0 * place).round() as i32).or_default() += 1;
    }

    /// The rulings that suit the places, the coarsest first. A place may lie `slack` pixels off a
    /// line.
    pub fn rulings(&self, [first, last]: [f32; 2], least_pitch: f32, slack: f32) -> Vec<Ruling> {
        let places =
            Vec::from_iter(self.0.iter().map(|(&half, &count)| (half as f32 / 2.0 - first, count)));
        let allowed = (STRAY_SHARE * self.0.values().sum::<usize>() as f32) as usize;
        let suits = |pitch: f32, slack: f32| {
            let is_stray = |place: f32| (place - (place / pitch).round() * pitch).abs() > slack;
            let mut strays = places.iter().filter(|it| is_stray(it.0));
            strays.try_fold(allowed, |left, it| left.checked_sub(it.1)).is_some()
        };
        let all =
            (1..=((last - first) / least_pitch) as u32).map(|it| Ruling::between(first, last, it));
        let suiting =
            all.filter(|it| suits(it.pitch, slack.max(it.pitch / 12.0).min(it.pitch / 4.0)));
        suiting.take(MOST_CANDIDATES).collect()
    }
}

/// Every pair of a horizontal and a vertical ruling, the likeliest pair first. Coarser pairs are
/// likelier, but a pair with square spaces or a whole number of pixels comes before a pair that is
/// only a little coarser.
pub fn pairs(across: &[Ruling], down: &[Ruling]) -> Vec<[Ruling; 2]> {
    let mut pairs = Vec::from_iter(across.iter().flat_map(|&x| down.iter().map(move |&y| [x, y])));
    pairs.sort_by_key(|&[x, y]| {
        let is_exact = x.pitch == y.pitch && x.pitch.fract() == 0.0;
        let weight = 6 - 2 * u64::from(is_square([x, y])) - u64::from(is_exact);
        weight * u64::from(x.count) * u64::from(y.count)
    });
    pairs
}

pub fn is_square([x, y]: [Ruling; 2]) -> bool {
    (x.pitch / y.pitch - 1.0).abs() < 0.08
}
