//! Finds the cells in an area quickly, by sorting all cells into horizontal bands.

use crate::geometry::{Bounds, Point};
use crate::maze::Cell;

/// A cell that is wider or taller than this goes in no band, and is checked in every search.
const LARGEST: f32 = 3.0;

#[derive(Debug)]
pub struct Buckets {
    pub bounds: Vec<Bounds>,
    /// The greatest width and height of any cell in a band.
    reach: Point,
    oversize: Vec<Cell>,
    /// For each band of height 1, the cells whose top lies in the band, sorted by their left edges.
    rows: Vec<Vec<(f32, Cell)>>,
}

impl Buckets {
    pub fn new(bounds: Vec<Bounds>) -> Self {
        let mut reach = Bounds::default();
        let mut oversize = Vec::new();
        let mut rows = Vec::new();
        for (index, &Bounds { min, max }) in bounds.iter().enumerate() {
            let cell = Cell::new(index);
            let size = max - min;
            let row = min.y as usize;
            if size.x.max(size.y) > LARGEST {
                oversize.push(cell);
            } else {
                reach = reach.with(size);
                rows.resize_with(rows.len().max(row + 1), Vec::new);
                rows[row].push((min.x, cell));
            }
        }
        rows.iter_mut().for_each(|row| row.sort_by(|a, b| a.0.total_cmp(&b.0)));
        Self { bounds, reach: reach.max, oversize, rows }
    }

    pub fn each_in(&self, area: Bounds, visit: impl FnMut(Cell)) {
        let min = area.min - self.reach;
        let rows = self.rows.iter().take(area.max.y as usize + 1).skip(min.y as usize);
        let sorted = rows.flat_map(|row| {
            let first = row.partition_point(|&(left, _)| left < min.x);
            row[first..].iter().take_while(|&&(left, _)| left <= area.max.x).map(|&(_, cell)| cell)
        });
        let cells = self.oversize.iter().copied().chain(sorted);
        cells.filter(|cell| self.bounds[cell.index()].meets(area)).for_each(visit);
    }
}
