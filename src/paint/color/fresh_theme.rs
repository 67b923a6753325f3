//! Makes a new theme for a maze.
//!
//! Colours are chosen in Oklch, where equal steps look equal, so every hue gets the same contrast.
//! Dark yellow and dark orange look muddy, so only the path, which is bright, gets those hues.

use super::theme::stops;
use crate::dice::{Dice, MazeId, Purpose};
use crate::paint::{Rgb, Theme};

/// The step in hue from maze to maze, in degrees. It puts each hue far from all earlier hues.
const GOLDEN_ANGLE: f32 = 137.508;
/// The hues that stay clear when dark: from green, through blue, to red.
const DARK_HUES: [f32; 2] = [158.0, 380.0];

/// The least and the greatest span of hue in the path's and the wave's gradients, in degrees.
const PATH_SPREAD: [u32; 2] = [60, 130];
const WAVE_SPREAD: [u32; 2] = [55, 110];
/// How many wave gradients are drawn at random. The hue that is least like the path's wins.
const WAVES_TRIED: usize = 3;

/// The lightnesses that a colour of the path may have.
const PATH_LIGHTNESSES: [f32; 5] = [0.73, 0.77, 0.81, 0.85, 0.89];
/// The greatest chroma of a colour of the path.
const PATH_CHROMA: f32 = 0.19;

/// Red, green and blue in linear light, which are between 0 and 1 if a screen can show them.
fn linear(lightness: f32, chroma: f32, hue: f32) -> [f32; 3] {
    const CONES: [[f32; 2]; 3] =
        [[0.396_338, 0.215_804], [-0.105_561, -0.063_854], [-0.089_484, -1.291_486]];
    const CHANNELS: [[f32; 3]; 3] = [
        [4.076_742, -3.307_712, 0.230_970],
        [-1.268_438, 2.609_757, -0.341_319],
        [-0.004_196, -0.703_419, 1.707_615],
    ];
    let (sine, cosine) = libm::sincosf(hue.to_radians());
    let roots = CONES.map(|[a, b]| lightness + chroma * (a * cosine + b * sine));
    let [long, middle, short] = roots.map(|root| root * root * root);
    CHANNELS.map(|[l, m, s]| l * long + m * middle + s * short)
}

/// The greatest chroma, up to `wanted`, that a screen can show at this lightness and hue.
fn possible_chroma(lightness: f32, wanted: f32, hue: f32) -> f32 {
    let is_possible = |&chroma: &f32| {
        linear(lightness, chroma, hue).iter().all(|level| (0.0..=1.0).contains(level))
    };
    (1..=40u8).rev().map(|step| wanted * f32::from(step) / 40.0).find(is_possible).unwrap_or(0.0)
}

fn color(lightness: f32, chroma: f32, hue: f32) -> Rgb {
    let encoded = |light: f32| match light > 0.003_131 {
        true => 1.055 * libm::powf(light, 1.0 / 2.4) - 0.055,
        false => 12.92 * light,
    };
    let levels = linear(lightness, possible_chroma(lightness, chroma, hue), hue);
    Rgb(levels.map(|light| (255.0 * encoded(light) + 0.5) as u8))
}

/// A path colour, at the lightness where the hue is most vivid. A tie goes to the lightest.
fn bright(hue: f32) -> Rgb {
    let vividness = |&lightness: &f32| possible_chroma(lightness, PATH_CHROMA, hue).to_bits();
    let lightness = PATH_LIGHTNESSES.into_iter().max_by_key(vividness);
    color(lightness.unwrap_or(PATH_LIGHTNESSES[0]), PATH_CHROMA, hue)
}

/// The hues of a gradient's three stops, rising or falling at random.
fn around(middle: f32, spread: f32, dice: &mut Dice) -> [f32; 3] {
    let half = spread / 2.0 * dice.pick(&[-1.0, 1.0]);
    [middle - half, middle, middle + half]
}

