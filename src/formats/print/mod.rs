//! Writes still pictures, puzzle books and plots.

pub mod pdf;
pub mod picture;
pub mod plot;
pub mod png;
pub mod puzzle;
pub mod svg;
