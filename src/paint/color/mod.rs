//! Colours, themes, and the palette that one maze is drawn with.

pub mod brightness;
pub mod ceiling;
pub mod fresh_theme;
pub mod palette;
pub mod rgb;
pub mod terminal_theme;
pub mod theme;
