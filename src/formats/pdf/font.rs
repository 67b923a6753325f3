//! Text in an embedded font. Each character gets a number of its own, so that even one that the
//! font lacks can be searched for and copied.

use ab_glyph::{Font, FontRef};
use pdf_writer::types::{CidFontType, FontFlags, SystemInfo, UnicodeCmap};
use pdf_writer::{Content, Filter, Name, Rect, Ref, Str};

use super::{PdfFile, deflated};
use crate::font::Weight;
use crate::geometry::Point;

pub const NAME: Name = Name(b"F");
const BASE: Name = Name(b"DejaVuSans");
const SYSTEM: SystemInfo =
    SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"Identity"), supplement: 0 };

/// PDF measures type in these parts of its size.
const THOUSAND: f32 = 1000.0;

pub struct Typeface {
    face: FontRef<'static>,
    /// A character's number is its place here. The first stands for none.
    used: Vec<char>,
}

impl Default for Typeface {
    fn default() -> Self {
        Self { face: Weight::Regular.face(), used: vec!['\0'] }
    }
}

impl Typeface {
    fn share(&self, units: f32) -> f32 {
        units / self.face.units_per_em().unwrap_or(THOUSAND)
    }

    fn advance(&self, letter: char) -> f32 {
        self.share(self.face.h_advance_unscaled(self.face.glyph_id(letter)))
    }

    /// At a size of 1.
    pub fn width(&self, text: &str) -> f32 {
        text.chars().map(|letter| self.advance(letter)).sum()
    }

    pub fn show(&mut self, text: &str, size: f32, at: Point, content: &mut Content) {
        let number = |letter| {
            let place =
                self.used.iter().position(|&known| known == letter).unwrap_or(self.used.len());
            self.used.extend((place == self.used.len()).then_some(letter));
            (place as u16).to_be_bytes()
        };
        let numbers = Vec::from_iter(text.chars().flat_map(number));
        content.begin_text().set_font(NAME, size).next_line(at.x, at.y);
        content.show(Str(&numbers)).end_text();
    }

    pub fn embed(&self, pdf: &mut PdfFile, id: Ref) {
        let [descendant, descriptor, file, glyphs, unicode] = [(); 5].map(|()| pdf.new_id());
        let mut font = pdf.object(id).type0_font(id);
        font.base_font(BASE).encoding_predefined(Name(b"Identity-H"));
        font.descendant_font(descendant).to_unicode(unicode);
        drop(font);
        pdf.object(descendant)
            .cid_font(descendant)
            .subtype(CidFontType::Type2)
            .base_font(BASE)
            .system_info(SYSTEM)
            .font_descriptor(descriptor)
            .cid_to_gid_map_stream(glyphs)
            .widths()
            .consecutive(0, self.used.iter().map(|&letter| THOUSAND * self.advance(letter)));
        let [ascent, descent] = [self.face.ascent_unscaled(), self.face.descent_unscaled()]
            .map(|it| THOUSAND * self.share(it));
        pdf.object(descriptor)
            .font_descriptor(descriptor)
            .name(BASE)
            .flags(FontFlags::NON_SYMBOLIC)
            .bbox(Rect::new(-THOUSAND, descent, 2.0 * THOUSAND, ascent))
            .italic_angle(0.0)
            .ascent(ascent)
            .descent(descent)
            .cap_height(0.8 * ascent)
            .stem_v(90.0)
            .font_file2(file);
        let bytes = Weight::Regular.file();
        pdf.object(file)
            .stream(file, &deflated(bytes))
            .filter(Filter::FlateDecode)
            .pair(Name(b"Length1"), bytes.len() as i32);
        let ids = self.used.iter().flat_map(|&it| self.face.glyph_id(it).0.to_be_bytes());
        pdf.object(glyphs).stream(glyphs, &Vec::from_iter(ids));
        let mut map = UnicodeCmap::<u16>::new(Name(b"Used"), SYSTEM);
        (0..).zip(&self.used).skip(1).for_each(|(number, &letter)| map.pair(number, letter));
        pdf.object(unicode).cmap(unicode, &map.finish());
    }
}
