//! Orders and joins the letters of a line that has Hebrew or Arabic in it.

use harfrust::{Buffer, ShapeOptions, ShaperFont};
use unicode_bidi::{BidiClass, Direction, ParagraphBidiInfo, bidi_class, get_base_direction};

use super::{FontFace, GlyphId};

/// A glyph in a line. Its measures are in the font's own units.
pub struct Shaped {
    pub id: GlyphId,
    /// The characters that the glyph stands for. If several glyphs share some characters, only one
    /// of the glyphs has them here.
    pub text: String,
    pub advance: f32,
    /// The glyph's shift to the right and upward.
    pub offset: [f32; 2],
    /// Whether the glyph belongs to a script whose letters join.
    pub(super) is_cursive: bool,
}

impl Shaped {
    pub fn plain(face: &FontFace, letter: char) -> Self {
        let id = face.glyph(letter);
        Self {
            id,
            text: letter.into(),
            advance: face.advance(id),
            offset: [0.0; 2],
            is_cursive: false,
        }
    }
}

pub fn reads_leftward(text: &str) -> bool {
    get_base_direction(text) == Direction::Rtl
}

/// The line's glyphs from left to right, or `None` if the line needs no shaping.
pub fn shaped(face: &FontFace, text: &str) -> Option<Vec<Shaped>> {
    let paragraph = Some(ParagraphBidiInfo::new(text, None)).filter(|it| it.has_rtl())?;
    let font = harfrust::Font::new(face.weight.file(), 0)?;
    let font = ShaperFont::new(&font);
    let (levels, runs) = paragraph.visual_runs(0..text.len());
    let mut glyphs = Vec::new();
    for run in runs {
        let is_leftward = levels[run.start].is_rtl();
        let run = &text[run];
        let mut buffer = Buffer::new();
        buffer.push_str(run);
        buffer.set_direction(if is_leftward {
            harfrust::Direction::RightToLeft
        } else {
            harfrust::Direction::LeftToRight
        });
        buffer.guess_segment_properties();
        harfrust::shape(&font, &mut buffer, ShapeOptions::default()).ok()?;
        let starts = Vec::from_iter(buffer.glyph_infos().iter().map(|it| it.cluster as usize));
        for (place, (info, position)) in
            buffer.glyph_infos().iter().zip(buffer.glyph_positions()).enumerate()
        {
            let start = starts[place];
            let end = starts.iter().copied().filter(|&it| it > start).min().unwrap_or(run.len());
            let letters = &run[start..end];
            let is_last = starts.get(place + 1) != Some(&start);
            glyphs.push(Shaped {
                id: GlyphId(info.glyph_id as u16),
                // A PDF reader reverses a right-to-left line character by character.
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
