//! Text files as editors save them: UTF-8, with or without a mark, or UTF-16.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::path::Path;

pub const UTF8_MARK: &[u8] = "\u{feff}".as_bytes();

#[derive(Clone, Copy, PartialEq)]
pub enum Encoding {
    Bytes,
    Utf16 { big_endian: bool },
}

impl Encoding {
    /// Judged by a file's first two bytes: a mark, or an ASCII character with its zero half.
    pub fn of(start: &[u8]) -> Self {
        match start {
            [0xFF, 0xFE, ..] | [1..=0x7F, 0, ..] => Self::Utf16 { big_endian: false },
            [0xFE, 0xFF, ..] | [0, 1..=0x7F, ..] => Self::Utf16 { big_endian: true },
            _ => Self::Bytes,
        }
    }

    pub fn encode(self, ascii: &[u8]) -> std::borrow::Cow<'_, [u8]> {
        match self {
            Self::Bytes => ascii.into(),
            Self::Utf16 { big_endian: true } => ascii.iter().flat_map(|&byte| [0, byte]).collect(),
            Self::Utf16 { big_endian: false } => ascii.iter().flat_map(|&byte| [byte, 0]).collect(),
        }
    }
}

/// Reads UTF-16 as UTF-8, and anything else as it is.
pub fn decoded<'a>(mut source: impl Read + 'a) -> io::Result<Box<dyn BufRead + 'a>> {
    let mut start = Vec::new();
    source.by_ref().take(2).read_to_end(&mut start)?;
    let encoding = Encoding::of(&start);
    let source = BufReader::with_capacity(1 << 16, Cursor::new(start).chain(source));
    Ok(match encoding {
        Encoding::Bytes => Box::new(source),
        Encoding::Utf16 { big_endian } => {
            Box::new(BufReader::new(Utf16 { source, big_endian, ready: Cursor::default() }))
        }
    })
}

/// A small text file, with Unix line ends and no mark.
pub fn read_text(path: &Path) -> io::Result<Vec<u8>> {
    const LIMIT: u64 = 1 << 22;
    let mut text = Vec::new();
    if decoded(File::open(path)?)?.take(LIMIT).read_to_end(&mut text)? as u64 == LIMIT {
        return Err(io::ErrorKind::FileTooLarge.into());
    }
    let mut bytes = text.strip_prefix(UTF8_MARK).unwrap_or(&text).iter().copied().peekable();
    let unix = std::iter::from_fn(|| match bytes.next()? {
        b'\r' => bytes.next_if_eq(&b'\n').or(Some(b'\n')),
        byte => Some(byte),
    });
    Ok(unix.collect())
}

struct Utf16<R> {
    source: R,
    big_endian: bool,
    ready: Cursor<Vec<u8>>,
}

impl<R: Read> Read for Utf16<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.ready.fill_buf()?.is_empty() {
            let mut bytes = Vec::new();
            self.source.by_ref().take(1 << 14).read_to_end(&mut bytes)?;
            let units = bytes.chunks(2).map(|pair| match *pair {
                [high, low] if self.big_endian => u16::from_be_bytes([high, low]),
                [low, high] => u16::from_le_bytes([low, high]),
                // A last byte on its own, such as a Ctrl-Z.
                _ => pair[0].into(),
            });
            self.ready =
                Cursor::new(String::from_utf16_lossy(&units.collect::<Vec<_>>()).into_bytes());
        }
        self.ready.read(buffer)
    }
}
