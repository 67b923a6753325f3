//! Letters from DejaVu Sans, as coverage. The font comes with its crate, so text is the same on
//! every machine.

use ab_glyph::{Font as _, FontRef, Glyph, GlyphId, PxScaleFont, ScaleFont, point};
use unicode_bidi::{BidiClass, Direction, ParagraphBidiInfo, bidi_class, get_base_direction};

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

/// A glyph in a line. Its measures are in the font's own units.
pub struct Shaped {
    pub id: GlyphId,
    /// What it stands for. Of several that share characters, one has them.
    pub text: String,
    pub advance: f32,
    /// Rightward and upward.
    pub offset: [f32; 2],
    /// Whether it is of a script whose letters join.
    is_cursive: bool,
}

impl Shaped {
    pub fn plain(face: &FontRef, letter: char) -> Self {
        let id = face.glyph_id(letter);
        let advance = face.h_advance_unscaled(id);
        Self { id, text: letter.into(), advance, offset: [0.0; 2], is_cursive: false }
    }
}

pub fn reads_leftward(text: &str) -> bool {
    get_base_direction(text) == Direction::Rtl
}

/// From left to right, for a line with Hebrew or Arabic in it. Others need no shaping.
pub fn shaped(weight: Weight, text: &str) -> Option<Vec<Shaped>> {
    let paragraph = Some(ParagraphBidiInfo::new(text, None)).filter(|it| it.has_rtl())?;
    let face = rustybuzz::Face::from_slice(weight.file(), 0)?;
    let (levels, runs) = paragraph.visual_runs(0..text.len());
    let mut glyphs = Vec::new();
    for run in runs {
        let is_leftward = levels[run.start].is_rtl();
        let run = &text[run];
        let mut buffer = rustybuzz::UnicodeBuffer::new();
        buffer.push_str(run);
        buffer.set_direction(match is_leftward {
            true => rustybuzz::Direction::RightToLeft,
            false => rustybuzz::Direction::LeftToRight,
        });
        let output = rustybuzz::shape(&face, &[], buffer);
        let starts = Vec::from_iter(output.glyph_infos().iter().map(|it| it.cluster as usize));
        for (place, (info, position)) in
            output.glyph_infos().iter().zip(output.glyph_positions()).enumerate()
        {
            let start = starts[place];
            let end = starts.iter().copied().filter(|&it| it > start).min().unwrap_or(run.len());
            let letters = &run[start..end];
            let is_last = starts.get(place + 1) != Some(&start);
            glyphs.push(Shaped {
                id: GlyphId(info.glyph_id as u16),
                // A reader turns a line round character by character.
                text: match (is_last, is_leftward) {
                    (true, true) => letters.chars().rev().collect(),
                    (true, false) => letters.into(),
                    _ => String::new(),
                },
                advance: position.x_advance as f32,
                offset: [position.x_offset as f32, position.y_offset as f32],
                is_cursive: letters.chars().any(|letter| bidi_class(letter) == BidiClass::AL),
            });
        }
    }
    Some(glyphs)
}

pub struct Font {
    weight: Weight,
    face: PxScaleFont<FontRef<'static>>,
    /// Pixels added between letters.
    pub tracking: f32,
}

impl Font {
    /// `height` is that of a line, in pixels.
    pub fn new(weight: Weight, height: f32) -> Self {
        Self { weight, face: weight.face().into_scaled(height), tracking: 0.0 }
    }

    pub fn has(&self, letter: char) -> bool {
        self.face.glyph_id(letter) != GlyphId(0)
    }

    /// Each letter with its place on the baseline, and the width of them all.
    fn set(&self, text: &str) -> (Vec<Glyph>, f32) {
        if let Some(shaped) = shaped(self.weight, text) {
            return self.set_shaped(&shaped);
        }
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

    fn set_shaped(&self, shaped: &[Shaped]) -> (Vec<Glyph>, f32) {
        let scale = self.face.h_scale_factor();
        let mut x = 0.0;
        let place = |Shaped { id, advance, offset, is_cursive, .. }: &Shaped| {
            let position = point(x + offset[0] * scale, self.face.ascent() - offset[1] * scale);
            x += advance * scale + if *advance > 0.0 && !is_cursive { self.tracking } else { 0.0 };
            id.with_scale_and_position(self.face.scale(), position)
        };
        (shaped.iter().map(place).collect(), x)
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
