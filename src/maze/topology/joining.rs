//! Joins the separate parts that a mask leaves, by keeping extra cells as corridors between them.

use std::cmp::Reverse;
use std::collections::{HashMap, VecDeque};

use super::cutting::CellStatus;
use crate::geometry::Point;
use crate::maze::disjoint_sets::DisjointSets;
use crate::maze::{Cell, Tiling};

fn neighbours(tiling: &Tiling, cell: usize) -> impl Iterator<Item = usize> {
    let links = tiling.links(Cell::new(cell));
    links.iter().map(|link| link.cell().index()).filter(move |&next| next != cell)
}

/// The connected parts of the cells that are kept. Every other cell is a part of its own.
fn parts_of(tiling: &Tiling, is_kept: impl Fn(usize) -> bool) -> DisjointSets {
    let mut parts = DisjointSets::new(tiling.len());
    for cell in (0..tiling.len()).filter(|&cell| is_kept(cell)) {
        for next in neighbours(tiling, cell).filter(|&next| is_kept(next)) {
            parts.join(cell, next);
        }
    }
    parts
}

/// The statuses that keep only the largest part of a tiling, or `None` if it is all one part.
pub fn largest_part(tiling: &Tiling) -> Option<Vec<CellStatus>> {
    let mut parts = parts_of(tiling, |_| true);
    let roots = Vec::from_iter((0..tiling.len()).map(|cell| parts.root(cell)));
    let mut sizes = vec![0; roots.len()];
    roots.iter().for_each(|&root| sizes[root] += 1);
    let largest = (0..sizes.len()).max_by_key(|&root| sizes[root])?;
    let status =
        |&root: &usize| if root == largest { CellStatus::Kept } else { CellStatus::Masked };
    (sizes[largest] < roots.len()).then(|| roots.iter().map(status).collect())
}

/// Keeps the shortest corridors that join the kept cells into one piece. Between corridors of equal
/// length, the lower on the screen is chosen, so that letters are joined along their baseline.
pub fn join_parts(tiling: &Tiling, statuses: &mut [CellStatus]) {
    let mut parts = parts_of(tiling, |cell| statuses[cell] == CellStatus::Kept);
    // For each cell: the nearest kept cell, the distance to it, and the next cell on the way there.
    let mut nearest = vec![None; statuses.len()];
    let mut queue =
        VecDeque::from_iter((0..statuses.len()).filter(|&cell| statuses[cell] == CellStatus::Kept));
    for &cell in &queue {
        nearest[cell] = Some((cell, 0, cell));
    }
    let mut meetings = Vec::new();
    while let Some(cell) = queue.pop_front() {
        let Some((source, distance, _)) = nearest[cell] else { continue };
        for next in neighbours(tiling, cell) {
            match nearest[next] {
                None => {
                    nearest[next] = Some((source, distance + 1, cell));
                    queue.push_back(next);
                }
                Some((other, rest, _)) if parts.root(other) != parts.root(source) => {
                    meetings.push((distance + rest, Reverse([cell, next]), [source, other]));
                }
                Some(_) => {}
            }
        }
    }
    meetings.sort_unstable();
    for (_, Reverse(ends), [one, other]) in meetings {
        if !parts.join(one, other) {
            continue;
        }
        for mut cell in ends {
            while std::mem::replace(&mut statuses[cell], CellStatus::Kept) != CellStatus::Kept {
                cell = nearest[cell].map_or(cell, |(.., onward)| onward);
            }
        }
    }
}

/// Joins the parts in the order of `places`, taking the part nearest to each place. Two parts are
/// joined only if a corridor can avoid all other parts. A route from the first part to the last
/// must then pass through every part.
pub fn chain_parts(tiling: &Tiling, statuses: &mut [CellStatus], places: &[Point]) {
    let kept =
        Vec::from_iter((0..statuses.len()).filter(|&cell| statuses[cell] == CellStatus::Kept));
    let mut parts = parts_of(tiling, |cell| statuses[cell] == CellStatus::Kept);
    // Each cell of a new corridor counts as a separate part, so later corridors avoid it.
    let part_of = Vec::from_iter((0..statuses.len()).map(|cell| parts.root(cell)));
    let part_at = |place: &Point| {
        let distance =
            |&&cell: &&usize| tiling.face(Cell::new(cell)).centre.distance(*place).to_bits();
        kept.iter().min_by_key(distance).map(|&cell| part_of[cell])
    };
    let mut chain = Vec::from_iter(places.iter().filter_map(part_at));
    chain.dedup();
    for pair in chain.windows(2) {
        let is_other =
            |cell: usize| statuses[cell] == CellStatus::Kept && !pair.contains(&part_of[cell]);
        let is_free = |cell: usize| {
            statuses[cell] == CellStatus::Masked && !neighbours(tiling, cell).any(is_other)
        };
        // The lowest cells are tried first, so that letters are joined along their baseline.
        let starts = kept.iter().rev().copied().filter(|&cell| part_of[cell] == pair[0]);
        let way = corridor(tiling, starts, is_free, |cell| part_of[cell] == pair[1]);
        way.into_iter().for_each(|cell| statuses[cell] = CellStatus::Kept);
    }
}

/// The cells of a shortest corridor from a start to a goal. The list is empty if there is none.
fn corridor(
    tiling: &Tiling,
    starts: impl Iterator<Item = usize>,
    is_free: impl Fn(usize) -> bool,
    is_goal: impl Fn(usize) -> bool,
) -> Vec<usize> {
    let mut queue = VecDeque::from_iter(starts);
    let mut before = HashMap::new();
    while let Some(cell) = queue.pop_front() {
        for next in neighbours(tiling, cell) {
            if is_goal(next) {
                return std::iter::successors(Some(cell), |it| before.get(it).copied()).collect();
            }
            if !before.contains_key(&next) && is_free(next) {
                before.insert(next, cell);
                queue.push_back(next);
            }
        }
    }
    Vec::new()
}
