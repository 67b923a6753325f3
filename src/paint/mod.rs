//! Inks and rectangles: how cells become pixels. Every output draws the same [`Frame`]s.

mod batch;
mod color;
mod easel;
mod emblem;
pub mod font;
mod frame;
mod geometry;
mod logo;
mod palette;
mod raster;
mod rect;
mod scene;
mod sprite;
mod theme;

pub use color::Rgb;
pub use easel::Easel;
pub use emblem::emblem;
pub use frame::{Frame, Ink, Op, Pattern};
pub use geometry::Geometry;
pub use logo::Logo;
pub use palette::{Colors, Gamut, Palette};
pub use raster::Raster;
pub use rect::{Rect, Size};
pub use scene::Scene;
pub use sprite::Sprite;
pub use theme::Theme;
