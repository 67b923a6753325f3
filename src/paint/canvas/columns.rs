//! A value for each pixel of a rectangle, stored in columns that are one vector wide.
//!
//! In a picture that is stored by rows, each row of a small tile lies on another page of memory,
//! and finding those pages takes longer than blending the pixels. Here the columns of one band follow
//! each other, so a tile needs few pages.

use std::ops::Range;

use super::damage::BAND;
use super::lanes::LANES;
use super::spare_memory::SPARE_MEMORY;
use crate::geometry::Rect;
use crate::paint::{Fill, Frame, Op, Pixel, Raster};

/// The values of eight pixels side by side.
pub type Group<T> = [T; LANES as usize];

pub struct Columns<T: Send + 'static> {
    /// The left and right sides lie on whole columns.
    bounds: Rect,
    groups: Vec<Group<T>>,
}

/// The number of bytes that a processor fetches from memory at once.
const CACHE_LINE: usize = 64;

/// The parts of a rectangle that lie in each column, widened to the whole column.
pub fn columns_of(area: Rect) -> impl Iterator<Item = Rect> {
    let Rect { left, right, .. } = area.in_columns(LANES);
    (left..right).step_by(LANES as usize).map(move |left| Rect {
        left,
        right: left + LANES,
        ..area
    })
}

impl<T: Send> Drop for Columns<T> {
    fn drop(&mut self) {
        SPARE_MEMORY.keep(std::mem::take(&mut self.groups));
    }
}

impl<T: Copy + Send> Columns<T> {
    pub fn new(area: Rect, value: T) -> Self {
        let bounds = area.in_columns(LANES);
        let rows = (bounds.height() as usize).next_multiple_of(BAND as usize);
        let length = rows * (bounds.width() / LANES) as usize;
        Self { bounds, groups: SPARE_MEMORY.filled([value; _], length) }
    }

    #[inline(always)]
    fn span(&self, column: Rect) -> Range<usize> {
        let [lanes, band] = [LANES as usize, BAND as usize];
        let x = (column.left - self.bounds.left) as usize;
        let y = (column.top - self.bounds.top) as usize;
        let columns_before = y / band * (self.bounds.width() as usize / lanes) + x / lanes;
        let first = columns_before * band + y % band;
        first..first + column.height() as usize
    }

    /// The groups of a part of one column, from the top. The part must lie within one band.
    #[inline(always)]
    pub fn get(&self, column: Rect) -> &[Group<T>] {
        &self.groups[self.span(column)]
    }

    #[inline(always)]
    pub fn get_mut(&mut self, column: Rect) -> &mut [Group<T>] {
        let span = self.span(column);
        &mut self.groups[span]
    }

    /// Brings a tile into the processor's cache. This loop does nothing else, so the processor waits for
    /// many pieces of memory at once instead of for one after another.
    pub fn fetch(&self, tile: Rect) {
        for column in columns_of(tile) {
            for group in self.get(column).iter().step_by(CACHE_LINE / size_of::<Group<T>>()) {
                std::hint::black_box(group[0]);
            }
        }
    }
}

impl Columns<Pixel> {
    pub fn draw(&mut self, frame: &Frame) {
        for op in &frame.ops {
            match op {
                Op::Fill(fill, rects) => rects.iter().for_each(|&rect| self.fill(rect, *fill)),
                Op::Picture(picture) => self.copy(picture),
            }
        }
    }

    fn fill(&mut self, area: Rect, fill: Fill) {
        self.each_part(area, |part, lanes, groups| {
            for (y, group) in (part.top..).zip(groups) {
                let pixels = &mut group[lanes.clone()];
                match fill.stipple {
                    None => pixels.fill(fill.color.pixel()),
                    Some(_) => {
                        (part.left..).zip(pixels).for_each(|(x, it)| *it = fill.at(x, y).pixel())
                    }
                }
            }
        });
    }

    fn copy(&mut self, picture: &Raster) {
        self.each_part(picture.bounds(), |part, lanes, groups| {
            let rows = groups.iter_mut().zip(picture.rows(part));
            // With a constant length, the usual case is compiled to a single move.
            if part.width() == LANES {
                rows.for_each(|(group, row)| group.copy_from_slice(&row[..LANES as usize]));
            } else {
                rows.for_each(|(group, row)| group[lanes.clone()].copy_from_slice(row));
            }
        });
    }

    /// Visits the part of an area that lies in each column of each band, with that part's lanes and groups.
    #[inline(always)]
    fn each_part(&mut self, area: Rect, visit: impl Fn(Rect, Range<usize>, &mut [Group<Pixel>])) {
        let Some(area) = area.clip(self.bounds) else { return };
        let first = area.top - (area.top - self.bounds.top) % BAND;
        for top in (first..area.bottom).step_by(BAND as usize) {
            let band =
                Rect { top: top.max(area.top), bottom: (top + BAND).min(area.bottom), ..area };
            self.fetch(band);
            for column in columns_of(band) {
                let Some(part) = column.clip(area) else { continue };
                let lanes = (part.left - column.left) as usize..(part.right - column.left) as usize;
                visit(part, lanes, self.get_mut(column));
            }
        }
    }
}
