//! Reads a picture that has no lattice, such as a round or hand-drawn maze, pixel by pixel.

use super::bitmap::{Bitmap, Region, neighbours};
use super::ink::{Histogram, Ink, Percent};
use super::marks::{self, EndMark};
use super::plane::Plane;
use super::{LINE, outline};
use crate::formats::mazes::drawn::ParsedDrawing;
use crate::formats::mazes::drawn::lattice::of_tiles;
use crate::geometry::{Point, Rect, Size};
use crate::maze::{Dimensions, Gate, Topology};

const WALL: Percent = Percent(30);
/// Walls with more openings than this are obstacles in a field.
const MOST_OPENINGS: usize = 16;

type PixelAt = (i32, i32);

/// `corner` is where the ink's first pixel lies in a file of `size`. The error says why the picture
/// cannot be read in this way.
pub fn read(ink: &Ink, corner: PixelAt, size: Size) -> Result<ParsedDrawing, String> {
    let walls = ink.at_least(WALL);
    let area = outline::without_captions(&walls, walls.bounds().ok_or("it has no walls")?);
    let [wall, corridor] = walls.lengths(area).map(|runs| runs.short().unwrap_or(1));
    let marks = marks::find(ink, corridor);
    if let Some((x, y)) = first_doubt(ink, &walls, &marks, [wall, corridor]) {
        let [x, y] = [x + corner.0, y + corner.1];
        return Err(format!("its walls and its floor are not clearly distinct near pixel {x},{y}"));
    }
    let (blocked, openings) = match enclosure(&walls, area, corridor) {
        Some(Inside { interior, openings }) => {
            (divide_outside(&walls, &interior, &openings), openings)
        }
        // Passages that are drawn as lines look like obstacles, but their marks lie on the lines.
        None if ink.has_dark_floor
            || marks.iter().any(|mark| walls.count_in(mark.bounds.inset(-2)) > 0) =>
        {
            return Err("it does not show which colour is the floor".into());
        }
        None => (walls, Vec::new()),
    };
    let is_blocked = |x, y| blocked.get((x as i32 - corner.0, y as i32 - corner.1)) != Some(false);
    let mut parsed =
        of_tiles(LINE, Dimensions::new(size.width as u32, size.height as u32), is_blocked);
    let cell = |(x, y): PixelAt| parsed.grid.cell((x + corner.0) as u32, (y + corner.1) as u32);
    parsed.openings =
        openings.iter().map(|&pixel| Gate { cell: cell(pixel), side: None }).collect();
    let mut ends = marks;
    let goals = ends.iter().filter(|mark| mark.is_goal()).count();
    // Marks of a single colour beside the openings do not tell the start from the goal.
    if goals == 0 || goals == ends.len() {
        let is_at = |mark: &EndMark, opening| {
            mark.middle().distance(centre(opening)) < 1.5 * corridor as f32
        };
        ends.retain(|mark| openings.len() != 2 && !openings.iter().any(|&it| is_at(mark, it)));
    }
    for mark in ends {
        let cell = cell((mark.middle().x as i32, mark.middle().y as i32));
        let ends = if mark.is_goal() { &mut parsed.goals } else { &mut parsed.starts };
        if parsed.grid.is_room(cell) {
            ends.push(cell);
        }
    }
    Ok(parsed)
}

/// The first place that is neither wall nor floor for sure: a faint line, a shadow, a wall of
/// another colour, or a blurred picture's narrow corridor.
fn first_doubt(
    ink: &Ink,
    walls: &Bitmap,
    marks: &[EndMark],
    [wall, corridor]: [i32; 2],
) -> Option<PixelAt> {
    let reach = ink.blur + 1;
    let near_a_wall = ink.at_least(Percent(55)).grown(reach);
    let near_paint = ink.samples.map(|sample| sample.paint.is_some()).grown(reach);
    let is_marked = |pixel| marks.iter().any(|mark| mark.covers(pixel, reach));
    let floor = Histogram::of(ink.samples.values.iter().copied().filter(|it| it.level < WALL));
    let above_noise = Percent((Percent::TRACE.0 + 2 * floor.percentile(90) as u8).min(14));
    let doubtful = Plane::from_fn(walls.size, |pixel| {
        let sample = ink.at(pixel);
        let is_faint = sample.level >= above_noise && !near_paint.has(pixel);
        let is_doubtful = match sample.paint {
            Some(_) => neighbours(pixel).iter().any(|&it| walls.has(it)),
            None => (is_faint || sample.has_ink(WALL)) && !near_a_wall.has(pixel),
        };
        is_doubtful && !is_marked(pixel)
    });
    let is_too_fine = !ink.is_crisp && (corridor < 2 * reach + 1 || wall > 4 * corridor);
    let matters = |region: &Region| {
        let (x, y) = region.pixels[0];
        let length = region.bounds.width().max(region.bounds.height());
        ink.at((x, y)).has_ink(WALL) || ink.at((x, y)).paint.is_some() || 2 * length > corridor
    };
    let first = doubtful.into_regions().find(matters).map(|region| region.pixels[0]);
    first.or(is_too_fine.then_some((walls.size.width / 2, walls.size.height / 2)))
}

