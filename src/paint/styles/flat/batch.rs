//! Gathers rectangles by fill, so that each fill is one request, and merges those that form a run.

use crate::geometry::Rect;
use crate::paint::color::palette::FillId;
use crate::paint::{Frame, Palette};

pub struct Batch {
    rects: Vec<Vec<Rect>>,
    /// Where the last bar along a row was put, and the last along each column.
    before: usize,
    above: Vec<usize>,
}

impl Batch {
    pub fn new(palette: &Palette, columns: u32) -> Self {
        let rects = vec![Vec::new(); palette.fills.len()];
        Self { rects, before: 0, above: vec![0; columns as usize] }
    }

    #[inline]
    pub fn push(&mut self, fill_id: FillId, rect: Rect) {
        self.rects[fill_id.0].push(rect);
    }

    /// Adds a bar that lies along a row. Given in reading order, those that touch are merged.
    #[inline]
    pub fn across(&mut self, fill_id: FillId, bar: Rect) {
        let is_in_line = |run: &Rect| (run.top, run.bottom) == (bar.top, bar.bottom);
        let continues = |run: &Rect| is_in_line(run) && (run.left..=run.right).contains(&bar.left);
        merge(&mut self.rects[fill_id.0], &mut self.before, bar, continues);
    }

    /// Likewise for a bar that lies along a column.
    #[inline]
    pub fn down(&mut self, fill_id: FillId, col: u32, bar: Rect) {
        let is_in_line = |run: &Rect| (run.left, run.right) == (bar.left, bar.right);
        let continues = |run: &Rect| is_in_line(run) && (run.top..=run.bottom).contains(&bar.top);
        merge(&mut self.rects[fill_id.0], &mut self.above[col as usize], bar, continues);
    }

    pub fn flush(&mut self, palette: &Palette, frame: &mut Frame) {
        for (fill, rects) in palette.fills.iter().zip(&mut self.rects) {
            if !rects.is_empty() {
                frame.fill(*fill, std::mem::take(rects));
            }
        }
    }
}

/// `place` may be stale, or another fill's, but whatever lies there is safe to extend if it passes.
#[inline]
fn merge(rects: &mut Vec<Rect>, place: &mut usize, bar: Rect, continues: impl Fn(&Rect) -> bool) {
    match rects.get_mut(*place).filter(|run| continues(run)) {
        Some(run) => *run = run.span(bar),
        None => {
            *place = rects.len();
            rects.push(bar);
        }
    }
}
