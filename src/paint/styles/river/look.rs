//! The colours of the night, which come from the theme.

use crate::maze::MarkKind;
use crate::paint::scenery::light_strength;
use crate::paint::{Palette, Rgb};

/// The colours of the villages' lights, before the theme tints them.
const WINDOWS: [Rgb; 3] = [Rgb::hex(0xFF6A28), Rgb::hex(0xFFA83C), Rgb::hex(0xFFE4A0)];
/// Red or brown streams look like veins, so every theme's water has this share of blue.
const BLUE: Rgb = Rgb::hex(0x1C64A0);
const BLUENESS: f32 = 0.5;
const MOON: Rgb = Rgb::hex(0xF4F8FF);

pub struct RiverLook {
    pub palette: Palette,
    pub sea: Rgb,
    /// The colours of the land, in the shade and in the moonlight.
    pub land: [Rgb; 2],
    /// The lightest colour of an island.
    pub island: Rgb,
    /// The colour of a stream that no light has reached.
    pub water: Rgb,
    pub cut_off: Rgb,
    pub skipped: Rgb,
    pub windows: [Rgb; 3],
    /// The brightest light.
    pub white: Rgb,
    /// The strength of all that glows, from 0 to 1.
    pub strength: f32,
}

impl RiverLook {
    /// Dark streams on a light ground look like veins, so a light theme's walls give the night its colour.
    pub fn new(palette: &Palette) -> Self {
        let (night, tint) = match palette.is_light() {
            true => (palette.wall.mix(Rgb::BLACK, 0.7), palette.floor),
            false => (palette.floor, palette.wall),
        };
        let strength = light_strength(palette);
        let contrast = |color: Rgb, amount: f32| color.with_contrast(night, [amount * strength; 2]);
        let moonlit = tint.mix(palette.wave_color(0.0), 0.4).mix(BLUE, BLUENESS);
        let dimmed = |color| night.mix(color, strength);
        Self {
            palette: palette.clone(),
            sea: night.mix(Rgb::BLACK, 0.35),
            land: [night.mix(Rgb::BLACK, 0.25), contrast(moonlit, 26.0)],
            island: contrast(moonlit, 46.0),
            water: contrast(moonlit, 100.0),
            cut_off: contrast(palette.legend_color(MarkKind::Surrounded), 38.0),
            skipped: contrast(palette.legend_color(MarkKind::Skipped), 110.0),
            windows: WINDOWS.map(|color| dimmed(color).mix(palette.path_color(1.0), 0.2)),
            white: dimmed(MOON),
            strength,
        }
    }

    /// The colour of a stream that the search has reached. `share` is its place on the theme's gradient.
    pub fn lit_water(&self, share: f32) -> Rgb {
        let wave = self
            .palette
            .wave_color(share)
            .mix(BLUE, BLUENESS)
            .with_contrast(self.sea, [150.0 * self.strength; 2]);
        wave.mix(self.white, 0.2)
    }
}
