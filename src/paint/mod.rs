//! How a scene becomes pixels. Every output draws the same [`Frame`]s.

mod board;
mod color;
pub mod dot_font;
mod drawing;
mod emblem;
pub mod flat;
mod frame;
mod label;
mod logo;
mod palette;
mod raster;
mod smooth;
mod sprite;
mod style;
mod terminal_theme;
mod theme;
mod wipe;

pub use board::Board;
pub use color::{Pixel, Rgb};
pub use drawing::{Drawing, Halo, Layer, Sheet, Stroke, Strokes};
pub use emblem::{EmblemColors, emblem};
pub use flat::{FlatPainter, Geometry};
pub use frame::{Frame, Ink, Op, Pattern};
pub use label::{Label, Span};
pub use logo::{Logo, LogoPlace};
pub use palette::{Colors, Gamut, Palette};
pub use raster::Raster;
pub use smooth::{Projection, SMALLEST_LIT_CELL, SmoothPainter};
pub use sprite::Sprite;
pub use style::Style;
pub use terminal_theme::TerminalColors;
pub use theme::Theme;
pub use wipe::Wipe;

use crate::geometry::Rect;
use crate::scene::Scene;

/// Keeps a part of the screen up to date with one scene. It starts on bare floor, and works a
/// bounded amount at a time, so that input is answered during even the largest repaint.
pub trait Painter: Send {
    /// Takes note of what has changed in the scene.
    fn update(&mut self, scene: &mut Scene);

    /// Takes note that an area has lost its pixels.
    fn expose(&mut self, area: Rect);

    fn is_up_to_date(&self, scene: &Scene) -> bool;

    /// Paints some of what is out of date.
    fn paint(&mut self, scene: &mut Scene, frame: &mut Frame);

    /// Adds the whole picture to a sheet, as shapes.
    fn describe(&mut self, scene: &mut Scene, sheet: &mut Sheet);

    /// Whether it shows the time between steps, and a finale.
    fn is_lively(&self) -> bool {
        false
    }

    /// Whether the picture will change with time alone.
    fn is_fading(&self) -> bool {
        false
    }
}
