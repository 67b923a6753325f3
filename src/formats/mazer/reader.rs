//! Tells a file's lines apart: records, damaged records, a title, and blanks.

use std::collections::VecDeque;
use std::io::{self, Read};
use std::ops::RangeInclusive;

use super::lines::{Line, Lines};
use super::shape::{Fit, Shape};
use super::{Fault, FaultKind, is_room};
use crate::formats::encoding::decoded;
use crate::maze::survey::Survey;
use crate::maze::{Dimensions, Maze};

/// How far to read ahead, in lines and in bytes to a line, for a first sound record.
const LOOKAHEAD: (usize, usize) = (16, 1 << 20);

/// The most spaces at either end of a record that are tried as rooms, short of all of them.
const SPACES_TRIED: usize = 4;

pub enum Item {
    /// The numbers of the lines above the records that were skipped.
    Title(RangeInclusive<u64>),
    Record(Record),
    Damaged(Fault),
}

/// A record whose doors all agree. Its maze need not be perfect.
pub struct Record {
    pub line: u64,
    pub maze: Maze,
    fit: Fit,
}

impl Record {
    /// What keeps the maze from being perfect.
    pub fn faults(&self, survey: &Survey) -> Vec<Fault> {
        let shape = self.fit.shape;
        let fault = |kind, detail: &str, offset| {
            Fault::new(self.line, kind, detail).at(offset, Some(shape))
        };
        let offset = |cell| shape.offset(self.maze.grid.position(cell));
        let stray = match self.fit.openings[..] {
            [(offset, side)] => {
                let detail = format!(
                    "the only opening in the border leads {}; a maze has two or none",
                    side.name()
                );
                Some(fault(FaultKind::StrayOpening, &detail, offset))
            }
            _ => None,
        };
        let looped = survey
            .looped
            .map(|cell| fault(FaultKind::Loop, "a loop runs through this room", offset(cell)));
        let unreachable = survey
            .unreachable
            .map(|cell| fault(FaultKind::Unreachable, "this room is unreachable", offset(cell)));
        [stray, looped, unreachable].into_iter().flatten().collect()
    }

    pub fn has_gates(&self) -> bool {
        self.fit.openings.len() == 2
    }
}

pub struct Reader<'a> {
    lines: Lines<'a>,
    ahead: VecDeque<Line>,
    ready: VecDeque<Item>,
    /// The user's `-size`.
    size: Option<Dimensions>,
    /// The shape of the nearest sound record, and whether it had blanks around it.
    usual: Option<(Shape, bool)>,
    title: Option<RangeInclusive<u64>>,
    /// The lines that hold a single space, until a record shows that they are no 1x1 mazes.
    lone_spaces: Vec<u64>,
    has_records: bool,
}

impl<'a> Reader<'a> {
    pub fn new(source: impl Read + 'a, size: Option<Dimensions>) -> io::Result<Self> {
        let (lines, ahead, ready) =
            (Lines::new(decoded(source)?), VecDeque::new(), VecDeque::new());
        let mut reader = Self {
            lines,
            ahead,
            ready,
            size,
            usual: None,
            title: None,
            lone_spaces: Vec::new(),
            has_records: false,
        };
        // Knowing what the records are like tells a damaged first one from a title.
        while reader.usual.is_none()
            && reader.ahead.len() < LOOKAHEAD.0
            && reader
                .ahead
                .back()
                .is_none_or(|line| line.bytes.len() <= LOOKAHEAD.1 && !line.too_long)
            && let Some(line) = reader.lines.read()?
        {
            let core = line.core();
            if (2..=LOOKAHEAD.1).contains(&core.len()) && core.iter().copied().all(is_room) {
                let closed =
                    reader.sound_fits(core).into_iter().find(|fit| fit.openings.len() != 1);
                reader.usual = closed.map(|fit| (fit.shape, core.len() < line.bytes.len()));
            }
            reader.ahead.push_back(line);
        }
        Ok(reader)
    }

    pub fn read(&mut self) -> io::Result<Option<Item>> {
        while self.ready.is_empty() {
            let Some(line) =
                self.ahead.pop_front().map_or_else(|| self.lines.read(), |line| Ok(Some(line)))?
            else {
                self.finish();
                break;
            };
            if let Some(result) = self.interpret(&line) {
                self.has_records = true;
                self.ready.extend(self.title.take().map(Item::Title));
                self.ready.push_back(result.map_or_else(Item::Damaged, Item::Record));
            }
        }
        Ok(self.ready.pop_front())
    }

