//! Which pixels are wall, and the runs that they make along rows and columns.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::geometry::{Axis, Rect, Size};

pub struct Bitmap {
    pub size: Size,
    dark: Vec<bool>,
}

/// How many runs there are of each length.
#[derive(Default)]
pub struct Lengths(BTreeMap<i32, usize>);

impl Lengths {
    pub fn add(&mut self, run: &Range<i32>) {
        *self.0.entry(run.end - run.start).or_default() += 1;
    }

    /// The lower quartile: a width, where the longer runs go along walls or corridors.
    pub fn short(&self) -> Option<i32> {
        let total: usize = self.0.values().sum();
        let mut passed = 0;
        let (&length, _) = self.0.iter().find(|(_, count)| {
            passed += **count;
            4 * passed >= total
        })?;
        Some(length)
    }

    /// The mean of those that differ from the short ones only by rounding.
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
    pub fn new(width: usize, dark: Vec<bool>) -> Self {
        Self { size: Size::new(width as i32, (dark.len() / width) as i32), dark }
    }

    /// All beyond the picture is light.
    pub fn is_dark(&self, x: i32, y: i32) -> bool {
        (0..self.size.width).contains(&x)
            && (0..self.size.height).contains(&y)
            && self.dark[y as usize * self.size.width as usize + x as usize]
    }

    pub fn count_in(&self, area: Rect) -> usize {
        let Some(area) = area.clip(self.size.rect()) else { return 0 };
        (area.top..area.bottom).map(|y| self.row(area, y).iter().filter(|&&it| it).count()).sum()
    }

    fn row(&self, area: Rect, y: i32) -> &[bool] {
        let start = y as usize * self.size.width as usize;
        &self.dark[start + area.left as usize..start + area.right as usize]
    }

    /// Visits each dark run along an axis, with the number of its line. Those of a line come in order.
    pub fn each_run(&self, area: Rect, axis: Axis, mut visit: impl FnMut(i32, Range<i32>)) {
        if axis == Axis::Horizontal {
            for y in area.top..area.bottom {
                let mut x = area.left;
                for run in self.row(area, y).chunk_by(|a, b| a == b) {
                    let start = x;
                    x += run.len() as i32;
                    run[0].then(|| visit(y, start..x));
                }
            }
            return;
        }
        // Row by row all the same, as the pixels lie in memory.
        let mut starts = vec![None; area.width() as usize];
        let beyond = vec![false; starts.len()];
        for y in area.top..=area.bottom {
            let row = if y < area.bottom { self.row(area, y) } else { &beyond };
            for ((x, &is_dark), start) in (area.left..).zip(row).zip(&mut starts) {
                if is_dark {
                    start.get_or_insert(y);
                } else if let Some(start) = start.take() {
                    visit(x, start..y);
                }
            }
        }
    }

    /// Those of the dark runs, and of the light ones between them, along both axes.
    pub fn lengths(&self, area: Rect) -> [Lengths; 2] {
        let [mut dark, mut light] = [Lengths::default(), Lengths::default()];
        for axis in [Axis::Horizontal, Axis::Vertical] {
            let [_, across] = ranges(area, axis);
            let mut ends = vec![None; across.len()];
            self.each_run(area, axis, |line, run| {
                dark.add(&run);
                let before = ends[(line - across.start) as usize].replace(run.end);
                before.inspect(|&end| light.add(&(end..run.start)));
            });
        }
        [dark, light]
    }

    /// The least rectangle around all that is dark.
    pub fn bounds(&self) -> Option<Rect> {
        let mut all: Option<Rect> = None;
        self.each_run(self.size.rect(), Axis::Horizontal, |y, run| {
            let run = Rect::new(run.start, y, run.end - run.start, 1);
            all = Some(all.map_or(run, |all| all.span(run)));
        });
        all
    }

    /// The same without captions and arrows, which stand apart and have no long line.
    pub fn maze_bounds(&self) -> Option<Rect> {
        let mut area = self.bounds()?;
        for axis in [Axis::Horizontal, Axis::Vertical] {
            let [_, across] = ranges(area, axis);
            let mut longest = vec![0; across.len()];
            self.each_run(area, axis, |line, run| {
                let longest = &mut longest[(line - across.start) as usize];
                *longest = run.len().max(*longest);
            });
            let most = *longest.iter().max()?;
            let mut line = across.start;
            let mut kept: Option<Range<i32>> = None;
            for band in longest.chunk_by(|a, b| (*a > 0) == (*b > 0)) {
                let start = line;
                line += band.len() as i32;
                if band.iter().any(|&length| 4 * length > most) {
                    kept = Some(kept.map_or(start, |it| it.start)..line);
                }
            }
            let Range { start, end } = kept?;
            area = match axis {
                Axis::Horizontal => Rect { top: start, bottom: end, ..area },
                Axis::Vertical => Rect { left: start, right: end, ..area },
            };
        }
        Some(area)
    }
}
