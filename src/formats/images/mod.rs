//! Reads picture files, and directories of them.

pub mod album;
mod color_profile;
pub mod decoder;
mod image_magick;
pub mod loader;
mod photo_file;
pub mod signature;
pub mod slideshow;
mod walk;
