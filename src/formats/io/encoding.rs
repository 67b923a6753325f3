//! Text files as editors save them: UTF-8, with or without a mark, or UTF-16.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::path::Path;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;

/// The kind of UTF-16 that a file's first two bytes show: a mark, or an ASCII character with its
/// zero half. What is appended to such a file must be in the same kind, and must read back.
pub fn utf16_of(start: &[u8]) -> Option<&'static Encoding> {
    match start {
        [0xFF, 0xFE, ..] | [1..=0x7F, 0, ..] => Some(UTF_16LE),
        [0xFE, 0xFF, ..] | [0, 1..=0x7F, ..] => Some(UTF_16BE),
        _ => None,
    }
}

pub fn encoded<'a>(ascii: &'a [u8], utf16: Option<&Encoding>) -> Cow<'a, [u8]> {
    match utf16 {
        None => ascii.into(),
        Some(kind) if kind == UTF_16BE => ascii.iter().flat_map(|&byte| [0, byte]).collect(),
        Some(_) => ascii.iter().flat_map(|&byte| [byte, 0]).collect(),
    }
}

/// Reads UTF-16 as UTF-8, and anything else as it is, less its mark.
pub fn decoded<'a>(mut source: impl Read + 'a) -> io::Result<Box<dyn BufRead + 'a>> {
    let mut start = Vec::new();
    source.by_ref().take(2).read_to_end(&mut start)?;
    let mut builder = DecodeReaderBytesBuilder::new();
    builder.encoding(utf16_of(&start)).utf8_passthru(true).strip_bom(true);
    let text = builder.build(Cursor::new(start).chain(source));
    Ok(Box::new(BufReader::with_capacity(1 << 16, text)))
}

/// A small text file, with Unix line ends.
pub fn read_text(path: &Path) -> io::Result<String> {
    const LIMIT: u64 = 1 << 22;
    let mut text = Vec::new();
    if decoded(File::open(path)?)?.take(LIMIT).read_to_end(&mut text)? as u64 == LIMIT {
        return Err(io::ErrorKind::FileTooLarge.into());
    }
    Ok(String::from_utf8_lossy(&text).replace("\r\n", "\n").replace('\r', "\n"))
}
