//! Reads a picture as square tiles, each of which is all wall or all floor.

use super::bitmap::ranges;
use super::check::{Patch, Redrawing};
use super::plane::{Plane, place};
use super::ruling::{Evidence, Ruling, is_square, pairs};
use super::{AXES, LINE, Proposal, WallMap, outline};
use crate::formats::mazes::drawn::lattice::of_tiles;
use crate::formats::mazes::drawn::lines::greatest_common_divisor;
use crate::geometry::{Rect, Size};
use crate::maze::Dimensions;

/// The smallest size of tiles that are not exact, in pixels. Smaller tiles cannot be told apart
/// from a picture without tiles.
const LEAST_PITCH: f32 = 2.0;
/// The smallest size of tiles in a blurred picture, in pixels. In smaller tiles, blur leaves no
/// clean pixel with which to check a proposal.
const LEAST_BLURRED_PITCH: f32 = 2.3;
/// The most sizes of tile that are tried. Each trial can read every pixel.
const MOST_TRIALS: usize = 8;
/// Every picture can be read as tiles of one pixel. A picture with more tiles than this is read in
/// that way only if its corridors are one pixel wide.
const FEW_TILES: usize = 32 * 32;

/// The tiles of a picture whose walls and corridors are both exactly one tile wide.
pub fn plain_tiles(map: &WallMap, area: Rect) -> Option<[Ruling; 2]> {
    let rulings = exact(map, area);
    let widths = map.walls.lengths(area).map(|runs| runs.short());
    (widths == [Some(rulings[0].pitch as i32); 2]).then_some(rulings)
}

pub fn read_plain(map: &WallMap, tiles: [Ruling; 2]) -> Option<Proposal> {
    checked_proposal(map, tiles, true)
}

/// Reads a lattice of rooms whose walls are as wide as the rooms. Unless `is_sure` says that this
/// holds along both axes, the tiles must come out square.
pub fn read_lattice(
    map: &WallMap,
    area: Rect,
    [x, y]: [Ruling; 2],
    is_sure: bool,
) -> Option<Proposal> {
    let tiled = |first: i32, last: i32, rooms: Ruling| {
        Ruling::between(first as f32, last as f32, 2 * rooms.count + 1)
    };
    let [x, y] = [tiled(area.left, area.right, x), tiled(area.top, area.bottom, y)];
    if is_sure || is_square([x, y]) { checked_proposal(map, [x, y], false) } else { None }
}

/// The coarsest tiles over `area` that explain the picture.
pub fn read(map: &WallMap, area: Rect) -> Option<Proposal> {
    let [wall, corridor] = map.walls.lengths(area).map(|runs| runs.short().unwrap_or(0) as f32);
    let [across, down] = AXES.map(|axis| {
        let [along, _] = ranges(area, axis);
        let mut evidence = Evidence::default();
        map.walls.each_run(area, axis, |_, run| {
            evidence.add(run.start as f32);
            evidence.add(run.end as f32);
        });
        evidence.rulings([along.start as f32, along.end as f32], LEAST_PITCH, 1.5)
    });
    let exact @ [x, y] = exact(map, area);
    // Thin walls also fit some small size of tile, but a move would then be a fraction of a room.
    let is_small = Dimensions::new(x.count, y.count).cells() <= FEW_TILES;
    let is_exact = x.pitch > 3.0 && (is_small || corridor <= 3.0 * x.pitch)
        || corridor <= x.pitch && wall < 4.0 * x.pitch;
    if is_exact && let Some(proposal) = checked_proposal(map, exact, true) {
        return Some(proposal);
    }
    let is_field = area == map.walls.size.rect() && !outline::is_enclosed(&map.walls, area);
    let mut likely = pairs(&across, &down);
    likely.retain(|&[x, y]| {
        // The smaller of the two widths may belong to the lines between the tiles.
        let [finer, wider] = [wall.min(corridor), wall.max(corridor)].map(|width| width / x.pitch);
        let is_one_tile = |width: f32| (0.6..1.4).contains(&width);
        let has_tiles = is_one_tile(wider) && (finer < 0.25 || is_one_tile(finer))
            || is_field && is_one_tile(finer) && wider <= 3.0;
        // A bare corridor does not show how long its tiles are.
        let can_be_counted = x.count.min(y.count) > 3 || is_field;
        is_square([x, y]) && has_tiles && can_be_counted
    });
    let approximate =
        likely.into_iter().take(MOST_TRIALS).find_map(|it| checked_proposal(map, it, false));
    let is_sparse = is_small && map.ink.is_crisp && (is_field || corridor <= x.pitch);
    approximate.or_else(|| if is_sparse { checked_proposal(map, exact, true) } else { None })
}

