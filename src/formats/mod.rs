//! Files: what is in them, and writing them so that nothing is lost.

pub mod apng;
pub mod appender;
pub mod drawn;
mod encoding;
mod fault;
pub mod ffmpeg;
pub mod film;
pub mod gif;
mod interruption;
pub mod json;
mod kind;
mod line_reader;
pub mod mazer;
pub mod output;
pub mod pdf;
pub mod png;
mod reader;
mod record;
pub mod saver_list;
pub mod svg;
pub mod y4m;

pub use encoding::read_text;
pub use fault::{Fault, FaultKind};
pub use kind::Kind;
pub use reader::{Item, Reader, Reading};
pub use record::Record;
