//! Reads the mazes of a file of any kind.

use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::ops::RangeInclusive;

use super::detect::detect;
use super::drawn::WantedEnds;
use crate::formats::images::signature;
use crate::formats::io::encoding::decoded;
use crate::formats::{Detected, Fault, Format, Record};
use crate::maze::Dimensions;

/// The number of bytes that are examined to detect the format of a file.
const SAMPLE: u64 = 1 << 16;

pub enum Item {
    /// The line numbers of a title above Mazer records. The title is skipped.
    Title(RangeInclusive<u64>),
    Record(Result<Record, Fault>),
}

pub type Items = Box<dyn Iterator<Item = io::Result<Item>>>;
pub type Opened = io::Result<Items>;

/// The user's options for reading a file.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ReadOptions {
    pub format: Option<&'static Format>,
    pub size: Option<Dimensions>,
    pub ends: WantedEnds,
    pub wall_tile: Option<char>,
}

/// Returns the first `count` bytes, and a reader that still starts at the first byte.
fn peek<'a>(mut source: impl Read + 'a, count: u64) -> io::Result<(Vec<u8>, impl Read + 'a)> {
    let mut start = Vec::new();
    source.by_ref().take(count).read_to_end(&mut start)?;
    Ok((start.clone(), Cursor::new(start).chain(source)))
}

/// Returns the given format, or else the detected one, and the stream for that format's reader.
/// UTF-16 text is converted to UTF-8.
pub fn identify<'a>(
    source: impl Read + 'a,
    given: Option<&'static Format>,
) -> io::Result<(Detected, Box<dyn BufRead + 'a>)> {
    let (start, source) = peek(source, signature::LENGTH as u64)?;
    if given.map_or(signature::picture_format(&start).is_some(), |format| format == Format::PNG) {
        return Ok((Ok(Format::PNG), Box::new(BufReader::new(source))));
    }
    let (sample, text) = peek(decoded(source), SAMPLE)?;
    let format = given.map_or_else(|| detect(&sample, (sample.len() as u64) < SAMPLE), Ok);
    Ok((format, Box::new(BufReader::with_capacity(SAMPLE as usize, text))))
}

/// Opens a file of mazes. An unknown format fails with `InvalidData`, and the error says what the
/// file looks like.
pub fn open(source: impl Read + 'static, read_options: ReadOptions) -> Opened {
    let given = read_options.format.or(read_options.wall_tile.map(|_| Format::TILES));
    let (format, source) = identify(source, given)?;
    let format =
        format.map_err(|description| io::Error::new(io::ErrorKind::InvalidData, description))?;
    format.reader.expect("only formats with a reader are given or detected").1(source, read_options)
}

pub fn items(mut next: impl FnMut() -> io::Result<Option<Item>> + 'static) -> Opened {
    Ok(Box::new(std::iter::from_fn(move || next().transpose())))
}
