//! The generator for a shape with lines. It cuts the lines into long runs, and joins the runs by Kruskal's
//! algorithm, taking the smoothest joins first.

use std::collections::VecDeque;
use std::ops::Range;

use super::Carver;
use crate::dice::Dice;
use crate::geometry::Point;
use crate::maze::{Cell, CellSet, DisjointSets, Mesh, Plan, Side, Topology, route};

/// The least number of cells in a run, unless its whole line is shorter.
const SHORTEST_RUN: usize = 4;
/// The longest run is this share of the frame's short side, within these limits in cells.
const RUN_SHARE: f32 = 0.45;
const LONGEST_RUN: Range<f32> = 7.0..30.0;

/// What a join costs at each of its two cells. At the end of a run it costs from 0, if it goes straight
/// on, to 1, if it doubles back.
const COST_IN_MID_RUN: f32 = 1.1;
/// The cost of joining two runs where their line was cut, which would undo the cut.
const COST_OF_A_CUT: f32 = 9.0;
const RANDOM_COST: Range<f32> = 0.0..0.7;

/// How much a join crowds its own two cells, and the cells next to them.
const AT_A_JOIN: u32 = 2;
const NEAR_A_JOIN: u32 = 1;

/// The route should be at least this many times as long as the straight line between its ends.
const LEAST_DETOUR: f32 = 5.0;
/// A search that spreads from the entrance should cover at least this share of the maze before it finds
/// the exit. Otherwise most of the solved picture stays grey.
const LEAST_SEARCHED: f32 = 0.75;
/// The most plans that are tried in order to reach [`LEAST_SEARCHED`].
const MOST_PLANS: usize = 16;
/// Some fields seldom reach that, so after this many plans a lower share will do.
const STRICT_PLANS: usize = 4;
const LEAST_SEARCHED_LATER: f32 = 0.6;

pub fn run(carver: &mut Carver<Mesh>, dice: &mut Dice) {
    let mut best = planned(&carver.grid, LEAST_DETOUR, dice);
    for number in 2..=MOST_PLANS {
        let enough = if number <= STRICT_PLANS { LEAST_SEARCHED } else { LEAST_SEARCHED_LATER };
        if share_searched(&best) >= enough {
            break;
        }
        // The longer the route, the more of the maze is searched.
        let other = planned(&carver.grid, LEAST_DETOUR * number as f32, dice);
        if share_searched(&other) > share_searched(&best) {
            best = other;
        }
    }
    grow(carver, &best, dice);
}

/// The share of the cells that are no farther from the first end than the second end is.
fn share_searched(plan: &Mesh) -> f32 {
    let Some([first, last]) = plan.tiling.far_foci() else { return 1.0 };
    let distances = route::distances(plan, first);
    let nearer = distances.iter().filter(|&&it| it <= distances[last.index()]).count();
    nearer as f32 / distances.len() as f32
}

/// A copy of a mesh whose doors are all shut, with the doors of a maze opened.
fn planned(shut: &Mesh, detour: f32, dice: &mut Dice) -> Mesh {
    let mut plan = shut.clone();
    let mut parts = DisjointSets::new(plan.len());
    for (cell, side) in doors_within_runs(&plan, dice) {
        parts.join(cell.index(), plan.open(cell, side).index());
    }
    let mut joins = Vec::new();
    for cell in plan.cells() {
        for side in plan.walls(cell).filter(|side| plan.beside(cell, side) > cell).iter() {
            joins.push((cost(&plan, cell, side) + dice.within(RANDOM_COST), cell, side));
        }
    }
    joins.sort_by(|one, other| one.0.total_cmp(&other.0));
    // The parts around the route's two ends count as joined, so that they stay apart until the last.
    let apart = plan.tiling.far_foci().filter(|ends| parts.join(ends[0].index(), ends[1].index()));
    // Joins that lie close together would make a comb or a staircase, so those come last.
    let mut crowding = vec![0; plan.len()];
    for most in [0, NEAR_A_JOIN, u32::MAX] {
        for &(cost, cell, side) in &joins {
            let ends = [cell, plan.beside(cell, side)];
            let is_due = ends.iter().all(|it| crowding[it.index()] <= most)
                && (cost < COST_OF_A_CUT || most == u32::MAX);
            if is_due && parts.join(ends[0].index(), ends[1].index()) {
                for end in ends {
                    crowding[end.index()] += AT_A_JOIN;
                    for side in plan.doors(end).iter() {
                        crowding[plan.beside(end, side).index()] += NEAR_A_JOIN;
                    }
                }
                plan.open(cell, side);
            }
        }
    }
    if let Some(ends) = apart {
        join_ends(&mut plan, ends, detour, &joins);
    }
    plan
}

