//! Reads a picture as a lattice of rooms, with walls of any width along its lines.

use super::bitmap::{Lengths, ranges};
use super::check::{Patch, Redrawing};
use super::plane::{Plane, place};
use super::ruling::{Evidence, Ruling, pairs};
use super::{AXES, LINE, Proposal, WallMap, tiles};
use crate::formats::mazes::drawn::ParsedDrawing;
use crate::formats::mazes::drawn::lines::greatest_common_divisor;
use crate::geometry::{Axis, Direction, Rect, Size};
use crate::maze::{Dimensions, Gate, Square, Topology};

/// The most lattices that are tried. Each trial can read every pixel.
const MOST_TRIALS: usize = 40;
/// With no more rooms than this along one side, the walls may not show how many the other side has.
const FEW_ROOMS: u32 = 3;

/// The smallest spacing of rooms in a blurred picture, in pixels. In smaller rooms, blur leaves no
/// clean floor with which to check a proposal.
const LEAST_BLURRED_PITCH: f32 = 3.3;

/// The lines along one axis, and the pixels that the border takes up at either end.
#[derive(Clone, Copy)]
struct AxisLines {
    ruling: Ruling,
    outer: [i32; 2],
    borders: [f32; 2],
    /// The width of a wall in pixels.
    wall: f32,
}

#[derive(Clone, Copy)]
struct Lattice {
    lines: [AxisLines; 2],
}

/// The coarsest lattice over `area` that explains the picture.
pub fn read(map: &WallMap, area: Rect) -> Option<Proposal> {
    let [runs, corridors] = map.walls.lengths(area);
    let walls = wall_widths(map, area, runs.width()?);
    let borders @ [x_borders, y_borders] = borders(map, area, walls);
    let [across, down] = [0, 1].map(|it| rulings(map, area, AXES[it], walls[it], borders[it]));
    let lattice = |[x, y]: [Ruling; 2]| Lattice {
        lines: [
            AxisLines {
                ruling: x,
                outer: [area.left, area.right],
                borders: x_borders,
                wall: walls[0],
            },
            AxisLines {
                ruling: y,
                outer: [area.top, area.bottom],
                borders: y_borders,
                wall: walls[1],
            },
        ],
    };
    let explaining = |rulings| {
        let drawing = lattice(rulings).drawing(map)?;
        drawing.explains(map.ink, &map.marks).then_some((rulings, drawing))
    };
    let (mut rulings, mut drawing) =
        pairs(&across, &down).into_iter().take(MOST_TRIALS).find_map(explaining)?;
    // A lattice at half the true pitch explains a picture too.
    let steps = AXES.map(|axis| step_between_used_lines(&drawing, axis));
    if steps != [1, 1] {
        (rulings, drawing) = explaining([0, 1].map(|it| rulings[it].with_every(steps[it])))?;
    }
    let corridor = corridors.short().unwrap_or_default() as f32;
    let is_too_fine = |it: &Ruling| it.count > 3 * FEW_ROOMS && corridor > 2.5 * it.pitch;
    if rulings.iter().any(is_too_fine) || AXES.iter().any(|&axis| has_unused_lines(&drawing, axis))
    {
        return None;
    }
    let squared = with_square_rooms(rulings, map.ink.is_crisp)?;
    if squared.map(|it| it.count) != rulings.map(|it| it.count) {
        (rulings, drawing) = explaining(squared)?;
    }
    let is_tiled = |axis: usize| {
        let (wall, pitch) = (walls[axis], rulings[axis].pitch);
        // At a scale such as 10.5, some tiles are one pixel wider than the others.
        let is_exact = map.ink.is_crisp && wall.fract() == 0.0;
        (2.0 * wall - pitch).abs() <= if is_exact { f32::from(wall >= 4.0) } else { 0.1 * pitch }
    };
    if is_tiled(0) || is_tiled(1) {
        return tiles::read_lattice(map, area, rulings, is_tiled(0) && is_tiled(1));
    }
    let parsed = rooms_of(&drawing);
    let Dimensions { cols, rows } = parsed.grid.dimensions();
    let has_border = parsed.openings.len() <= 2.max((cols + rows) as usize / 2);
    if !has_border {
        return None;
    }
    Proposal::new(map, parsed, rulings, 3.0 * walls[0] < rulings[0].pitch + 1.0)
}

/// The result is 2 if walls lie and end only on every second line, 3 for every third, and so on.
fn step_between_used_lines(drawing: &Redrawing, axis: Axis) -> u32 {
    let [along, across] = ranges(drawing.patches.size.rect(), axis);
    let patch = |along, across| drawing.patches.get(place(axis, along, across));
    let is_used = |line: &i32| {
        across.clone().any(|other| {
            patch(*line, other) == Some(Patch::Wall)
                || patch(line - 1, other) != patch(line + 1, other)
        })
    };
    let used = along.step_by(2).filter(is_used).map(|line| line as usize / 2);
    used.fold(0, greatest_common_divisor) as u32
}

