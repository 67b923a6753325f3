//! Reads text files, and writes files so that nothing is lost.

pub mod cancellation;
pub mod destination;
pub mod encoding;
pub mod file_id;
pub mod interruption;
pub mod line_reader;
pub mod output;
pub mod presence;
pub mod stamp;
