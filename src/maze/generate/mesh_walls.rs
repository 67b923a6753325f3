//! The `walls` generator for any tiling. A new wall grows from an existing wall, as straight as the
//! edges allow, and stops before it touches another wall.

use std::sync::Arc;

use super::{Carver, mend};
use crate::dice::Dice;
use crate::maze::topology::HalfEdge;
use crate::maze::{Mesh, Tiling, Topology};

struct Corners {
    tiling: Arc<Tiling>,
    /// For each half-edge, whether a wall touches the corner at which it starts.
    is_touched: Vec<bool>,
    /// The edges that lead away from touched corners.
    starting_edges: Vec<HalfEdge>,
}

impl Corners {
    /// The half-edges that start at the same corner as `first`.
    fn around(&self, first: HalfEdge) -> impl Iterator<Item = HalfEdge> {
        let next = move |&edge: &HalfEdge| Some(self.tiling.next(self.tiling.twin(edge)?));
        std::iter::successors(Some(first), move |edge| next(edge).filter(|&edge| edge != first))
    }

    fn touch_end_of(&mut self, edge: HalfEdge) {
        for edge in Vec::from_iter(self.around(self.tiling.next(edge))) {
            self.is_touched[self.tiling.place(edge)] = true;
            self.starting_edges.push(edge);
        }
    }

    fn ends_at_untouched_corner(&self, edge: HalfEdge) -> bool {
        !self.is_touched[self.tiling.place(self.tiling.next(edge))]
    }
}

pub fn run(carver: &mut Carver<Mesh>, dice: &mut Dice) {
    let tiling = Arc::clone(&carver.grid.tiling);
    let is_touched = vec![false; tiling.half_edges()];
    let mut corners =
        Corners { tiling: Arc::clone(&tiling), is_touched, starting_edges: Vec::new() };
    for cell in carver.grid.cells() {
        let edges = tiling.sides(cell).iter().map(|side| HalfEdge::new(cell, side));
        let outer = edges.filter(|&edge| tiling.twin(edge).is_none());
        outer.for_each(|edge| corners.touch_end_of(edge));
    }
    let heading = |edge| (tiling.line(edge).to - tiling.line(edge).from).unit();
    while !corners.starting_edges.is_empty() {
        let mut edge = corners.starting_edges.swap_remove(dice.index(corners.starting_edges.len()));
        let course = heading(edge);
        for _ in 0..=dice.below(carver.max_length) {
            if !corners.ends_at_untouched_corner(edge) {
                break;
            }
            carver.close(edge.cell(), edge.side());
            corners.touch_end_of(edge);
            let straightness = |&edge: &HalfEdge| (heading(edge).dot(course) * 100.0) as i32;
            edge = corners.around(tiling.next(edge)).max_by_key(straightness).unwrap_or(edge);
        }
    }
    mend::run(carver, dice);
}
