//! Decides to which passage or wall each pixel belongs, and so when it turns.
//!
//! Every capsule makes a claim on the pixels around it, and the greatest claim wins. A claim has a
//! rank in its upper half, and the ticks that are left after the pixel's tick in its lower half. So
//! of two claims of the same rank, the earlier wins.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, i32x8};

use super::shapes::{Capsule, Part};
use super::timing::{Beats, Cue, Growth, Ramp, Sweep};
use crate::geometry::{Point, Rect};
use crate::paint::canvas::columns::{Columns, Group, columns_of};
use crate::paint::canvas::damage::BAND;
use crate::paint::canvas::lanes::{
    LaneArray, Lanes, lerp, load, middles, saturate, splat, vectors,
};

/// A wall's claim outranks all others. Next comes a passage's claim on the pixels that it covers, and
/// beside the passage the rank falls with the distance. A pixel that nothing claims has the rank 0.
const WALL_RANK: i32 = 0x7FFF;
const PASSAGE_RANK: f32 = 0x7FFE as f32;
/// The ranks that are lost at a cell's distance from a passage's edge. The loss grows with the square.
const RANKS_PER_SQUARE: f32 = 4000.0;
const TICKS_LEFT: i32 = 0xFFFF;

/// How near to the front's light a wall is at its foot and at its top, from 0 (dark) to 1.
const WALL_NEARNESS: [f32; 2] = [0.75, 0.35];

/// A wall rises in this many stages.
const GROWTH_STAGES: f32 = 3.0;
/// A passage widens in this many stages, while its half width grows through this range, in cells.
const WIDENING_STAGES: f32 = 6.0;
const WIDENING: Range<f32> = 0.2..0.6;

/// A hedge takes this many stages to swell to its full width, and as many to rise.
const SWELLING: f32 = 3.6;

/// How far a chord may stray from its curve, in pixels.
const TOLERANCE: f32 = 1.0;

/// The claims on one band of rows at a time, which keeps the memory small.
pub struct Claims {
    /// The top of the current band. The rows below are counted from here.
    top: i32,
    claims: Columns<i32>,
    /// How near each pixel is to the front's light, from 0 to 1. The light is the square of this.
    nearness: Columns<f32>,
    /// The squared distance from each pixel to the current capsule's middle line.
    squares: Columns<f32>,
    /// The centre of the ring that crosses the pixels which nothing claims, and its last radius.
    ring: (Point, f32),
    /// The tick for a schedule's time of 1.
    latest: f32,
    growth_step: f32,
    growth: Growth,
    brightest: f32,
    beats: Beats,
}

impl Claims {
    pub fn new(area: Rect, origin: Point, ramp: &Ramp, sweep: Sweep) -> Self {
        let band = Rect { top: 0, bottom: BAND, ..area };
        let corners = area.bounds().corners().map(|corner| corner.distance(origin));
        let growth_step = f32::from(ramp.growth_step);
        let stages = match sweep.growth {
            Growth::Passages | Growth::Hedges => WIDENING_STAGES,
            Growth::Walls | Growth::None => GROWTH_STAGES,
        };
        Self {
            top: area.top,
            claims: Columns::new(band, 0),
            nearness: Columns::new(band, 0.0),
            squares: Columns::new(band, f32::MAX),
            ring: (origin, corners.into_iter().fold(1.0, f32::max)),
            latest: f32::from(ramp.end.0 - ramp.length()) - growth_step * (stages - 1.0),
            growth_step,
            growth: sweep.growth,
            beats: ramp.beats,
            brightest: sweep.light.map_or(0.0, |light| light.strength * f32::from(Cue::BRIGHTEST)),
        }
    }

    pub fn work_out(&mut self, band: Rect, capsules: &[Capsule]) {
        self.top = band.top;
        dispatch!(vectors(), simd => self.start_with_ring(simd, band));
        for capsule in capsules {
            if let Some(pixels) = capsule.pixels.clip(band) {
                dispatch!(vectors(), simd => {
                    for chord in capsule.curve.chords(TOLERANCE) {
                        self.measure(simd, chord, pixels);
                    }
                    self.claim(simd, capsule, pixels);
                });
            }
        }
    }

    #[inline(always)]
    pub fn write_cues<S: Simd>(&self, simd: S, column: Rect, cues: &mut [Group<Cue>]) {
        let [unlit, lit] = [self.beats.unlit, self.beats.lit].map(i32::from);
        // Neighbouring bands have their beats in different frames.
        let offset = (self.top / BAND) & (lit - 1);
        let column = column.shifted(0, -self.top);
        let rows = self.claims.get(column).iter().zip(self.nearness.get(column));
        for ((claims, nearness), cues) in rows.zip(cues) {
            let nearness = load(simd, nearness);
            let shines: i32x8<S> = (nearness * nearness * self.brightest).to_int();
            let ticks = !i32x8::load_array_ref(simd, claims) & TICKS_LEFT;
            let beats =
                shines.simd_eq(0).select(i32x8::splat(simd, -unlit), i32x8::splat(simd, -lit));
            *cues = Cue::pack((((ticks + offset) & beats) - offset).max(0), shines);
        }
    }

