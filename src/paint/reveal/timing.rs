//! Time within a reveal, and the steps in which a pixel changes.
//!
//! A pixel has to be sent to the display at each of its steps, so it takes few of them. The front
//! still moves in every frame, because each tick starts other pixels.

use std::time::Duration;

use fearless_simd::prelude::*;
use fearless_simd::{i32x8, u8x32, u16x16};

use super::blend::{Weights, doubled};
use crate::number::eased;
use crate::paint::{Palette, Rgb};

/// Values that change in steps after a pixel's tick. Each step has the number of ticks after which it
/// comes, and the new value: a share from 0 to [`WHOLE`], or a brightness from 0 to 255.
type Steps<'a> = &'a [(u16, u8)];

/// The share that takes all of the later picture.
pub const WHOLE: u16 = 128;

/// The share of the later picture, behind a front that has no light.
const FADE: Steps = &[(1, 43), (1 + FADE_STEP, 85), (1 + 2 * FADE_STEP, 128)];
const FADE_STEP: u16 = 4;
/// The share of the later picture under a front's light, which hides the change.
const SWITCH: Steps = &[(1, 64), (2, 128)];
/// The brightness of that light.
const FLASH: Steps = &[(1, 170), (2, 255), (5, 195), (8, 130), (11, 62), (14, 0)];
/// The same two in small cells, where a pixel changes only at every second tick.
const SMALL_SWITCH: Steps = &[(1, 64), (3, 128)];
const SMALL_FLASH: Steps = &[(1, 170), (3, 255), (5, 195), (9, 110), (13, 0)];
/// The brightness of a light that fills whole rooms, in which few steps would be seen as stripes.
const ROOM_FLASH: Steps =
    &[(1, 130), (2, 255), (4, 216), (5, 180), (7, 140), (8, 104), (10, 68), (11, 38), (14, 0)];

/// A front of this speed, in cells per frame, uses [`FLASH`] instead of [`ROOM_FLASH`]. Each step of its light
/// covers many rooms, so even a few steps are not seen as stripes.
const VERY_HIGH_SPEED: f32 = 3.0;

/// A front is slow if it takes this many frames to cross a cell. The eye can then follow it, so its
/// light rises and falls smoothly, in ticks that are shorter than a frame.
const SLOW_CROSSING: f32 = 2.0;
const TICKS_IN_A_SLOW_FRAME: u16 = 4;
/// The lengths over which a slow front's light rises and falls, in cells.
const SLOW_RISE: f32 = 1.3;
const SLOW_FALL: f32 = 2.4;
/// The greatest share of a reveal for which a pixel is lit.
const LONGEST_LIGHT: f32 = 0.28;

/// One instruction can look up values in a table of this many bytes.
const SHORT_TABLE: usize = 16;

/// A tick takes at least this long, unless the reveal would then have too few ticks.
const SHORTEST_TICK: Duration = Duration::from_micros(16_667);
const FEWEST_TICKS: f32 = 60.0;
/// At a low frame rate, a tick takes a whole frame only if the reveal still has this many ticks.
const ENOUGH_TICKS: u32 = 200;

/// A time within a reveal. A tick is usually as long as a frame.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Tick(pub u16);

impl Tick {
    #[inline(always)]
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// The tick at which a pixel starts to turn, and in the low bits its share of the front's light.
#[derive(Clone, Copy, Default)]
pub struct Cue(u16);

impl Cue {
    pub const SHINE_BITS: u32 = 6;
    pub const BRIGHTEST: u16 = (1 << Self::SHINE_BITS) - 1;
    const LAST_TICK: u16 = u16::MAX >> Self::SHINE_BITS;

    #[inline(always)]
    pub fn pack<S: Simd>(ticks: i32x8<S>, shines: i32x8<S>) -> [Self; 8] {
        (ticks << Self::SHINE_BITS | shines).to_array().map(|bits| Self(bits as u16))
    }

    /// The ticks, and the shares of the light from 0 to [`Self::BRIGHTEST`].
    #[inline(always)]
    pub fn unpack<S: Simd>(simd: S, cues: &[Self; 8]) -> [Weights<S>; 2] {
        let bits = doubled(i32x8::load_array(simd, std::array::from_fn(|it| cues[it].0.into())));
        [bits >> Self::SHINE_BITS, bits & Self::BRIGHTEST]
    }

