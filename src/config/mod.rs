//! Settings as plain values, a small struct for each concern, and the X resources that feed them.

mod files;
mod geometry;
mod monitor;
pub mod resources;
mod show;
mod timing;
mod window;

pub use files::{
    FileSettings, Format, InstallSettings, MaskSource, PlaySettings, Sources, ThemeSource,
};
pub use geometry::{Offset, WindowGeometry};
pub use monitor::{MonitorChoice, MonitorNames};
pub use show::{ClockFormat, LookSettings, MazeSettings, ShowSettings};
pub use timing::Timing;
pub use window::{Backend, Layer, Placement, Target, VisualChoice, VisualClass, WindowSettings};
