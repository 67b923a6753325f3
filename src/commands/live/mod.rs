//! What joins a show to real time.

mod clock;
mod meter;
mod screen;
mod view;

pub use screen::Screen;
pub use view::View;