    #[inline(always)]
    pub fn tick(self) -> Tick {
        Tick(self.0 >> Self::SHINE_BITS)
    }

    #[inline(always)]
    pub fn is_lit(self) -> bool {
        self.0 & Self::BRIGHTEST != 0
    }
}

/// The light that the passages take on as a front passes.
#[derive(Clone, Copy)]
pub struct FrontLight {
    /// The colour that the light gives to the floor. Other colours change by as much.
    pub color: Rgb,
    pub floor: Rgb,
    /// The share of that change in the middle of a passage, at the brightest moment.
    pub strength: f32,
}

impl FrontLight {
    /// On a light floor the light is a tint, which at full strength would be a dark stain.
    const TINT: f32 = 0.36;

    pub fn new(color: Rgb, strength: f32, palette: &Palette) -> Self {
        let most = if palette.is_light() { Self::TINT } else { palette.brightness.sqrt() };
        Self { color, floor: palette.floor, strength: strength * most }
    }
}

/// The part of a maze that changes in several stages after a front has passed.
#[derive(Clone, Copy, PartialEq)]
pub enum Growth {
    None,
    /// Walls rise from their feet.
    Walls,
    /// Walls swell from their middles, and then rise.
    Hedges,
    /// Passages widen from their middles.
    Passages,
}

/// How a front crosses the screen.
#[derive(Clone, Copy)]
pub struct Sweep {
    pub length: Duration,
    /// The time between the show's frames.
    pub frame: Duration,
    pub growth: Growth,
    pub light: Option<FrontLight>,
}

/// The pixels of a band start to turn only every so many ticks, so that fewer frames have to send that band.
/// Each number is a power of two.
#[derive(Clone, Copy)]
pub struct Beats {
    pub lit: u16,
    pub unlit: u16,
}

/// How closely the eye can follow a front.
#[derive(Clone, Copy, PartialEq)]
pub enum FrontKind {
    /// It crosses this many large cells, one after another.
    InLargeCells(f32),
    InSmallCells,
    Ring,
}

/// How a pixel changes after its tick.
pub struct Ramp {
    /// For each age in ticks: the share of the later picture, and the light's brightness.
    values: Vec<[u8; 2]>,
    /// The first shares and the first brightnesses, repeated for each half of a vector.
    tables: [[u8; 2 * SHORT_TABLE]; 2],
    /// The ages at which an unlit pixel changes, and those at which a lit pixel does.
    pub changes: [Vec<u16>; 2],
    /// The tick by which every pixel has turned.
    pub end: Tick,
    /// The number of ticks between the stages of a [`Growth`]. They are as far apart as the
    /// ramp's steps, so that neighbouring pixels change in the same frames.
    pub growth_step: u16,
    pub beats: Beats,
}

impl Ramp {
    pub fn new(sweep: Sweep, kind: FrontKind, fills_rooms: bool) -> Self {
        let tick = sweep.frame.min(sweep.length / ENOUGH_TICKS).max(SHORTEST_TICK);
        let frames = sweep.length.div_duration_f32(tick).round();
        let frames = frames.clamp(FEWEST_TICKS, Cue::LAST_TICK.into());
        let end = Tick(frames as u16);
        let growth = |step| if sweep.growth == Growth::None { 0 } else { step };
        let has_short_ticks = sweep.length / u32::from(end.0) < 2 * SHORTEST_TICK;
        let ramp = match (sweep.light, kind) {
            (None, _) => Self::of_steps(FADE, &[], end, growth(FADE_STEP)),
            (Some(_), FrontKind::InLargeCells(cells))
                if frames >= SLOW_CROSSING * cells && sweep.growth == Growth::None =>
            {
                Self::slow(end, cells)
            }
            (Some(_), FrontKind::InSmallCells) if has_short_ticks => {
                Self::of_steps(SMALL_SWITCH, SMALL_FLASH, end, growth(FADE_STEP))
            }
            (Some(_), _) => {
                let is_very_fast = matches!(kind, FrontKind::InLargeCells(cells) if cells >= VERY_HIGH_SPEED * frames);
                let flash = if fills_rooms && !is_very_fast { ROOM_FLASH } else { FLASH };
                Self::of_steps(SWITCH, flash, end, growth(FLASH[2].0 - FLASH[1].0))
            }
        };
        // A small front can move at half the frame rate, and the eye follows only its light.
        let lit = if kind == FrontKind::InSmallCells && has_short_ticks { 2 } else { 1 };
        let unlit = if sweep.light.is_some() && sweep.growth == Growth::None && has_short_ticks {
            4
        } else {
            lit
        };
        Self { beats: Beats { lit, unlit }, ..ramp }
    }

