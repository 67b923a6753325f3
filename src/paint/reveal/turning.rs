//! Finds the pixels that change at any tick, without looking at the others.

use std::ops::Range;

use super::timing::{Cue, Ramp, Tick};
use crate::geometry::Rect;
use crate::paint::canvas::columns::Group;
use crate::paint::canvas::damage::Rows;

/// Some rows of one column of one band.
#[derive(Clone, Copy)]
pub struct Strip {
    pub rows: Rows,
    pub left: i32,
    pub top: i32,
}

/// The strips in which pixels start to turn. There is a list for each tick, and for whether the
/// pixels are lit.
pub struct TurningIndex {
    lists: Vec<Vec<Strip>>,
    /// For each list, the rows of the current column that belong in it.
    rows: Vec<Rows>,
    /// The lists in which the current column has rows.
    in_column: Vec<usize>,
}

#[inline(always)]
fn list_of(tick: usize, is_lit: bool) -> usize {
    2 * tick + usize::from(is_lit)
}

impl TurningIndex {
    pub fn new(last: Tick) -> Self {
        let count = list_of(last.index(), true) + 1;
        Self { lists: vec![Vec::new(); count], rows: vec![0; count], in_column: Vec::new() }
    }

    /// Notes a row of the current column, counted from the top of its band.
    #[inline(always)]
    pub fn add_row(&mut self, row: usize, cues: &Group<Cue>) {
        let mut previous = usize::MAX;
        for cue in cues {
            let list = list_of(cue.tick().index(), cue.is_lit());
            if std::mem::replace(&mut previous, list) != list {
                if self.rows[list] == 0 {
                    self.in_column.push(list);
                }
                self.rows[list] |= 1 << row;
            }
        }
    }

    /// Files the rows that have been noted. `column` is a whole column of one band.
    pub fn end_column(&mut self, Rect { left, top, .. }: Rect) {
        for list in self.in_column.drain(..) {
            self.lists[list].push(Strip { rows: std::mem::take(&mut self.rows[list]), left, top });
        }
    }

    /// Visits the strips in which a ramp takes a step within the range, and says for each whether it is lit.
    pub fn each(&self, time: &Range<Tick>, ramp: &Ramp, mut visit: impl FnMut(Strip, bool)) {
        for (is_lit, ages) in [false, true].into_iter().zip(&ramp.changes) {
            // The ticks of one age and the next overlap if a frame has several ticks.
            let mut noted = 0;
            for &age in ages.iter().rev() {
                let [first, end] =
                    [time.start, time.end].map(|it| (it.index() + 1).saturating_sub(age.into()));
                let ticks = first.max(std::mem::replace(&mut noted, end))..end;
                for &strip in ticks.flat_map(|tick| &self.lists[list_of(tick, is_lit)]) {
                    visit(strip, is_lit);
                }
            }
        }
    }
}
