//! What is drawn beside the maze itself: the logo and text.

pub mod dot_font;
pub mod emblem;
pub mod label;
pub mod logo;
