//! Puts the cells' sites along the lines, and evens out the lanes.
//!
//! Traced lines crowd together where they converge, and leave gaps where they part. Each site is
//! therefore moved toward the middle between its neighbours on either side.

use super::super::lanes::Site;
use super::lines::{LANE, Line};
use crate::geometry::{Bounds, Point};
use crate::maze::Cell;
use crate::maze::topology::LinePlace;
use crate::maze::topology::buckets::Buckets;

/// The distance between two sites on a line, in cells.
const SPACING: f32 = 1.06;
/// No two sites are nearer than this, in cells.
const LEAST_DISTANCE: f32 = 0.72;

const ROUNDS: usize = 24;
/// A site moves at most this far from its line, in cells.
const GREATEST_SHIFT: f32 = 0.4;
/// A line that is farther than this to one side is no neighbour, in cells.
const WIDEST_GAP: f32 = 1.75;
/// How strongly a site is pulled to the middle of its lane in each round. A stronger pull would bend
/// the lines more sharply round the end of another line.
const PULL: f32 = 0.08;

/// A site that may still be moved or dropped.
struct Draft {
    place: Point,
    line: usize,
    /// The numbers of the drafts before and after this one on its line.
    neighbours: [Option<usize>; 2],
}

/// The first `fixed` lines stay as they are. All the sites stay within the area.
pub fn along_lines(lines: &[Line], fixed: usize, area: Bounds) -> Vec<Site> {
    let mut drafts = Vec::new();
    for (number, line) in lines.iter().enumerate() {
        add_drafts(line, number, &mut drafts);
    }
    even_out(&mut drafts, fixed, area);
    let is_kept = uncrowded(&drafts);
    let mut sites = Vec::new();
    for (number, draft) in drafts.iter().enumerate().filter(|&(number, _)| is_kept[number]) {
        let place_of =
            |other: Option<usize>| other.filter(|&it| is_kept[it]).map(|it| drafts[it].place);
        // A number is left out after each line, so that no line seems to continue another.
        let on_line = LinePlace((number + draft.line) as u32);
        sites.push(Site {
            place: draft.place,
            on_line,
            neighbours: draft.neighbours.map(place_of),
            lane: LANE,
        });
    }
    sites
}

fn add_drafts(Line { points, is_closed }: &Line, line: usize, drafts: &mut Vec<Draft>) {
    let steps = points.len() - 1;
    let step = points.get(1).map_or(1.0, |second| second.distance(points[0]));
    let gap = if *is_closed { points[steps].distance(points[0]) } else { 0.0 };
    let length = steps as f32 * step + gap;
    let spaces = (length / SPACING + 0.4) as usize;
    let count = if *is_closed { spaces } else { spaces + 1 };
    let first = drafts.len();
    for number in 0..count {
        let share = if spaces == 0 { 0.5 } else { number as f32 / spaces as f32 };
        let far = share * length / step;
        let from = (far as usize).min(steps);
        let (to, span) = if from < steps { (from + 1, 1.0) } else { (0, gap / step) };
        let place = points[from]
            .toward(points[to], if span > 0.0 { (far - from as f32) / span } else { 0.0 });
        let neighbours = match is_closed {
            true => [Some((number + count - 1) % count), Some((number + 1) % count)],
            false => [number.checked_sub(1), Some(number + 1).filter(|&it| it < count)],
        };
        drafts.push(Draft { place, line, neighbours: neighbours.map(|it| Some(first + it?)) });
    }
}

/// Returns a function that lists the drafts in a square around a place.
fn finder(drafts: &[Draft]) -> impl Fn(Point, f32, &mut dyn FnMut(usize)) + use<> {
    let corner = Bounds::around(drafts.iter().map(|draft| draft.place)).min;
    let buckets = Buckets::new(drafts.iter().map(|it| Bounds::at(it.place - corner)).collect());
    move |place, reach, visit| {
        buckets.each_in(Bounds::at(place - corner).grown(reach), |it: Cell| visit(it.index()))
    }
}

fn even_out(drafts: &mut [Draft], fixed: usize, area: Bounds) {
    let normal = |draft: &Draft| {
        let [before, after] =
            draft.neighbours.map(|it| it.map_or(draft.place, |it| drafts[it].place));
        (after - before).unit().clockwise()
    };
    let normals = Vec::from_iter(drafts.iter().map(normal));
    let each_near = finder(drafts);
    // For each draft, the gaps to the nearest drafts on its left and its right, and their numbers.
    let mut flanks = vec![[(WIDEST_GAP, None); 2]; drafts.len()];
    for (number, draft) in drafts.iter().enumerate() {
        each_near(draft.place, WIDEST_GAP, &mut |other| {
            let offset = (drafts[other].place - draft.place).seen_along(normals[number]);
            let flank = &mut flanks[number][usize::from(offset.x > 0.0)];
            let is_abreast = offset.y.abs() < 0.6 * SPACING && offset.x.abs() > 0.4;
            if is_abreast && offset.x.abs() < flank.0 {
                *flank = (offset.x.abs(), Some(other));
            }
        });
    }
    let mut shifts = vec![0.0; drafts.len()];
    for _ in 0..ROUNDS {
        let shifted = |(number, draft): (usize, &Draft)| {
            let own: f32 = shifts[number];
            let gap = |(gap, other): (f32, Option<usize>), side: f32| match other {
                Some(it) => gap + side * (shifts[it] * normals[it].dot(normals[number]) - own),
                None => LANE - side * own,
            };
            let [left, right] = flanks[number];
            let [before, after] = draft.neighbours.map(|it| it.map_or(own, |it| shifts[it]));
            let smoothed = (before + own + after) / 3.0;
            let shift = smoothed + PULL * (gap(right, 1.0) - gap(left, -1.0));
            if draft.line < fixed { 0.0 } else { shift.clamp(-GREATEST_SHIFT, GREATEST_SHIFT) }
        };
        shifts = drafts.iter().enumerate().map(shifted).collect();
    }
    for ((draft, normal), shift) in drafts.iter_mut().zip(normals).zip(shifts) {
        draft.place = area.nearest(draft.place + normal * shift);
    }
}

/// Which drafts to keep. Of two that are too near, the end of a line goes, or else the later draft.
fn uncrowded(drafts: &[Draft]) -> Vec<bool> {
    let each_near = finder(drafts);
    let mut is_kept = vec![false; drafts.len()];
    for takes_ends in [false, true] {
        for (number, draft) in drafts.iter().enumerate() {
            if draft.neighbours.contains(&None) == takes_ends {
                let mut has_room = true;
                each_near(draft.place, LEAST_DISTANCE, &mut |other| {
                    has_room &= !is_kept[other]
                        || drafts[other].place.distance(draft.place) >= LEAST_DISTANCE;
                });
                is_kept[number] = has_room;
            }
        }
    }
    is_kept
}
