//! The light that fills one cell. It ends under the walls, and blends with the neighbour's light at
//! each door.

use fearless_simd::prelude::*;

use super::block::Points;
use super::light::Light;
use crate::geometry::{Bend, Curve, Point, Rect};
use crate::maze::{Cell, Grid, Plan, Side, Sides, Topology};
use crate::paint::canvas::lanes::{Lanes, splat};

/// How far into a cell a door's light goes, in cells.
pub const DOOR_REACH: f32 = 0.85;
/// Within about this distance of a door, in cells, the door's light outweighs the cell's own.
const DOOR_WEIGHT: f32 = 0.42;

/// How much faster a door's light fades where it would have to bend round a door post.
const BEHIND_POST: f32 = 5.0;

/// Rooms overlap by this much, so that rounding leaves no crack between them.
const OVERLAP: f32 = 2e-3;

/// The light in a room and the colour of its floor.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Filling {
    pub light: Light,
    /// How far the floor differs from the table: 1 for an ordinary room's.
    pub paving: f32,
}

impl Filling {
    pub fn mix(self, other: Self, share: f32) -> Self {
        let paving = self.paving + (other.paving - self.paving) * share;
        Self { light: self.light.mix(other.light, share), paving }
    }

    /// Whether the two would be within a level of each other on the screen.
    fn is_like(self, other: Self) -> bool {
        let mut channels = self.light.0.into_iter().zip(other.light.0);
        self.paving == other.paving
            && channels.all(|(one, other)| (one.sqrt() - other.sqrt()).abs() < 0.5 / 255.0)
    }

    #[inline(always)]
    fn amounts(self) -> [f32; 4] {
        let [red, green, blue] = self.light.0;
        [red, green, blue, self.paving]
    }
}

/// A number that distinguishes a room from all rooms near it. A pixel that shows no room has 0.
#[derive(Clone, Copy, PartialEq)]
pub struct RoomTag(u16);

impl RoomTag {
    pub const DOORSTEPS: [Self; 2] = [Self(1), Self(2)];

    pub const FIRST_CELL: Self = Self(3);

    pub fn of(cell: Cell) -> Self {
        Self(Self::FIRST_CELL.0 + (cell.index() % usize::from(u16::MAX - 2)) as u16)
    }
}

impl From<RoomTag> for i32 {
    #[inline(always)]
    fn from(tag: RoomTag) -> Self {
        tag.0.into()
    }
}

/// A line or a circle. How far `p` lies inside it is `constant - p·linear - p·p quadratic`.
#[derive(Clone, Copy, PartialEq)]
struct Boundary {
    constant: f32,
    linear: Point,
    quadratic: f32,
}

impl Boundary {
    /// The boundary for one side of a room. The sides must run clockwise round the origin.
    fn new(Curve { from, to, bend }: Curve) -> Self {
        let inward = (to - from).unit().clockwise();
        let Bend::Around(hub) = bend else {
            return Self {
                constant: OVERLAP - inward.dot(from),
                linear: inward * -1.0,
                quadratic: 0.0,
            };
        };
        let radius = from.distance(hub);
        let quadratic = (0.5 / radius).copysign(inward.dot(hub - from));
        let constant = OVERLAP + (radius * radius - hub.dot(hub)) * quadratic;
        Self { constant, linear: hub * (-2.0 * quadratic), quadratic }
    }

    #[inline(always)]
    fn depth<S: Simd>(&self, simd: S, places: Points<S>, square: Lanes<S>) -> Lanes<S> {
        splat(simd, self.constant) - places.along(self.linear) - square * self.quadratic
    }
}

#[derive(Clone, Copy, PartialEq)]
struct DoorLight {
    boundary: Boundary,
    /// The unit vector along the doorway.
    along: Point,
    /// The position of the doorway's middle, measured along `along`.
    middle: f32,
    half_width: f32,
    filling: Filling,
}

#[derive(Clone, PartialEq)]
pub struct Room {
    pub tag: RoomTag,
    centre: Point,
    filling: Filling,
    boundaries: Vec<Boundary>,
    /// The sides at whose end the outline bends inward, as it may in a flow maze.
    dented: Sides,
    /// Empty if the room is filled evenly.
    doors: Vec<DoorLight>,
    /// The pixels that may show the room's floor or the walls around it.
    pub pixels: Rect,
}

