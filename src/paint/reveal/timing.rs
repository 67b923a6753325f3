//! Time within a reveal, and the steps in which a pixel changes.
//!
//! A pixel has to be sent to the display at each of its steps, so it takes few of them. The front
//! still moves in every frame, because each tick starts other pixels.

use std::time::Duration;

use fearless_simd::i32x8;
use fearless_simd::prelude::*;

use crate::paint::Rgb;

/// A value that changes in steps after a pixel's tick. Each step has the number of ticks after
/// which it comes, and the new value from 0 to 256.
pub type Ramp = &'static [(u16, i16)];

/// The share of the later picture, in a reveal that has no crest.
pub const FADE: Ramp = &[(1, 85), (1 + FADE_STEP, 171), (1 + 2 * FADE_STEP, 256)];
/// The number of ticks between two steps of that fade.
pub const FADE_STEP: u16 = 4;
/// The share of the later picture under a crest, whose light hides the change.
pub const SWITCH: Ramp = &[(1, 128), (2, 256)];
/// The brightness of a crest. It has a step wherever the switch has.
pub const FLASH: Ramp = &[(1, 170), (2, 256), (5, 195), (8, 130), (11, 62), (14, 0)];
/// The brightness of a crest that fills whole rooms, in which few steps would be seen as bands.
pub const SMOOTH_FLASH: Ramp =
    &[(1, 130), (2, 256), (4, 216), (5, 180), (7, 140), (8, 104), (10, 68), (11, 38), (14, 0)];

/// A tick takes at least this long, unless the reveal would then have too few ticks.
const SHORTEST_TICK: Duration = Duration::from_micros(16_667);
const FEWEST_TICKS: f32 = 60.0;
/// At a low frame rate, a tick takes a whole frame only if the reveal still has this many ticks.
const ENOUGH_TICKS: u32 = 200;

/// A time within a reveal. A tick is about as long as a frame.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Tick(pub u16);

impl Tick {
    #[inline(always)]
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// The tick at which a pixel starts to turn, and in the low bits its share of a crest's light.
#[derive(Clone, Copy, Default)]
pub struct Cue(u16);

impl Cue {
    const SHINE_BITS: u32 = 6;
    pub const BRIGHTEST: u16 = (1 << Self::SHINE_BITS) - 1;
    const LAST_TICK: u16 = u16::MAX >> Self::SHINE_BITS;

    #[inline(always)]
    pub fn pack<S: Simd>(ticks: i32x8<S>, shines: i32x8<S>) -> [Self; 8] {
        (ticks << Self::SHINE_BITS | shines).to_array().map(|bits| Self(bits as u16))
    }

    /// The ticks, and the shines as shares of 256.
    #[inline(always)]
    pub fn unpack<S: Simd>(simd: S, cues: &[Self; 8]) -> [i32x8<S>; 2] {
        let bits = i32x8::load_array(simd, std::array::from_fn(|lane| cues[lane].0.into()));
        [
            bits >> Self::SHINE_BITS,
            (bits & i32::from(Self::BRIGHTEST)) << (u8::BITS - Self::SHINE_BITS),
        ]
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
pub struct Crest {
    /// The colour that the light gives to the floor. Other colours change by as much.
    pub color: Rgb,
    pub floor: Rgb,
    /// The share of that change in the middle of a passage, at the brightest moment.
    pub strength: f32,
}

/// How a front crosses the screen.
#[derive(Clone, Copy)]
pub struct Sweep {
    pub length: Duration,
    /// The time between the show's frames.
    pub frame: Duration,
    /// Whether passages widen and walls rise behind the front, rather than appear whole.
    pub grows: bool,
    pub crest: Option<Crest>,
}

impl Sweep {
    /// The tick by which every pixel has turned.
    pub(super) fn end(&self) -> Tick {
        let tick = self.frame.min(self.length / ENOUGH_TICKS).max(SHORTEST_TICK);
        let ticks = self.length.div_duration_f32(tick).round();
        Tick(ticks.clamp(FEWEST_TICKS, Cue::LAST_TICK.into()) as u16)
    }

    /// The number of ticks from a pixel's own tick to its last step.
    pub(super) fn turn(&self) -> u16 {
        let ramp = if self.crest.is_some() { FLASH } else { FADE };
        ramp[ramp.len() - 1].0
    }

    /// The number of ticks between the stages of a growth. They are as far apart as the steps of a
    /// ramp, so that neighbouring pixels change in the same frames.
    pub(super) fn growth_step(&self) -> u16 {
        match self.crest {
            _ if !self.grows => 0,
            Some(_) => FLASH[2].0 - FLASH[1].0,
            None => FADE_STEP,
        }
    }
}
