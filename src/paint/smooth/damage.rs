//! Which pixels are out of date, kept as a span of rows for each small column of each band.

use std::ops::Range;

use crate::geometry::{Bounds, Point, Rect};

const COLUMN: i32 = 8;
const BAND: i32 = 32;
/// In columns. With the band's height, this keeps a tile within the processor's cache.
const WIDEST: usize = 16;

/// Rows of a band; empty where nothing is damaged.
type Rows = Range<u8>;

pub struct DamageTracker {
    area: Rect,
    /// The area's left edge, moved out to a whole column.
    left: i32,
    columns: usize,
    rows: Vec<Rows>,
    /// For each band, the columns among which all its damage lies.
    bands: Vec<Range<usize>>,
}

fn union<T: Ord + Copy>(old: &Range<T>, new: &Range<T>) -> Range<T> {
    if old.is_empty() { new.clone() } else { old.start.min(new.start)..old.end.max(new.end) }
}

impl DamageTracker {
    pub fn new(area: Rect) -> Self {
        let left = area.left - area.left.rem_euclid(COLUMN);
        let columns = ((area.right - left) / COLUMN + 1) as usize;
        let bands = (area.height() / BAND + 1) as usize;
        Self { area, left, columns, rows: vec![0..0; columns * bands], bands: vec![0..0; bands] }
    }

    pub fn is_empty(&self) -> bool {
        self.bands.iter().all(Range::is_empty)
    }

    pub fn add(&mut self, rect: Rect) {
        let Some(rect) = rect.clip(self.area) else { return };
        let rect = rect.shifted(-self.left, -self.area.top);
        let columns = (rect.left / COLUMN) as usize..((rect.right - 1) / COLUMN) as usize + 1;
        for band in rect.top / BAND..=(rect.bottom - 1) / BAND {
            let row = |y: i32| (y - band * BAND).clamp(0, BAND) as u8;
            let rows = row(rect.top)..row(rect.bottom);
            let band = band as usize;
            self.bands[band] = union(&self.bands[band], &columns);
            for old in &mut self.rows[band * self.columns..][columns.clone()] {
                *old = union(old, &rows);
            }
        }
    }

    /// A disc, and all that is within `margin` of it along either axis.
    pub fn add_disc(&mut self, centre: Point, radius: f32, margin: f32) {
        // Three boxes that overlap hold it closely.
        for (wide, high) in [(1.0, 0.5), (0.87, 0.87), (0.5, 1.0)] {
            let half = Point::new(wide * radius + margin, high * radius + margin);
            self.add(Rect::around(Bounds { min: centre - half, max: centre + half }));
        }
    }

    /// Takes out the topmost tile. Its sides lie on whole columns, and so may pass the area's.
    pub fn pop(&mut self) -> Option<Rect> {
        let band = self.bands.iter().position(|columns| !columns.is_empty())?;
        let columns = &mut self.bands[band];
        let all = &mut self.rows[band * self.columns..];
        let first = columns.start;
        let mut rows = 0..0;
        while columns.start < columns.end.min(first + WIDEST) && !all[columns.start].is_empty() {
            rows = union(&rows, &std::mem::take(&mut all[columns.start]));
            columns.start += 1;
        }
        let width = (columns.start - first) as i32 * COLUMN;
        columns.start = columns.clone().find(|&next| !all[next].is_empty()).unwrap_or(columns.end);
        let top = self.area.top + band as i32 * BAND + i32::from(rows.start);
        Some(Rect::new(self.left + first as i32 * COLUMN, top, width, rows.len() as i32))
    }
}
