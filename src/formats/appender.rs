//! Adds lines to a file that others may be adding to, each batch whole or not at all.

use std::fs::{File, OpenOptions};
use std::io::{self, Write};
use std::os::unix::fs::FileExt;
use std::path::Path;

use super::encoding::{encoded, utf16_of};
use super::interruption::uninterrupted;
use super::mazer::LINE_END;

pub struct Appender {
    file: File,
    /// A pipe or a device, from which nothing can be read or taken back.
    pub is_stream: bool,
    keeps_lock: bool,
}

impl Appender {
    pub fn open(path: &Path) -> io::Result<Self> {
        let is_stream = path.metadata().is_ok_and(|old| !old.is_file());
        // A pipe that we had open for reading too would never close.
        let file = OpenOptions::new().read(!is_stream).append(true).create(true).open(path)?;
        Ok(Self { file, is_stream, keeps_lock: false })
    }

    /// Keeps other appenders waiting until this one is dropped.
    pub fn keep_lock(&mut self) -> io::Result<()> {
        self.keeps_lock = true;
        self.file.lock()
    }

    pub fn append(&mut self, lines: &[u8]) -> io::Result<()> {
        if self.is_stream {
            return self.file.write_all(lines);
        }
        // The lock keeps another appender's lines out from between ours, and from being cut off
        // along with a batch that fails.
        self.file.lock()?;
        let result = uninterrupted(|_| {
            let length = self.file.metadata()?.len();
            self.write_after(length, lines).inspect_err(|_| drop(self.file.set_len(length)))
        });
        if self.keeps_lock { result } else { result.and(self.file.unlock()) }
    }

    fn write_after(&self, length: u64, lines: &[u8]) -> io::Result<()> {
        let mut file = &self.file;
        let mut utf16 = None;
        if length > 0 {
            let mut pair = vec![0; length.min(2) as usize];
            file.read_exact_at(&mut pair, 0)?;
            utf16 = utf16_of(&pair);
            file.read_exact_at(&mut pair, length.saturating_sub(2))?;
            if utf16.is_some() && length % 2 == 1 {
                file.write_all(&[0])?;
            }
            if !LINE_END.chunks(1).any(|end| pair.ends_with(&encoded(end, utf16))) {
                file.write_all(&encoded(LINE_END, utf16))?;
            }
        }
        file.write_all(&encoded(lines, utf16))
    }
}
