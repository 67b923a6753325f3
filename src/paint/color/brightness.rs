//! Dims a whole show.

use crate::paint::{Frame, Op, Rgb, Sheet};

/// A percentage of the usual brightness. It scales the levels of sRGB and not the amount of light, so equal
/// steps look about equal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Brightness(u8);

impl Default for Brightness {
    fn default() -> Self {
        Self(100)
    }
}

impl Brightness {
    pub fn of_percent(percent: u8) -> Self {
        Self(percent)
    }

    /// The factor for a level, in 256ths.
    fn factor(self) -> u16 {
        (u16::from(self.0) * 256 + 50) / 100
    }

    pub fn dimmed(self, Rgb(levels): Rgb) -> Rgb {
        Rgb(levels.map(|level| scaled(level, self.factor())))
    }

    pub fn dim_frame(self, frame: &mut Frame) {
        if self == Self::default() {
            return;
        }
        let factors = [self.factor(), self.factor(), self.factor(), 256];
        for op in &mut frame.ops {
            match op {
                Op::Fill(fill, _) => {
                    fill.color = self.dimmed(fill.color);
                    fill.stipple =
                        fill.stipple.map(|(pattern, ground)| (pattern, self.dimmed(ground)));
                }
                Op::Picture(picture) => {
                    for pixel in picture.pixels_mut() {
                        *pixel = std::array::from_fn(|it| scaled(pixel[it], factors[it]));
                    }
                }
            }
        }
    }

    pub fn dim_sheet(self, sheet: &mut Sheet) {
        self.dim_frame(&mut sheet.frame);
        for drawing in &mut sheet.drawings {
            drawing.floor = self.dimmed(drawing.floor);
            for stroke in drawing.strokes.lower.iter_mut().chain(&mut drawing.strokes.upper) {
                stroke.colors = stroke.colors.map(|color| self.dimmed(color));
            }
            if let Some(halo) = &mut drawing.halo {
                halo.core_color = self.dimmed(halo.core_color);
            }
        }
    }
}

#[inline]
fn scaled(level: u8, factor: u16) -> u8 {
    ((u16::from(level) * factor + 128) >> 8) as u8
}