fn wave_hues(dice: &mut Dice) -> [f32; 3] {
    let spread = dice.between(WAVE_SPREAD[0], WAVE_SPREAD[1]) as f32;
    let play = DARK_HUES[1] - DARK_HUES[0] - spread;
    around(DARK_HUES[0] + spread / 2.0 + dice.below(play as u32) as f32, spread, dice)
}

pub fn fresh_theme(id: MazeId) -> Theme {
    let first = MazeId { index: 0, ..id }.dice(Purpose::Colors).below(360) as f32;
    let hue = (first + GOLDEN_ANGLE * (id.index % 0x1000) as f32) % 360.0;
    let dice = &mut id.dice(Purpose::Colors);
    let path = around(hue, dice.between(PATH_SPREAD[0], PATH_SPREAD[1]) as f32, dice);
    let unlikeness = |wave: &[f32; 3]| (1.0 - libm::cosf((wave[1] - hue).to_radians())).to_bits();
    let waves = [(); WAVES_TRIED].map(|()| wave_hues(dice));
    let wave @ [near, middle, far] = waves.into_iter().max_by_key(unlikeness).unwrap_or(waves[0]);
    let depth = dice.between(14, 20) as f32 / 100.0;
    Theme {
        name: Theme::FRESH,
        about: "",
        floor: color(depth, 0.2 * depth, middle),
        wall: color(0.55, 0.065, middle),
        path: stops(&path.map(bright)),
        head: Some(color(0.99, 0.01, hue)),
        dead: color(0.4, 0.13, far),
        stippled: false,
        skipped: color(0.37, 0.08, near),
        surrounded: color(depth + 0.07, 0.05, middle),
        wave: stops(&wave.map(|hue| color(0.39, 0.125, hue))),
        brightness: 1.0,
    }
}

/// A light theme: a tinted floor, soft washes, and a path of strong ink in the opposite hue.
pub fn pastel_theme(id: MazeId) -> Theme {
    let dice = &mut id.dice(Purpose::Colors);
    let hue = dice.below(360) as f32;
    let wave @ [near, middle, far] = around(hue, dice.between(70, 120) as f32, dice);
    // Dark yellow and dark green make a muddy ink, so those hues give way to red.
    let opposite = (hue + 180.0) % 360.0;
    let ink = if (50.0..200.0).contains(&opposite) { 20.0 } else { opposite };
    Theme {
        name: Theme::PASTEL,
        about: "",
        floor: color(0.9, 0.03, middle),
        wall: color(0.42, 0.09, middle),
        path: stops(&around(ink, 40.0, dice).map(|hue| color(0.56, 0.22, hue))),
        head: Some(color(0.3, 0.06, ink)),
        dead: color(0.76, 0.1, far),
        stippled: false,
        skipped: color(0.8, 0.1, near),
        surrounded: color(0.84, 0.035, middle),
        wave: stops(&wave.map(|hue| color(0.77, 0.12, hue))),
        brightness: 1.0,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn themes() -> Vec<Theme> {
        (0..500).map(|index| fresh_theme(MazeId { seed: 7, index })).collect()
    }

    #[test]
    fn oklch_gives_the_published_red() {
        assert!(color(0.628, 0.2576, 29.23).distance(Rgb([255, 0, 0])) < 2000);
    }

    #[test]
    fn the_path_stands_out_and_nothing_dark_is_brown_or_olive() {
        for theme in themes() {
            assert!(theme.floor.luma() < 25 && theme.wall.luma() > 85, "{theme:?}");
            assert!(theme.path.colors().iter().all(|it| it.luma() > 125), "{theme:?}");
            for &Rgb([red, green, blue]) in theme.wave.colors().iter().chain([&theme.dead]) {
                assert!(blue + 8 >= red.min(green), "{theme:?}");
            }
        }
    }

    #[test]
    fn consecutive_themes_have_different_path_colours() {
        for pair in themes().windows(2) {
            let [one, other] = [0, 1].map(|place| pair[place].path.colors()[1]);
            assert!(one.distance(other) > 20_000, "{one} {other}");
        }
    }
}
