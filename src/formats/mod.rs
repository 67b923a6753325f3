//! Files: what is in them, and writing them so that nothing is lost.

pub mod apng;
pub mod appender;
mod encoding;
pub mod ffmpeg;
pub mod film;
pub mod gif;
mod interruption;
pub mod json;
pub mod mazer;
pub mod output;
pub mod png;
pub mod saver_list;
pub mod svg;
pub mod text;
pub mod y4m;

pub use encoding::read_text;