struct Inside {
    /// The floor of the maze itself, without the bays in its outline.
    interior: Bitmap,
    /// The middle of each opening, from the top left to the bottom right.
    openings: Vec<PixelAt>,
}

/// The inside of a maze whose border is closed except for a few openings.
fn enclosure(walls: &Bitmap, area: Rect, corridor: i32) -> Option<Inside> {
    let hull = convex_hull(walls, area);
    // Between a curved or jagged border and its hull lie slivers of floor, which must not join up.
    let reach = ((corridor - 1) / 2).min(2);
    let near_a_wall = walls.grown(reach);
    let is_near_edge = |(x, y): PixelAt, reach: i32| {
        neighbours((0, 0)).iter().any(|&(dx, dy)| !hull.has((x + reach * dx, y + reach * dy)))
    };
    let floor = Plane::from_fn(walls.size, |pixel| {
        let is_sliver = near_a_wall.has(pixel) && is_near_edge(pixel, reach);
        hull.has(pixel) && !walls.has(pixel) && !is_sliver
    });
    let regions = Vec::from_iter(floor.into_regions());
    let largest = regions.iter().map(|region| region.pixels.len()).max()?;
    let mut interior = walls.map(|_| false);
    for Region { pixels, .. } in regions {
        let is_bay =
            10 * pixels.len() < largest && pixels.iter().any(|&it| is_near_edge(it, reach + 1));
        if !is_bay {
            pixels.into_iter().for_each(|pixel| {
                *interior.get_mut(pixel).expect("a region lies within its bitmap") = true
            });
        }
    }
    // The band is two pixels deep, so that a slanting opening is one region.
    let band = Plane::from_fn(walls.size, |it| interior.has(it) && is_near_edge(it, 2));
    let gaps = Vec::from_iter(band.into_regions());
    let open_length: i32 = gaps.iter().map(|gap| gap.bounds.width().max(gap.bounds.height())).sum();
    if gaps.len() > MOST_OPENINGS || 2 * open_length > area.width() + area.height() {
        return None;
    }
    let middle = |gap: &Region| {
        let outermost = gap.pixels.iter().copied().filter(|&pixel| is_near_edge(pixel, 1));
        outermost
            .min_by_key(|&pixel| centre(pixel).distance(gap.bounds.bounds().middle()).to_bits())
    };
    Some(Inside { openings: gaps.iter().filter_map(middle).collect(), interior })
}

fn centre((x, y): PixelAt) -> Point {
    Point::new(x as f32 + 0.5, y as f32 + 0.5)
}

/// The walls, with fences that give each opening its own part of the outside. An end may then lie
/// outside the maze, but no route can go around it.
fn divide_outside(walls: &Bitmap, interior: &Bitmap, openings: &[PixelAt]) -> Bitmap {
    let nearest = |pixel: PixelAt| {
        openings.iter().min_by_key(|&&opening| centre(opening).distance(centre(pixel)).to_bits())
    };
    Plane::from_fn(walls.size, |(x, y)| {
        let is_fence = || [(x - 1, y), (x, y - 1)].iter().any(|&it| nearest(it) != nearest((x, y)));
        walls.has((x, y)) || !interior.has((x, y)) && is_fence()
    })
}

/// The pixels within the convex hull of the walls in `area`.
fn convex_hull(walls: &Bitmap, area: Rect) -> Bitmap {
    let mut lefts = Vec::new();
    let mut rights = Vec::new();
    for y in area.top..area.bottom {
        let row = walls.row(area, y);
        lefts.extend(row.iter().position(|&it| it).map(|x| (area.left + x as i32, y)));
        // The right side is mirrored, so that it too bulges to the left.
        rights.extend(row.iter().rposition(|&it| it).map(|x| (-area.left - x as i32, y)));
    }
    let [lefts, rights] = [lefts, rights].map(|points| left_outline(&points));
    let top = (area.top..area.bottom).find(|&y| walls.row(area, y).contains(&true)).unwrap_or(0);
    Plane::from_fn(walls.size, |(x, y)| {
        let row = usize::try_from(y - top).unwrap_or(usize::MAX);
        lefts.get(row).zip(rights.get(row)).is_some_and(|(&left, &right)| left <= x && x <= -right)
    })
}

/// For each row from the first point's to the last's, the first pixel within the points' hull.
fn left_outline(points: &[PixelAt]) -> Vec<i32> {
    let mut corners: Vec<PixelAt> = Vec::new();
    for &(x, y) in points {
        while let [.., (x0, y0), (x1, y1)] = corners[..]
            && i64::from(x1 - x0) * i64::from(y - y0) >= i64::from(x - x0) * i64::from(y1 - y0)
        {
            corners.pop();
        }
        corners.push((x, y));
    }
    let mut outline = Vec::from_iter(corners.first().map(|&(x, _)| x));
    for pair in corners.windows(2) {
        let [(x0, y0), (x1, y1)] = [pair[0], pair[1]];
        let slope = f64::from(x1 - x0) / f64::from(y1 - y0);
        outline.extend((1..=y1 - y0).map(|down| x0 + (slope * f64::from(down)).ceil() as i32));
    }
    outline
}
