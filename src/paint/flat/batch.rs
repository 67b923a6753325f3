//! Gathers rectangles by ink, so that each ink is one request, and merges those that form a run.

use crate::geometry::Rect;
use crate::paint::palette::Pen;
use crate::paint::{Frame, Palette};

pub struct Batch {
    rects: Vec<Vec<Rect>>,
    /// Where the last bar along a row was put, and the last along each column.
    before: usize,
    above: Vec<usize>,
}

impl Batch {
    pub fn new(palette: &Palette, columns: u32) -> Self {
        Self {
            rects: vec![Vec::new(); palette.inks.len()],
            before: 0,
            above: vec![0; columns as usize],
        }
    }

    #[inline]
    pub fn push(&mut self, pen: Pen, rect: Rect) {
        self.rects[pen.0].push(rect);
    }

    /// Adds a bar that lies along a row. Given in reading order, those that touch are merged.
    #[inline]
    pub fn across(&mut self, pen: Pen, bar: Rect) {
        let continues = |run: &Rect| {
            (run.top, run.bottom) == (bar.top, bar.bottom)
                && (run.left..=run.right).contains(&bar.left)
        };
        merge(&mut self.rects[pen.0], &mut self.before, bar, continues);
    }

    /// Likewise for a bar that lies along a column.
    #[inline]
    pub fn down(&mut self, pen: Pen, col: u32, bar: Rect) {
        let continues = |run: &Rect| {
            (run.left, run.right) == (bar.left, bar.right)
                && (run.top..=run.bottom).contains(&bar.top)
        };
        merge(&mut self.rects[pen.0], &mut self.above[col as usize], bar, continues);
    }

    pub fn flush(&mut self, palette: &Palette, frame: &mut Frame) {
        for (ink, rects) in palette.inks.iter().zip(&mut self.rects) {
            if !rects.is_empty() {
                frame.fill(*ink, std::mem::take(rects));
            }
        }
    }
}

/// `place` may be stale, or another ink's, but whatever lies there is safe to extend if it passes.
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
