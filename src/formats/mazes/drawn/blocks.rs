//! Splits a file of drawings into blocks of rows, one block per maze. Tabs, byte-order marks and
//! other things that an editor may have added are cleaned up.

use std::io::{self, BufRead};

use super::ParsedDrawing;
use crate::formats::io::line_reader::Lines;
use crate::formats::mazes::reader::{Opened, items};
use crate::formats::{Fault, Item, ReadOptions};

const TAB_STOP: usize = 8;

/// A first row with more characters than this is taken to start a maze, even if the sample of the
/// file ends before the third row.
pub const WIDE: usize = 1 << 12;

pub struct Row {
    pub number: u64,
    /// The text of the row, without trailing blanks.
    pub text: String,
    pub follows_a_blank: bool,
    /// The length in bytes of the blank line directly above this row, or 0 if there is none.
    pub blanks_before: usize,
}

/// The rows of one maze in some kind of drawing.
pub trait Block: Sized {
    fn new(read_options: ReadOptions) -> Self;

    /// Adds a row to the block. Returns false if the row lies beyond the end of the maze. A row
    /// above the start of the maze is ignored.
    fn take(&mut self, row: &Row) -> bool;

    /// The number of the line on which the maze starts, or `None` if it has not started yet.
    fn line(&self) -> Option<u64>;

    fn is_a_maze(&self) -> bool;

    fn starts_wide(&self) -> bool;

    fn is_too_large(&self) -> bool;

    fn parse(self, line: u64) -> Result<ParsedDrawing, Fault>;
}

struct Blocks<'a> {
    lines: Lines<'a>,
    read_options: ReadOptions,
    ahead: Option<Row>,
    /// The line of a maze that was too large, after which nothing is read.
    too_large_at: Option<u64>,
}

impl Blocks<'_> {
    /// Reads the next row that is not blank.
    fn row(&mut self) -> io::Result<Option<Row>> {
        let mut follows_a_blank = false;
        let mut blanks_before = 0;
        while self.ahead.is_none()
            && self.too_large_at.is_none()
            && let Some(line) = self.lines.read()?
        {
            self.too_large_at = line.too_long.then_some(line.number);
            let text = tidied(&String::from_utf8_lossy(&line.bytes[..line.core.end]));
            let row = Row { number: line.number, text, follows_a_blank, blanks_before };
            self.ahead = (!line.core.is_empty()).then_some(row);
            follows_a_blank = true;
            blanks_before = line.bytes.len();
        }
        Ok(self.ahead.take())
    }

    fn block<B: Block>(&mut self) -> io::Result<Option<B>> {
        let mut block = B::new(self.read_options);
        while let Some(row) = self.row()? {
            if !block.take(&row) {
                self.ahead = Some(row);
                break;
            }
            self.too_large_at = match block.line() {
                Some(line) if block.is_too_large() => Some(line),
                _ => None,
            };
        }
        self.too_large_at = self.too_large_at.map(|line| block.line().unwrap_or(line));
        Ok(Some(block).filter(|block| block.line().is_some() && self.too_large_at.is_none()))
    }
}

/// Whether a sample of a file holds the start of a maze of kind `B`. The sample may end within the
/// first rows of the maze.
pub fn starts_a_maze<B: Block>(lines: Lines, is_whole: bool) -> bool {
    has_block(lines, |block: B| block.is_a_maze() || !is_whole && block.starts_wide())
}

/// Whether any block passes the test, or is too large to be tested.
pub fn has_block<B: Block>(lines: Lines, test: impl Fn(B) -> bool) -> bool {
    let mut blocks =
        Blocks { lines, read_options: ReadOptions::default(), ahead: None, too_large_at: None };
    std::iter::from_fn(|| blocks.block().ok()?).any(test) || blocks.too_large_at.is_some()
}

pub fn open<B: Block>(source: Box<dyn BufRead>, read_options: ReadOptions) -> Opened {
    let mut blocks =
        Blocks { lines: Lines::new(source), read_options, ahead: None, too_large_at: None };
    let mut has_reported_limit = false;
    items(move || {
        while let Some(block) = blocks.block::<B>()? {
            if let Some(line) = block.line()
                && block.is_a_maze()
            {
                let record =
                    block.parse(line).and_then(|parsed| parsed.into_record(read_options.ends));
                return Ok(Some(Item::Record(record)));
            }
        }
        if let Some(line) = blocks.too_large_at
            && !has_reported_limit
        {
            has_reported_limit = true;
            return Ok(Some(Item::Record(Err(Fault::too_large(line)))));
        }
        Ok(None)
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

/// The number of leading spaces that all non-blank rows share.
pub fn common_indent<'a>(rows: impl IntoIterator<Item = &'a Vec<u8>>) -> usize {
    let indents = rows.into_iter().filter_map(|row| row.iter().position(|&byte| byte != b' '));
    indents.min().unwrap_or_default()
}
