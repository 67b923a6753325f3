//! Tells a file's lines apart: records, damaged records, a title, and blanks.

use std::collections::VecDeque;
use std::io::{self, BufRead};
use std::ops::RangeInclusive;

use super::{Decoder, is_room};
use crate::formats::io::line_reader::{Line, Lines};
use crate::formats::mazes::json;
use crate::formats::mazes::reader::{Opened, items};
use crate::formats::{Fault, Item, Reading, Record};
use crate::maze::Dimensions;

/// How many lines to read ahead for a first clean record, and the longest to try.
const LOOKAHEAD: usize = 16;
const LONGEST_AHEAD: usize = 1 << 20;

pub fn open(source: Box<dyn BufRead>, Reading { size, ends, .. }: Reading) -> Opened {
    let mut reader = Reader::new(Lines::new(source), size)?;
    items(move || Ok(reader.read()?.map(|item| ends.apply(item))))
}

struct Reader<'a> {
    lines: Lines<'a>,
    decoder: Decoder,
    ahead: VecDeque<Line>,
    ready: VecDeque<Item>,
    title: Option<RangeInclusive<u64>>,
    /// The lines that hold a single space, until a record shows that they are no 1x1 mazes.
    lone_spaces: Vec<Line>,
    has_records: bool,
}

impl<'a> Reader<'a> {
    fn new(mut lines: Lines<'a>, size: Option<Dimensions>) -> io::Result<Self> {
        let mut decoder = Decoder::new(size);
        // Knowing what the records are like tells a damaged first one from a title.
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
        // An earlier release could append either kind to the other.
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
        // A row of asterisks is a clean corridor too, but not above mazes of another kind.
        let is_banner = may_be_title && is_rule(core) && self.decoder.has_seen_a_record();
        let is_banner = is_banner && self.is_no_small_record(core);
        let result = (!is_banner).then(|| self.decoder.decode(&line));
        match result.filter(|it| it.is_ok() || !may_be_title || !self.looks_like_title(core)) {
            Some(result) => self.accept(result),
            None => {
                let first = self.title.as_ref().map_or(line.number, |title| *title.start());
                self.title = Some(first..=line.number);
            }
        }
    }

    fn accept(&mut self, result: Result<Record, Fault>) {
        self.has_records = true;
        self.ready.extend(self.title.take().map(Item::Title));
        self.ready.push_back(Item::Record(result));
    }

    /// Words or ornament, as against a record with a few bad bytes.
    fn looks_like_title(&self, text: &[u8]) -> bool {
        let rooms = text.iter().copied().filter(|&byte| is_room(byte) && byte != b' ');
        let mostly_rooms = rooms.clone().count() * 2 >= text.len();
        // An ornament repeats a character or two, which only the smallest of records does.
        let kinds = rooms.fold(0u16, |kinds, byte| kinds | 1 << (byte - b' ')).count_ones();
        !mostly_rooms || kinds <= 2 && self.is_no_small_record(text)
    }

    fn is_no_small_record(&self, text: &[u8]) -> bool {
        self.decoder.usual_size().is_some_and(|size| size.cells() != text.len() || size.cells() > 8)
    }
}

/// One character over and over, or none.
fn is_rule(text: &[u8]) -> bool {
    text.iter().all(|byte| *byte == text[0])
}
