//! Cuts a file of drawings into blocks of rows, one to a maze, without what an editor has added.

use std::io::{self, BufRead};

use super::Found;
use crate::formats::io::line_reader::Lines;
use crate::formats::mazes::reader::{Opened, items};
use crate::formats::{Fault, Item, Reading};

const TAB_STOP: usize = 8;

/// A first row this long is a maze's, if the sample of a file ends before its third.
pub const WIDE: usize = 1 << 12;

pub struct Row {
    pub number: u64,
    /// With no blanks at its end.
    pub text: String,
    pub follows_a_blank: bool,
    /// How many spaces the blank line right before it has.
    pub blanks_before: usize,
}

/// The rows of one maze in some kind of drawing.
pub trait Block: Sized {
    fn new(reading: Reading) -> Self;

    /// False if the row lies beyond its end. One that lies above its start is passed over.
    fn take(&mut self, row: &Row) -> bool;

    /// Where it starts, once it has.
    fn line(&self) -> Option<u64>;

    fn is_a_maze(&self) -> bool;

    fn starts_wide(&self) -> bool;

    fn is_too_large(&self) -> bool;

    fn found(self, line: u64) -> Result<Found, Fault>;
}

struct Blocks<'a> {
    lines: Lines<'a>,
    reading: Reading,
    ahead: Option<Row>,
    /// The line of a maze that was too large, after which nothing is read.
    given_up_at: Option<u64>,
}

impl Blocks<'_> {
    /// The next that is not blank.
    fn row(&mut self) -> io::Result<Option<Row>> {
        let mut follows_a_blank = false;
        let mut blanks_before = 0;
        while self.ahead.is_none()
            && self.given_up_at.is_none()
            && let Some(line) = self.lines.read()?
        {
            self.given_up_at = line.too_long.then_some(line.number);
            let text = tidied(&String::from_utf8_lossy(&line.bytes[..line.core.end]));
            let row = Row { number: line.number, text, follows_a_blank, blanks_before };
            self.ahead = (!line.core.is_empty()).then_some(row);
            follows_a_blank = true;
            blanks_before = line.bytes.len();
        }
        Ok(self.ahead.take())
    }

    fn block<B: Block>(&mut self) -> io::Result<Option<B>> {
        let mut block = B::new(self.reading);
        while let Some(row) = self.row()? {
            if !block.take(&row) {
                self.ahead = Some(row);
                break;
            }
            self.given_up_at = block.line().filter(|_| block.is_too_large());
        }
        self.given_up_at = self.given_up_at.map(|line| block.line().unwrap_or(line));
        Ok(Some(block).filter(|block| block.line().is_some() && self.given_up_at.is_none()))
    }
}

/// Whether a sample of a file starts such a maze. It may end within the first rows.
pub fn starts_a_maze<B: Block>(lines: Lines, is_whole: bool) -> bool {
    has_block(lines, |block: B| block.is_a_maze() || !is_whole && block.starts_wide())
}

/// Or one that is too large to look at.
pub fn has_block<B: Block>(lines: Lines, test: impl Fn(B) -> bool) -> bool {
    let mut blocks = Blocks { lines, reading: Reading::default(), ahead: None, given_up_at: None };
    std::iter::from_fn(|| blocks.block().ok()?).any(test) || blocks.given_up_at.is_some()
}

pub fn open<B: Block>(source: Box<dyn BufRead>, reading: Reading) -> Opened {
    let mut blocks = Blocks { lines: Lines::new(source), reading, ahead: None, given_up_at: None };
    let mut has_said_why = false;
    items(move || {
        while let Some(block) = blocks.block::<B>()? {
            if let Some(line) = block.line().filter(|_| block.is_a_maze()) {
                let record = block.found(line).and_then(|found| found.into_record(reading.ends));
                return Ok(Some(Item::Record(record)));
            }
        }
        let line = blocks.given_up_at.filter(|_| !std::mem::replace(&mut has_said_why, true));
        Ok(line.map(|line| Item::Record(Err(Fault::too_large(line)))))
    })
}

fn tidied(line: &str) -> String {
    let mut text = String::with_capacity(line.len());
    let mut column = 0;
    for letter in line.chars() {
        let (letter, count) = match letter {
            '\u{feff}' => continue,
            '\t' => (' ', TAB_STOP - column % TAB_STOP),
            '\u{a0}' => (' ', 1),
            other => (other, 1),
        };
        text.extend(std::iter::repeat_n(letter, count));
        column += count;
    }
    text
}

/// How many spaces all of these start with.
pub fn common_indent<'a>(rows: impl IntoIterator<Item = &'a Vec<u8>>) -> usize {
    let indents = rows.into_iter().filter_map(|row| row.iter().position(|&byte| byte != b' '));
    indents.min().unwrap_or_default()
}
