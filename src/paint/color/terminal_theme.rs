//! Makes a theme from a terminal's palette.

use std::ops::RangeInclusive;

use super::theme::stops;
use crate::paint::{Rgb, Theme};

const RED: usize = 1;
const GREEN: usize = 2;
const YELLOW: usize = 3;
const BLUE: usize = 4;
const MAGENTA: usize = 5;
const CYAN: usize = 6;
const WHITE: usize = 7;
const BRIGHT: usize = 8;

/// Each scheme has three hues for the path, which blend without turning grey; a hue each for dead
/// and skipped cells; and three hues for the wave.
const SCHEMES: [([usize; 3], [usize; 2], [usize; 3]); 3] = [
    ([CYAN, BLUE, MAGENTA], [RED, GREEN], [GREEN, YELLOW, RED]),
    ([YELLOW, RED, MAGENTA], [BLUE, GREEN], [GREEN, CYAN, BLUE]),
    ([YELLOW, GREEN, CYAN], [MAGENTA, BLUE], [BLUE, MAGENTA, RED]),
];

/// How far the path's brightness must lie from the floor's.
const PATH_CONTRAST: u8 = 112;

#[derive(Default)]
pub struct TerminalColors {
    pub numbered: [Option<Rgb>; 16],
    pub background: Option<Rgb>,
    pub foreground: Option<Rgb>,
}

fn chroma(Rgb([red, green, blue]): Rgb) -> u32 {
    (red.max(green).max(blue) - red.min(green).min(blue)).into()
}

impl TerminalColors {
    /// The numbers of the colours that are not black or white.
    pub const HUES: RangeInclusive<usize> = RED..=CYAN;

    /// The colour with this number, or else its bright variant. The normal colour is preferred
    /// because some palettes put greys or other hues among the bright colours.
    pub fn hue(&self, number: usize) -> Option<Rgb> {
        self.numbered[number].or(self.numbered[number + BRIGHT])
    }

    pub fn has_hues(&self) -> bool {
        Self::HUES.into_iter().any(|number| self.hue(number).is_some())
    }

    pub fn is_empty(&self) -> bool {
        self.numbered.iter().chain([&self.background, &self.foreground]).all(Option::is_none)
    }

    pub fn theme(&self, name: &'static str) -> Theme {
        let floor = self.background.or(self.numbered[0]).unwrap_or(Rgb::BLACK);
        let extreme = if floor.is_light() { Rgb::BLACK } else { Rgb::WHITE };
        let legible = |color: Rgb| {
            let mut tints = (0..16).map(|step| color.mix(extreme, step as f32 / 16.0));
            let stands_out = |tint: &Rgb| tint.luma().abs_diff(floor.luma()) >= PATH_CONTRAST;
            tints.find(stands_out).unwrap_or(extreme)
        };
        let text = legible(self.foreground.or(self.numbered[WHITE]).unwrap_or(extreme));
        let hue = |number| legible(self.hue(number).unwrap_or(text));
        let vividness = |hues: &[usize; 3]| hues.iter().map(|&it| chroma(hue(it))).sum::<u32>();
        let schemes = SCHEMES.iter().rev();
        let (path, [dead, skipped], wave) =
            *schemes.max_by_key(|scheme| vividness(&scheme.0)).unwrap_or(&SCHEMES[0]);
        let quiet = |number, share| floor.mix(hue(number), share);
        Theme {
            name,
            about: "",
            floor,
            wall: floor.mix(text.mix(hue(BLUE), 0.35), 0.62),
            path: stops(&path.map(hue)),
            head: Some(text.mix(extreme, 0.6)),
            dead: quiet(dead, 0.42),
            stippled: false,
            skipped: quiet(skipped, 0.3),
            surrounded: floor.mix(text, 0.09),
            wave: stops(&wave.map(|number| quiet(number, 0.36))),
            brightness: 1.0,
        }
    }
}
