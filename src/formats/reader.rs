//! Reads the mazes of a file of any kind.

use std::io::{self, Cursor, Read};
use std::ops::RangeInclusive;

use super::drawn::{self, Found, LineMazes, Rows, TileMazes, WantedEnds};
use super::encoding::decoded;
use super::kind::PNG_SIGNATURE;
use super::line_reader::Lines;
use super::{Fault, Kind, Record, json, mazer};
use crate::maze::Dimensions;

/// How much of a file is looked at to tell its kind.
const SAMPLE: u64 = 1 << 16;

pub enum Item {
    /// The numbers of the lines above Mazer records that were skipped.
    Title(RangeInclusive<u64>),
    Record(Record),
    Damaged(Fault),
}

/// What the user has said about a file.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Reading {
    pub kind: Option<Kind>,
    pub size: Option<Dimensions>,
    pub ends: WantedEnds,
}

enum Source<'a> {
    Mazer(mazer::Reader<'a>),
    Json(json::Reader<'a>),
    Lines(LineMazes<'a>),
    Tiles(TileMazes<'a>),
    Png(Option<Box<dyn Read + 'a>>),
}

pub struct Reader<'a> {
    source: Source<'a>,
    ends: WantedEnds,
}

/// The first bytes, and a reader that gives them again.
fn peek<'a>(mut source: impl Read + 'a, count: u64) -> io::Result<(Vec<u8>, impl Read + 'a)> {
    let mut start = Vec::new();
    source.by_ref().take(count).read_to_end(&mut start)?;
    Ok((start.clone(), Cursor::new(start).chain(source)))
}

impl<'a> Reader<'a> {
    /// A file of no known kind fails as invalid data, with what it looks like.
    pub fn new(source: impl Read + 'a, Reading { kind, size, ends }: Reading) -> io::Result<Self> {
        let (signature, source) = peek(source, PNG_SIGNATURE.len() as u64)?;
        if kind.map_or(signature == PNG_SIGNATURE, |kind| kind == Kind::Png) {
            return Ok(Self { source: Source::Png(Some(Box::new(source))), ends });
        }
        let (sample, text) = peek(decoded(source)?, SAMPLE)?;
        let kind = kind.map_or_else(|| Kind::of(&sample, (sample.len() as u64) < SAMPLE), Ok);
        let lines = Lines::new(Box::new(io::BufReader::with_capacity(SAMPLE as usize, text)));
        let source = match kind.map_err(|look| io::Error::new(io::ErrorKind::InvalidData, look))? {
            Kind::Json => Source::Json(json::Reader::new(lines)),
            Kind::Lines => Source::Lines(LineMazes::new(Rows::new(lines))),
            Kind::Tiles => Source::Tiles(TileMazes::new(Rows::new(lines))),
            Kind::Mazer | Kind::Png => Source::Mazer(mazer::Reader::new(lines, size)?),
        };
        Ok(Self { source, ends })
    }

    pub fn read(&mut self) -> io::Result<Option<Item>> {
        let ends = self.ends;
        let drawn =
            |found: Option<Result<Found, Fault>>| found.map(|found| found?.into_record(ends));
        let record = match &mut self.source {
            Source::Mazer(reader) => match reader.read()? {
                Some(Item::Record(record)) => Some(ends.apply(record)),
                other => return Ok(other),
            },
            Source::Json(reader) => reader.read()?.map(|record| ends.apply(record?)),
            Source::Lines(mazes) => drawn(mazes.read()?),
            Source::Tiles(mazes) => drawn(mazes.read()?),
            Source::Png(file) => drawn(file.take().map(drawn::read_png).transpose()?),
        };
        Ok(record.map(|record| record.map_or_else(Item::Damaged, Item::Record)))
    }
}
