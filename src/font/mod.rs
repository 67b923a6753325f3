//! Sets lines of text in the built-in font.

mod face;
mod glyph;
mod shaping;

pub use face::{Face, GlyphId, Weight};
use glyph::PlacedGlyph;
pub use shaping::{Shaped, reads_leftward, shaped};

pub struct Font {
    face: Face,
    /// The number of pixels to one of the font's units.
    scale: f32,
    /// The extra space between letters, in pixels.
    pub tracking: f32,
}

/// Each glyph with the start of its baseline, and the width of the whole line.
type SetLine = (Vec<(GlyphId, [f32; 2])>, f32);

impl Font {
    /// `height` is the height of a line, in pixels.
    pub fn new(weight: Weight, height: f32) -> Self {
        let face = Face::new(weight);
        Self { scale: height / (face.ascent - face.descent), face, tracking: 0.0 }
    }

    pub fn has(&self, letter: char) -> bool {
        self.face.glyph(letter) != GlyphId::MISSING
    }

    fn baseline(&self) -> f32 {
        self.scale * self.face.ascent
    }

    fn set(&self, text: &str) -> SetLine {
        if let Some(shaped) = shaped(&self.face, text) {
            return self.set_shaped(&shaped);
        }
        let mut glyphs: Vec<(GlyphId, _)> = Vec::new();
        let mut x = 0.0;
        for id in text.chars().map(|letter| self.face.glyph(letter)) {
            let advance = self.scale * self.face.advance(id);
            // An accent that is typed apart has no width, and belongs over the letter before it.
            if let Some(&(last, _)) = glyphs.last()
                && advance > 0.0
            {
                let is_spaced = self.tracking != 0.0;
                x += if is_spaced {
                    self.tracking
                } else {
                    self.scale * self.face.kerning(last, id)
                };
            }
            glyphs.push((id, [x, self.baseline()]));
            x += advance;
        }
        (glyphs, x)
    }

    fn set_shaped(&self, shaped: &[Shaped]) -> SetLine {
        let mut glyphs = Vec::new();
        let mut x = 0.0;
        for &Shaped { id, advance, offset: [right, up], is_cursive, .. } in shaped {
            glyphs.push((id, [x + right * self.scale, self.baseline() - up * self.scale]));
            x += advance * self.scale
                + if advance > 0.0 && !is_cursive { self.tracking } else { 0.0 };
        }
        (glyphs, x)
    }

    pub fn width(&self, text: &str) -> f32 {
        self.set(text).1
    }

    /// The letters of a line that have an outline.
    pub fn outlines(&self, text: &str) -> impl Iterator<Item = PlacedGlyph> {
        let place = |(id, origin)| PlacedGlyph::new(&self.face, id, self.scale, origin);
        self.set(text).0.into_iter().filter_map(place)
    }

    /// Tells `ink` how much of each pixel a line covers, counted from the line's top left corner.
    pub fn draw(&self, text: &str, mut ink: impl FnMut(i32, i32, f32)) {
        self.outlines(text).for_each(|outline| outline.draw(&mut ink));
    }
}
