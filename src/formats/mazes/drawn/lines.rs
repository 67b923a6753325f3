//! Reads mazes drawn with posts and walls, in which lines of posts alternate with lines of cells.

use std::collections::BTreeSet;

use super::blocks::{WIDE, common_indent};
use super::{Block, GOALS, ParsedDrawing, Row, STARTS};
use crate::formats::{Fault, FaultKind, ReadOptions};
use crate::geometry::Direction;
use crate::maze::{Dimensions, Gate, Square, Topology};

const POST: u8 = b'+';
const ACROSS: u8 = b'-';
const DOWN: u8 = b'|';
/// The code for a box-drawing corner or junction. Box drawing shows no posts along straight walls.
const JOINT: u8 = b'j';
const BOX_PITCH: usize = 4;

/// The limit on the characters in one drawing. It allows the largest maze at the usual cell width.
const MOST_CHARACTERS: usize = 10 * Dimensions::MAX_CELLS;

fn codes_of(text: &str, [start, goal]: [Option<char>; 2]) -> Vec<u8> {
    let code = |letter| match letter {
        _ if start == Some(letter) => b'S',
        _ if goal == Some(letter) => b'G',
        'S' | 'A' | 'P' if start.is_some() => b'*',
        'G' | 'E' | 'B' if goal.is_some() => b'*',
        '+' | 'o' => POST,
        '-' | '─' | '=' | '_' => ACROSS,
        '|' | '│' => DOWN,
        '┌'..='┼' | '╴'..='╷' => JOINT,
        ' ' | 'S' | 'A' | 'P' | 'G' | 'E' | 'B' | '@' => letter as u8,
        _ => b'*',
    };
    text.chars().map(code).collect()
}

fn is_posts(codes: &[u8]) -> bool {
    let count = |code| codes.iter().filter(|&&it| it == code).count();
    (count(POST) > 1 || count(JOINT) > 0) && codes.iter().all(|it| b" +-|j".contains(it))
}

/// Whether a line could be the top or bottom border, which has no gaps other than the two gates.
fn is_border(codes: &[u8]) -> bool {
    !codes.contains(&DOWN)
        && codes.trim_ascii().split(|&it| it == b' ').filter(|it| !it.is_empty()).count() <= 3
}

/// Whether the drawing so far is closed except for one gap in its last line, so that the maze must
/// continue below.
fn must_continue_below(lines: &[Vec<u8>]) -> bool {
    let blanks = |line: &[u8]| line.trim_ascii().iter().filter(|&&it| it == b' ').count();
    let spans_all = |cells: &[u8]| cells.trim_ascii().len() == lines[0].trim_ascii().len();
    let is_shut = |cells: &Vec<u8>| spans_all(cells) && !cells.iter().any(|it| STARTS.contains(it));
    let has_a_gap = (1..BOX_PITCH).contains(&blanks(&lines[lines.len() - 1]));
    has_a_gap && blanks(&lines[0]) == 0 && lines[1..].iter().step_by(2).all(is_shut)
}

/// Whether a line contains words, which means that it is a title and not part of a maze.
fn has_words(text: &str) -> bool {
    text.chars().filter(|&letter| letter.is_alphabetic() && !"SAPGEBo".contains(letter)).count()
        >= 2
}

#[derive(Default)]
pub struct LineBlock {
    /// The letters of `-start` and `-goal`.
    end_letters: [Option<char>; 2],
    line: Option<u64>,
    cols: usize,
    has_blocks: bool,
    /// The lines read so far, alternating between posts and cells.
    lines: Vec<Vec<u8>>,
}

impl Block for LineBlock {
    fn new(ReadOptions { ends, .. }: ReadOptions) -> Self {
        Self { end_letters: [ends.start, ends.goal].map(|spot| spot?.letter()), ..Self::default() }
    }

    fn take(&mut self, row: &Row) -> bool {
        let codes = codes_of(&row.text, self.end_letters);
        if self.line.is_some() {
            self.has_blocks |= row.text.contains(['#', '█']) && codes.contains(&DOWN);
            let has_words = has_words(&row.text) && !codes.contains(&DOWN);
            return !has_words && extend(&mut self.lines, codes, row);
        } else if is_posts(&codes) {
            let gaps = codes.iter().filter(|&&code| code == POST).count().saturating_sub(1);
            let cols = if gaps > 1 { gaps } else { codes.len() / BOX_PITCH };
            *self = Self { line: Some(row.number), cols, lines: vec![codes], ..*self };
        }
        true
    }

    fn line(&self) -> Option<u64> {
        self.line
    }

    fn is_a_maze(&self) -> bool {
        // A single room that contains `#` or `█` is really a box drawn around a maze of tiles.
        let is_one_room =
            self.lines.len() == 3 && self.lines[0].iter().filter(|&&it| it == POST).count() == 2;
        self.lines.len() > 2 && !(is_one_room && self.has_blocks)
    }

