//! Reads the mazes of a file of any kind.

use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::ops::RangeInclusive;

use super::detect::detect;
use super::drawn::WantedEnds;
use crate::formats::images::signature;
use crate::formats::io::encoding::decoded;
use crate::formats::{Detected, Fault, Format, Record};
use crate::maze::Dimensions;

/// How much of a file is looked at to tell its format.
const SAMPLE: u64 = 1 << 16;

pub enum Item {
    /// The numbers of the lines above Mazer records that were skipped.
    Title(RangeInclusive<u64>),
    Record(Result<Record, Fault>),
}

pub type Items = Box<dyn Iterator<Item = io::Result<Item>>>;
pub type Opened = io::Result<Items>;

/// What the user has said about a file.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Reading {
    pub format: Option<&'static Format>,
    pub size: Option<Dimensions>,
    pub ends: WantedEnds,
    pub wall_tile: Option<char>,
}

/// The first bytes, and a reader that gives them again.
fn peek<'a>(mut source: impl Read + 'a, count: u64) -> io::Result<(Vec<u8>, impl Read + 'a)> {
    let mut start = Vec::new();
    source.by_ref().take(count).read_to_end(&mut start)?;
    Ok((start.clone(), Cursor::new(start).chain(source)))
}

/// The format that a file is said or found to have, and what its reader is to be given.
pub fn identify<'a>(
    source: impl Read + 'a,
    said: Option<&'static Format>,
) -> io::Result<(Detected, Box<dyn BufRead + 'a>)> {
    let (start, source) = peek(source, signature::LENGTH as u64)?;
    if said.map_or(signature::picture_format(&start).is_some(), |format| format == Format::PNG) {
        return Ok((Ok(Format::PNG), Box::new(BufReader::new(source))));
    }
    let (sample, text) = peek(decoded(source), SAMPLE)?;
    let format = said.map_or_else(|| detect(&sample, (sample.len() as u64) < SAMPLE), Ok);
    Ok((format, Box::new(BufReader::with_capacity(SAMPLE as usize, text))))
}

/// A file of no known format fails as invalid data, with what it looks like.
pub fn open(source: impl Read + 'static, reading: Reading) -> Opened {
    let said = reading.format.or(reading.wall_tile.map(|_| Format::TILES));
    let (format, source) = identify(source, said)?;
    let format = format.map_err(|look| io::Error::new(io::ErrorKind::InvalidData, look))?;
    format.reader.expect("only formats with a reader are said or found").1(source, reading)
}

pub fn items(mut next: impl FnMut() -> io::Result<Option<Item>> + 'static) -> Opened {
    Ok(Box::new(std::iter::from_fn(move || next().transpose())))
}
