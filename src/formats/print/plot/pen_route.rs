//! Joins strokes into long lines, in an order that keeps a pen on the paper.
//!
//! A line has to end at every corner where an odd number of strokes meet. Each such corner is
//! joined to a nearby one, its partner, by a hop: a move with the pen lifted. An Euler circuit can
//! then follow every stroke and every hop exactly once.

use std::collections::{HashMap, HashSet};

use crate::geometry::{Curve, Point};
use crate::maze::DisjointSets;

/// Stroke ends that lie within this distance count as one corner. The unit is cells.
const SAME_CORNER: f32 = 0.02;
/// Separate circuits are drawn in horizontal bands of this many cells, left to right and right to
/// left in turn.
const BAND_HEIGHT: f32 = 3.0;

/// Two corners may swap partners if they lie within this many cells of each other.
const SWAPPING_REACH: f32 = 2.3;
const SWAPPING_PASSES: usize = 5;

/// Curves that are drawn without lifting the pen. Each curve starts where the previous one ends.
pub type PenPath = Vec<Curve>;

#[derive(Clone, Copy)]
struct Edge {
    corners: [usize; 2],
    /// The stroke to draw, or `None` for a hop.
    curve: Option<Curve>,
}

#[derive(Default)]
struct Graph {
    corners: Vec<Point>,
    edges: Vec<Edge>,
    /// For each corner, the edges that have not been taken yet.
    unused: Vec<Vec<usize>>,
}

/// `cell` is the size of a cell in the curves' units.
pub fn lines(curves: impl Iterator<Item = Curve>, cell: f32) -> Vec<PenPath> {
    let mut graph = Graph::of(curves, cell);
    graph.add_hops(cell);
    let mut starts = Vec::from_iter(0..graph.corners.len());
    starts.sort_by_key(|&corner| {
        let Point { x, y } = graph.corners[corner];
        let band = (y / (BAND_HEIGHT * cell)) as i32;
        (band, if band % 2 == 0 { x as i32 } else { -x as i32 })
    });
    let mut is_taken = vec![false; graph.edges.len()];
    let mut lines = Vec::new();
    for start in starts {
        let mut circuit = graph.circuit_from(start, &mut is_taken);
        // Start at a hop, so that the start of the circuit does not cut a line in two.
        let first_hop = circuit.iter().position(Option::is_none).unwrap_or_default();
        circuit.rotate_left(first_hop);
        let pieces = circuit.split(Option::is_none).filter(|piece| !piece.is_empty());
        lines.extend(pieces.map(|piece| straightened(piece.iter().flatten().copied())));
    }
    lines
}

/// Pairs two corners with each other, and pairs their former partners with each other.
fn swap(partners: &mut [usize], [one, other]: [usize; 2]) {
    for [a, b] in [[partners[one], partners[other]], [one, other]] {
        partners[a] = b;
        partners[b] = a;
    }
}

fn straightened(curves: impl Iterator<Item = Curve>) -> PenPath {
    let mut line = PenPath::new();
    for curve in curves {
        let is_straight = |it: &Curve| *it == Curve::line(it.from, it.to);
        let heading = |it: &Curve| (it.to - it.from).unit();
        let is_collinear = |last: &&mut Curve| {
            is_straight(last)
                && is_straight(&curve)
                && heading(last).distance(heading(&curve)) < 1e-3
        };
        match line.last_mut().filter(is_collinear) {
            Some(last) => last.to = curve.to,
            None => line.push(curve),
        }
    }
    line
}

fn square_of(point: Point, side: f32) -> [i32; 2] {
    [(point.x / side).round() as i32, (point.y / side).round() as i32]
}

fn around([x, y]: [i32; 2]) -> impl Iterator<Item = [i32; 2]> {
    (y - 1..=y + 1).flat_map(move |y| (x - 1..=x + 1).map(move |x| [x, y]))
}

impl Graph {
    /// Builds the graph of the strokes. A duplicate stroke is added only once.
    fn of(curves: impl Iterator<Item = Curve>, cell: f32) -> Self {
        let mut graph = Self::default();
        let mut numbers = HashMap::new();
        let mut joined = HashSet::new();
        for curve in curves {
            let corners = [curve.from, curve.to].map(|point| {
                let square = square_of(point, SAME_CORNER * cell);
                let known =
                    numbers.get(&square).or_else(|| around(square).find_map(|it| numbers.get(&it)));
                known.copied().unwrap_or_else(|| {
                    numbers.insert(square, graph.corners.len());
                    graph.corners.push(point);
                    graph.unused.push(Vec::new());
                    graph.corners.len() - 1
                })
            });
            if corners[0] != corners[1]
                && joined.insert([corners[0].min(corners[1]), corners[0].max(corners[1])])
            {
                graph.add(Edge { corners, curve: Some(curve) });
            }
        }
        graph
    }

