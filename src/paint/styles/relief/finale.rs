//! The animation of a solved maze. A pulse runs down the thread, the beacon flares, and a ring of
//! light spreads from the beacon. Behind the ring, every wall that is not beside the route sinks.

use std::ops::Range;

use crate::geometry::Point;
use crate::maze::{Cell, Grid, Plan, Topology};
use crate::number::in_steps;
use crate::paint::motion::pulse::Pulse;
use crate::scene::Scene;

/// When each part runs, as shares of the whole finale.
const PULSE: Range<f32> = 0.0..0.36;
const FLARE: Range<f32> = 0.22..0.7;
const RING: Range<f32> = 0.3..1.0;

/// The width of the ring, in cells.
const RING_WIDTH: f32 = 2.6;
/// The ring passes over a cell in this many steps, and the cell is repainted only at each step.
const RING_STEPS: u8 = 4;
/// Slightly more than the ring's width, so that rounding leaves no cell half passed.
const RING_REACH: f32 = 1.01 * RING_WIDTH;

fn share_of(part: Range<f32>, progress: f32) -> f32 {
    ((progress - part.start) / (part.end - part.start)).clamp(0.0, 1.0)
}

/// Rises quickly from 0 to 1 and falls slowly back, as `share` runs from 0 to 1.
pub fn flash(share: f32) -> f32 {
    6.75 * share * (1.0 - share) * (1.0 - share)
}

#[derive(Default)]
pub struct Finale {
    pub pulse: Pulse,
    /// The strength of the beacon's flare, which rises from 0 to 1 and falls back.
    pub flare: f32,
    longest_pulse: f32,
    beacon: Point,
    /// The distance of the ring's front from the beacon, in cells.
    front: f32,
    route: Vec<Cell>,
    /// Every cell with its distance from the beacon, the nearest first.
    outward: Vec<(f32, Cell)>,
}

impl Finale {
    pub fn new(grid: &Grid, beacon: Point, route: Vec<Cell>, longest_pulse: f32) -> Self {
        let with_distance = |cell| (grid.centre(cell).distance(beacon), cell);
        let mut outward = Vec::from_iter(grid.rooms().map(with_distance));
        outward.sort_unstable_by(|one, other| one.0.total_cmp(&other.0));
        Self { beacon, route, outward, longest_pulse, ..Self::default() }
    }

    pub fn has_begun(&self) -> bool {
        !self.outward.is_empty()
    }

    /// How much of the ring has passed over a cell's centre.
    pub fn passed(&self, centre: Point) -> f32 {
        in_steps(
            ((self.front - centre.distance(self.beacon)) / RING_WIDTH).clamp(0.0, 1.0),
            RING_STEPS,
        )
    }

    /// Moves the finale on to `progress`, and visits each cell whose appearance may have changed.
    pub fn advance(&mut self, scene: &Scene, progress: f32, mut visit: impl FnMut(Cell)) {
        self.flare = flash(share_of(FLARE, progress));
        let pulse =
            Pulse::of(scene, share_of(PULSE, progress), self.route.len(), self.longest_pulse);
        pulse.changes_since(self.pulse, &self.route).for_each(&mut visit);
        self.pulse = pulse;

        let farthest = self.outward.last().map_or(0.0, |&(distance, _)| distance);
        let front = share_of(RING, progress) * (farthest + RING_REACH);
        let count_within = |far: f32| self.outward.partition_point(|&(it, _)| it < far);
        if front > self.front {
            let under_ring = count_within(self.front - RING_REACH)..count_within(front);
            self.outward[under_ring].iter().for_each(|&(_, cell)| visit(cell));
            self.front = front;
        }
    }
}
