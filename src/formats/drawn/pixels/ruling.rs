//! Evenly spaced lines along one axis, and which spacings suit what a picture shows.

use std::collections::BTreeMap;
use std::ops::Range;

/// How much of the evidence may lie off the lines: letters, dots and noise.
const STRAY_SHARE: f32 = 0.06;
/// Any multiple of a spacing that suits does too, so a few are enough.
const MOST_CANDIDATES: usize = 24;

#[derive(Clone, Copy)]
pub struct Ruling {
    pub first: f32,
    pub pitch: f32,
    /// Of the spaces between its lines.
    pub count: u32,
}

impl Ruling {
    pub fn between(first: f32, last: f32, count: u32) -> Self {
        Self { first, pitch: (last - first) / count as f32, count }
    }

    pub fn line(self, number: u32) -> f32 {
        self.first + self.pitch * number as f32
    }

    /// The space that a place lies in, or the nearest.
    pub fn space_at(self, place: f32) -> u32 {
        (((place - self.first) / self.pitch) as u32).min(self.count - 1)
    }

    /// The pixels within some reach of a space's middle, and at least one.
    pub fn middle(self, space: u32, reach: f32) -> Range<i32> {
        let middle = self.line(space) + self.pitch / 2.0;
        let pixel = middle.floor() as i32;
        ((middle - reach).round() as i32).min(pixel)
            ..((middle + reach).round() as i32).max(pixel + 1)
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

    /// From the coarsest. `slack` is how far off a line a place may lie, in pixels.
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
        let mut rulings = Vec::from_iter(suiting.take(MOST_CANDIDATES));
        // One that fits to the pixel beats one of nearly its spacing that only comes close.
        let is_exact = |it: &Ruling| it.pitch.fract() == 0.0 && suits(it.pitch, 0.0);
        if let Some(exact) = rulings.iter().copied().find(is_exact).filter(|_| !places.is_empty()) {
            rulings.retain(|it| {
                it.count >= exact.count || 3 * it.count < 2 * exact.count || suits(it.pitch, 0.0)
            });
        }
        rulings
    }
}