/// Whether nearly all the inner walls lie on every second, third or later line. The lines between
/// them then only serve to explain something that is no wall, such as a lamp.
fn has_unused_lines(drawing: &Redrawing, axis: Axis) -> bool {
    const FEWEST_WALLS: usize = 20;
    let [along, across] = ranges(drawing.patches.size.rect(), axis);
    let is_wall = |line, other| drawing.patches.get(place(axis, line, other)) == Some(Patch::Wall);
    let inner_lines = (2..along.end - 1).step_by(2);
    let walls = Vec::from_iter(
        inner_lines.map(|line| across.clone().filter(|&it| is_wall(line, it)).count()),
    );
    let total: usize = walls.iter().sum();
    let holds_most =
        |first: usize, step| 10 * walls[first..].iter().step_by(step).sum::<usize>() >= 9 * total;
    total >= FEWEST_WALLS
        && (2..=walls.len() / 3).take(16).any(|step| (0..step).any(|first| holds_most(first, step)))
}

/// A maze that is only a corridor does not show where its rooms end, so the rooms are assumed to be
/// square. Returns `None` if they cannot be counted reliably.
fn with_square_rooms([x, y]: [Ruling; 2], is_crisp: bool) -> Option<[Ruling; 2]> {
    let short = x.pitch.min(y.pitch);
    let ratio = x.pitch.max(y.pitch) / short;
    let parts = ratio.round();
    if x.count.min(y.count) > FEW_ROOMS || parts < 2.0 {
        return Some([x, y]);
    }
    let is_exact = is_crisp && short.fract() == 0.0 && ratio == parts;
    let is_sure = is_exact || (ratio - parts).abs() < 0.2 && parts < short / 3.0;
    let divided =
        |ruling: Ruling| if ruling.pitch > short { ruling.divided(parts as u32) } else { ruling };
    is_sure.then_some([x, y].map(divided))
}

/// The width of the walls along each axis. The two differ in a picture that has been stretched.
fn wall_widths(map: &WallMap, area: Rect, usual: f32) -> [f32; 2] {
    // The picture's edge may have cut the border.
    let inner = area.inset(usual as i32 + 1).clip(area).unwrap_or(area);
    let [[across, rooms_across], [down, rooms_down]] = AXES.map(|axis| {
        map.walls.lengths_along(&[axis], inner).map(|lengths| lengths.width().unwrap_or(usual))
    });
    // In a tiny maze, one of the two measured widths may really be a wall's length. The rooms are
    // then not stretched in the same ratio.
    let [wall_ratio, room_ratio] = [across / down, rooms_across / rooms_down];
    let is_stretched =
        (room_ratio - 1.0).abs() > 0.1 && (0.6..1.6).contains(&(wall_ratio / room_ratio));
    if is_stretched { [across, down] } else { [usual; 2] }
}

/// The width of the border at both ends of each axis.
fn borders(map: &WallMap, area: Rect, walls: [f32; 2]) -> [[f32; 2]; 2] {
    let in_walls = [0, 1].map(|index| {
        let (axis, wall) = (AXES[index], walls[index]);
        let [along, _] = ranges(area, axis);
        let [mut near, mut far] = [Lengths::default(), Lengths::default()];
        map.walls.each_run(area, axis, |_, run| {
            if run.start <= along.start + 1 {
                near.add(&(along.start..run.end));
            }
            if run.end >= along.end - 1 {
                far.add(&(run.start..along.end));
            }
        });
        [near, far].map(|runs| runs.width().map_or(1.0, |width| width / wall))
    });
    // Where a side has little border, the length of a wall was measured. A border that is really
    // thicker than the walls is thick on every side.
    let thinnest = in_walls.as_flattened().iter().copied().fold(3.0, f32::min).max(1.0);
    [0, 1].map(|index| {
        let wall = walls[index];
        let limit = 1.5 * thinnest * wall + 1.0;
        in_walls[index].map(|width| if width * wall <= limit { width * wall } else { wall })
    })
}

/// The rulings that suit the walls along an axis, given the widths of the border at both ends.
fn rulings(map: &WallMap, area: Rect, axis: Axis, wall: f32, [near, far]: [f32; 2]) -> Vec<Ruling> {
    let [along, _] = ranges(area, axis);
    let mut evidence = Evidence::default();
    map.walls.each_run(area, axis, |_, run| {
        let [start, end] = [run.start, run.end].map(|it| it as f32);
        let at_edge = [run.start <= along.start + 1, run.end >= along.end - 1];
        // A short run crosses a wall, and a long one ends at a post.
        if at_edge == [false; 2] && end - start <= 1.5 * wall + 1.0 {
            evidence.add(start.midpoint(end));
        } else if end - start > 2.0 * wall + 1.0 {
            let posts = [start + wall / 2.0, end - wall / 2.0].into_iter().zip(at_edge);
            posts.filter(|(_, at_edge)| !at_edge).for_each(|(post, _)| evidence.add(post));
        }
    });
    // A border of another width may be centred on its line, or share an edge with the other walls.
    let mut insets = vec![[near / 2.0, far / 2.0]];
    if (near - wall).abs().max((far - wall).abs()) > 0.5 {
        insets.extend([[near - wall / 2.0, far - wall / 2.0], [wall / 2.0; 2]]);
    }
    let mut rulings = Vec::new();
    for [before, after] in insets {
        let ends = [along.start as f32 + before, along.end as f32 - after];
        rulings.extend(evidence.rulings(ends, wall + 0.9, (0.55 * wall).max(1.0)));
    }
    rulings
}

