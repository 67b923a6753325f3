//! Gathers rectangles by fill, so that each fill is one request, and merges those that form a run.

use crate::geometry::Rect;
use crate::paint::color::palette::FillId;
use crate::paint::{Frame, Palette};

pub struct RectBatch {
    rects: Vec<Vec<Rect>>,
    /// The index in its fill's list of the latest horizontal bar.
    before: usize,
    /// For each column, the index of the latest vertical bar.
    above: Vec<usize>,
}

impl RectBatch {
    pub fn new(palette: &Palette, columns: u32) -> Self {
        let rects = vec![Vec::new(); palette.fills.len()];
        Self { rects, before: 0, above: vec![0; columns as usize] }
    }

    #[inline]
    pub fn push(&mut self, fill_id: FillId, rect: Rect) {
        self.rects[fill_id.0].push(rect);
    }

    /// Adds a horizontal bar. Bars that touch are merged if they are added in reading order.
    #[inline]
    pub fn across(&mut self, fill_id: FillId, bar: Rect) {
        let is_in_line = |run: &Rect| (run.top, run.bottom) == (bar.top, bar.bottom);
        let continues = |run: &Rect| is_in_line(run) && (run.left..=run.right).contains(&bar.left);
        merge(&mut self.rects[fill_id.0], &mut self.before, bar, continues);
    }

    /// Adds a vertical bar, and merges it with the previous bar in its column if they touch.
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

/// Extends the rectangle at `place` with `bar`, or else appends `bar`. The index may be stale or
/// belong to another fill, but any rectangle that passes `continues` is safe to extend.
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
