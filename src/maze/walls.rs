//! The line on which a wall stands. In a shape with lines, walls have rounded corners.

use super::topology::HalfEdge;
use super::{Cell, Maze, Plan, Side, Tiling};
use crate::geometry::{Curve, Point};

/// A rounded corner starts at most this far from the point where two sides meet, in cells.
const ROUNDING: f32 = 0.36;
/// Two sides need no rounding if the cosine of the angle between them is below this.
const STRAIGHT_ON: f32 = -0.997;
/// A *burr* is a stub that sticks out from another wall, between two doors. It bars nothing, and is
/// left out if it is shorter than this, in cells.
const LONGEST_BURR: f32 = 0.5;

/// A wall that leaves a corner.
#[derive(Clone, Copy)]
struct Spoke {
    heading: Point,
    /// The point at which a rounding of the corner joins the wall.
    shoulder: Point,
    is_outer: bool,
}

impl Maze {
    /// The pieces of the wall on one of a cell's closed sides.
    #[inline]
    pub fn wall(&self, cell: Cell, side: Side) -> impl Iterator<Item = Curve> + use<> {
        let pieces = match self.grid.tiling() {
            Some(tiling) if tiling.shape.has_lines => {
                self.rounded_wall(tiling, HalfEdge::new(cell, side))
            }
            _ => [None, Some(self.grid.edge(cell, side)), None],
        };
        pieces.into_iter().flatten()
    }

    fn rounded_wall(&self, tiling: &Tiling, edge: HalfEdge) -> [Option<Curve>; 3] {
        let Curve { from, to, .. } = tiling.line(edge);
        let is_outer = self.is_outer(tiling, edge);
        let at_start = self.spokes(tiling, edge, spoke(from, to, is_outer), true);
        let at_end = self.spokes(tiling, edge, spoke(to, from, is_outer), false);
        let is_short = from.distance(to) < LONGEST_BURR;
        let is_burr = |free: &[Spoke], fixed: &[Spoke]| {
            is_short && free.len() == 1 && through_pair(fixed).is_some_and(|pair| pair[0] != 0)
        };
        if is_burr(&at_start, &at_end) || is_burr(&at_end, &at_start) {
            return [None; 3];
        }
        let ((from, first), (to, last)) = (wall_end(from, &at_start), wall_end(to, &at_end));
        let middle = (from.distance(to) > 0.002).then_some(Curve::line(from, to));
        [first.map(Curve::reversed), middle, last]
    }

    /// Whether a side is part of the border. The corridors that join letters count as outside.
    fn is_outer(&self, tiling: &Tiling, edge: HalfEdge) -> bool {
        let is_inside = |edge: HalfEdge| !self.grid.is_connector(edge.cell());
        is_inside(edge) != tiling.twin(edge).is_some_and(is_inside)
    }

    /// All the walls that meet at the start or the end of a wall, with that wall first.
    fn spokes(&self, tiling: &Tiling, wall: HalfEdge, own: Spoke, at_start: bool) -> Vec<Spoke> {
        let mut spokes = vec![own];
        // The walk from cell to cell around the corner stops at the border. A second walk, the other
        // way round, then finds the remaining walls.
        for (mut behind, leaves) in [(Some(wall), at_start), (tiling.twin(wall), !at_start)] {
            while let Some(last) = behind {
                let edge = if leaves { tiling.previous(last) } else { tiling.next(last) };
                behind = tiling.twin(edge);
                if behind == Some(wall) || spokes.len() == Side::MOST {
                    return spokes;
                }
                // The border keeps its course through a gate.
                let is_outer = self.is_outer(tiling, edge);
                let is_shut = !self.openings(edge.cell()).has(edge.side());
                if is_outer || is_shut && !self.grid.is_connector(edge.cell()) {
                    let line =
                        if leaves { tiling.line(edge).reversed() } else { tiling.line(edge) };
                    spokes.push(spoke(line.from, line.to, is_outer));
                }
            }
        }
        spokes
    }
}

fn spoke(corner: Point, far_end: Point, is_outer: bool) -> Spoke {
    let heading = (far_end - corner).unit();
    let shoulder = corner + heading * ROUNDING.min(corner.distance(far_end) / 2.0);
    Spoke { heading, shoulder, is_outer }
}

/// The two spokes that share one curve: those of the border, or else the two most nearly in line.
fn through_pair(spokes: &[Spoke]) -> Option<[usize; 2]> {
    let pairs = (0..spokes.len()).flat_map(|one| (one + 1..spokes.len()).map(move |it| [one, it]));
    let rank = |pair: &[usize; 2]| match pair.map(|it| spokes[it]) {
        [one, other] if one.is_outer && other.is_outer => f32::MIN,
        [one, other] => one.heading.dot(other.heading),
    };
    pairs.min_by(|one, other| rank(one).total_cmp(&rank(other)))
}

/// Where the straight part of the first spoke ends, and the curve with which it goes on. A wall that
/// is not part of the corner's curve runs to the middle of that curve.
fn wall_end(corner: Point, spokes: &[Spoke]) -> (Point, Option<Curve>) {
    match through_pair(spokes) {
        Some([one, other]) if spokes[one].heading.dot(spokes[other].heading) > STRAIGHT_ON => {
            let curve = Curve::via(spokes[one].shoulder, corner, spokes[other].shoulder);
            let own = match one {
                0 => curve.up_to(0.5),
                _ => Curve::via(spokes[0].shoulder, corner, curve.middle()),
            };
            (own.from, Some(own))
        }
        _ => (corner, None),
    }
}