/// The largest tiles on whose grid every edge of a wall or a mark lies, to the pixel.
fn exact(map: &WallMap, area: Rect) -> [Ruling; 2] {
    let mut side = greatest_common_divisor(area.width() as usize, area.height() as usize);
    for axis in AXES {
        let [along, _] = ranges(area, axis);
        map.walls.each_run(area, axis, |_, run| {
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

fn checked_proposal(
    map: &WallMap,
    rulings @ [x, y]: [Ruling; 2],
    is_exact: bool,
) -> Option<Proposal> {
    let size = Dimensions::new(x.count, y.count);
    let is_blurred_away = x.pitch < LEAST_BLURRED_PITCH && !map.ink.is_two_tone;
    if is_blurred_away || size.cells() > Dimensions::MAX_CELLS {
        return None;
    }
    let is_wall = |col, row| map.walls.has((x.centre(col) as i32, y.centre(row) as i32));
    // If each tile is one pure pixel, drawing the maze again would give the same picture, so the
    // check is skipped.
    if !(x.pitch == 1.0 && map.ink.is_crisp) {
        let edges = rulings.map(|ruling| {
            Vec::from_iter((0..=ruling.count).map(|it| ruling.line(it).round() as i32))
        });
        let patch =
            |(col, row)| if is_wall(col as u32, row as u32) { Patch::Wall } else { Patch::Floor };
        let patches = Plane::from_fn(Size::new(x.count as i32, y.count as i32), patch);
        let has_walls = patches.values.contains(&Patch::Wall);
        let seam = if has_walls { seam_width(map, &edges, x.pitch) } else { None };
        let is_whole = is_exact || map.ink.is_crisp && x.pitch.fract() == 0.0 && x.pitch < 8.0;
        let slack = map.ink.blur + i32::from(!is_whole) + seam.unwrap_or(0);
        let drawing = Redrawing { edges, patches, slack, has_seams: seam.is_some() };
        if !drawing.explains(map.ink, &map.marks) {
            return None;
        }
    }
    let mut parsed = of_tiles(LINE, size, is_wall);
    if x.pitch == 1.0 {
        parsed.corner = Some((x.first as u32, y.first as u32));
    }
    Proposal::new(map, parsed, rulings, false)
}

/// The width of the lines between the tiles, if a line of one colour runs along every edge.
fn seam_width(map: &WallMap, edges: &[Vec<i32>; 2], pitch: f32) -> Option<i32> {
    let reach = (pitch / 8.0).ceil() as i32;
    let mut narrowest = None;
    for (axis, own, other) in [(AXES[0], &edges[1], &edges[0]), (AXES[1], &edges[0], &edges[1])] {
        let along = other[0] + reach..other[other.len() - 1] - reach;
        for &edge in &own[1..own.len() - 1] {
            let is_uniform = |line: &i32| {
                let mut pixels = along.clone().map(|it| map.walls.has(place(axis, it, *line)));
                pixels.next().is_some_and(|first| pixels.all(|it| it == first))
            };
            // Beside a row of tiles that are all alike, every line is uniform.
            let width = (edge - reach..edge + reach).filter(is_uniform).count() as i32;
            if width == 0 {
                return None;
            }
            narrowest = Some(narrowest.map_or(width, |narrowest: i32| narrowest.min(width)));
        }
    }
    if pitch >= 6.0 && edges.iter().all(|edges| edges.len() > 3) { narrowest } else { None }
}