    fn finish(&mut self) {
        let only_spaces = !self.has_records && self.title.is_none();
        self.ready.extend(self.title.take().map(Item::Title));
        for line in std::mem::take(&mut self.lone_spaces).into_iter().filter(|_| only_spaces) {
            let record =
                self.sound_fits(b" ").pop().map(|fit| Record { line, maze: fit.maze(b" "), fit });
            self.ready.extend(record.map(Item::Record));
        }
    }

    /// The number of rooms that a line is expected to have, if blanks are to be taken for some.
    fn expected_rooms(&self) -> Option<usize> {
        let unpadded = self.usual.filter(|&(_, padded)| !padded).map(|(shape, _)| shape.dimensions);
        self.size.or(unpadded).map(Dimensions::cells)
    }

    /// `None` for a line that is no record.
    fn interpret(&mut self, line: &Line) -> Option<Result<Record, Fault>> {
        let core = line.core();
        if line.too_long || core.len() > Dimensions::MAX_CELLS {
            let detail = "more than 67,108,864 rooms (8192x8192), the limit for one maze";
            return Some(Err(Fault::new(line.number, FaultKind::TooLarge, detail)));
        }
        if core.is_empty()
            && (line.bytes.len() != line.spaces().0
                || Some(line.bytes.len()) != self.expected_rooms())
        {
            self.lone_spaces
                .extend((line.bytes == b" " && !self.has_records).then_some(line.number));
            return None;
        }
        let result = match core.iter().position(|&byte| !is_room(byte)) {
            None => self.decode(line),
            Some(offset) => {
                let detail = format!(
                    "'{}' is not a room; rooms run from space to /",
                    core[offset].escape_ascii()
                );
                let shape = self
                    .usual
                    .map(|(shape, _)| shape)
                    .filter(|shape| shape.dimensions.cells() == core.len());
                Err(Fault::new(line.number, FaultKind::NotARoom, detail).at(offset, shape))
            }
        };
        if result.is_err() && !self.has_records && !core.is_empty() && self.is_title(core) {
            self.title =
                Some(self.title.as_ref().map_or(line.number, |title| *title.start())..=line.number);
            return None;
        }
        Some(result)
    }

    /// Words, or a rule such as `-----`, as against a record with a few bad bytes.
    fn is_title(&self, text: &[u8]) -> bool {
        let usual_length =
            self.size.or(self.usual.map(|(shape, _)| shape.dimensions)).map(Dimensions::cells);
        let mostly_rooms =
            text.iter().filter(|&&byte| is_room(byte) && byte != b' ').count() * 2 >= text.len();
        let mut kinds: Vec<u8> =
            text.iter().copied().filter(|&byte| is_room(byte) && byte != b' ').take(256).collect();
        kinds.sort_unstable();
        kinds.dedup();
        // An ornament repeats a character or two, and a record has many.
        !mostly_rooms
            || kinds.len() <= 2
                && usual_length.is_some_and(|length| length != text.len() || length > 8)
    }

    fn shapes(&self, rooms: usize) -> Vec<Shape> {
        match self.size.filter(|size| size.cells() == rooms) {
            Some(size) => Shape::orders(size).collect(),
            None => Shape::all(rooms).collect(),
        }
    }

    /// The shapes in which all the doors agree, with as few openings as any.
    fn sound_fits(&self, rooms: &[u8]) -> Vec<Fit> {
        let mut fits: Vec<_> =
            self.shapes(rooms.len()).into_iter().filter_map(|shape| shape.fit(rooms, 0)).collect();
        let fewest = fits.iter().map(|fit| fit.openings.len()).min();
        fits.retain(|fit| Some(fit.openings.len()) == fewest);
        fits.dedup_by_key(|fit| fit.shape.dimensions);
        fits
    }

