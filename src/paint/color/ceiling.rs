//! A limit on the brightness of a dim theme. Where several lights overlap, they would add up to white.

use super::theme::DIM_LIGHT;
use crate::paint::{Palette, Raster};

/// The level that white becomes.
const HIGHEST: f32 = 134.0;
/// Levels below this share of the ceiling stay as they are.
const UNTOUCHED_SHARE: f32 = 0.72;

#[derive(Clone, Copy)]
pub struct Ceiling {
    /// The highest level that stays as it is.
    knee: u8,
    /// How much of each level above the knee is kept, in 256ths.
    slope: u16,
}

impl Ceiling {
    /// `None` unless the theme is dark and has been dimmed.
    pub fn of(palette: &Palette) -> Option<Self> {
        let knee = UNTOUCHED_SHARE * HIGHEST;
        let slope = 256.0 * (HIGHEST - knee) / (255.0 - knee);
        let is_dim = palette.brightness <= DIM_LIGHT && !palette.is_light();
        is_dim.then_some(Self { knee: knee as u8, slope: slope as u16 })
    }

    /// Every byte is treated alike and the opacity is restored afterwards, so that the compiler can use
    /// vectors for both loops.
    pub fn apply(self, picture: &mut Raster) {
        let pixels = picture.pixels_mut();
        for level in pixels.as_flattened_mut() {
            let excess = u16::from(level.saturating_sub(self.knee));
            *level = (*level).min(self.knee) + (excess * self.slope / 256) as u8;
        }
        for pixel in pixels {
            *pixel = (u32::from_le_bytes(*pixel) | 0xFF << 24).to_le_bytes();
        }
    }
}
