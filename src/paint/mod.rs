//! How a scene becomes pixels. Every output draws the same [`Frame`]s.

pub mod canvas;
mod color;
pub mod decor;
mod factory;
mod look;
mod motion;
mod photo;
mod reveal;
mod scenery;
mod shaded;
mod strokes;
mod styles;
mod viewpoint;

use std::sync::Arc;

#[cfg(feature = "wayland")]
pub use canvas::damage::DamageTracker;
pub use canvas::drawing::{Drawing, Fork, Halo, Layer, Sheet, Stroke, Strokes, UNDERPASS};
pub use canvas::frame::{Fill, Frame, Op, Pattern};
pub use canvas::projection::Projection;
pub use canvas::raster::Raster;
pub use canvas::spare_memory::release_spare_memory;
pub use canvas::sprite::Sprite;
pub use canvas::viewport::{Viewport, Voids};
pub use color::brightness::Brightness;
pub use color::palette::{Colors, Gamut, Palette};
pub use color::rgb::{Pixel, Rgb};
pub use color::terminal_theme::TerminalColors;
pub use color::theme::{Theme, Themes};
pub use decor::emblem::{EmblemColors, emblem};
pub use decor::label::{Label, TextRun};
pub use decor::logo::{Logo, LogoPlace};
pub use factory::{CellSize, Extras, OutputKind, PainterChoice, ROOM_FOR_MARKS};
pub use look::{Intensity, LookSettings};
pub use motion::wipe::Wipe;
pub use photo::{Finish, Fit, Photo, PhotoSpace};
pub use reveal::{FrontLight, Growth, Mixer, Moments, PlacedMaze, Schedule, Spotlight, Sweep};
pub use strokes::SMALLEST_LIT_CELL;
pub use styles::flat::Geometry;
pub use styles::relief::{Outline, ViewAngles};
pub use styles::{Building, Finale, Style, StyleDefaults, UsualRoute};
pub use viewpoint::Viewpoint;

use crate::geometry::Rect;
use crate::scene::Scene;

/// About how many pixels a painter shades in one call.
const PIXELS_AT_ONCE: usize = 1 << 17;

/// Paints the whole of a scene for a mixer to keep, and returns a painter that can go on from there.
pub type Successor = Box<dyn FnOnce(&mut Scene, &mut Mixer) -> Box<dyn Painter> + Send>;

/// Keeps a part of the screen up to date with one scene. A painter assumes that its area starts as
/// bare floor. Each call does a bounded amount of work, so that input is answered during even the
/// largest repaint.
pub trait Painter: Send {
    /// The style that is really drawn, which may be plainer than the style that was asked for.
    fn style(&self) -> &'static Style;

    fn viewpoint(&self) -> Arc<dyn Viewpoint>;

    /// The painter draws nothing outside this area.
    fn area(&self) -> Rect;

    /// Whether the painter computes each pixel, rather than filling rectangles.
    fn is_shaded(&self) -> bool {
        true
    }

    /// Prepares to paint another state of the same maze, on another thread.
    fn successor(&self, _: &Scene) -> Option<Successor> {
        None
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
