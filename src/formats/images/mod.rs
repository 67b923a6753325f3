//! Reads picture files, and directories of them.

pub mod album;
pub mod loader;
pub mod signature;