impl Room {
    /// The sides must run clockwise. Each open side comes with the filling in its doorway.
    pub fn new(
        tag: RoomTag,
        centre: Point,
        filling: Filling,
        sides: impl IntoIterator<Item = (Curve, Option<Filling>)>,
        pixels: Rect,
    ) -> Self {
        let mut boundaries = Vec::new();
        let mut doors = Vec::new();
        let mut sides = Vec::from_iter(sides);
        let is_dent = |one: Curve, next: Curve| {
            let are_straight = one.bend == Bend::Straight && next.bend == Bend::Straight;
            are_straight && (one.to - one.from).cross(next.to - next.from) < 0.0
        };
        // The sides around a dent have to be next to each other in the list.
        let start = sides.windows(2).position(|pair| !is_dent(pair[0].0, pair[1].0));
        if let (Some(start), [first, .., last]) = (start, &sides[..])
            && is_dent(last.0, first.0)
        {
            sides.rotate_left(start + 1);
        }
        let dents = sides.windows(2).enumerate().filter(|(_, pair)| is_dent(pair[0].0, pair[1].0));
        let dented = dents.map(|(place, _)| Side::new(place)).collect();
        for (side, doorway) in sides {
            let side = side.map(|point| point - centre);
            let boundary = Boundary::new(side);
            let along = (side.to - side.from).unit();
            let middle = side.from.toward(side.to, 0.5).dot(along);
            let half_width = side.from.distance(side.to) / 2.0;
            boundaries.push(boundary);
            if let Some(filling) = doorway {
                doors.push(DoorLight { boundary, along, middle, half_width, filling });
            }
        }
        if doors.iter().all(|door| door.filling.is_like(filling)) {
            doors.clear();
        }
        Self { tag, centre, filling, boundaries, dented, doors, pixels }
    }

    /// Whether the room is unlit with ordinary paving, which the shader assumes of every cell.
    pub fn is_plain(&self) -> bool {
        self.doors.is_empty() && self.filling == Filling { light: Light::default(), paving: 1.0 }
    }

    /// How far inside the room the places lie, in cells.
    #[inline(always)]
    pub fn depth<S: Simd>(&self, simd: S, places: Points<S>) -> Lanes<S> {
        let places = places - self.centre;
        let square = places.square();
        let mut least = splat(simd, f32::MAX);
        // A place is inside a dent if it is inside any of the dent's sides.
        let mut in_dent = splat(simd, f32::MIN);
        for (place, boundary) in self.boundaries.iter().enumerate() {
            in_dent = in_dent.max(boundary.depth(simd, places, square));
            if !self.dented.has(Side::new(place)) {
                least = least.min(std::mem::replace(&mut in_dent, splat(simd, f32::MIN)));
            }
        }
        least
    }

    /// The red, green, blue and paving amounts at places inside the room.
    #[inline(always)]
    pub fn filling_at<S: Simd>(&self, simd: S, places: Points<S>) -> [Lanes<S>; 4] {
        let mut weights = splat(simd, 1.0 / DOOR_WEIGHT);
        let mut sums = [weights; 4];
        for (sum, amount) in sums.iter_mut().zip(self.filling.amounts()) {
            *sum = splat(simd, amount);
        }
        if self.doors.is_empty() {
            return sums;
        }
        let places = places - self.centre;
        let square = places.square();
        sums = scaled_all(sums, weights);
        for door in &self.doors {
            let aside = ((places.along(door.along) - door.middle).abs() - door.half_width).max(0.0);
            let depth = door.boundary.depth(simd, places, square).max(OVERLAP);
            let distance = depth + aside * aside * 1.5 + (aside - depth).max(0.0) * BEHIND_POST;
            let nearness = (splat(simd, 1.0) - distance * (1.0 / DOOR_REACH)).max(0.0);
            let weight = nearness * nearness / distance;
            weights += weight;
            for (sum, amount) in sums.iter_mut().zip(door.filling.amounts()) {
                *sum += weight * amount;
            }
        }
        scaled_all(sums, splat(simd, 1.0) / weights)
    }
}

#[inline(always)]
fn scaled_all<S: Simd>(amounts: [Lanes<S>; 4], factor: Lanes<S>) -> [Lanes<S>; 4] {
    [amounts[0] * factor, amounts[1] * factor, amounts[2] * factor, amounts[3] * factor]
}

/// The corners of a cell, and how far its sides bulge past the straight lines between them.
pub fn corners_of(grid: &Grid, cell: Cell) -> (Vec<Point>, f32) {
    let edges = || grid.sides(cell).iter().map(|side| grid.edge(cell, side));
    (edges().map(|edge| edge.from).collect(), edges().map(|edge| edge.sag()).fold(0.0, f32::max))
}
