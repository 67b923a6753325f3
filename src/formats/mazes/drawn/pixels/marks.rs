//! Finds the patches of colour that mark a maze's ends, and the rooms in which they lie.

use super::ink::{Ink, Paint, Percent};
use super::ruling::Ruling;
use crate::formats::mazes::drawn::ParsedDrawing;
use crate::geometry::{Bounds, Point, Rect};
use crate::maze::{Cell, Gate, Topology};

/// A patch that is this many times smaller than the largest of its colour is a speck.
const SPECK: usize = 4;
/// If there are more marks than this, they are a pattern and do not mark the ends.
const MOST_MARKS: usize = 16;
/// The greatest distance from which a mark can point at an opening, in rooms.
const FARTHEST_FROM_OPENING: f32 = 2.5;
/// Walls around fewer rooms than this may be an obstacle between the marks, and not a maze.
const FEWEST_ROOMS: usize = 25;

pub struct EndMark {
    pub paint: Paint,
    pub bounds: Rect,
}

impl EndMark {
    pub fn is_goal(&self) -> bool {
        self.paint == Paint::Red
    }

    pub fn middle(&self) -> Point {
        self.bounds.bounds().middle()
    }

    /// Whether the mark glows on a dark floor. Our own themes give such lamps any colour.
    fn is_a_lamp(&self, ink: &Ink) -> bool {
        let around = self.bounds.inset(-1 - self.bounds.size().short_side() / 8);
        let glowing = around.points().filter(|&pixel| {
            let sample = ink.at(pixel);
            sample.paint.is_some() || sample.tint > Percent(0)
        });
        ink.is_dark && 4 * glowing.count() > 3 * around.size().area()
    }

    pub fn covers(&self, (x, y): (i32, i32), margin: i32) -> bool {
        let Rect { left, top, right, bottom } = self.bounds.inset(-margin);
        (left..right).contains(&x) && (top..bottom).contains(&y)
    }
}

/// The red, green and blue patches that are neither specks nor a route. `corridor` is the width of
/// the corridors in pixels.
pub fn find(ink: &Ink, corridor: i32) -> Vec<EndMark> {
    let mut marks = Vec::new();
    for paint in [Paint::Green, Paint::Blue, Paint::Red] {
        if !ink.samples.values.iter().any(|sample| sample.paint == Some(paint)) {
            continue;
        }
        let regions = ink.samples.map(|sample| sample.paint == Some(paint)).into_regions();
        let patches = Vec::from_iter(regions.map(|region| (region.pixels.len(), region.bounds)));
        let largest = patches.iter().map(|&(pixels, _)| pixels).max().unwrap_or_default();
        for (pixels, bounds) in patches {
            let length = bounds.width().max(bounds.height());
            let is_compact =
                length <= 2 * bounds.size().short_side() && 5 * pixels >= 3 * bounds.size().area();
            let is_speck = SPECK * pixels < largest || pixels < corridor as usize / 2;
            let is_arrow = length <= (2 * corridor + 2).min(4 * bounds.size().short_side());
            if !is_speck && (is_compact || is_arrow) {
                marks.push(EndMark { paint, bounds });
            }
        }
    }
    if marks.len() > MOST_MARKS { Vec::new() } else { marks }
}

/// Notes the marked rooms in `parsed`. The result is false if the marks show that the reading is
/// wrong, because they lie on its walls, outside it, or all in one room.
pub fn place(
    marks: &[EndMark],
    ink: &Ink,
    rulings @ [x, y]: [Ruling; 2],
    parsed: &mut ParsedDrawing,
) -> bool {
    let centre = |cell: Cell| {
        let (col, row) = parsed.grid.position(cell);
        Point::new(x.centre(col), y.centre(row))
    };
    let [mut starts, mut goals] = [Vec::new(), Vec::new()];
    let mut has_stray_mark = false;
    for mark in marks {
        let middle = mark.middle();
        let distance = |cell: &Cell| centre(*cell).distance(middle).to_bits();
        let is_before = |gate: &&Gate| {
            let offset = (middle - centre(gate.cell)) * (1.0 / x.pitch);
            let Some(side) = gate.side else { return false };
            let Point { x: outward, y: aside } = offset.seen_along(side.direction().step());
            (0.0..FARTHEST_FROM_OPENING).contains(&outward) && aside.abs() < 1.25
        };
        let cell = if x.holds(middle.x) && y.holds(middle.y) {
            let Some(cell) = rooms_under(mark, rulings, parsed).min_by_key(distance) else {
                return false;
            };
            Some(cell)
        } else {
            parsed.openings.iter().filter(is_before).map(|gate| gate.cell).min_by_key(distance)
        };
        let ends = if mark.is_goal() { &mut goals } else { &mut starts };
        match cell {
            Some(cell) if !ends.contains(&cell) => ends.push(cell),
            Some(_) => {}
            None => has_stray_mark = true,
        }
    }
    let gates = Vec::from_iter(parsed.openings.iter().map(|gate| gate.cell));
    let is_painted = |&cell: &Cell| {
        let middle = Rect::around(Bounds::at(centre(cell)).grown(x.pitch / 4.0));
        middle.points().any(|pixel| ink.at(pixel).paint.is_some())
    };
    let are_at_gates = starts.iter().chain(&goals).all(|cell| gates.contains(cell));
    let tell_gates_apart = are_at_gates
        && starts.len() == 1
        && goals.len() == 1
        && starts != goals
        && !marks.iter().all(|mark| mark.is_a_lamp(ink));
    // In a maze with two openings, coloured patches may be arrows, lamps or pieces of a drawn
    // route. They are ignored unless they mark one opening as the start and the other as the goal.
    let are_ornaments = gates.len() == 2 && (are_at_gates || gates.iter().all(is_painted));
    if are_ornaments && !tell_gates_apart {
        return !has_stray_mark || parsed.grid.len() >= FEWEST_ROOMS;
    }
    let has_both = !starts.is_empty() && !goals.is_empty();
    let is_sound = if has_both { starts != goals } else { !has_stray_mark };
    parsed.starts.extend(starts);
    parsed.goals.extend(goals);
    is_sound
}

fn rooms_under(
    mark: &EndMark,
    [x, y]: [Ruling; 2],
    parsed: &ParsedDrawing,
) -> impl Iterator<Item = Cell> {
    let Rect { left, top, right, bottom } = mark.bounds;
    let cols = x.space_at(left as f32)..=x.space_at(right as f32 - 0.5);
    let rows = y.space_at(top as f32)..=y.space_at(bottom as f32 - 0.5);
    let cells = rows.flat_map(move |row| cols.clone().map(move |col| parsed.grid.cell(col, row)));
    cells.filter(|&cell| parsed.grid.is_room(cell))
}