    /// The ways in which to read the spaces around a line, the likeliest first.
    fn readings<'l>(&self, line: &'l Line) -> Vec<&'l [u8]> {
        let (before, after) = line.spaces();
        let few = |spaces: usize| {
            (0..=spaces.min(SPACES_TRIED)).chain((spaces > SPACES_TRIED).then_some(spaces))
        };
        let widths = few(before).flat_map(|before| few(after).map(move |after| (before, after)));
        let mut readings: Vec<_> =
            widths.map(|(before, after)| line.widened(before, after)).collect();
        readings.retain(|rooms| (1..=Dimensions::MAX_CELLS).contains(&rooms.len()));
        readings.sort_by_key(|rooms| Some(rooms.len()) != self.expected_rooms());
        readings
    }

    fn decode(&mut self, line: &Line) -> Result<Record, Fault> {
        let readings = self.readings(line);
        let sound = readings
            .iter()
            .map(|rooms| (rooms, self.sound_fits(rooms)))
            .filter(|(_, fits)| !fits.is_empty());
        let sound = sound.min_by_key(|(_, fits)| fits[0].openings.len());
        let Some((rooms, mut fits)) = sound else { return Err(self.diagnose(line, &readings)) };
        if let [first, second, ..] = &fits[..] {
            let (first, second) = (first.shape.dimensions, second.shape.dimensions);
            let detail = format!(
                "the size is ambiguous: the doors fit both {first} and {second}; say which with -size"
            );
            return Err(Fault::new(line.number, FaultKind::Ambiguous, detail));
        }
        let fit = fits.remove(0);
        if self.is_cut_short(&fit) {
            return Err(self.wrong_length(line));
        }
        if fit.openings.len() != 1 {
            self.usual = Some((fit.shape, rooms.len() < line.bytes.len()));
        }
        Ok(Record { line: line.number, maze: fit.maze(rooms), fit })
    }

    /// A record that has lost its end can pass for a smaller maze with openings along the cut.
    fn is_cut_short(&self, fit: &Fit) -> bool {
        let Some((usual, _)) = self.usual else { return false };
        let (shape, rooms) = (fit.shape, fit.shape.dimensions.cells());
        let within_a_line = rooms <= usual.line_length();
        let whole_lines = (usual.by_columns, usual.line_length())
            == (shape.by_columns, shape.line_length())
            && fit.openings.iter().all(|&(_, side)| side == shape.headings().1);
        (within_a_line || whole_lines)
            && rooms < usual.dimensions.cells()
            && !fit.openings.is_empty()
            && self.size != Some(shape.dimensions)
    }

    /// Names the first flaw under the shape that comes nearest to fitting.
    fn diagnose(&self, line: &Line, readings: &[&[u8]]) -> Fault {
        let fits = readings.iter().flat_map(|rooms| {
            let as_expected = self.expected_rooms().is_none_or(|expected| expected == rooms.len());
            let tolerance = if as_expected { (rooms.len() / 6).clamp(4, 256) } else { 2 };
            self.shapes(rooms.len())
                .into_iter()
                .filter_map(move |shape| shape.fit(rooms, tolerance))
        });
        let nearest = fits.min_by_key(|fit| fit.clashes.len() + fit.openings.len());
        let Some(fit) = nearest.filter(|fit| !self.is_cut_short(fit)) else {
            return self.wrong_length(line);
        };
        let (kind, (offset, _), detail) = match fit.clashes.first() {
            Some(&(offset, side)) => {
                let detail =
                    format!("doors disagree between this room and the one to its {}", side.name());
                (FaultKind::DoorsDisagree, (offset, side), detail)
            }
            None => {
                let detail = format!(
                    "{} openings in the border; a maze has two or none",
                    fit.openings.len()
                );
                (FaultKind::StrayOpening, fit.openings[0], detail)
            }
        };
        Fault::new(line.number, kind, detail).at(offset, Some(fit.shape))
    }

    fn wrong_length(&self, line: &Line) -> Fault {
        let rooms = line.core.len();
        let detail = match self.size.or(self.usual.map(|(shape, _)| shape.dimensions)) {
            Some(size) if size.cells() != rooms => {
                format!(
                    "{rooms} rooms where {size} has {}; the record is cut short or run together with another",
                    size.cells()
                )
            }
            _ => format!(
                "the doors of these {rooms} rooms disagree at every size; the record is cut short or garbled"
            ),
        };
        Fault::new(line.number, FaultKind::NoSize, detail)
    }
}
