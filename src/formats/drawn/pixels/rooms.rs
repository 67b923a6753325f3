//! Finds a lattice of rooms, with walls of any width along its lines.

use std::ops::Range;

use super::LINE;
use super::bitmap::{Bitmap, Lengths, ranges};
use super::ink::Blob;
use super::ruling::{Evidence, Ruling};
use crate::formats::drawn::Found;
use crate::geometry::{Axis, Direction, Rect};
use crate::maze::{Dimensions, Gate, Square, Topology};

/// Each one costs a look at every pixel.
const MOST_TRIALS: usize = 40;
/// How much of the ink may lie within rooms, as letters and dots do.
const STRAY_SHARE: f32 = 0.04;
/// A side that is covered for a share between these is neither wall nor door: the lattice is wrong.
const DOUBTFUL: Range<f32> = 0.2..0.8;
/// With no more rooms than this along one side, walls may leave the other side's count open.
const FEW: u32 = 3;

/// In pixels. From here up, walls that are one narrower than rooms come of a scale such as 10.5.
const LEAST_SCALED_TILE: f32 = 4.0;

#[derive(Clone, Copy)]
pub struct Lattice {
    pub rulings: [Ruling; 2],
    /// In pixels.
    pub wall: f32,
}

pub fn find(bitmap: &Bitmap, marks: &[Blob]) -> Option<(Lattice, Found)> {
    let area = bitmap.maze_bounds()?;
    let wall = bitmap.lengths(area)[0].width()?;
    let [across, down] =
        [Axis::Horizontal, Axis::Vertical].map(|it| rulings(bitmap, area, it, wall));
    let mut pairs = Vec::from_iter(across.iter().flat_map(|&x| down.iter().map(move |&y| [x, y])));
    pairs.sort_by_key(|[x, y]| u64::from(x.count) * u64::from(y.count));
    let read = |rulings| {
        let lattice = Lattice { rulings, wall };
        Some((lattice, lattice.read(bitmap, area, marks)?))
    };
    let coarsest = pairs.into_iter().take(MOST_TRIALS).find_map(read)?;
    Some(squared(coarsest.0.rulings).and_then(read).unwrap_or(coarsest))
}

/// A bare corridor shows nothing of its rooms, so they are taken to be square.
fn squared([x, y]: [Ruling; 2]) -> Option<[Ruling; 2]> {
    let parts = |long: Ruling, short: Ruling| (long.pitch / short.pitch).round().max(1.0) as u32;
    let finer = [x.divided(parts(x, y)), y.divided(parts(y, x))];
    let is_square = (finer[0].pitch / finer[1].pitch - 1.0).abs() < 0.1;
    let is_finer = finer[0].count * finer[1].count > x.count * y.count;
    (is_finer && is_square && x.count.min(y.count) <= FEW).then_some(finer)
}

/// A short run crosses a wall, and a long one ends at a post.
fn rulings(bitmap: &Bitmap, area: Rect, axis: Axis, wall: f32) -> Vec<Ruling> {
    let [along, _] = ranges(area, axis);
    let mut evidence = Evidence::default();
    let mut borders = [Lengths::default(), Lengths::default()];
    bitmap.each_run(area, axis, |_, run| {
        let [start, end] = [run.start, run.end].map(|it| it as f32);
        let at_edge = [run.start <= along.start + 1, run.end >= along.end - 1];
        if at_edge[0] {
            borders[0].add(&(along.start..run.end));
        }
        if at_edge[1] {
            borders[1].add(&(run.start..along.end));
        }
        if at_edge == [false; 2] && end - start <= 1.5 * wall + 1.0 {
            evidence.add(start.midpoint(end));
        } else if end - start > 2.0 * wall + 1.0 {
            let posts = [start + wall / 2.0, end - wall / 2.0].into_iter().zip(at_edge);
            posts.filter(|(_, at_edge)| !at_edge).for_each(|(post, _)| evidence.add(post));
        }
    });
    // The border may be thicker than the walls, or cut by the picture's edge. Its inner edge is true.
    let [near, far] = borders.map(|runs| runs.width().filter(|&it| it < 3.2 * wall + 1.0));
    let ends = |near: Option<f32>, far: Option<f32>| {
        [
            along.start as f32 + near.unwrap_or(wall) - wall / 2.0,
            along.end as f32 - far.unwrap_or(wall) + wall / 2.0,
        ]
    };
    let suiting = |ends| evidence.rulings(ends, wall + 0.9, (0.55 * wall).max(1.0));
    let mut rulings = suiting(ends(None, None));
    // Where there is no border, what was measured is a wall's length.
    if [near, far].into_iter().flatten().any(|it| (it - wall).abs() > 0.5) {
        rulings.extend(suiting(ends(near, far)));
    }
    rulings
}

