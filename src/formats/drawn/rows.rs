//! The lines of a drawing, with one of look-ahead, and without what an editor may have added.

use std::io;

use crate::formats::line_reader::Lines;

const TAB_STOP: usize = 8;

pub struct Row {
    pub number: u64,
    /// With no blanks at its end.
    pub text: String,
    pub too_long: bool,
    pub follows_a_blank: bool,
}

pub struct Rows<'a> {
    lines: Lines<'a>,
    next: Option<Row>,
}

impl<'a> Rows<'a> {
    pub fn new(lines: Lines<'a>) -> Self {
        Self { lines, next: None }
    }

    /// The next that is not blank.
    pub fn read(&mut self) -> io::Result<Option<Row>> {
        let mut follows_a_blank = false;
        while self.next.is_none()
            && let Some(line) = self.lines.read()?
        {
            if line.core.is_empty() && !line.too_long {
                follows_a_blank = true;
                continue;
            }
            let text = tidied(&String::from_utf8_lossy(&line.bytes[..line.core.end]));
            self.next =
                Some(Row { number: line.number, text, too_long: line.too_long, follows_a_blank });
        }
        Ok(self.next.take())
    }

    pub fn put_back(&mut self, row: Row) {
        self.next = Some(row);
    }
}

fn tidied(line: &str) -> String {
    let (mut text, mut column) = (String::with_capacity(line.len()), 0);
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

/// Whether a line has words, as a title has and a maze has not.
pub fn has_words(text: &str) -> bool {
    text.chars().filter(|&letter| letter.is_alphabetic() && !"SAPGEBo".contains(letter)).count()
        >= 2
}
