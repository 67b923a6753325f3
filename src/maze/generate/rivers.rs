//! The cheapest ways from the middle of the bottom edge, when each door has a random cost. Such ways join
//! as the streams of a river do.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::Carver;
use crate::dice::Dice;
use crate::geometry::Point;
use crate::maze::ends::front_cell;
use crate::maze::{Plan, Topology};

/// A door's cost is multiplied by up to e to the power of this, or divided by as much.
const ROUGHNESS: f32 = 1.6;
/// The land has this many crossing waves of hills, which make the large streams wind. Each multiplies the
/// cost as the roughness does.
const WAVES: usize = 6;
const HILLINESS: f32 = 0.6;
/// The number of crests that a wave has across the maze's shorter side.
const CRESTS: std::ops::Range<f32> = 1.5..6.0;
/// How much more expensive the bottom edge is. The streams then meet inland, and reach the mouth as one river.
const COAST_COST: f32 = 9.0;

pub fn run(carver: &mut Carver<impl Topology + Plan>, dice: &mut Dice) {
    let extent = carver.grid.extent();
    let mouth = front_cell(&carver.grid);
    let turn = 0.0..std::f32::consts::TAU;
    let waves = [(); WAVES].map(|()| {
        let crests = dice.within(CRESTS) * turn.end / extent.x.min(extent.y);
        (Point::at_angle(dice.within(turn.clone())) * crests, dice.within(turn.clone()))
    });
    let mut doors = BinaryHeap::new();
    let mut reached = Some((0.0, mouth));
    while let Some((cost, cell)) = reached {
        let centre = carver.grid.centre(cell);
        let hills: f32 =
            waves.iter().map(|&(wave, phase)| libm::sinf(wave.dot(centre) + phase)).sum();
        let coast = 1.0 + COAST_COST * libm::powf(centre.y / extent.y, 8.0);
        for side in carver.grid.ways_to_uncarved(cell).iter() {
            let step = coast * libm::expf(HILLINESS * hills + dice.within(-ROUGHNESS..ROUGHNESS));
            // The bits of positive numbers are in the same order as the numbers.
            doors.push(Reverse(((cost + step).to_bits(), cell, side)));
        }
        reached = None;
        while let Some(Reverse((cost, cell, side))) = doors.pop() {
            if carver.grid.ways_to_uncarved(cell).has(side) {
                reached = Some((f32::from_bits(cost), carver.open(cell, side)));
                break;
            }
        }
    }
}
