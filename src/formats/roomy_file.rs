//! A file that leaves no memory behind when a decoder has read it whole.
//!
//! Once glibc has seen a block of up to 32 MB freed, it keeps later ones of that size for good. A
//! larger block always goes back to the system, and its unused part costs nothing.

use std::fs::File;
use std::io::{Read, Result, Seek, SeekFrom};

const ALWAYS_RETURNED: usize = 33 << 20;

pub struct RoomyFile(pub File);

impl Read for RoomyFile {
    fn read(&mut self, buffer: &mut [u8]) -> Result<usize> {
        self.0.read(buffer)
    }

    fn read_to_end(&mut self, buffer: &mut Vec<u8>) -> Result<usize> {
        buffer.try_reserve(ALWAYS_RETURNED)?;
        self.0.read_to_end(buffer)
    }
}

impl Seek for RoomyFile {
    fn seek(&mut self, place: SeekFrom) -> Result<u64> {
        self.0.seek(place)
    }
}