    fn starts_wide(&self) -> bool {
        self.lines[0].len() > WIDE && self.lines[0].contains(&ACROSS)
    }

    fn is_too_large(&self) -> bool {
        self.lines.len() / 2 * self.cols > Dimensions::MAX_CELLS
            || self.lines.len() * self.lines[0].len() > MOST_CHARACTERS
    }

    fn parse(self, line: u64) -> Result<ParsedDrawing, Fault> {
        parse(line, self.lines)
    }
}

/// Adds a row to the lines of a maze. Returns false if the row is not part of this maze.
fn extend(lines: &mut Vec<Vec<u8>>, codes: Vec<u8>, row: &Row) -> bool {
    let awaits_cells = lines.len() % 2 == 1;
    let is_box = lines[0].contains(&JOINT);
    let must_continue_below =
        awaits_cells && row.follows_a_blank && is_posts(&codes) && must_continue_below(lines);
    let (count, Some(last)) = (lines.len(), lines.last_mut()) else { return false };
    let is_cells = codes.contains(&DOWN) || codes.iter().all(|it| b" *SAPGEB@".contains(it));
    match (is_posts(&codes), awaits_cells) {
        (true, true)
            if count > 1 && is_border(last) && is_border(&codes) && !must_continue_below =>
        {
            return false;
        }
        // A row of cells without any wall is a blank line, which was skipped. Put it back.
        (true, true) => lines.extend([Vec::new(), codes]),
        (true, false) => lines.push(codes),
        (false, _) if !is_cells => return false,
        (false, false) if !is_box => {
            // Cells may be several lines high.
            last.resize(last.len().max(codes.len()), b' ');
            let marks = last.iter_mut().zip(codes).filter(|(_, new)| *new != b' ');
            marks.for_each(|(old, new)| *old = new);
        }
        (false, _) => lines.push(codes),
    }
    true
}

/// The text columns that hold posts, from left to right.
fn post_columns(lines: &[Vec<u8>], indent: usize) -> Vec<usize> {
    let mut is_post = vec![false; lines.iter().map(Vec::len).max().unwrap_or_default()];
    for line in lines {
        let posts = line.iter().map(|code| [POST, DOWN, JOINT].contains(code));
        posts.zip(&mut is_post).for_each(|(here, anywhere)| *anywhere |= here);
    }
    let columns =
        BTreeSet::from_iter((indent..is_post.len()).filter(|&it| is_post[it]).chain([indent]));
    let pitch =
        columns.iter().fold(0, |pitch, column| greatest_common_divisor(pitch, column - indent));
    let pitch = if lines[0].contains(&JOINT) && pitch % BOX_PITCH == 0 { BOX_PITCH } else { pitch };
    if pitch < 2 {
        columns.into_iter().collect()
    } else {
        (indent..is_post.len()).step_by(pitch).collect()
    }
}

pub fn greatest_common_divisor(a: usize, b: usize) -> usize {
    if b == 0 { a } else { greatest_common_divisor(b, a % b) }
}

fn parse(line: u64, lines: Vec<Vec<u8>>) -> Result<ParsedDrawing, Fault> {
    let posts = post_columns(&lines, common_indent(&lines));
    let size = Dimensions::new(posts.len().saturating_sub(1) as u32, (lines.len() / 2) as u32);
    if size.cells() > Dimensions::MAX_CELLS {
        return Err(Fault::too_large(line));
    } else if size.cells() == 0 || lines.len().is_multiple_of(2) {
        let detail =
            "the maze that starts here is cut short; it needs a line of posts under its last row";
        return Err(Fault::new(line, FaultKind::Damaged, detail));
    }
    let mut parsed =
        ParsedDrawing { has_letters: true, ..ParsedDrawing::new(line, Square::new(size), false) };
    for (col, row) in size.area().positions() {
        let cell = parsed.grid.cell(col, row);
        let y = 2 * row as usize + 1;
        let left = posts[col as usize];
        let right = posts[col as usize + 1];
        let inside =
            |y: usize| lines[y].get(left + 1..right.min(lines[y].len())).unwrap_or_default();
        let is_shut = [
            inside(y - 1).contains(&ACROSS),
            lines[y].get(right) == Some(&DOWN),
            inside(y + 1).contains(&ACROSS),
            lines[y].get(left) == Some(&DOWN),
        ];
        for side in Direction::ALL.into_iter().filter(|&side| !is_shut[side as usize]) {
            if parsed.grid.ways(cell).has(side) {
                parsed.grid.open(cell, side);
            } else {
                parsed.openings.push(Gate::new(cell, side));
            }
        }
        if inside(y).iter().any(|it| STARTS.contains(it)) {
            parsed.starts.push(cell);
        }
        if inside(y).iter().any(|it| GOALS.contains(it)) {
            parsed.goals.push(cell);
        }
    }
    Ok(parsed)
}
