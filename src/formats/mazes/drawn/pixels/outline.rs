//! Finds where in a picture the maze may lie.

use std::ops::Range;

use super::AXES;
use super::bitmap::{Bitmap, ranges};
use super::ink::is_like;
use super::plane::Plane;
use crate::geometry::{Axis, Rect};
use crate::paint::Rgb;

/// The rectangles that the maze's border may follow, the largest first.
pub fn candidates(walls: &Bitmap) -> Vec<Rect> {
    let Some(all) = walls.bounds() else { return Vec::new() };
    let uncaptioned = without_captions(walls, all);
    let bordered = within_long_lines(walls, uncaptioned);
    let mut areas = vec![all];
    if is_enclosed(walls, uncaptioned) {
        areas.push(uncaptioned);
    }
    // Arrows and stubs are only a small part of the ink. If more ink lies outside the border, it
    // belongs to the maze.
    if is_enclosed(walls, bordered)
        && 5 * walls.count_in(bordered) > 4 * walls.count_in(uncaptioned)
    {
        areas.push(bordered);
    }
    areas.dedup();
    areas
}

/// Leaves out the bands of ink that stand apart from the maze and have no long line.
pub fn without_captions(walls: &Bitmap, mut area: Rect) -> Rect {
    for axis in AXES {
        let [_, across] = ranges(area, axis);
        let mut longest = vec![0; across.len()];
        walls.each_run(area, axis, |line, run| {
            let longest = &mut longest[(line - across.start) as usize];
            *longest = run.len().max(*longest);
        });
        let most = longest.iter().copied().max().unwrap_or_default();
        let mut line = across.start;
        let mut kept: Option<Range<i32>> = None;
        for band in longest.chunk_by(|a, b| (*a > 0) == (*b > 0)) {
            let start = line;
            line += band.len() as i32;
            if band.iter().any(|&length| 4 * length > most) {
                kept = Some(kept.map_or(start, |it| it.start)..line);
            }
        }
        area = with_lines(area, axis, kept.unwrap_or(across));
    }
    area
}

/// Leaves out whatever sticks out beyond the outermost lines that are mostly wall.
fn within_long_lines(walls: &Bitmap, area: Rect) -> Rect {
    let mut bordered = area;
    for axis in AXES {
        let [_, across] = ranges(area, axis);
        let mut counts = vec![0; across.len()];
        walls.each_run(area, axis, |line, run| counts[(line - across.start) as usize] += run.len());
        let most = counts.iter().copied().max().unwrap_or_default();
        let is_long = |count: &usize| 2 * count >= most;
        let first = counts.iter().position(is_long).unwrap_or_default() as i32;
        let last = counts.iter().rposition(is_long).unwrap_or_default() as i32;
        bordered = with_lines(bordered, axis, across.start + first..across.start + last + 1);
    }
    bordered
}

/// The part of the area in this range of rows (for the horizontal axis) or of columns.
fn with_lines(area: Rect, axis: Axis, Range { start, end }: Range<i32>) -> Rect {
    match axis {
        Axis::Horizontal => Rect { top: start, bottom: end, ..area },
        Axis::Vertical => Rect { left: start, right: end, ..area },
    }
}

/// The outermost lines of an area: left, top, right and bottom.
fn sides(area: Rect) -> [Rect; 4] {
    [
        Rect { right: area.left + 1, ..area },
        area.row(area.top),
        Rect { left: area.right - 1, ..area },
        area.row(area.bottom - 1),
    ]
}

/// Whether walls follow most of the area's outline.
pub fn is_enclosed(walls: &Bitmap, area: Rect) -> bool {
    let sides = sides(area);
    let covered: usize = sides.iter().map(|&side| walls.count_in(side)).sum();
    5 * covered > 3 * sides.iter().map(|side| side.size().area()).sum::<usize>()
}

/// The part of a screenshot that lies within its surround, if it has one. The surround may have the
/// colour of the walls, so the maze is found from its floor.
pub fn within_surround(picture: &Plane<Rgb>, floor: Rgb) -> Option<Rect> {
    let paper = picture.map(|color| is_like(color, floor));
    let regions = paper.map(|it| it).into_regions().map(|it| (it.pixels.len(), it.bounds));
    let regions = Vec::from_iter(regions);
    let largest = regions.iter().map(|&(size, _)| size).max()?;
    let large = regions.iter().filter(|&&(size, _)| 8 * size >= largest);
    let area = large.map(|&(_, bounds)| bounds).reduce(Rect::span)?;
    let [corridor, wall] = paper.lengths(area).map(|lengths| lengths.short());
    let (corridor, wall) = corridor.zip(wall)?;
    // Where the floor ends in a margin or an opening, the maze ends too. Elsewhere a wall follows.
    let [left, top, right, bottom] = sides(area).map(|side| {
        let count = paper.count_in(side);
        let is_margin = count == side.size().area();
        if is_margin || count <= 2 * corridor as usize { 0 } else { wall }
    });
    let walled = Rect {
        left: area.left - left,
        top: area.top - top,
        right: area.right + right,
        bottom: area.bottom + bottom,
    };
    // A surround is plain. Anything else beside the area is more of the maze.
    let is_plain = |line: Rect| {
        let colors = Vec::from_iter(line.points().filter_map(|pixel| picture.get(pixel)));
        let Some(&middle) = colors.get(colors.len() / 2) else { return true };
        10 * colors.iter().filter(|&&color| is_like(color, middle)).count() >= 9 * colors.len()
    };
    let area = walled.clip(picture.size.rect())?;
    (area != picture.size.rect() && sides(area.inset(-2)).into_iter().all(is_plain)).then_some(area)
}
