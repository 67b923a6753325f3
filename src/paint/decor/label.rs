//! A line of text in a strip of its own.

use crate::font::{Font, Weight};
use crate::geometry::{Rect, Size};
use crate::paint::{Frame, Gamut, Op, Palette, Raster, Rgb};

/// The share of the strip's height that the text takes, and the greatest share of its width.
const FILL: (f32, f32) = (0.86, 0.96);

#[derive(Clone, PartialEq)]
pub struct TextRun {
    pub text: String,
    pub weight: Weight,
    pub color: Rgb,
}

impl TextRun {
    pub fn regular(text: impl Into<String>, color: Rgb) -> Self {
        Self { text: text.into(), weight: Weight::Regular, color }
    }

    pub fn bold(text: impl Into<String>, color: Rgb) -> Self {
        Self { weight: Weight::Bold, ..Self::regular(text, color) }
    }
}

pub struct Label {
    strip: Rect,
    floor: Rgb,
    is_crisp: bool,
    spans: Vec<TextRun>,
    /// The area to clear before the text is drawn again. `None` if the label is up to date.
    stale: Option<Rect>,
    drawn: Rect,
}

impl Label {
    /// An empty label. The strip is assumed to show bare floor.
    pub fn new(strip: Rect, palette: &Palette) -> Self {
        let floor = palette.floor;
        let is_crisp = palette.gamut != Gamut::Full;
        Self { strip, floor, is_crisp, spans: Vec::new(), stale: None, drawn: Rect::default() }
    }

    pub fn set(&mut self, spans: Vec<TextRun>) {
        if spans != self.spans {
            self.spans = spans;
            self.stale.get_or_insert(self.drawn);
        }
    }

    pub fn expose(&mut self, area: Rect) {
        if area.clip(self.strip).is_some() {
            self.stale = Some(self.strip);
        }
    }

    pub fn is_up_to_date(&self) -> bool {
        self.stale.is_none()
    }

    /// Draws the text in the middle of the strip, and shrinks it if it would not fit.
    pub fn paint(&mut self, frame: &mut Frame) {
        let Some(stale) = self.stale.take() else { return };
        if self.strip.is_empty() {
            return;
        }
        let span_width = |span: &TextRun, height| Font::new(span.weight, height).width(&span.text);
        let width_at = |height| self.spans.iter().map(|it| span_width(it, height)).sum::<f32>();
        let room = self.strip.width() as f32 * FILL.1;
        let full = self.strip.height() as f32 * FILL.0;
        let height = full * (room / width_at(full).max(1.0)).min(1.0);
        let size =
            Size::new(width_at(height) as i32 + self.spans.len() as i32 + 1, height as i32 + 1);
        let area = self.strip.centre(size).clip(self.strip).unwrap_or_default();
        let mut picture = Raster::new(area, self.floor);
        let mut left = area.left;
        for TextRun { text, weight, color } in &self.spans {
            let font = Font::new(*weight, height);
            font.draw(text, |x, y, cover| {
                // Thin strokes look too light unless their coverage is raised a little.
                let weighted = cover * (1.4 - 0.4 * cover);
                let cover = if self.is_crisp { f32::from(cover > 0.4) } else { weighted };
                picture.blend(left + x, area.top + y, *color, cover);
            });
            left += (font.width(text) + 0.5) as i32;
        }
        frame.fill(self.floor, stale.minus(area));
        frame.ops.push(Op::Picture(picture));
        self.drawn = area;
    }
}
