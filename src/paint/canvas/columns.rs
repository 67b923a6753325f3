//! A value for each pixel of a rectangle, stored in columns that are one vector wide.
//!
//! In a picture that is stored by rows, each row of a small tile lies on another page of memory,
//! and finding those pages takes longer than blending the pixels. Here a tile needs few pages.

use std::ops::Range;

use super::lanes::LANES;
use crate::geometry::Rect;
use crate::paint::{Frame, Op, Pixel};

/// The values of eight pixels side by side.
pub type Group<T> = [T; LANES as usize];

pub struct Columns<T> {
    /// The left and right sides lie on whole columns.
    bounds: Rect,
    groups: Vec<Group<T>>,
}

/// The parts of a rectangle that lie in each column, widened to the whole column.
pub fn columns_of(area: Rect) -> impl Iterator<Item = Rect> {
    let Rect { left, right, .. } = area.in_columns(LANES);
    (left..right).step_by(LANES as usize).map(move |left| Rect {
        left,
        right: left + LANES,
        ..area
    })
}

impl<T: Copy> Columns<T> {
    pub fn new(area: Rect, value: T) -> Self {
        let bounds = area.in_columns(LANES);
        Self { bounds, groups: vec![[value; _]; bounds.size().area() / LANES as usize] }
    }

    #[inline(always)]
    fn span(&self, column: Rect) -> Range<usize> {
        let before = ((column.left - self.bounds.left) / LANES) as usize;
        let first =
            before * self.bounds.height() as usize + (column.top - self.bounds.top) as usize;
        first..first + column.height() as usize
    }

    /// The groups of a part of one column, from the top.
    #[inline(always)]
    pub fn get(&self, column: Rect) -> &[Group<T>] {
        &self.groups[self.span(column)]
    }

    #[inline(always)]
    pub fn get_mut(&mut self, column: Rect) -> &mut [Group<T>] {
        let span = self.span(column);
        &mut self.groups[span]
    }
}

impl Columns<Pixel> {
    pub fn draw(&mut self, frame: &Frame) {
        for op in &frame.ops {
            match op {
                Op::Fill(fill, rects) => {
                    for &rect in rects {
                        self.set(rect, |part, y, out| match fill.stipple {
                            None => out.fill(fill.color.pixel()),
                            Some(_) => (part.left..)
                                .zip(out)
                                .for_each(|(x, it)| *it = fill.at(x, y).pixel()),
                        });
                    }
                }
                Op::Picture(picture) => {
                    self.set(picture.bounds(), |part, y, out| {
                        out.copy_from_slice(picture.row(part, y))
                    });
                }
            }
        }
    }

    /// Lets `write` set each row of each column's part of an area.
    #[inline(always)]
    fn set(&mut self, area: Rect, write: impl Fn(Rect, i32, &mut [Pixel])) {
        let Some(area) = area.clip(self.bounds) else { return };
        for column in columns_of(area) {
            let Some(part) = column.clip(area) else { continue };
            let rows = (column.top..).zip(self.get_mut(column));
            // With a constant length, the usual case is compiled to a single move.
            if part == column {
                rows.for_each(|(y, group)| write(Rect::new(column.left, y, LANES, 1), y, group));
            } else {
                let lanes = (part.left - column.left) as usize..(part.right - column.left) as usize;
                rows.for_each(|(y, group)| write(part, y, &mut group[lanes.clone()]));
            }
        }
    }
}
