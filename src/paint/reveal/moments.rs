//! For each pixel, the moment at which it starts to turn, and how much light it takes meanwhile.

use std::ops::Range;

use fearless_simd::dispatch;
use fearless_simd::prelude::*;

use super::claims::Claims;
use super::shapes::Capsule;
use super::timing::{Cue, FrontKind, FrontLight, Ramp, Sweep, Tick};
use super::turning::{Strip, TurningIndex};
use super::{PlacedMaze, Schedule};
use crate::geometry::{Point, Rect};
use crate::paint::canvas::columns::{Columns, columns_of};
use crate::paint::canvas::damage::BAND;
use crate::paint::canvas::lanes::vectors;

/// In cells of this many pixels, a light that changes in few steps is seen as stripes.
const LARGE_CELL: f32 = 26.0;

pub struct Moments {
    pub(super) cues: Columns<Cue>,
    pub(super) light: Option<FrontLight>,
    pub(super) ramp: Ramp,
    index: TurningIndex,
}

impl Moments {
    /// A front that follows the passages of a maze, which a race shows several times.
    pub fn new(area: Rect, mazes: &[PlacedMaze], schedule: &Schedule, sweep: Sweep) -> Self {
        let mut capsules = Vec::new();
        for maze in mazes {
            maze.add_capsules(schedule, &mut capsules);
        }
        let kind = match mazes[0].viewpoint.projection().scale {
            LARGE_CELL.. => FrontKind::InLargeCells(schedule.length),
            _ => FrontKind::InSmallCells,
        };
        let ramp = Ramp::new(sweep, kind, mazes[0].wall_rise(schedule.origin) > 0.0);
        Self::of_capsules(area, mazes[0].pixel_of(schedule.origin), &capsules, ramp, sweep)
    }

    /// A front that spreads from a pixel as a ring.
    pub fn ring(area: Rect, centre: Point, sweep: Sweep) -> Self {
        Self::of_capsules(area, centre, &[], Ramp::new(sweep, FrontKind::Ring, false), sweep)
    }

    fn of_capsules(
        area: Rect,
        origin: Point,
        capsules: &[Capsule],
        ramp: Ramp,
        sweep: Sweep,
    ) -> Self {
        let mut claims = Claims::new(area, origin, &ramp, sweep);
        let mut all = Self {
            cues: Columns::new(area, Cue::default()),
            light: sweep.light,
            index: TurningIndex::new(ramp.end),
            ramp,
        };
        for top in (area.top..area.bottom).step_by(BAND as usize) {
            let band = Rect { top, bottom: (top + BAND).min(area.bottom), ..area };
            claims.work_out(band, capsules);
            dispatch!(vectors(), simd => all.store(simd, band, &claims));
        }
        all
    }

    #[inline(always)]
    fn store<S: Simd>(&mut self, simd: S, band: Rect, claims: &Claims) {
        for column in columns_of(band) {
            let cues = self.cues.get_mut(column);
            claims.write_cues(simd, column, cues);
            for (row, cues) in cues.iter().enumerate() {
                self.index.add_row(row, cues);
            }
            self.index.end_column(column);
        }
    }

    /// The tick at a progress from 0 to 1.
    pub(super) fn at(&self, progress: f32) -> Tick {
        Tick((progress.clamp(0.0, 1.0) * f32::from(self.ramp.end.0)).round() as u16)
    }

    /// Visits the strips that take a step within a range, and says for each whether it is lit.
    pub(super) fn each_turning(&self, time: Range<Tick>, visit: impl FnMut(Strip, bool)) {
        self.index.each(&time, &self.ramp, visit);
    }
}
