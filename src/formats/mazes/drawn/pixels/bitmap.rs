//! A set of pixels, such as the walls, with the runs and regions that they make.

use std::collections::BTreeMap;
use std::ops::Range;

use super::AXES;
use super::plane::{Plane, place};
use crate::geometry::{Axis, Rect};

pub type Bitmap = Plane<bool>;

/// Pixels that are joined by their sides.
pub struct Region {
    pub pixels: Vec<(i32, i32)>,
    pub bounds: Rect,
}

/// How many runs there are of each length.
#[derive(Default)]
pub struct Lengths(BTreeMap<i32, usize>);

impl Lengths {
    pub fn add(&mut self, run: &Range<i32>) {
        *self.0.entry(run.end - run.start).or_default() += 1;
    }

    /// The lower quartile of the lengths. The short runs cross a wall or a corridor, so this
    /// estimates its width.
    pub fn short(&self) -> Option<i32> {
        let total: usize = self.0.values().sum();
        let mut passed = 0;
        let (&length, _) = self.0.iter().find(|(_, count)| {
            passed += **count;
            4 * passed >= total
        })?;
        Some(length)
    }

    /// The mean length of the runs that differ from the short ones only by rounding.
    pub fn width(&self) -> Option<f32> {
        let short = self.short()?;
        let alike = self.0.range(short - 1..=short + 1);
        let sum: usize = alike.clone().map(|(&length, count)| length as usize * count).sum();
        Some(sum as f32 / alike.map(|(_, count)| count).sum::<usize>() as f32)
    }
}

/// An area's pixels along an axis, and across it.
pub fn ranges(area: Rect, axis: Axis) -> [Range<i32>; 2] {
    let [xs, ys] = [area.left..area.right, area.top..area.bottom];
    if axis == Axis::Horizontal { [xs, ys] } else { [ys, xs] }
}

impl Bitmap {
    pub fn has(&self, place: (i32, i32)) -> bool {
        self.get(place) == Some(true)
    }

    pub fn count_in(&self, area: Rect) -> usize {
        let Some(area) = area.clip(self.size.rect()) else { return 0 };
        (area.top..area.bottom).map(|y| self.row(area, y).iter().filter(|&&it| it).count()).sum()
    }

    /// Visits each run of set pixels along an axis, with the number of its line. The runs of one
    /// line come in order.
    pub fn each_run(&self, area: Rect, axis: Axis, mut visit: impl FnMut(i32, Range<i32>)) {
        if axis == Axis::Horizontal {
            for y in area.top..area.bottom {
                let mut x = area.left;
                for run in self.row(area, y).chunk_by(|a, b| a == b) {
                    let start = x;
                    x += run.len() as i32;
                    if run[0] {
                        visit(y, start..x);
                    }
                }
            }
            return;
        }
        // Vertical runs are also found row by row, because that is how the pixels lie in memory.
        let mut starts = vec![None; area.width() as usize];
        let beyond = vec![false; starts.len()];
        for y in area.top..=area.bottom {
            let row = if y < area.bottom { self.row(area, y) } else { &beyond };
            for ((x, &is_set), start) in (area.left..).zip(row).zip(&mut starts) {
                if is_set {
                    start.get_or_insert(y);
                } else if let Some(start) = start.take() {
                    visit(x, start..y);
                }
            }
        }
    }

    /// The lengths of the runs, and of the gaps between them, along both axes.
    pub fn lengths(&self, area: Rect) -> [Lengths; 2] {
        self.lengths_along(&AXES, area)
    }

    pub fn lengths_along(&self, axes: &[Axis], area: Rect) -> [Lengths; 2] {
        let [mut runs, mut gaps] = [Lengths::default(), Lengths::default()];
        for &axis in axes {
            let [_, across] = ranges(area, axis);
            let mut ends = vec![None; across.len()];
            self.each_run(area, axis, |line, run| {
                runs.add(&run);
                if let Some(end) = ends[(line - across.start) as usize].replace(run.end) {
                    gaps.add(&(end..run.start));
                }
            });
        }
        [runs, gaps]
    }

    /// The smallest rectangle around all the set pixels.
    pub fn bounds(&self) -> Option<Rect> {
        let mut all: Option<Rect> = None;
        self.each_run(self.size.rect(), Axis::Horizontal, |y, run| {
            let run = Rect::new(run.start, y, run.end - run.start, 1);
            all = Some(all.map_or(run, |all| all.span(run)));
        });
        all
    }

    pub fn into_regions(mut self) -> impl Iterator<Item = Region> {
        self.size.rect().points().filter_map(move |first| {
            let mut take = |place| self.get_mut(place).is_some_and(std::mem::take);
            if !take(first) {
                return None;
            }
            let mut region =
                Region { pixels: vec![first], bounds: Rect::new(first.0, first.1, 1, 1) };
            let mut visited = 0;
            while let Some(&(x, y)) = region.pixels.get(visited) {
                visited += 1;
                region.bounds = region.bounds.span(Rect::new(x, y, 1, 1));
                region.pixels.extend(neighbours((x, y)).into_iter().filter(|&next| take(next)));
            }
            Some(region)
        })
    }

    /// The pixels that lie within `reach` of a set pixel, counted along each axis.
    pub fn grown(&self, reach: i32) -> Self {
        let along = |bitmap: &Self, axis| {
            let mut grown = bitmap.map(|_| false);
            bitmap.each_run(bitmap.size.rect(), axis, |line, run| {
                for position in run.start - reach..run.end + reach {
                    if let Some(pixel) = grown.get_mut(place(axis, position, line)) {
                        *pixel = true;
                    }
                }
            });
            grown
        };
        along(&along(self, Axis::Horizontal), Axis::Vertical)
    }
}

pub fn neighbours((x, y): (i32, i32)) -> [(i32, i32); 4] {
    [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)]
}
