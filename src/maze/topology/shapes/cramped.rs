//! Keeps passages apart, in the shapes whose passages run straight from one cell's centre to the next.

use crate::maze::topology::HalfEdge;
use crate::maze::{Cell, DisjointSets, Tiling};

/// A door must be this wide, and its passage must keep this far from other cells' centres. Both are
/// shares of a cell's width.
const NARROWEST_DOOR: f32 = 0.5;
const LEAST_CLEARANCE: f32 = 0.72;

/// Forbids the doors through which a passage would brush a wall or another passage. Such a door stays
/// only if cells would be shut off without it.
pub fn forbid_tight_doors(tiling: &mut Tiling) {
    let mut parts = DisjointSets::new(tiling.len());
    let mut cramped = Vec::new();
    for cell in (0..tiling.len()).map(Cell::new) {
        for side in tiling.sides(cell).iter() {
            let edge = HalfEdge::new(cell, side);
            let other = tiling.links(cell)[side.index()].cell();
            if other > cell {
                match roominess(tiling, edge, other) {
                    1.0.. => _ = parts.join(cell.index(), other.index()),
                    share => cramped.push((share, edge, other)),
                }
            }
        }
    }
    cramped.sort_by(|one, other| other.0.total_cmp(&one.0));
    for (_, edge, other) in cramped {
        if !parts.join(edge.cell().index(), other.index()) {
            tiling.bar(edge);
        }
    }
}

/// The room for a passage through a side, as a share of the room that it needs.
fn roominess(tiling: &Tiling, edge: HalfEdge, other: Cell) -> f32 {
    let cell = edge.cell();
    let [from, to] = [cell, other].map(|it| tiling.face(it).centre);
    let door = tiling.line(edge);
    let posts = [door.from, door.to].map(|post| (post - from).seen_along((to - from).unit()).y);
    let width = 2.0 * (-posts[0]).min(posts[1]);
    let sides = tiling.sides(cell).iter().map(|side| HalfEdge::new(cell, side));
    let others = sides.filter_map(|side| tiling.twin(side)).filter(|twin| twin.cell() != other);
    let distance = |twin: HalfEdge| tiling.face(twin.cell()).centre.distance_to_segment([from, to]);
    let clearance = others.map(distance).fold(f32::MAX, f32::min);
    (width / NARROWEST_DOOR).min(clearance / LEAST_CLEARANCE)
        / tiling.face(cell).width.min(tiling.face(other).width)
}
