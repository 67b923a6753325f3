//! Everything that talks to the X server.

mod bell;
mod colors;
mod display;
mod events;
mod keyboard;
mod monitors;
mod properties;
pub mod resources;
mod settings;
mod surface;
mod target;
mod visual;
mod window;

pub use bell::Bell;
pub use display::{Display, outcome};
pub use events::{Events, Input};
pub use keyboard::Key;
pub use settings::{Placement, Target, WindowGeometry, WindowSettings};
pub use surface::{CoreFont, Surface};
pub use target::Pane;
pub use visual::VisualChoice;
