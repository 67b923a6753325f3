//! Text files as editors save them: UTF-8, or UTF-16 with a byte-order mark.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use encoding_rs::{Encoding, UTF_16BE};
use encoding_rs_io::DecodeReaderBytesBuilder;

/// ASCII text in the given kind of UTF-16, or unchanged for `None`.
pub fn encoded<'a>(ascii: &'a [u8], utf16: Option<&Encoding>) -> Cow<'a, [u8]> {
    match utf16 {
        None => ascii.into(),
        Some(kind) if kind == UTF_16BE => ascii.iter().flat_map(|&byte| [0, byte]).collect(),
        Some(_) => ascii.iter().flat_map(|&byte| [byte, 0]).collect(),
    }
}

/// Reads UTF-16 as UTF-8, and anything else as it is. The byte-order mark is dropped.
pub fn decoded(source: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source)
}

/// Reads a text file of less than 4 MiB, and converts its line ends to `\n`.
pub fn read_text(path: &Path) -> io::Result<String> {
    const LIMIT: u64 = 1 << 22;
    let mut text = Vec::new();
    if decoded(File::open(path)?).take(LIMIT).read_to_end(&mut text)? as u64 == LIMIT {
        return Err(io::ErrorKind::FileTooLarge.into());
    }
    Ok(String::from_utf8_lossy(&text).replace("\r\n", "\n").replace('\r', "\n"))
}
