//! Lines of text in strips that the maze keeps clear.

use super::Stage;
use crate::paint::{Frame, Rect, Rgb, Size, font};

/// A strip is this many dots high.
const STRIP: i32 = 15;

/// The size of the font's dots on this stage.
pub(super) fn dot(stage: &Stage) -> i32 {
    (2.0 * stage.scale()).round() as i32
}

pub(super) fn strip_height(dot: i32) -> i32 {
    STRIP * dot
}

/// A line made of differently coloured parts.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Caption(pub Vec<(Rgb, String)>);

impl Caption {
    /// Clears the strip and centres the text in it, smaller than `dot` if it would not fit.
    pub fn draw(&self, strip: Rect, dot: i32, floor: Rgb, frame: &mut Frame) {
        let whole: String = self.0.iter().map(|(_, text)| text.as_str()).collect();
        let dot = (strip.width() / (font::measure(&whole, 1).width + 4)).clamp(1, dot);
        let Rect { left: mut x, top, .. } = strip.centre(font::measure(&whole, dot));
        frame.fill(floor, [strip]);
        for (color, text) in &self.0 {
            frame.fill(*color, font::dots(text, x, top, dot).filter_map(|dot| dot.clip(strip)));
            x += font::measure(text, dot).width + dot;
        }
    }
}

/// The strip along the bottom of a window that holds the `-fps` figures.
#[derive(Clone, Copy)]
pub struct Footer {
    pub strip: Rect,
    dot: i32,
}

impl Footer {
    /// Takes the strip out of a stage. `text_height` is for a font other than the built-in one.
    pub fn cut_from(stage: &mut Stage, text_height: Option<i32>) -> Self {
        let Size { width, height } = stage.size;
        let dot = dot(stage);
        let wanted = text_height.map_or(strip_height(dot), |text| text + 4 * dot);
        stage.size.height -= wanted.min(height / 2);
        Self { strip: Rect { left: 0, top: stage.size.height, right: width, bottom: height }, dot }
    }

    /// Where text of this height has its top left corner.
    pub fn text_corner(self, text_height: i32) -> (i32, i32) {
        (4 * self.dot, self.strip.top + (self.strip.height() - text_height) / 2)
    }

    pub fn draw(self, text: &str, color: Rgb, floor: Rgb, frame: &mut Frame) {
        let (x, y) = self.text_corner(font::measure(text, self.dot).height);
        frame.fill(floor, [self.strip]);
        frame.fill(color, font::dots(text, x, y, self.dot).filter_map(|dot| dot.clip(self.strip)));
    }
}
