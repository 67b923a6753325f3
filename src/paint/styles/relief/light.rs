//! Linear amounts of red, green and blue light. Unlike screen levels, they can be added.

use std::ops::{Add, Mul, Sub};

use fearless_simd::prelude::*;

use crate::paint::Rgb;
use crate::paint::canvas::lanes::{Color, Lanes, splat};

/// Linear light, where white is 1. A screen level is the square root of the light, which is near
/// enough to a screen's real curve.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Light(pub [f32; 3]);

impl Light {
    pub fn of(color: Rgb) -> Self {
        Self(color.levels().map(|level| (level / 255.0) * (level / 255.0)))
    }

    /// The colour's hue, scaled so that its strongest channel is 1. Black stays black.
    pub fn hue_of(color: Rgb) -> Self {
        let light = Self::of(color);
        light * (1.0 / light.0.into_iter().fold(1e-3, f32::max))
    }

    /// A more saturated light. Pale light on a floor looks like fog.
    pub fn deepened(self) -> Self {
        Self(self.0.map(|amount| amount * amount.sqrt()))
    }

    pub fn luminance(self) -> f32 {
        let [red, green, blue] = self.0;
        0.26 * red + 0.62 * green + 0.12 * blue
    }

    pub fn mix(self, other: Self, share: f32) -> Self {
        self + (other - self) * share
    }

    /// This light scaled by a separate amount for each pixel.
    #[inline(always)]
    pub fn times<S: Simd>(self, amount: Lanes<S>) -> Color<S> {
        [amount * self.0[0], amount * self.0[1], amount * self.0[2]]
    }

    #[inline(always)]
    pub fn splat<S: Simd>(self, simd: S) -> Color<S> {
        [splat(simd, self.0[0]), splat(simd, self.0[1]), splat(simd, self.0[2])]
    }
}

impl Add for Light {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self([0, 1, 2].map(|channel| self.0[channel] + other.0[channel]))
    }
}

impl Sub for Light {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self + other * -1.0
    }
}

impl Mul<f32> for Light {
    type Output = Self;

    fn mul(self, factor: f32) -> Self {
        Self(self.0.map(|amount| amount * factor))
    }
}
