//! Tells a file's lines apart: records, damaged records, a title, and blanks.

use std::collections::VecDeque;
use std::io::{self, BufRead};
use std::ops::RangeInclusive;

use super::{Decoder, is_room};
use crate::formats::io::line_reader::{Line, Lines};
use crate::formats::mazes::json;
use crate::formats::mazes::reader::{Opened, items};
use crate::formats::{Fault, Item, ReadOptions, Record};
use crate::maze::Dimensions;

/// The number of lines to read ahead in search of a first clean record.
const LOOKAHEAD: usize = 16;
/// Reading ahead stops at a line of more than this many bytes.
const LONGEST_AHEAD: usize = 1 << 20;

pub fn open(source: Box<dyn BufRead>, ReadOptions { size, ends, .. }: ReadOptions) -> Opened {
    let mut reader = MazerReader::new(Lines::new(source), size)?;
    items(move || Ok(reader.read()?.map(|item| ends.apply(item))))
}

struct MazerReader<'a> {
    lines: Lines<'a>,
    decoder: Decoder,
    ahead: VecDeque<Line>,
    ready: VecDeque<Item>,
    title: Option<RangeInclusive<u64>>,
    /// Lines that hold a single space. They are read as 1x1 mazes only if the file has no other
    /// record and no title.
    lone_spaces: Vec<Line>,
    has_records: bool,
}

impl<'a> MazerReader<'a> {
    fn new(mut lines: Lines<'a>, size: Option<Dimensions>) -> io::Result<Self> {
        let mut decoder = Decoder::new(size);
        // Find a clean record first. Its size helps to tell a damaged first record from a title.
        let mut ahead = VecDeque::new();
        while !decoder.has_seen_a_record()
            && ahead.len() < LOOKAHEAD
            && let Some(line) = lines.read()?
        {
            let is_long = line.too_long || line.bytes.len() > LONGEST_AHEAD;
            if !is_long && !is_rule(line.core()) {
                drop(decoder.decode(&line));
            }
            ahead.push_back(line);
            if is_long {
                break;
            }
        }
        let (ready, lone_spaces) = Default::default();
        Ok(Self { lines, decoder, ahead, ready, title: None, lone_spaces, has_records: false })
    }

    fn read(&mut self) -> io::Result<Option<Item>> {
        while self.ready.is_empty() {
            let next =
                if self.ahead.is_empty() { self.lines.read()? } else { self.ahead.pop_front() };
            match next {
                Some(line) => self.take(line),
                None if self.lone_spaces.is_empty() || self.has_records || self.title.is_some() => {
                    self.lone_spaces.clear();
                    return Ok(self.title.take().map(Item::Title));
                }
                None => {
                    for line in std::mem::take(&mut self.lone_spaces) {
                        let result = self.decoder.decode(&line);
                        self.accept(result);
                    }
                }
            }
        }
        Ok(self.ready.pop_front())
    }

    fn take(&mut self, line: Line) {
        let core = line.core();
        let length = line.bytes.len();
        // Some stored files mix Mazer records with lines of JSON.
        if core.starts_with(json::START) {
            return self.accept(json::parse(core, line.number));
        }
        let is_blank = core.is_empty() && !line.too_long;
        if is_blank && (length != line.spaces().0 || Some(length) != self.decoder.expected_rooms())
        {
            if line.bytes == b" " && !self.has_records {
                self.lone_spaces.push(line);
            }
            return;
        }
        let may_be_title = !self.has_records && !core.is_empty();
        // A row of asterisks is also a valid maze of one row. Above other mazes, it is taken as
        // part of a title.
        let is_banner = may_be_title && is_rule(core) && self.decoder.has_seen_a_record();
        let is_banner = is_banner && self.cannot_be_a_small_record(core);
        if !is_banner {
            let result = self.decoder.decode(&line);
            if result.is_ok() || !may_be_title || !self.looks_like_title(core) {
                return self.accept(result);
            }
        }
        let first = self.title.as_ref().map_or(line.number, |title| *title.start());
        self.title = Some(first..=line.number);
    }

    fn accept(&mut self, result: Result<Record, Fault>) {
        self.has_records = true;
        self.ready.extend(self.title.take().map(Item::Title));
        self.ready.push_back(Item::Record(result));
    }

    /// Whether a line looks like words or decoration, and not like a record with a few bad bytes.
    fn looks_like_title(&self, text: &[u8]) -> bool {
        let rooms = text.iter().copied().filter(|&byte| is_room(byte) && byte != b' ');
        let mostly_rooms = rooms.clone().count() * 2 >= text.len();
        // Decoration repeats one or two characters. Only the smallest records do the same.
        let kinds = rooms.fold(0u16, |kinds, byte| kinds | 1 << (byte - b' ')).count_ones();
        !mostly_rooms || kinds <= 2 && self.cannot_be_a_small_record(text)
    }

    fn cannot_be_a_small_record(&self, text: &[u8]) -> bool {
        self.decoder.usual_size().is_some_and(|size| size.cells() != text.len() || size.cells() > 8)
    }
}

/// Whether a line is empty or repeats a single character, as a horizontal rule does.
fn is_rule(text: &[u8]) -> bool {
    text.iter().all(|byte| *byte == text[0])
}
