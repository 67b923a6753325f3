//! Reads and writes files of mazes. `table.rs` lists the formats.

pub mod appender;
pub mod bulk;
pub mod detect;
pub mod drawn;
pub mod fault;
pub mod json;
pub mod maze_file;
pub mod mazer;
pub mod reader;
pub mod record;
pub mod table;
pub mod writer;
