//! Keeps more cells of a tiling, as corridors between the parts that a mask has left.

use std::cmp::Reverse;
use std::collections::{HashMap, VecDeque};

use super::cutting::Role;
use crate::geometry::Point;
use crate::maze::disjoint_sets::DisjointSets;
use crate::maze::{Cell, Tiling};

fn neighbours(tiling: &Tiling, cell: usize) -> impl Iterator<Item = usize> {
    let links = tiling.links(Cell::new(cell));
    links.iter().map(|link| link.cell().index()).filter(move |&next| next != cell)
}

/// Keeps the shortest corridors that make the kept cells one piece. Of two as short, the lower is
/// taken, so that letters stand on a line.
pub fn join_parts(tiling: &Tiling, roles: &mut [Role]) {
    let mut parts = DisjointSets::new(roles.len());
    // For each cell: the nearest kept one, how far that is, and the next cell on the way there.
    let mut nearest = vec![None; roles.len()];
    let mut queue = VecDeque::from_iter((0..roles.len()).filter(|&cell| roles[cell] == Role::Kept));
    for &cell in &queue {
        nearest[cell] = Some((cell, 0, cell));
        for next in neighbours(tiling, cell).filter(|&next| roles[next] == Role::Kept) {
            parts.join(cell, next);
        }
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
        for mut cell in ends.into_iter().take(2 * usize::from(parts.join(one, other))) {
            while std::mem::replace(&mut roles[cell], Role::Kept) != Role::Kept {
                cell = nearest[cell].map_or(cell, |(.., onward)| onward);
            }
        }
    }
}

/// Joins the part that is nearest to each place to that of the next, where a corridor can pass
/// clear of all the others. A route from the first to the last must then go through them all.
pub fn chain_parts(tiling: &Tiling, roles: &mut [Role], places: &[Point]) {
    let kept = Vec::from_iter((0..roles.len()).filter(|&cell| roles[cell] == Role::Kept));
    let mut parts = DisjointSets::new(roles.len());
    for &cell in &kept {
        for next in neighbours(tiling, cell).filter(|&next| roles[next] == Role::Kept) {
            parts.join(cell, next);
        }
    }
    // A corridor's cells stay parts of their own, which later corridors keep clear of.
    let part_of = Vec::from_iter((0..roles.len()).map(|cell| parts.root(cell)));
    let part_at = |place: &Point| {
        let distance =
            |&&cell: &&usize| tiling.face(Cell::new(cell)).centre.distance(*place).to_bits();
        kept.iter().min_by_key(distance).map(|&cell| part_of[cell])
    };
    let mut chain = Vec::from_iter(places.iter().filter_map(part_at));
    chain.dedup();
    for pair in chain.windows(2) {
        let is_other = |cell: usize| roles[cell] == Role::Kept && !pair.contains(&part_of[cell]);
        let is_free =
            |cell: usize| roles[cell] == Role::Masked && !neighbours(tiling, cell).any(is_other);
        // The lowest first, so that letters stand on a line.
        let starts = kept.iter().rev().copied().filter(|&cell| part_of[cell] == pair[0]);
        let way = corridor(tiling, starts, is_free, |cell| part_of[cell] == pair[1]);
        way.into_iter().for_each(|cell| roles[cell] = Role::Kept);
    }
}

/// The cells of a shortest one, or none.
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
