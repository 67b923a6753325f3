//! A picture with transparency, and its scaling.

use crate::geometry::Size;
use crate::paint::Rgb;

#[derive(Clone, Debug, PartialEq)]
pub struct Sprite {
    pub size: Size,
    /// Red, green, blue and opacity, row by row. The colours are not premultiplied.
    pub pixels: Vec<[u8; 4]>,
}

/// A premultiplied colour, so that transparent pixels have no colour to bleed into others.
type Blend = [f32; 4];

/// The source pixels that make one scaled pixel: the index of the first, and the weight of each.
struct Taps(usize, Vec<f32>);

impl Sprite {
    /// The colour at a pixel when the sprite lies on `ground`. The pixel may be outside the sprite.
    #[inline]
    pub fn over(&self, ground: Rgb, x: i32, y: i32) -> Rgb {
        if !(0..self.size.width).contains(&x) || !(0..self.size.height).contains(&y) {
            return ground;
        }
        match self.pixels[(y * self.size.width + x) as usize] {
            [.., 0] => ground,
            [red, green, blue, u8::MAX] => Rgb([red, green, blue]),
            [red, green, blue, opacity] => {
                ground.mix(Rgb([red, green, blue]), f32::from(opacity) / 255.0)
            }
        }
    }

    pub fn dim(&mut self, brightness: f32) {
        let levels = self.pixels.iter_mut().flat_map(|pixel| &mut pixel[..3]);
        levels.for_each(|level| *level = (f32::from(*level) * brightness) as u8);
    }

    /// Resampled with a Catmull-Rom filter, widened when shrinking so that every pixel counts.
    pub fn scaled(&self, size: Size) -> Self {
        let across = taps(self.size.width, size.width);
        let down = taps(self.size.height, size.height);
        let width = self.size.width as usize;
        let mut pixels = Vec::with_capacity(size.area());
        for Taps(first_row, weights) in &down {
            let mut row = vec![Blend::default(); width];
            for (source, &weight) in self.pixels.chunks(width).skip(*first_row).zip(weights) {
                for (sum, &pixel) in row.iter_mut().zip(source) {
                    let [red, green, blue, opacity] = pixel.map(f32::from);
                    add(sum, [red, green, blue, 1.0], weight * opacity);
                }
            }
            pixels.extend(across.iter().map(|Taps(first, weights)| {
                let mut sum = Blend::default();
                let weighted = row[*first..].iter().zip(weights);
                weighted.for_each(|(&blend, &weight)| add(&mut sum, blend, weight));
                let [red, green, blue, opacity] = sum;
                [red / opacity, green / opacity, blue / opacity, opacity]
                    .map(|level| (level + 0.5) as u8)
            }));
        }
        Self { size, pixels }
    }
}

fn add(sum: &mut Blend, blend: Blend, weight: f32) {
    sum.iter_mut().zip(blend).for_each(|(sum, level)| *sum += level * weight);
}

fn taps(from: i32, to: i32) -> Vec<Taps> {
    let step = from as f32 / to as f32;
    let spread = step.max(1.0);
    let taps_for = |place: i32| {
        let centre = (place as f32 + 0.5) * step;
        let first = (centre - 2.0 * spread).max(0.0) as i32;
        let end = ((centre + 2.0 * spread) as i32 + 1).min(from);
        let weight = |source: i32| catmull_rom(((source as f32 + 0.5 - centre) / spread).abs());
        let total: f32 = (first..end).map(weight).sum();
        Taps(first as usize, (first..end).map(|source| weight(source) / total).collect())
    };
    (0..to).map(taps_for).collect()
}

fn catmull_rom(x: f32) -> f32 {
    match x {
        ..1.0 => (1.5 * x - 2.5) * x * x + 1.0,
        ..2.0 => ((2.5 - 0.5 * x) * x - 4.0) * x + 2.0,
        _ => 0.0,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shrinking_averages_and_transparent_pixels_do_not_bleed() {
        let stripes = [[255, 0, 0, 255], [0, 255, 0, 0]].repeat(32 * 64);
        let small = Sprite { size: Size::new(64, 64), pixels: stripes }.scaled(Size::new(7, 7));
        let [red, green, blue, opacity] = small.pixels[24];
        assert_eq!([red, green, blue], [255, 0, 0]);
        assert!(opacity.abs_diff(128) <= 1, "{opacity}");
    }
}
