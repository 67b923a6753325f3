//! Appends lines to a file that other processes may be appending to. Each batch is written
//! completely or not at all.

use std::fs::{File, OpenOptions};
use std::io::{self, BufRead, Write};
use std::os::unix::fs::FileExt;
use std::path::Path;

use anyhow::{Result, bail};
use encoding_rs::Encoding;

use super::bulk::Batch;
use super::json;
use super::mazer::LINE_END;
use super::reader::{self, identify};
use crate::formats::io::encoding::encoded;
use crate::formats::io::interruption::uninterrupted;
use crate::formats::{Consumer, Detected, FaultKind, Format, Item, Medium, ReadOptions};

pub struct Appender<'a> {
    path: &'a Path,
    file: File,
    /// Whether the file is a pipe or a device, which cannot be read back or truncated.
    pub is_stream: bool,
    keeps_lock: bool,
    /// The format of the new lines. It becomes `None` once the file's contents have been checked
    /// against it.
    unchecked: Option<&'static Format>,
}

impl<'a> Appender<'a> {
    pub fn open(path: &'a Path, format: &'static Format) -> io::Result<Self> {
        let is_stream = path.metadata().is_ok_and(|old| !old.is_file());
        // A pipe is opened only for writing. If we also held its reading end, we would never see
        // its reader leave.
        let file = OpenOptions::new().read(!is_stream).append(true).create(true).open(path)?;
        Ok(Self { path, file, is_stream, keeps_lock: false, unchecked: Some(format) })
    }

    /// What a file holds, or `None` if it is missing or has nothing but line ends.
    pub fn contents(path: &Path) -> Option<Detected> {
        path.metadata().ok().filter(|file| file.is_file())?;
        let (detected, mut text) = identify(File::open(path).ok()?, None).ok()?;
        let start = text.fill_buf().ok()?;
        if start.iter().all(|byte| LINE_END.contains(byte)) {
            return None;
        }
        // Recognising our own JSON by its start avoids reading a first maze that may take
        // gigabytes.
        let is_our_json = start.starts_with(json::START);
        Some(match detected {
            Ok(format) if format.medium != Medium::Data || is_our_json => Ok(format),
            Ok(format) if has_a_maze(path, format) => Ok(format),
            Ok(_) => Err("text that is not a maze"),
            Err(other) => Err(other),
        })
    }

    fn check(&mut self) -> Result<()> {
        let Some(ours) = self.unchecked.take() else { return Ok(()) };
        let (held, fix) = match Self::contents(self.path) {
            Some(Ok(held)) if held != ours && held.medium == Medium::Data => {
                (held.name, format!("give -format {}, or ", held.name))
            }
            Some(Ok(held)) if held != ours => (held.name, String::new()),
            Some(Err(look)) => (look, String::new()),
            _ => return Ok(()),
        };
        let Self { path, .. } = self;
        let ours = ours.name;
        bail!(
            "cannot append {ours} mazes to {path:?}, which holds {held}; {fix}choose another file"
        )
    }

    /// Keeps other appenders waiting until this one is dropped.
    pub fn keep_lock(&mut self) -> Result<()> {
        self.keeps_lock = true;
        self.file.lock()?;
        self.check()
    }

    pub fn append(&mut self, lines: Batch) -> Result<()> {
        if self.is_stream {
            return Ok(lines(&mut self.file)?);
        }
        // The lock stops another appender from writing between our lines. It also protects that
        // appender's lines when a failed batch is truncated.
        self.file.lock()?;
        self.check()?;
        let result = uninterrupted(|_| {
            let length = self.file.metadata()?.len();
            self.write_after(length, lines).inspect_err(|_| drop(self.file.set_len(length)))
        });
        Ok(if self.keeps_lock { result } else { result.and(self.file.unlock()) }?)
    }

    fn write_after(&self, length: u64, lines: Batch) -> io::Result<()> {
        let mut file = &self.file;
        let mut pair = vec![0; length.min(2) as usize];
        file.read_exact_at(&mut pair, 0)?;
        // The byte-order mark of UTF-8 has three bytes, so only the marks of UTF-16 are found here.
        let utf16 = Encoding::for_bom(&pair).map(|(encoding, _)| encoding);
        file.read_exact_at(&mut pair, length.saturating_sub(2))?;
        if utf16.is_some() && length % 2 == 1 {
            file.write_all(&[0])?;
        }
        let mut out = Consumer(|ascii: &[u8]| file.write_all(&encoded(ascii, utf16)));
        if length > 0 && !LINE_END.chunks(1).any(|end| pair.ends_with(&encoded(end, utf16))) {
            out.write_all(LINE_END)?;
        }
        lines(&mut out)
    }
}

/// Whether the file really holds a maze. Plain notes can look like damaged Mazer records, and other
/// programs write JSON too.
fn has_a_maze(path: &Path, format: &'static Format) -> bool {
    let read_options = ReadOptions { format: Some(format), ..ReadOptions::default() };
    let Ok(items) = File::open(path).and_then(|file| reader::open(file, read_options)) else {
        return false;
    };
    items.map_while(Result::ok).any(|item| match item {
        Item::Record(Ok(_)) => true,
        // A tiny record is ambiguous if it is a valid maze in two sizes.
        Item::Record(Err(fault)) => fault.kind == FaultKind::Ambiguous,
        Item::Title(_) => false,
    })
}
