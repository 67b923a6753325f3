//! Text in an embedded font, of which only the glyphs that are used go into the file. Each character
//! gets a number of its own, so that even one that the font lacks can be searched for and copied.

use pdf_writer::types::{CidFontType, FontFlags, SystemInfo, UnicodeCmap};
use pdf_writer::{Content, Filter, Name, Rect, Ref, Str};
use subsetter::GlyphRemapper;

use super::{PdfFile, deflated};
use crate::font::{FontFace, GlyphId, Shaped, Weight, shaped};
use crate::geometry::Point;

pub const NAME: Name = Name(b"F");
/// A name that starts with six capitals and a plus marks a subset of a font.
const BASE: Name = Name(b"MAZEAA+DejaVuSans");
const SYSTEM: SystemInfo =
    SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"Identity"), supplement: 0 };

/// PDF measures glyphs in thousandths of the type size.
const THOUSAND: f32 = 1000.0;

pub struct Typeface {
    face: FontFace,
    /// Each glyph with the text that it stands for. A glyph's number in the PDF is its index here.
    used: Vec<(GlyphId, String)>,
}

impl Default for Typeface {
    fn default() -> Self {
        Self { face: FontFace::new(Weight::Regular), used: vec![(GlyphId::MISSING, String::new())] }
    }
}

impl Typeface {
    fn share(&self, units: f32) -> f32 {
        units / self.face.units_per_em
    }

    fn advance(&self, id: GlyphId) -> f32 {
        self.share(self.face.advance(id))
    }

    fn glyphs(&self, text: &str) -> Vec<Shaped> {
        let plain = |letter: char| Shaped::plain(&self.face, letter);
        shaped(&self.face, text).unwrap_or_else(|| text.chars().map(plain).collect())
    }

    /// The width of the text at a type size of 1.
    pub fn width(&self, text: &str) -> f32 {
        self.glyphs(text).iter().map(|glyph| self.share(glyph.advance)).sum()
    }

    pub fn show(&mut self, text: &str, size: f32, mut at: Point, content: &mut Content) {
        content.begin_text().set_font(NAME, size);
        for Shaped { id, text, advance, offset, .. } in self.glyphs(text) {
            let glyph = (id, text);
            let number =
                self.used.iter().position(|known| *known == glyph).unwrap_or(self.used.len());
            if number == self.used.len() {
                self.used.push(glyph);
            }
            let Point { x, y } =
                at + Point::new(self.share(offset[0]), self.share(offset[1])) * size;
            content
                .set_text_matrix([1.0, 0.0, 0.0, 1.0, x, y])
                .show(Str(&(number as u16).to_be_bytes()));
            at.x += self.share(advance) * size;
        }
        content.end_text();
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
            .consecutive(0, self.used.iter().map(|&(id, _)| THOUSAND * self.advance(id)));
        let [ascent, descent] =
            [self.face.ascent, self.face.descent].map(|it| THOUSAND * self.share(it));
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
        let mut kept = GlyphRemapper::new();
        let ids =
            Vec::from_iter(self.used.iter().flat_map(|(id, _)| kept.remap(id.0).to_be_bytes()));
        let bytes = &subsetter::subset(Weight::Regular.file(), 0, &kept)
            .expect("the crate's font is well formed");
        pdf.object(file)
            .stream(file, &deflated(bytes))
            .filter(Filter::FlateDecode)
            .pair(Name(b"Length1"), bytes.len() as i32);
        pdf.object(glyphs).stream(glyphs, &ids);
        let mut map = UnicodeCmap::<u16>::new(Name(b"Used"), SYSTEM);
        for (number, (_, text)) in (0..).zip(&self.used).filter(|(_, (_, text))| !text.is_empty()) {
            map.pair_with_multiple(number, text.chars());
        }
        pdf.object(unicode).cmap(unicode, &map.finish());
    }
}
