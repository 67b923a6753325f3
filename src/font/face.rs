//! The built-in font, DejaVu Sans. It comes with its crate, so text is the same on every machine.

use skrifa::charmap::Charmap;
use skrifa::instance::{LocationRef, Size};
use skrifa::metrics::GlyphMetrics;
use skrifa::outline::OutlinePen;
use skrifa::outline::pen::PathStyle;
use skrifa::raw::TableProvider;
use skrifa::raw::tables::kern::SubtableKind;
use skrifa::{FontRef, MetadataProvider};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Weight {
    Regular,
    Bold,
}

impl Weight {
    pub fn file(self) -> &'static [u8] {
        match self {
            Self::Regular => dejavu::sans::regular(),
            Self::Bold => dejavu::sans::bold(),
        }
    }
}

/// The number of a glyph in the font.
#[derive(Clone, Copy, PartialEq)]
pub struct GlyphId(pub u16);

impl GlyphId {
    /// The box that stands for a character which the font lacks.
    pub const MISSING: Self = Self(0);
}

/// One weight of the font. All its measures are in the font's own units.
pub struct FontFace {
    pub weight: Weight,
    font: FontRef<'static>,
    charmap: Charmap<'static>,
    glyphs: GlyphMetrics<'static>,
    pub units_per_em: f32,
    pub ascent: f32,
    /// The depth below the baseline, as a negative number.
    pub descent: f32,
}

impl FontFace {
    pub fn new(weight: Weight) -> Self {
        let font = FontRef::new(weight.file()).expect("the crate's font is well formed");
        let metrics = font.metrics(Size::unscaled(), LocationRef::default());
        Self {
            weight,
            charmap: font.charmap(),
            glyphs: font.glyph_metrics(Size::unscaled(), LocationRef::default()),
            units_per_em: metrics.units_per_em.into(),
            ascent: metrics.ascent,
            descent: metrics.descent,
            font,
        }
    }

    pub fn glyph(&self, letter: char) -> GlyphId {
        self.charmap.map(letter).map_or(GlyphId::MISSING, |id| GlyphId(id.to_u32() as u16))
    }

    pub fn advance(&self, glyph: GlyphId) -> f32 {
        self.glyphs.advance_width(glyph.0.into()).unwrap_or_default()
    }

    /// The change to the advance of `left` where `right` follows it.
    pub fn kerning(&self, left: GlyphId, right: GlyphId) -> f32 {
        let table = self.font.kern().ok();
        let first = table.and_then(|table| table.subtables().next()?.ok()?.kind().ok());
        let Some(SubtableKind::Format0(pairs)) = first else { return 0.0 };
        pairs.kerning(left.0.into(), right.0.into()).unwrap_or_default() as f32
    }

    pub fn trace(&self, glyph: GlyphId, pen: &mut impl OutlinePen) {
        if let Some(outline) = self.font.outline_glyphs().get(glyph.0.into()) {
            let settings = skrifa::outline::DrawSettings::from(Size::unscaled());
            let settings = settings.with_path_style(PathStyle::HarfBuzz);
            outline.draw(settings, pen).expect("the crate's font is well formed");
        }
    }
}
