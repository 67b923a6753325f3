//! Finds the square tiles that a picture is made of.

use super::LINE;
use super::bitmap::{Bitmap, ranges};
use super::ruling::{Evidence, Ruling};
use crate::formats::drawn::Found;
use crate::formats::drawn::lattice::of_tiles;
use crate::formats::drawn::lines::greatest_common_divisor;
use crate::geometry::{Axis, Rect};
use crate::maze::Dimensions;

/// In pixels. Finer tiles cannot be told from a picture that has none.
const LEAST_PITCH: f32 = 2.0;

/// The largest on whose grid every edge lies, to the pixel.
pub fn exact(bitmap: &Bitmap, area: Rect) -> [Ruling; 2] {
    let mut side = greatest_common_divisor(area.width() as usize, area.height() as usize);
    for axis in [Axis::Horizontal, Axis::Vertical] {
        let [along, _] = ranges(area, axis);
        bitmap.each_run(area, axis, |_, run| {
            let edges = [run.start, run.end].map(|edge| (edge - along.start) as usize);
            side = edges.into_iter().fold(side, greatest_common_divisor);
        });
    }
    let ruling = |first: i32, length: i32| Ruling {
        first: first as f32,
        pitch: side as f32,
        count: length as u32 / side as u32,
    };
    [ruling(area.left, area.width()), ruling(area.top, area.height())]
}

/// Whether its walls and its corridors are both one exact tile wide.
pub fn are_plain(bitmap: &Bitmap) -> bool {
    let Some(area) = bitmap.bounds() else { return false };
    let side = exact(bitmap, area)[0].pitch as i32;
    bitmap.lengths(area).iter().all(|runs| runs.short() == Some(side))
}

/// Those of a picture that has been scaled, smoothed or compressed.
pub fn approximate(bitmap: &Bitmap, area: Rect) -> Option<[Ruling; 2]> {
    let [across, down] = [Axis::Horizontal, Axis::Vertical].map(|axis| {
        let [along, _] = ranges(area, axis);
        let mut evidence = Evidence::default();
        bitmap.each_run(area, axis, |_, run| {
            [run.start, run.end].into_iter().for_each(|it| evidence.add(it as f32))
        });
        evidence.rulings([along.start as f32, along.end as f32], LEAST_PITCH, 1.5)
    });
    let pairs = across.iter().flat_map(|&x| down.iter().map(move |&y| [x, y]));
    let mut squares = pairs.filter(|[x, y]| (x.pitch / y.pitch - 1.0).abs() < 0.08);
    squares.find(|&rulings| are_even(bitmap, rulings))
}

/// The middle of a tile, clear of any blur at its edges.
fn core([x, y]: [Ruling; 2], (col, row): (u32, u32)) -> Rect {
    let [xs, ys] = [x.middle(col, 0.4 * x.pitch - 1.0), y.middle(row, 0.4 * y.pitch - 1.0)];
    Rect { left: xs.start, top: ys.start, right: xs.end, bottom: ys.end }
}

fn dark_share(bitmap: &Bitmap, area: Rect) -> f32 {
    bitmap.count_in(area) as f32 / area.size().area() as f32
}

fn are_even(bitmap: &Bitmap, rulings @ [x, y]: [Ruling; 2]) -> bool {
    let mut tiles = Dimensions::new(x.count, y.count).area().positions();
    tiles.all(|tile| !(0.1..0.9).contains(&dark_share(bitmap, core(rulings, tile))))
}

pub fn read(bitmap: &Bitmap, [x, y]: [Ruling; 2]) -> Found {
    let middle = |ruling: Ruling, number| (ruling.line(number) + ruling.pitch / 2.0) as i32;
    let size = Dimensions::new(x.count, y.count);
    of_tiles(LINE, size, |col, row| bitmap.is_dark(middle(x, col), middle(y, row)))
}