impl AxisLines {
    /// The edges of the patches: a wall's two edges for each line.
    fn edges(self) -> Option<Vec<i32>> {
        let Self { outer: [start, end], wall, .. } = self;
        let mut edges = vec![start, start + self.borders[0].round() as i32];
        for line in 1..self.ruling.count {
            let middle = self.ruling.line(line);
            let near = (middle - wall / 2.0).round() as i32;
            edges.extend([near, ((middle + wall / 2.0).round() as i32).max(near + 1)]);
        }
        edges.extend([end - self.borders[1].round() as i32, end]);
        edges.is_sorted_by(|a, b| a < b).then_some(edges)
    }
}

impl Lattice {
    fn drawing(self, map: &WallMap) -> Option<Redrawing> {
        let [xs, ys] = self.lines.map(AxisLines::edges);
        let edges = [xs?, ys?];
        let is_whole =
            |lines: &AxisLines| lines.ruling.pitch.fract() == 0.0 && lines.wall.fract() == 0.0;
        let pitch = self.lines[0].ruling.pitch.min(self.lines[1].ruling.pitch);
        if pitch < LEAST_BLURRED_PITCH && !map.ink.is_two_tone {
            return None;
        }
        let is_exact = map.ink.is_crisp && self.lines.iter().all(is_whole) && pitch < 8.0;
        let excess = |lines: &AxisLines| lines.borders[0].max(lines.borders[1]) - lines.wall;
        // The round end of a thick border reaches into the opening beside it.
        let overhang = (self.lines.iter().map(excess).fold(0.0, f32::max) / 2.0).round() as i32;
        let slack = if is_exact { 0 } else { 1 + map.ink.blur + overhang + (pitch / 24.0) as i32 };
        // A maze with very thick walls has a post at every crossing. This rules out tiles with thin
        // lines between them, which look similar.
        let post = if self.lines[0].wall > 0.6 * self.lines[0].ruling.pitch {
            Patch::Wall
        } else {
            Patch::Post
        };
        let size = Size::new(edges[0].len() as i32 - 1, edges[1].len() as i32 - 1);
        let patches = Plane::from_fn(size, |(col, row)| {
            let [xs, ys] = [(0, col), (1, row)]
                .map(|(axis, it)| edges[axis][it as usize]..edges[axis][it as usize + 1]);
            let patch = Rect { left: xs.start, top: ys.start, right: xs.end, bottom: ys.end };
            let has_wall = match (col % 2, row % 2) {
                (0, 0) => return post,
                (0, _) => has_wall(map, patch, Axis::Vertical, slack),
                (_, 0) => has_wall(map, patch, Axis::Horizontal, slack),
                _ => false,
            };
            if has_wall { Patch::Wall } else { Patch::Floor }
        });
        Some(Redrawing { edges, patches, slack, has_seams: false })
    }
}

/// Whether ink runs along most of the side of a room, as far as paint lets it be seen.
fn has_wall(map: &WallMap, patch: Rect, axis: Axis, slack: i32) -> bool {
    let [along, across] = ranges(patch, axis);
    let trim = slack.min((along.len() as i32 - 1) / 2);
    let reach = slack.min(along.len() as i32 / 4);
    let [mut inked, mut bare] = [0, 0];
    for position in along.start + trim..along.end - trim {
        let mut section =
            (across.start - reach..across.end + reach).map(|it| place(axis, position, it));
        if section.clone().any(|pixel| map.walls.has(pixel)) {
            inked += 1;
        } else if section.all(|pixel| map.ink.at(pixel).paint.is_none()) {
            bare += 1;
        }
    }
    inked > bare
}

fn rooms_of(drawing: &Redrawing) -> ParsedDrawing {
    let Size { width, height } = drawing.patches.size;
    let size = Dimensions::new(width as u32 / 2, height as u32 / 2);
    let mut parsed = ParsedDrawing::new(LINE, Square::new(size), false);
    for (col, row) in size.area().positions() {
        let cell = parsed.grid.cell(col, row);
        for side in Direction::ALL {
            let step = side.step();
            let beside = (2 * col as i32 + 1 + step.x as i32, 2 * row as i32 + 1 + step.y as i32);
            if drawing.patches.get(beside) == Some(Patch::Wall) {
                continue;
            }
            if parsed.grid.ways(cell).has(side) {
                parsed.grid.open(cell, side);
            } else {
                parsed.openings.push(Gate::new(cell, side));
            }
        }
    }
    // A lone room is entered from the west, as larger mazes are.
    let sides =
        Vec::from_iter(parsed.openings.iter().filter_map(|gate| Some(gate.side?.direction())));
    if size.cells() == 1 && sides == [Direction::East, Direction::West] {
        parsed.starts.push(parsed.openings[0].cell);
    }
    parsed
}
