//! Evenly spaced lines along one axis, and which spacings suit what a picture shows.

use std::collections::BTreeMap;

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
        let suits = |&Ruling { pitch, .. }: &Ruling| {
            let slack = slack.max(pitch / 24.0).min(pitch / 4.0);
            let is_stray = |place: f32| (place - (place / pitch).round() * pitch).abs() > slack;
            let mut strays = places.iter().filter(|it| is_stray(it.0));
            strays.try_fold(allowed, |left, it| left.checked_sub(it.1)).is_some()
        };
        let all =
            (1..=((last - first) / least_pitch) as u32).map(|it| Ruling::between(first, last, it));
        all.filter(suits).take(MOST_CANDIDATES).collect()
    }
}
