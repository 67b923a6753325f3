//! What joins a show to real time.

mod clock;
mod meter;
mod view;

pub use clock::Settling;
pub use view::View;
