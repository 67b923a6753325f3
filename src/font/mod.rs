//! Lays out and draws lines of text in the built-in font.

mod face;
mod glyph;
mod shaping;

pub use face::{FontFace, GlyphId, Weight};
use glyph::PlacedGlyph;
pub use shaping::{Shaped, reads_leftward, shaped};

pub struct Font {
    face: FontFace,
    /// The number of pixels per font unit.
    scale: f32,
    /// The extra space between letters, in pixels.
    pub tracking: f32,
}

/// Each glyph with the start of its baseline, and the width of the whole line.
type LineLayout = (Vec<(GlyphId, [f32; 2])>, f32);

impl Font {
    /// `height` is the height of a line, in pixels.
    pub fn new(weight: Weight, height: f32) -> Self {
        let face = FontFace::new(weight);
        Self { scale: height / (face.ascent - face.descent), face, tracking: 0.0 }
    }

    pub fn has(&self, letter: char) -> bool {
        self.face.glyph(letter) != GlyphId::MISSING
    }

    fn baseline(&self) -> f32 {
        self.scale * self.face.ascent
    }

    fn lay_out(&self, text: &str) -> LineLayout {
        if let Some(shaped) = shaped(&self.face, text) {
            return self.lay_out_shaped(&shaped);
        }
        let mut glyphs: Vec<(GlyphId, _)> = Vec::new();
        let mut x = 0.0;
        for id in text.chars().map(|letter| self.face.glyph(letter)) {
            let advance = self.scale * self.face.advance(id);
            // A combining accent has no width, and belongs over the letter before it.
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

    fn lay_out_shaped(&self, shaped: &[Shaped]) -> LineLayout {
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
        self.lay_out(text).1
    }

    /// The letters of a line that have an outline.
    pub fn outlines(&self, text: &str) -> impl Iterator<Item = PlacedGlyph> {
        let place = |(id, origin)| PlacedGlyph::new(&self.face, id, self.scale, origin);
        self.lay_out(text).0.into_iter().filter_map(place)
    }

    /// Calls `ink` with each pixel and the share of it that the text covers. Pixels are counted
    /// from the line's top left corner.
    pub fn draw(&self, text: &str, mut ink: impl FnMut(i32, i32, f32)) {
        self.outlines(text).for_each(|outline| outline.draw(&mut ink));
    }
}