    fn add(&mut self, edge: Edge) {
        edge.corners.iter().for_each(|&corner| self.unused[corner].push(self.edges.len()));
        self.edges.push(edge);
    }

    fn distance(&self, one: usize, other: usize) -> f32 {
        self.corners[one].distance(self.corners[other])
    }

    /// The pairs of `corners` that lie within `distance` of each other, nearest first.
    fn near_pairs(&self, corners: &[usize], distance: f32) -> Vec<[usize; 2]> {
        let mut squares: HashMap<_, Vec<usize>> = HashMap::new();
        let mut pairs = Vec::new();
        for &corner in corners {
            let square = square_of(self.corners[corner], distance);
            let near = around(square).filter_map(|it| squares.get(&it)).flatten();
            pairs.extend(
                near.map(|&other| [other, corner])
                    .filter(|&[a, b]| self.distance(a, b) <= 1.01 * distance),
            );
            squares.entry(square).or_default().push(corner);
        }
        // Equally near pairs go in reading order, which leaves the fewest corners without a near
        // partner.
        pairs.sort_by_cached_key(|&[a, b]| {
            ((100.0 * self.distance(a, b) / distance).round() as u32, [a, b])
        });
        pairs
    }

    fn add_hops(&mut self, cell: f32) {
        let odd =
            Vec::from_iter((0..self.corners.len()).filter(|&it| self.unused[it].len() % 2 == 1));
        let mut partners = self.paired(odd.clone(), cell);
        let near = self.near_pairs(&odd, SWAPPING_REACH * cell);
        for _ in 0..SWAPPING_PASSES {
            for &pair in &near {
                if self.cost_of_swap(&partners, pair) < -0.01 * cell {
                    swap(&mut partners, pair);
                }
            }
        }
        // A swap between two circuits merges them, which saves the travel from one to the other.
        // Each pass accepts a higher cost for such a swap.
        let mut circuits = DisjointSets::new(self.corners.len());
        let links = self.edges.iter().map(|edge| edge.corners);
        links
            .chain(odd.iter().map(|&it| [it, partners[it]]))
            .for_each(|[a, b]| _ = circuits.join(a, b));
        for pass in 0..=SWAPPING_PASSES {
            for &pair in &near {
                if self.cost_of_swap(&partners, pair) < (0.5 * pass as f32 + 0.01) * cell
                    && circuits.join(pair[0], pair[1])
                {
                    swap(&mut partners, pair);
                }
            }
        }
        for corner in odd.into_iter().filter(|&corner| corner < partners[corner]) {
            self.add(Edge { corners: [corner, partners[corner]], curve: None });
        }
    }

    /// Pairs up the given corners, nearest first, doubling the search distance until none is left.
    /// Returns the partner of every corner in the graph. A corner that was not given is its own
    /// partner.
    fn paired(&self, mut unpaired: Vec<usize>, mut distance: f32) -> Vec<usize> {
        let mut partners = Vec::from_iter(0..self.corners.len());
        while !unpaired.is_empty() {
            for [one, other] in self.near_pairs(&unpaired, distance) {
                if partners[one] == one && partners[other] == other {
                    partners.swap(one, other);
                }
            }
            unpaired.retain(|&corner| partners[corner] == corner);
            distance *= 2.0;
        }
        partners
    }

    fn cost_of_swap(&self, partners: &[usize], [one, other]: [usize; 2]) -> f32 {
        let before = self.distance(one, partners[one]) + self.distance(other, partners[other]);
        self.distance(one, other) + self.distance(partners[one], partners[other]) - before
    }

    /// Finds a circuit through all unused edges that can be reached from `start`, with Hierholzer's
    /// algorithm. `None` in the result is a hop.
    fn circuit_from(&mut self, start: usize, is_taken: &mut [bool]) -> Vec<Option<Curve>> {
        let mut circuit = Vec::new();
        // The stack holds each corner of the current walk, and the edge that leads back from it.
        let mut stack = vec![(start, None)];
        while let Some(&(corner, back)) = stack.last() {
            match self.unused[corner].pop() {
                Some(edge) if std::mem::replace(&mut is_taken[edge], true) => {}
                Some(edge) => {
                    let Edge { corners: [from, to], curve } = self.edges[edge];
                    stack.push(if from == corner {
                        (to, Some(curve.map(Curve::reversed)))
                    } else {
                        (from, Some(curve))
                    });
                }
                None => {
                    circuit.extend(back);
                    stack.pop();
                }
            }
        }
        circuit
    }
}