    #[inline(always)]
    fn start_with_ring<S: Simd>(&mut self, simd: S, band: Rect) {
        let (centre, farthest) = self.ring;
        for column in columns_of(band) {
            let within = column.shifted(0, -self.top);
            let across = middles(simd, column.left) - centre.x;
            for (claims, y) in self.claims.get_mut(within).iter_mut().zip(column.top..) {
                let down = y as f32 + 0.5 - centre.y;
                let time = saturate((across * across + down * down).sqrt() * (1.0 / farthest));
                *claims = ticks_left(time * self.latest).to_array();
            }
            self.nearness.get_mut(within).fill(LaneArray::default());
        }
    }

    #[inline(always)]
    fn measure<S: Simd>(&mut self, simd: S, [from, to]: [Point; 2], pixels: Rect) {
        let along = to - from;
        let per_pixel = along * (1.0 / along.dot(along).max(f32::EPSILON));
        for column in columns_of(pixels) {
            let x = middles(simd, column.left) - from.x;
            let mut y = splat(simd, column.top as f32 + 0.5 - from.y);
            for squares in self.squares.get_mut(column.shifted(0, -self.top)) {
                let share = saturate(x * per_pixel.x + y * per_pixel.y);
                let [across, down] = [x - share * along.x, y - share * along.y];
                *squares = (across * across + down * down).min(load(simd, squares)).to_array();
                y += 1.0;
            }
        }
    }

    /// Makes a capsule's claims from the measured distances, and clears the distances for the next.
    #[inline(always)]
    fn claim<S: Simd>(&mut self, simd: S, capsule: &Capsule, pixels: Rect) {
        let Capsule { curve, times, radius, part, .. } = *capsule;
        let [first, last] = times.map(|time| time.clamp(0.0, 1.0) * self.latest);
        // The front moves from the line across the curve's start to the line across its end. It then
        // passes a door at one time, whichever way the passages on its two sides bend.
        let [setting_out, arriving] = curve.headings();
        let least_span = (curve.from.distance(curve.to) / 4.0).max(f32::EPSILON);
        let is_lit = self.brightest > 0.0;
        let no_claim = i32x8::splat(simd, 0);
        for column in columns_of(pixels) {
            let within = column.shifted(0, -self.top);
            let (x, y) = (middles(simd, column.left), column.top as f32 + 0.5);
            let mut past = (x - curve.from.x) * setting_out.x + (y - curve.from.y) * setting_out.y;
            let mut before = (x - curve.to.x) * -arriving.x - (y - curve.to.y) * arriving.y;
            let rows = self.claims.get_mut(within).iter_mut().zip(self.nearness.get_mut(within));
            for ((claims, nearness), squares) in rows.zip(self.squares.get_mut(within)) {
                let square = load(simd, &std::mem::replace(squares, [f32::MAX; _]));
                let claim = match part {
                    Part::Passage { cell, reach, light_reach } => {
                        if is_lit {
                            let near = square * (-1.0 / (light_reach * light_reach)) + 1.0;
                            *nearness = near.max(load(simd, nearness)).to_array();
                        }
                        let mut tick = splat(simd, first);
                        // A fast front crosses a whole cell within one tick.
                        if first as i32 != last as i32 {
                            let span = (past.max(0.0) + before.max(0.0)).max(least_span);
                            tick += past.max(0.0) / span * (last - first);
                            (past, before) = (past + setting_out.y, before - arriving.y);
                        }
                        if self.growth == Growth::Passages {
                            let stage = (square.sqrt() * (1.0 / cell) - WIDENING.start)
                                * (WIDENING_STAGES / (WIDENING.end - WIDENING.start));
                            tick += stage.max(0.0).min(WIDENING_STAGES - 1.0).trunc()
                                * self.growth_step;
                        }
                        let beyond = (square - radius * radius).max(0.0);
                        let rank = beyond * (-RANKS_PER_SQUARE / (cell * cell)) + PASSAGE_RANK;
                        let rank: i32x8<S> = rank.max(1.0).to_int();
                        square
                            .simd_lt(reach * reach)
                            .select(rank << 16 | ticks_left(tick), no_claim)
                    }
                    Part::Wall { height } => {
                        let in_radii = square * (1.0 / (radius * radius));
                        if is_lit {
                            let [foot, top] = WALL_NEARNESS;
                            let own = splat(simd, foot + (top - foot) * height);
                            let cover = saturate((-in_radii + 1.0) * (radius / 2.0));
                            *nearness = lerp(load(simd, nearness), own, cover).to_array();
                        }
                        let stage = match self.growth {
                            Growth::Hedges => {
                                ((in_radii.sqrt() + height) * SWELLING).min(WIDENING_STAGES - 1.0)
                            }
                            _ => splat(simd, (height * GROWTH_STAGES).min(GROWTH_STAGES - 1.0)),
                        };
                        let tick = stage.trunc() * self.growth_step + first;
                        in_radii.simd_lt(1.0).select(ticks_left(tick) | WALL_RANK << 16, no_claim)
                    }
                };
                *claims = claim.max(i32x8::load_array_ref(simd, claims)).to_array();
            }
        }
    }
}

/// The lower half of a claim.
#[inline(always)]
fn ticks_left<S: Simd>(ticks: Lanes<S>) -> i32x8<S> {
    let ticks: i32x8<S> = ticks.to_int();
    ticks ^ TICKS_LEFT
}