/// Opens the cheapest door that gives a long route between the ends, or else the door that gives the
/// longest.
fn join_ends(plan: &mut Mesh, ends: [Cell; 2], detour: f32, joins: &[(f32, Cell, Side)]) {
    let wanted = (detour * plan.centre(ends[0]).distance(plan.centre(ends[1]))) as u32;
    let [from_first, from_last] = ends.map(|end| route::distances(plan, end));
    let is_with_first = |cell: Cell| cell == ends[0] || from_first[cell.index()] > 0;
    let length = |cell: Cell| from_first[cell.index()] + from_last[cell.index()];
    let doors = joins.iter().map(|&(_, cell, side)| (cell, side, plan.beside(cell, side)));
    let between = doors.filter(|&(cell, _, other)| is_with_first(cell) != is_with_first(other));
    let shortfall = |&(cell, _, other): &(Cell, Side, Cell)| {
        wanted.saturating_sub(length(cell) + length(other))
    };
    if let Some((cell, side, _)) = between.min_by_key(shortfall) {
        plan.open(cell, side);
    }
}

/// The side that leads to the next cell on a cell's line.
fn onward(mesh: &Mesh, cell: Cell) -> Option<Side> {
    let next = mesh.tiling.face(cell).on_line?.next();
    let goes_on = |&side: &Side| mesh.tiling.face(mesh.beside(cell, side)).on_line == Some(next);
    mesh.ways(cell).iter().find(goes_on)
}

fn doors_within_runs(mesh: &Mesh, dice: &mut Dice) -> Vec<(Cell, Side)> {
    let short_side = mesh.extent().x.min(mesh.extent().y);
    let longest = (RUN_SHARE * short_side).clamp(LONGEST_RUN.start, LONGEST_RUN.end) as u32;
    let mut cells = Vec::from_iter(mesh.cells().map(|cell| (cell, onward(mesh, cell))));
    cells.sort_by_key(|&(cell, _)| mesh.tiling.face(cell).on_line);
    let mut doors = Vec::new();
    for mut line in cells.split_inclusive(|(_, onward)| onward.is_none()) {
        while !line.is_empty() {
            let wanted = dice.between(SHORTEST_RUN as u32, longest) as usize;
            let length = if wanted + SHORTEST_RUN > line.len() { line.len() } else { wanted };
            doors.extend(line[..length - 1].iter().filter_map(|&(cell, side)| Some((cell, side?))));
            line = &line[length..];
        }
    }
    doors
}

/// The cost of a door between two runs. The doors within runs must be open, and no others.
fn cost(mesh: &Mesh, cell: Cell, side: Side) -> f32 {
    let (other, back) = mesh.cross(cell, side);
    if onward(mesh, cell) == Some(side) || onward(mesh, other) == Some(back) {
        return COST_OF_A_CUT;
    }
    let way = |from, to| (mesh.centre(to) - mesh.centre(from)).unit();
    let at = |cell: Cell, leaving: Point| match mesh.doors(cell).sole() {
        Some(behind) => (1.0 - way(mesh.beside(cell, behind), cell).dot(leaving)) / 2.0,
        None => COST_IN_MID_RUN,
    };
    at(cell, way(cell, other)) + at(other, way(other, cell))
}

/// Opens the planned doors from the foci outward, so that a build shows the lines growing.
fn grow(carver: &mut Carver<Mesh>, plan: &Mesh, dice: &mut Dice) {
    let mut tips = VecDeque::from_iter(plan.tiling.cells_at_foci());
    if tips.is_empty() {
        tips.push_back(carver.random_room(dice));
    }
    let mut reached = CellSet::new(plan.len());
    reached.extend(tips.iter().copied());
    while let Some(cell) = tips.pop_front() {
        for side in plan.doors(cell).except(carver.grid.doors(cell)).iter() {
            let next = carver.open_way(cell, side);
            if reached.insert(next) {
                tips.push_back(next);
            }
        }
    }
}
