//! Which pixels are out of date, kept as a bit for each row of each narrow column.

use std::ops::Range;

use super::lanes::LANES;
use crate::geometry::{Point, Rect};

/// One bit for each row of a band.
pub type Rows = u64;

/// The height of a band, in pixels. No tile is taller.
pub const BAND: i32 = Rows::BITS as i32;
/// The greatest width of a tile, in columns.
const WIDEST: usize = 16;

/// A tile may include this many up-to-date pieces, each one column wide and one row high.
/// Repainting that many costs about as much as starting another tile.
pub const MOST_WASTE: u32 = 24;

pub struct DamageTracker {
    area: Rect,
    /// The area's left edge, moved out to a whole column.
    left: i32,
    columns: usize,
    rows: Vec<Rows>,
    /// For each band, the range of columns that holds all its damage.
    bands: Vec<Range<usize>>,
}

/// Sets every bit between the lowest and the highest set bit.
fn filled(rows: Rows) -> Rows {
    Rows::MAX << rows.trailing_zeros() & Rows::MAX >> rows.leading_zeros()
}

/// The lowest unbroken run of set bits.
fn first_run(rows: Rows) -> Rows {
    let first = rows & rows.wrapping_neg();
    rows & !rows.wrapping_add(first)
}

/// The runs that have a row in common with `others`.
fn runs_meeting(mut rows: Rows, others: Rows) -> Rows {
    let mut meeting = 0;
    while rows & others != 0 {
        let run = first_run(rows);
        rows &= !run;
        if run & others != 0 {
            meeting |= run;
        }
    }
    meeting
}

impl DamageTracker {
    pub fn new(area: Rect) -> Self {
        let left = area.left - area.left.rem_euclid(LANES);
        let columns = ((area.right - left) / LANES + 1) as usize;
        let bands = (area.height() / BAND + 1) as usize;
        Self { area, left, columns, rows: vec![0; columns * bands], bands: vec![0..0; bands] }
    }

    /// The tiles that cover an area.
    pub fn tiles_of(area: Rect) -> impl Iterator<Item = Rect> {
        let mut damage = Self::new(area);
        damage.add(area);
        std::iter::from_fn(move || damage.pop())
    }

    pub fn is_empty(&self) -> bool {
        self.bands.iter().all(Range::is_empty)
    }

    pub fn add(&mut self, rect: Rect) {
        let Some(rect) = rect.clip(self.area) else { return };
        let rect = rect.shifted(-self.left, -self.area.top);
        let first = (rect.left / LANES) as usize;
        let end = ((rect.right - 1) / LANES) as usize + 1;
        for band in rect.top / BAND..=(rect.bottom - 1) / BAND {
            let above = (rect.top - band * BAND).max(0);
            let below = ((band + 1) * BAND - rect.bottom).max(0);
            let rows = Rows::MAX << above & Rows::MAX >> below;
            let band = band as usize;
            self.widen_band(band, first..end);
            let columns = &mut self.rows[band * self.columns..][first..end];
            columns.iter_mut().for_each(|old| *old |= rows);
        }
    }

    /// Marks some rows of one column. `top` is the top of a band.
    #[inline]
    pub fn add_rows(&mut self, left: i32, top: i32, rows: Rows) {
        let column = (left - self.left) as usize / LANES as usize;
        let band = (top - self.area.top) as usize / BAND as usize;
        self.rows[band * self.columns + column] |= rows;
        self.widen_band(band, column..column + 1);
    }

    #[inline]
    fn widen_band(&mut self, band: usize, more: Range<usize>) {
        let known = &mut self.bands[band];
        *known = match Range::is_empty(known) {
            true => more,
            false => known.start.min(more.start)..known.end.max(more.end),
        };
    }

    /// Marks the pixels whose distance from `centre` is within `radii`.
    pub fn add_ring(&mut self, centre: Point, radii: Range<f32>) {
        let first = ((centre.x - radii.end) as i32).max(self.left);
        let end = ((centre.x + radii.end + 1.0) as i32).min(self.area.right);
        let half_chord =
            |radius: f32, aside: f32| (radius * radius - aside * aside).max(0.0).sqrt();
        for left in (first - first.rem_euclid(LANES)..end).step_by(LANES as usize) {
            let half_width = LANES as f32 / 2.0;
            let aside = ((left as f32 + half_width) - centre.x).abs();
            let outer = half_chord(radii.end, (aside - half_width).max(0.0));
            let inner = half_chord(radii.start.max(0.0), aside + half_width);
            for [from, to] in [[-outer, -inner], [inner, outer]] {
                let top = (centre.y + from) as i32;
                let bottom = (centre.y + to + 1.0) as i32;
                self.add(Rect { left, top, right: left + LANES, bottom });
            }
        }
    }

    /// Removes a tile from the topmost damaged band. The tile's sides lie on whole columns, so it
    /// may reach outside the area.
    pub fn pop(&mut self) -> Option<Rect> {
        self.pop_wasting(MOST_WASTE)
    }

    /// Like [`Self::pop`], but only from the bands that start above the row `y`.
    pub fn pop_above(&mut self, y: i32) -> Option<Rect> {
        let band = self.bands.iter().position(|columns| !columns.is_empty())?;
        if self.area.top + band as i32 * BAND < y { self.pop() } else { None }
    }

    /// Like [`Self::pop`], with another limit on the up-to-date pieces in the tile.
    pub fn pop_wasting(&mut self, most_waste: u32) -> Option<Rect> {
        let band = self.bands.iter().position(|columns| !columns.is_empty())?;
        let columns = &mut self.bands[band];
        let all = &mut self.rows[band * self.columns..];
        let first = columns.start;
        let mut rows = first_run(all[first]);
        let mut damaged = rows.count_ones();
        let mut width = 1;
        for &next in all[first + 1..columns.end].iter().take(WIDEST - 1) {
            let more = runs_meeting(next, rows);
            let taller = filled(rows | more);
            let waste = taller.count_ones() * (width + 1) - damaged - more.count_ones();
            if more == 0 || waste > most_waste {
                break;
            }
            rows = taller;
            damaged += more.count_ones();
            width += 1;
        }
        all[first..][..width as usize].iter_mut().for_each(|column| *column &= !rows);
        columns.start = columns.clone().find(|&next| all[next] != 0).unwrap_or(columns.end);
        let left = self.left + first as i32 * LANES;
        let top = self.area.top + band as i32 * BAND + rows.trailing_zeros() as i32;
        Some(Rect::new(left, top, width as i32 * LANES, rows.count_ones() as i32))
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    proptest! {
        #![proptest_config(seeded(100))]

        #[test]
        fn the_tiles_cover_all_that_was_added(
            corner in [-20..20, -20..20],
            rects in prop::collection::vec([-30..200, -30..200, 0..80, 0..80], 0..8),
        ) {
            let area = Rect::new(corner[0], corner[1], 171, 150);
            let rects = rects.iter().map(|&[x, y, width, height]| Rect::new(x, y, width, height));
            let mut damage = DamageTracker::new(area);
            rects.clone().for_each(|rect| damage.add(rect));
            let covered: HashSet<_> = std::iter::from_fn(|| damage.pop()).flat_map(Rect::points).collect();
            let mut added = rects.filter_map(|rect| rect.clip(area)).flat_map(Rect::points);
            prop_assert!(damage.is_empty() && added.all(|point| covered.contains(&point)));
        }
    }
}
