//! Settings as plain values, a small struct for each concern, and the files and X resources that
//! feed them.

mod clock_format;
pub mod folders;
mod geometry;
mod inputs;
mod monitor;
mod palettes;
mod presets;
mod request;
pub mod resources;
mod settle;
mod show;
mod themes;
mod timing;
pub mod toml_file;
mod window;
mod xscreensaver;

pub use clock_format::ClockFormat;
pub use geometry::{Offset, WindowGeometry};
pub use monitor::{MonitorChoice, MonitorNames};
pub use presets::PhotoPreset;
pub use request::{
    FileSettings, InstallSettings, MaskSource, PlaySettings, Request, SettingsFile, Source,
    Sources, ThemeSource,
};
pub use resources::{Resources, ServerResources};
pub use settle::{Settings, Surroundings, Task, settle};
pub use show::{MazeSettings, Mood, ShowSettings};
pub use timing::Timing;
pub use window::{
    Backend, Placement, Target, VisualChoice, VisualClass, WallpaperLayer, WindowSettings,
};
