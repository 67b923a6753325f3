//! A line of text in a strip of its own.

use std::sync::Arc;

use crate::font::{Font, Weight};
use crate::geometry::{Rect, Size};
use crate::paint::{Frame, Gamut, Op, Palette, Raster, Rgb};

/// The share of the strip's height that the text takes, and the greatest share of its width.
const FILL: (f32, f32) = (0.86, 0.96);

/// If text covers less than this share of a pixel, the pixel keeps its colour.
const FAINTEST: f32 = 0.0005;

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

/// A run that has been turned into pixels.
struct RasterisedRun {
    run: TextRun,
    height: f32,
    width: f32,
    /// Each pixel that the text touches, and the share of it that the text covers.
    coverage: Vec<(i32, i32, f32)>,
}

impl RasterisedRun {
    fn new(run: &TextRun, height: f32) -> Self {
        let font = Font::new(run.weight, height);
        let mut coverage = Vec::new();
        font.draw(&run.text, |x, y, cover| {
            coverage.extend((cover > FAINTEST).then_some((x, y, cover)))
        });
        Self { run: run.clone(), height, width: font.width(&run.text), coverage }
    }
}

pub struct Label {
    strip: Rect,
    floor: Rgb,
    is_crisp: bool,
    spans: Vec<TextRun>,
    /// The runs that were last drawn. Usually only a number changes, and the other runs are used again.
    rasterised: Vec<Arc<RasterisedRun>>,
    /// The area to clear before the text is drawn again. `None` if the label is up to date.
    stale: Option<Rect>,
    drawn: Rect,
}

impl Label {
    /// An empty label. The strip is assumed to show bare floor.
    pub fn new(strip: Rect, palette: &Palette) -> Self {
        let floor = palette.floor;
        let is_crisp = palette.gamut != Gamut::Full;
        Self {
            strip,
            floor,
            is_crisp,
            spans: Vec::new(),
            rasterised: Vec::new(),
            stale: None,
            drawn: Rect::default(),
        }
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

    /// Turns the runs into pixels, for a line that is `height` pixels high.
    fn rasterise(&mut self, height: f32) {
        let rasterise = |run| match self.cached(run, height) {
            Some(cached) => Arc::clone(cached),
            None => Arc::new(RasterisedRun::new(run, height)),
        };
        self.rasterised = self.spans.iter().map(rasterise).collect();
    }

    fn cached(&self, run: &TextRun, height: f32) -> Option<&Arc<RasterisedRun>> {
        self.rasterised.iter().find(|it| it.run == *run && it.height == height)
    }

    /// The height of a line that fits into the strip.
    fn fitting_height(&self) -> f32 {
        let full = self.strip.height() as f32 * FILL.0;
        let width_of = |run| match self.cached(run, full) {
            Some(cached) => cached.width,
            None => Font::new(run.weight, full).width(&run.text),
        };
        let width: f32 = self.spans.iter().map(width_of).sum();
        full * (self.strip.width() as f32 * FILL.1 / width.max(1.0)).min(1.0)
    }

    /// Draws the text in the middle of the strip, and shrinks it if it would not fit.
    pub fn paint(&mut self, frame: &mut Frame) {
        let Some(stale) = self.stale.take() else { return };
        if self.strip.is_empty() {
            return;
        }
        let height = self.fitting_height();
        self.rasterise(height);
        let width: f32 = self.rasterised.iter().map(|it| it.width).sum();
        let size = Size::new(width as i32 + self.spans.len() as i32 + 1, height as i32 + 1);
        let area = self.strip.centre(size).clip(self.strip).unwrap_or_default();
        let mut picture = Raster::new(area, self.floor);
        let mut left = area.left;
        for RasterisedRun { run, width, coverage, .. } in self.rasterised.iter().map(Arc::as_ref) {
            for &(x, y, cover) in coverage {
                // Thin strokes look too light unless their coverage is raised a little.
                let weighted = cover * (1.4 - 0.4 * cover);
                let cover = if self.is_crisp { f32::from(cover > 0.4) } else { weighted };
                picture.blend(left + x, area.top + y, run.color, cover);
            }
            left += (width + 0.5) as i32;
        }
        frame.fill(self.floor, stale.minus(area));
        frame.ops.push(Op::Picture(picture));
        self.drawn = area;
    }
}
