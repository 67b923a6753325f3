//! Turns one line into a record or a fault. The records decoded before it tell which size to
//! expect.

use super::layout::Layout;
use super::{Fit, is_room};
use crate::formats::io::line_reader::Line;
use crate::formats::{Fault, FaultKind, Record};
use crate::maze::Dimensions;

/// A space at either end of a line may be padding or a room. The decoder tries up to this many
/// spaces as rooms, and also tries all of them.
const SPACES_TRIED: usize = 4;

pub struct Decoder {
    /// The user's `-size`.
    size: Option<Dimensions>,
    /// The layout of the most recent clean record, and whether that record had blanks around it.
    usual: Option<(Layout, bool)>,
}

impl Decoder {
    pub fn new(size: Option<Dimensions>) -> Self {
        Self { size, usual: None }
    }

    pub fn has_seen_a_record(&self) -> bool {
        self.usual.is_some()
    }

    /// The size that the user or the records so far suggest.
    pub fn usual_size(&self) -> Option<Dimensions> {
        self.size.or(self.usual.map(|(layout, _)| layout.dimensions))
    }

    /// The number of rooms to expect in a line, which helps to decide whether its spaces are rooms.
    /// A record that had blanks around it sets no expectation.
    pub fn expected_rooms(&self) -> Option<usize> {
        let unpadded =
            self.usual.filter(|&(_, padded)| !padded).map(|(layout, _)| layout.dimensions);
        self.size.or(unpadded).map(Dimensions::cells)
    }

    pub fn decode(&mut self, line: &Line) -> Result<Record, Fault> {
        let core = line.core();
        if line.too_long || core.len() > Dimensions::MAX_CELLS {
            return Err(Fault::too_large(line.number));
        }
        let Some(offset) = core.iter().position(|&byte| !is_room(byte)) else {
            return self.decode_rooms(line);
        };
        let detail =
            format!("'{}' is not a room; rooms run from space to /", core[offset].escape_ascii());
        let usual = self.usual.map(|(layout, _)| layout);
        let layout = usual.filter(|layout| layout.dimensions.cells() == core.len());
        Err(Fault::new(line.number, FaultKind::NotARoom, detail).at(offset, layout))
    }

    fn layouts(&self, rooms: usize) -> Vec<Layout> {
        match self.size.filter(|size| size.cells() == rooms) {
            Some(size) => Layout::orders(size).collect(),
            None => Layout::all(rooms).collect(),
        }
    }

    /// Among the layouts in which all doors agree, the ones with the fewest openings in the border.
    fn clean_fits(&self, rooms: &[u8]) -> Vec<Fit> {
        let layouts = self.layouts(rooms.len()).into_iter();
        let mut fits = Vec::from_iter(layouts.filter_map(|layout| layout.fit(rooms, 0)));
        let fewest = fits.iter().map(|fit| fit.openings.len()).min();
        fits.retain(|fit| Some(fit.openings.len()) == fewest);
        fits.dedup_by_key(|fit| fit.layout.dimensions);
        fits
    }

    /// The possible room sequences of a line, which differ in how many of the surrounding spaces
    /// count as rooms. The likeliest comes first.
    fn candidates<'l>(&self, line: &'l Line) -> Vec<&'l [u8]> {
        let (before, after) = line.spaces();
        let few = |spaces: usize| {
            (0..=spaces.min(SPACES_TRIED)).chain((spaces > SPACES_TRIED).then_some(spaces))
        };
        let widths = few(before).flat_map(|before| few(after).map(move |after| (before, after)));
        let mut candidates: Vec<_> =
            widths.map(|(before, after)| line.widened(before, after)).collect();
        candidates.retain(|rooms| (1..=Dimensions::MAX_CELLS).contains(&rooms.len()));
        candidates.sort_by_key(|rooms| Some(rooms.len()) != self.expected_rooms());
        candidates
    }

    fn decode_rooms(&mut self, line: &Line) -> Result<Record, Fault> {
        let candidates = self.candidates(line);
        let fitted = candidates.iter().map(|rooms| (rooms, self.clean_fits(rooms)));
        let clean = fitted.filter(|(_, fits)| !fits.is_empty());
        let clean = clean.min_by_key(|(_, fits)| fits[0].openings.len());
        let Some((rooms, mut fits)) = clean else { return Err(self.diagnose(line, &candidates)) };
        if let [first, second, ..] = &fits[..] {
            let first = first.layout.dimensions;
            let second = second.layout.dimensions;
            let detail = format!(
                "the size is ambiguous: the doors fit both {first} and {second}; \
                 say which with -size"
            );
            return Err(Fault::new(line.number, FaultKind::Ambiguous, detail));
        }
        let fit = fits.remove(0);
        if self.is_cut_short(&fit) {
            return Err(self.wrong_length(line));
        }
        if fit.openings.len() != 1 {
            self.usual = Some((fit.layout, rooms.len() < line.bytes.len()));
        }
        Ok(Record::of_mazer(line.number, fit, rooms))
    }

    /// Whether the record seems to have lost its end. Such a record can look like a smaller maze
    /// with openings along the cut.
    fn is_cut_short(&self, fit: &Fit) -> bool {
        let Some((usual, _)) = self.usual else { return false };
        let layout = fit.layout;
        let rooms = fit.layout.dimensions.cells();
        let within_a_line = rooms <= usual.line_length();
        let whole_lines = (usual.by_columns, usual.line_length())
            == (layout.by_columns, layout.line_length())
            && fit.openings.iter().all(|&(_, side)| side == layout.headings().1);
        let is_short = (within_a_line || whole_lines) && rooms < usual.dimensions.cells();
        is_short && !fit.openings.is_empty() && self.size != Some(layout.dimensions)
    }

    /// Finds the layout that fits best, and returns the first flaw in that layout.
    fn diagnose(&self, line: &Line, candidates: &[&[u8]]) -> Fault {
        let fits = candidates.iter().flat_map(|rooms| {
            let as_expected = self.expected_rooms().is_none_or(|expected| expected == rooms.len());
            let tolerance = if as_expected { (rooms.len() / 6).clamp(4, 256) } else { 2 };
            let layouts = self.layouts(rooms.len()).into_iter();
            layouts.filter_map(move |layout| layout.fit(rooms, tolerance))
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
        Fault::new(line.number, kind, detail).at(offset, Some(fit.layout))
    }

    fn wrong_length(&self, line: &Line) -> Fault {
        let rooms = line.core.len();
        let detail = match self.usual_size() {
            Some(size) if size.cells() != rooms => format!(
                "{rooms} rooms where {size} has {}; the record is cut short or run together with \
                 another",
                size.cells()
            ),
            _ => format!(
                "the doors of these {rooms} rooms disagree at every size; \
                 the record is cut short or garbled"
            ),
        };
        Fault::new(line.number, FaultKind::NoSize, detail)
    }
}