impl Lattice {
    /// The pixels of a space that no wall beside it can reach, and at least one.
    fn inside(self, axis: usize, space: u32) -> Range<i32> {
        let ruling = self.rulings[axis];
        ruling.middle(space, (ruling.pitch - self.wall) * 0.42 - 0.75)
    }

    /// Whether the wall on a line, beside a space, is there. `None` if only a part is.
    fn has_wall(
        self,
        bitmap: &Bitmap,
        marks: &[Blob],
        axis: usize,
        line: u32,
        space: u32,
    ) -> Option<bool> {
        let ruling = self.rulings[axis];
        let middle = ruling.line(line);
        let reach = (self.wall / 2.0 + 1.0).min(ruling.pitch / 4.0 - 0.01);
        let band = (middle - reach).floor() as i32..(middle + reach).ceil() as i32;
        let is_dark = |across, along| match axis {
            0 => bitmap.is_dark(across, along),
            _ => bitmap.is_dark(along, across),
        };
        let places = self.inside(1 - axis, space);
        let is_under = |mark: &Blob| {
            let [across, along] =
                ranges(mark.bounds, if axis == 0 { Axis::Horizontal } else { Axis::Vertical });
            across.contains(&(middle as i32)) && along.contains(&places.start.midpoint(places.end))
        };
        if marks.iter().any(is_under) {
            // Only its ends may show.
            let between = self.rulings[1 - axis];
            let mut places = between.middle(space, (between.pitch - self.wall) / 2.0 - 1.5);
            return Some(places.any(|along| band.clone().any(|it| is_dark(it, along))));
        }
        let covered = places.clone().filter(|&along| band.clone().any(|it| is_dark(it, along)));
        let share = covered.count() as f32 / places.len() as f32;
        (!DOUBTFUL.contains(&share)).then_some(share > 0.5)
    }

    /// Where walls are thicker than rooms, all of them are there. Tiles with lines between are not so.
    fn has_its_posts(self, bitmap: &Bitmap) -> bool {
        let [x, y] = self.rulings;
        let mut posts = Dimensions::new(x.count + 1, y.count + 1).area().positions();
        self.wall < 0.6 * x.pitch
            || posts.all(|(col, row)| bitmap.is_dark(x.line(col) as i32, y.line(row) as i32))
    }

    fn read(self, bitmap: &Bitmap, area: Rect, marks: &[Blob]) -> Option<Found> {
        self.has_its_posts(bitmap).then_some(())?;
        let size = Dimensions::new(self.rulings[0].count, self.rulings[1].count);
        let mut spare_ink = (STRAY_SHARE * bitmap.count_in(area) as f32) as usize;
        let mut found = Found::new(LINE, Square::new(size), false);
        for (col, row) in size.area().positions() {
            let [xs, ys] = [self.inside(0, col), self.inside(1, row)];
            let floor = Rect { left: xs.start, top: ys.start, right: xs.end, bottom: ys.end };
            spare_ink = spare_ink.checked_sub(bitmap.count_in(floor))?;
            let cell = found.grid.cell(col, row);
            for side in Direction::ALL {
                let is_way = found.grid.ways(cell).has(side);
                let has_wall = match side {
                    // The room before has seen to it.
                    Direction::North | Direction::West if is_way => continue,
                    Direction::North => self.has_wall(bitmap, marks, 1, row, col)?,
                    Direction::South => self.has_wall(bitmap, marks, 1, row + 1, col)?,
                    Direction::West => self.has_wall(bitmap, marks, 0, col, row)?,
                    Direction::East => self.has_wall(bitmap, marks, 0, col + 1, row)?,
                };
                if !has_wall && is_way {
                    found.grid.open(cell, side);
                } else if !has_wall {
                    found.openings.push(Gate::new(cell, side));
                }
            }
        }
        // A lone room is entered from the west, as larger mazes are.
        let sides =
            Vec::from_iter(found.openings.iter().filter_map(|gate| Some(gate.side?.direction())));
        if size.cells() == 1 && sides == [Direction::East, Direction::West] {
            found.starts.push(found.openings[0].cell);
        }
        Some(found)
    }

    /// Whether walls are as wide as rooms, so that it is a picture of tiles. Scaling blurs that.
    pub fn is_tiled(self, is_crisp: bool) -> bool {
        let pitch = self.rulings[0].pitch;
        let is_exact = is_crisp && pitch.fract() == 0.0 && self.wall.fract() == 0.0;
        let rounding = f32::from(self.wall >= LEAST_SCALED_TILE);
        (2.0 * self.wall - pitch).abs() <= if is_exact { rounding } else { 0.16 * pitch }
    }
}
