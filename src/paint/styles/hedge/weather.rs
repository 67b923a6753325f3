//! The time of day and the season: the light, and the colours of the garden.

use std::ops::Range;

use super::HEDGE_HEIGHT;
use crate::geometry::Point;
use crate::paint::scenery::Noise;
use crate::paint::{Palette, Rgb};

/// Red, green and blue in linear light.
pub type Light = [f32; 3];

#[derive(Clone)]
pub struct Weather {
    /// The light that falls on level ground from the sun, and from the sky.
    pub sun: Light,
    pub sky: Light,
    /// The shadow of a pole of height 1.
    pub shadow: Point,
    /// The range of the shadows' direction, in degrees clockwise from the right.
    directions: Range<f32>,
    /// The darkest and the lightest colour of each surface.
    pub leaves: [Rgb; 2],
    pub gravel: [Rgb; 2],
    pub lawn: [Rgb; 2],
    pub blossoms: [Rgb; 3],
    pub has_snow: bool,
    pub is_dusk: bool,
}

const fn rgb(hex: u32) -> Rgb {
    Rgb::hex(hex)
}

const NOON: Weather = Weather {
    sun: [0.86, 0.8, 0.66],
    sky: [0.3, 0.36, 0.48],
    shadow: Point::new(0.85, 0.0),
    directions: 30.0..65.0,
    leaves: [rgb(0x24521E), rgb(0x76A42E)],
    gravel: [rgb(0xC4AE88), rgb(0xEADDC0)],
    lawn: [rgb(0x6E9A3C), rgb(0x94B850)],
    blossoms: [rgb(0xFFFFFF), rgb(0xFFB3CE), rgb(0xF2608F)],
    has_snow: false,
    is_dusk: false,
};

const MORNING: Weather = Weather {
    sun: [0.84, 0.78, 0.62],
    sky: [0.3, 0.39, 0.54],
    shadow: Point::new(1.2, 0.0),
    directions: 125.0..165.0,
    leaves: [rgb(0x1C5030), rgb(0x6AA844)],
    gravel: [rgb(0xBFB4A0), rgb(0xEBE4D4)],
    lawn: [rgb(0x62984C), rgb(0x8CBA66)],
    blossoms: [rgb(0xFFFFFF), rgb(0xD9C2FF), rgb(0x9F7BF0)],
    ..NOON
};

const EVENING: Weather = Weather {
    sun: [1.04, 0.78, 0.42],
    sky: [0.25, 0.28, 0.42],
    shadow: Point::new(1.4, 0.0),
    directions: 10.0..50.0,
    leaves: [rgb(0x205024), rgb(0x74A43A)],
    lawn: [rgb(0x5A9040), rgb(0x80B058)],
    blossoms: [rgb(0xFFF4D0), rgb(0xFFC53D), rgb(0xFF7048)],
    ..NOON
};

const WINTER: Weather = Weather {
    sun: [0.52, 0.45, 0.32],
    sky: [0.42, 0.52, 0.72],
    shadow: Point::new(1.3, 0.0),
    directions: 115.0..165.0,
    leaves: [rgb(0x123626), rgb(0x3E7048)],
    gravel: [rgb(0xE6E8EC), rgb(0xFAFAFA)],
    lawn: [rgb(0xE2E6EC), rgb(0xF8F8FA)],
    blossoms: [rgb(0xE0202C), rgb(0xFF4A3C), rgb(0xFFC83C)],
    has_snow: true,
    ..NOON
};

const DUSK: Weather = Weather {
    sun: [0.13, 0.1, 0.1],
    sky: [0.04, 0.062, 0.125],
    shadow: Point::new(1.2, 0.0),
    directions: 15.0..60.0,
    leaves: [rgb(0x24683C), rgb(0x88D470)],
    gravel: [rgb(0xB0A490), rgb(0xD4CCBC)],
    blossoms: [rgb(0xFFF0C0), rgb(0xFFD070), rgb(0xFFB060)],
    is_dusk: true,
    ..NOON
};

/// The share of the sky's colour at dusk that comes from the theme.
const THEME_TINT: f32 = 0.2;

/// The light that a colour on the screen stands for. A gamma of 2 is near enough, and is cheap to undo.
pub fn linear(color: Rgb) -> Light {
    color.levels().map(|level| (level / 255.0).powi(2))
}

impl Weather {
    pub fn new(noise: Noise, palette: &Palette) -> Self {
        let mut chance = noise.chance();
        let days = [MORNING, NOON, EVENING, WINTER];
        let day = days[(chance.share() * days.len() as f32) as usize].clone();
        let mut weather = if palette.is_light() { day } else { DUSK };
        let direction = Point::at_angle(chance.within(weather.directions.clone()).to_radians());
        weather.shadow = direction * weather.shadow.x;
        if weather.is_dusk {
            let tint = linear(palette.wall);
            let mean = tint.iter().sum::<f32>() / 3.0 + f32::EPSILON;
            for light in [&mut weather.sun, &mut weather.sky] {
                for (amount, tint) in light.iter_mut().zip(tint) {
                    *amount *= 1.0 + THEME_TINT * ((tint / mean).min(2.0) - 1.0);
                }
            }
        }
        let strength = palette.brightness.sqrt();
        weather.sun = weather.sun.map(|amount| amount * strength);
        weather.sky = weather.sky.map(|amount| amount * strength);
        weather
    }

    /// How far the shadow of a hedge's top lies from its foot, in cells.
    pub fn hedge_shadow(&self) -> Point {
        self.shadow * HEDGE_HEIGHT
    }

    /// How a surface of this colour looks in the open.
    pub fn lit(&self, color: Rgb) -> Rgb {
        let levels = color.levels();
        let light = |c: usize| (0.85 * self.sun[c] + self.sky[c]).sqrt();
        Rgb([0, 1, 2].map(|c| (levels[c] * light(c)) as u8))
    }

    /// The colour by which a shadow multiplies the sunlit ground.
    pub fn shade(&self) -> Rgb {
        Rgb([0, 1, 2].map(|c| (255.0 * (self.sky[c] / (self.sun[c] + self.sky[c])).sqrt()) as u8))
    }
}
