//! Splits a file into lines with any kind of line end. A line that is too long is skipped without
//! being kept in memory.

use std::io::{self, BufRead};
use std::ops::Range;

use crate::maze::Dimensions;

/// The longest line in bytes: the longest record, with room for blanks around it.
const LONGEST: usize = Dimensions::MAX_CELLS + 4096;

/// The longest line of JSON in bytes. It fits the largest maze that is written as JSON, even with
/// added spaces.
pub const LONGEST_JSON: usize = 1 << 30;

/// The blanks that may surround a record. A space may also be one of the record's rooms. A
/// byte-order mark appears where files were joined, and the lone Ctrl-Z at the end of a UTF-16 file
/// decodes to U+FFFD.
const BLANKS: [&str; 7] = [" ", "\t", "\x1a", "\x0c", "\u{a0}", "\u{feff}", "\u{fffd}"];

pub struct Line {
    pub number: u64,
    /// Empty if the line is too long.
    pub bytes: Vec<u8>,
    pub too_long: bool,
    /// The range of the line without its leading and trailing blanks.
    pub core: Range<usize>,
}

impl Line {
    fn new(number: u64, bytes: Vec<u8>) -> Self {
        let mut core = bytes.as_slice();
        while let Some(rest) = BLANKS.iter().find_map(|blank| core.strip_prefix(blank.as_bytes())) {
            core = rest;
        }
        let start = bytes.len() - core.len();
        while let Some(rest) = BLANKS.iter().find_map(|blank| core.strip_suffix(blank.as_bytes())) {
            core = rest;
        }
        if is_fence(core) {
            return Self::new(number, Vec::new());
        }
        Self { number, core: start..start + core.len(), bytes, too_long: false }
    }

    pub fn core(&self) -> &[u8] {
        &self.bytes[self.core.clone()]
    }

    /// How many spaces lie right before the core, and right after it.
    pub fn spaces(&self) -> (usize, usize) {
        let is_space = |byte: &&u8| **byte == b' ';
        let before = self.bytes[..self.core.start].iter().rev().take_while(is_space).count();
        (before, self.bytes[self.core.end..].iter().take_while(is_space).count())
    }

    /// The core, extended by `before` and `after` of the spaces around it, which then count as
    /// rooms.
    pub fn widened(&self, before: usize, after: usize) -> &[u8] {
        &self.bytes[self.core.start - before..self.core.end + after]
    }
}

/// Whether a line opens or closes a block of code in Markdown, as "```text" does. It reads as
/// blank.
fn is_fence(line: &[u8]) -> bool {
    const LONGEST_FENCE: usize = 4;
    let is_made_of = |mark: u8| {
        let length = line.iter().take_while(|&&byte| byte == mark).count();
        let language = line[length..].trim_ascii_start();
        (3..=LONGEST_FENCE).contains(&length) && language.iter().all(u8::is_ascii_alphanumeric)
    };
    is_made_of(b'`') || is_made_of(b'~')
}

pub struct Lines<'a> {
    source: Box<dyn BufRead + 'a>,
    number: u64,
    after_return: bool,
    /// Whether the reader is skipping the rest of a line that was too long.
    skipping: bool,
}

impl<'a> Lines<'a> {
    pub fn new(source: Box<dyn BufRead + 'a>) -> Self {
        Self { source, number: 0, after_return: false, skipping: false }
    }

    pub fn read(&mut self) -> io::Result<Option<Line>> {
        let mut bytes = Vec::new();
        loop {
            let buffer = self.source.fill_buf()?;
            if buffer.is_empty() && bytes.is_empty() {
                return Ok(None);
            }
            if std::mem::take(&mut self.after_return) && buffer.starts_with(b"\n") {
                self.source.consume(1);
                continue;
            }
            let end = buffer.iter().position(|byte| matches!(byte, b'\r' | b'\n'));
            let length = end.unwrap_or(buffer.len());
            let end = buffer.get(length).copied();
            let at_eof = buffer.is_empty();
            let is_json = || bytes.trim_ascii_start().starts_with(b"{");
            let whole = bytes.len() + length;
            if !self.skipping && (whole > LONGEST && !is_json() || whole > LONGEST_JSON) {
                self.skipping = true;
                self.number += 1;
                return Ok(Some(Line { too_long: true, ..Line::new(self.number, Vec::new()) }));
            } else if !self.skipping {
                bytes.extend_from_slice(&buffer[..length]);
            }
            self.source.consume(length + usize::from(end.is_some()));
            self.after_return = end == Some(b'\r');
            if (end.is_some() || at_eof) && !std::mem::take(&mut self.skipping) {
                self.number += 1;
                return Ok(Some(Line::new(self.number, bytes)));
            }
        }
    }
}