    fn slow(frames: Tick, cells: f32) -> Self {
        let end = (frames.0 * TICKS_IN_A_SLOW_FRAME).min(Cue::LAST_TICK);
        let lit_share = ((SLOW_RISE + SLOW_FALL) / cells).min(LONGEST_LIGHT);
        let last = (lit_share * f32::from(end)) as u16 + 4;
        let peak = (f32::from(last) * SLOW_RISE / (SLOW_RISE + SLOW_FALL)) as u16;
        let brightness = |age: u16| {
            let rising = f32::from(age) / f32::from(peak);
            let falling = f32::from(last - age) / f32::from(last - peak);
            (age, (255.0 * eased(rising.min(falling))) as u8)
        };
        let shares = [(peak / 2 + 1, 43), (peak + 1, 85), (peak + peak / 2 + 1, 128)];
        Self::of_steps(&shares, &Vec::from_iter((1..=last).map(brightness)), Tick(end), 0)
    }

    fn of_steps(shares: Steps, light: Steps, end: Tick, growth_step: u16) -> Self {
        let ages = |steps: Steps| Vec::from_iter(steps.iter().map(|&(age, _)| age));
        let mut all = [ages(shares), ages(light)].concat();
        all.sort_unstable();
        all.dedup();
        let value = |steps: Steps, age| steps.iter().rfind(|it| it.0 <= age).map_or(0, |it| it.1);
        let both = |age| [value(shares, age), value(light, age)];
        let values = (0..=all[all.len() - 1]).map(both).collect();
        let table = |steps| std::array::from_fn(|place| value(steps, (place % SHORT_TABLE) as u16));
        Self {
            values,
            tables: [table(shares), table(light)],
            changes: [ages(shares), all],
            end,
            growth_step,
            beats: Beats { lit: 1, unlit: 1 },
        }
    }

    /// The number of ticks from a pixel's own tick to its last step.
    pub fn length(&self) -> u16 {
        self.values.len() as u16 - 1
    }

    #[inline(always)]
    pub fn lookup<S: Simd>(&self, simd: S) -> RampLookup<'_, S> {
        let [shares, brightness] = self.tables;
        RampLookup {
            values: &self.values,
            last_age: u16x16::splat(simd, self.length()),
            tables: [u8x32::load_array(simd, shares), u8x32::load_array(simd, brightness)],
        }
    }
}

/// A ramp in the form in which a vector can read it.
pub struct RampLookup<'a, S: Simd> {
    values: &'a [[u8; 2]],
    last_age: u16x16<S>,
    tables: [u8x32<S>; 2],
}

impl<S: Simd> RampLookup<'_, S> {
    /// The share of the later picture and the brightness of the light.
    #[inline(always)]
    pub fn at(&self, simd: S, ages: u16x16<S>) -> [Weights<S>; 2] {
        let ages = ages.min(self.last_age);
        if self.values.len() <= SHORT_TABLE {
            // An age's upper byte is 0 and looks up the value for the age 0. That value is 0, so the
            // upper byte of each result is 0 as well.
            let [shares, brightness] = self.tables;
            let places: u8x32<S> = ages.bitcast();
            return [
                shares.swizzle_dyn_within_blocks(places).bitcast(),
                brightness.swizzle_dyn_within_blocks(places).bitcast(),
            ];
        }
        let ages = ages.to_array();
        let value =
            |lane: usize| u16::from_le_bytes(self.values[usize::from(ages[2 * lane])]).into();
        let both = doubled(i32x8::load_array(simd, std::array::from_fn(value)));
        [both & 0xFF, both >> 8]
    }
}
