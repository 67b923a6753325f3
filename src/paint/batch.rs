//! Gathers rectangles by ink, so that each ink is one request, and merges those that form a run.

use super::palette::Pen;
use super::{Frame, Palette, Rect};

pub struct Batch {
    rects: Vec<Vec<Rect>>,
    /// For each column of cells, where its last rectangle was put.
    above: Vec<(Pen, usize)>,
}

impl Batch {
    pub fn new(palette: &Palette, columns: u32) -> Self {
        Self {
            rects: vec![Vec::new(); palette.inks.len()],
            above: vec![Default::default(); columns as usize],
        }
    }

    #[inline]
    pub fn push(&mut self, pen: Pen, rect: Rect) {
        self.rects[pen.0].push(rect);
    }

    /// Adds a rectangle of one column of cells. Given in reading order, neighbours merge.
    #[inline]
    pub fn merge(&mut self, pen: Pen, col: u32, rect: Rect) {
        let rects = &mut self.rects[pen.0];
        if let Some(last) = rects.last_mut()
            && (last.top, last.bottom) == (rect.top, rect.bottom)
            && (last.left..=last.right).contains(&rect.left)
        {
            last.right = last.right.max(rect.right);
            return;
        }
        let (above_pen, place) = &mut self.above[col as usize];
        if *above_pen == pen
            && let Some(above) = rects.get_mut(*place)
            && (above.left, above.right) == (rect.left, rect.right)
            && (above.top..=above.bottom).contains(&rect.top)
        {
            above.bottom = above.bottom.max(rect.bottom);
            return;
        }
        (*above_pen, *place) = (pen, rects.len());
        rects.push(rect);
    }

    pub fn flush(&mut self, palette: &Palette, frame: &mut Frame) {
        for (ink, rects) in palette.inks.iter().zip(&mut self.rects) {
            if !rects.is_empty() {
                frame.fill(*ink, std::mem::take(rects));
            }
        }
    }
}
