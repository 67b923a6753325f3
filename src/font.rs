//! Letters from DejaVu Sans, as coverage. The font comes with its crate, so text is the same on
//! every machine.

use ab_glyph::{Font as _, FontRef, Glyph, GlyphId, PxScaleFont, ScaleFont, point};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Weight {
    Regular,
    Bold,
}

impl Weight {
    pub fn face(self) -> FontRef<'static> {
        FontRef::try_from_slice(self.file()).expect("the crate's font is well formed")
    }

    pub fn file(self) -> &'static [u8] {
        match self {
            Self::Regular => dejavu::sans::regular(),
            Self::Bold => dejavu::sans::bold(),
        }
    }
}

pub struct Font {
    face: PxScaleFont<FontRef<'static>>,
    /// Pixels added between letters.
    pub tracking: f32,
}

impl Font {
    /// `height` is that of a line, in pixels.
    pub fn new(weight: Weight, height: f32) -> Self {
        Self { face: weight.face().into_scaled(height), tracking: 0.0 }
    }

    pub fn has(&self, letter: char) -> bool {
        self.face.glyph_id(letter) != GlyphId(0)
    }

    /// Each letter with its place on the baseline, and the width of them all.
    fn set(&self, text: &str) -> (Vec<Glyph>, f32) {
        let mut glyphs = Vec::<Glyph>::new();
        let mut x = 0.0;
        for mut glyph in text.chars().map(|letter| self.face.scaled_glyph(letter)) {
            let advance = self.face.h_advance(glyph.id);
            // An accent that is typed apart has no width, and belongs over the letter before it.
            if let Some(last) = glyphs.last().filter(|_| advance > 0.0) {
                x += self.tracking
                    + self.face.kern(last.id, glyph.id) * f32::from(self.tracking == 0.0);
            }
            glyph.position = point(x, self.face.ascent());
            x += advance;
            glyphs.push(glyph);
        }
        (glyphs, x)
    }

    pub fn width(&self, text: &str) -> f32 {
        self.set(text).1
    }

    /// Those of a line's letters that have one.
    pub fn outlines(&self, text: &str) -> impl Iterator<Item = Outline> {
        self.set(text).0.into_iter().filter_map(|it| self.face.outline_glyph(it)).map(Outline)
    }

    /// Tells `ink` how much of each pixel a line covers, counted from its top left corner.
    pub fn draw(&self, text: &str, mut ink: impl FnMut(i32, i32, f32)) {
        self.outlines(text).for_each(|outline| outline.draw(&mut ink));
    }
}

/// One letter, in its place in a line.
pub struct Outline(ab_glyph::OutlinedGlyph);

impl Outline {
    pub fn draw(&self, mut ink: impl FnMut(i32, i32, f32)) {
        let corner = self.0.px_bounds().min;
        let [left, top] = [corner.x, corner.y].map(|place| place as i32);
        self.0.draw(|x, y, cover| ink(left + x as i32, top + y as i32, cover.min(1.0)));
    }
}
