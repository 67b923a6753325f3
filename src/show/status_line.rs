//! Lines of text in the dot font, in strips that the maze keeps clear.

use crate::geometry::{Rect, Size};
use crate::paint::decor::dot_font as font;
use crate::paint::{Frame, Palette, Rgb, Viewport};

/// The height of a strip, in the font's dots.
const STRIP: i32 = 15;

/// The size of one of the font's dots on this viewport, in pixels.
pub(super) fn dot(viewport: &Viewport) -> i32 {
    (2.0 * viewport.scale()).round() as i32
}

pub(super) fn strip_height(dot: i32) -> i32 {
    STRIP * dot
}

/// Clears the strip and centres a line of text in it. The dots are made smaller than `dot` if the
/// line would not fit. Text between `|` characters is drawn in the accent colour.
pub(super) fn draw(line: &str, strip: Rect, dot: i32, palette: &Palette, frame: &mut Frame) {
    let whole = line.replace('|', "");
    let dot = (strip.width() / (font::measure(&whole, 1).width + 4)).clamp(1, dot);
    let Rect { left: mut x, top, .. } = strip.centre(font::measure(&whole, dot));
    frame.fill(palette.floor, [strip]);
    for (text, color) in line.split('|').zip([palette.text(), palette.accent()].into_iter().cycle())
    {
        frame.fill(color, font::dots(text, x, top, dot).filter_map(|dot| dot.clip(strip)));
        x += font::measure(text, dot).width + dot;
    }
}

/// The strip along the bottom of a window that holds the `-fps` figures.
#[derive(Clone, Copy, Default)]
pub struct Footer {
    pub strip: Rect,
    dot: i32,
}

impl Footer {
    /// Takes the strip off the bottom of a viewport. `text_height` is the height in pixels of the
    /// font to be used, or `None` for the built-in font.
    pub fn cut_from(viewport: &mut Viewport, text_height: Option<i32>) -> Self {
        let Size { width, height } = viewport.size;
        let dot = dot(viewport);
        let wanted = text_height.map_or(strip_height(dot), |text| text + 4 * dot);
        viewport.footer = wanted.min(height / 2);
        viewport.size.height -= viewport.footer;
        let strip = Rect { left: 0, top: viewport.size.height, right: width, bottom: height };
        Self { strip, dot }
    }

    /// The top left corner for text that is `text_height` pixels high.
    pub fn text_corner(self, text_height: i32) -> [i32; 2] {
        [4 * self.dot, self.strip.top + (self.strip.height() - text_height) / 2]
    }

    pub fn draw(self, text: &str, color: Rgb, floor: Rgb, frame: &mut Frame) {
        let [x, y] = self.text_corner(font::measure(text, self.dot).height);
        frame.fill(floor, [self.strip]);
        frame.fill(color, font::dots(text, x, y, self.dot).filter_map(|dot| dot.clip(self.strip)));
    }
}
