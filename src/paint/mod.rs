//! How a scene becomes pixels. Every output draws the same [`Frame`]s.

mod color;
mod damage;
pub mod dot_font;
mod drawing;
mod emblem;
mod factory;
mod fades;
mod flat;
mod frame;
mod fresh_theme;
mod label;
pub mod lanes;
mod logo;
mod look;
mod palette;
mod passages;
mod photo;
mod projection;
mod pulse;
mod raster;
mod relief;
mod smooth;
mod sprite;
mod style;
mod terminal_theme;
mod theme;
mod viewport;
mod wipe;

pub use color::{Pixel, Rgb};
#[cfg(feature = "wayland")]
pub use damage::DamageTracker;
pub use drawing::{Drawing, Fork, Halo, Layer, Sheet, Stroke, Strokes, UNDERPASS};
pub use emblem::{EmblemColors, emblem};
pub use factory::{CellSize, Extras, Occasion, PainterChoice, ROOM_FOR_MARKS};
pub use flat::Geometry;
pub use frame::{Fill, Frame, Op, Pattern};
pub use label::{Label, Span};
pub use logo::{Logo, LogoPlace};
pub use look::{Intensity, LookSettings};
pub use palette::{Colors, Gamut, Palette};
pub use photo::Photo;
pub use projection::Projection;
pub use raster::Raster;
pub use relief::{Outline, View, footprint};
pub use smooth::SMALLEST_LIT_CELL;
pub use sprite::Sprite;
pub use style::Style;
pub use terminal_theme::TerminalColors;
pub use theme::Theme;
pub use viewport::Viewport;
pub use wipe::Wipe;

use crate::geometry::{Direction, Point, Rect};
use crate::scene::Scene;

/// Keeps a part of the screen up to date with one scene. It starts on bare floor, and works a
/// bounded amount at a time, so that input is answered during even the largest repaint.
pub trait Painter: Send {
    /// The one that it really draws, which is plainer than was asked for where it has to be.
    fn style(&self) -> Style;

    /// Where the maze's cells lie among the pixels; roughly, if they are seen in perspective.
    fn projection(&self) -> Projection;

    /// The place in the maze's plan that a pixel shows.
    fn place_at(&self, pixel: Point) -> Point {
        self.projection().unproject(pixel)
    }

    /// The way in the plan that an arrow key points.
    fn way_of(&self, arrow: Direction) -> Point {
        arrow.step()
    }

    /// Takes note of what has changed in the scene.
    fn update(&mut self, scene: &mut Scene);

    /// Takes note that an area has lost its pixels.
    fn expose(&mut self, area: Rect);

    fn is_up_to_date(&self, scene: &Scene) -> bool;

    /// Paints some of what is out of date.
    fn paint(&mut self, scene: &mut Scene, frame: &mut Frame);

    /// Adds the whole picture to a sheet, as shapes.
    fn describe(&mut self, scene: &mut Scene, sheet: &mut Sheet);

    /// Paints one area on bare floor, for a picture that is never all in memory.
    fn paint_band(&mut self, scene: &Scene, band: Rect, frame: &mut Frame);

    /// Whether the picture will change with time alone.
    fn is_fading(&self) -> bool {
        false
    }
}
