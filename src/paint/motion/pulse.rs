//! The light that runs down the route once it has been found.

use std::ops::Range;

use crate::geometry::Rect;
use crate::maze::Cell;
use crate::number::{eased, in_steps};
use crate::scene::{Hold, Scene};

/// While a maze is held: the moves of route that earn one more pulse, the most pulses, and the most
/// moves that they go in a beat.
const MOVES_TO_A_PULSE: usize = 140;
const MOST_PULSES: usize = 4;
const FASTEST: f32 = 70.0;
/// The beats in which they come to their full strength.
const RISING: f32 = 0.25;
/// Their light spreads far, so it changes in steps, and is painted again only at each.
const LIGHT_STEPS: u8 = 4;

/// As a share of the picture's short side, and in moves.
const LONGEST_SHARE: f32 = 0.35;
const SHORTEST: f32 = 4.5;

/// A bright stretch of the route, measured in moves from the entrance.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Pulse {
    front: f32,
    length: f32,
    strength: f32,
    /// How far apart they are, if it is the first of several.
    spacing: Option<f32>,
}

impl Pulse {
    /// In moves.
    pub const LONGEST: f32 = 16.0;

    /// So that among bold cells it does not light half the screen.
    pub fn longest_in(area: Rect, cell: f32) -> f32 {
        (LONGEST_SHARE * area.size().short_side() as f32 / cell).max(SHORTEST)
    }

    /// For a route of so many cells, when this share of the finale's own pulse is over.
    pub fn of(scene: &Scene, progress: f32, route: usize, longest: f32) -> Self {
        // A mark counts no further.
        let route = route.min(u16::MAX.into());
        let length = (route as f32 / 8.0).clamp(6.0, Self::LONGEST).min(longest);
        if let Some(Hold { since, beat }) = scene.hold {
            let beats = scene.now.saturating_sub(since).div_duration_f32(beat);
            let spacing = route as f32 / (route / MOVES_TO_A_PULSE).clamp(1, MOST_PULSES) as f32;
            let spacing = spacing.max(length);
            let front = beats * spacing.min(FASTEST) % spacing;
            return Self { front, length, strength: eased(beats / RISING), spacing: Some(spacing) };
        }
        // It gathers speed, and slows down to arrive.
        let eased = progress + 0.6 * progress * (1.0 - progress) * (2.0 * progress - 1.0);
        Self {
            front: eased.min(1.0) * (route as f32 + length),
            length,
            strength: 1.0,
            spacing: None,
        }
    }

    /// From 0 to 1: steep in front, with a long tail.
    pub fn at(self, distance: f32) -> f32 {
        if self.strength == 0.0 {
            return 0.0;
        }
        let behind = self.front - distance;
        let behind = self.spacing.map_or(behind, |it| behind.rem_euclid(it)) / self.length;
        let rise = (behind * 5.0).clamp(0.0, 1.0);
        rise * ((1.0 - behind) * 1.25).clamp(0.0, 1.0) * self.strength
    }

    /// The same, for the light that it throws.
    pub fn light_at(self, distance: f32) -> f32 {
        if self.spacing.is_some() {
            in_steps(self.at(distance), LIGHT_STEPS)
        } else {
            self.at(distance)
        }
    }

    /// How much of the finale's own has gone by.
    pub fn passed(self, distance: f32) -> f32 {
        match self.spacing {
            Some(_) => 1.0,
            None if self.front > distance => ((self.front - distance) / self.length).min(1.0),
            None => 0.0,
        }
    }

    /// The cells of the route that look different for it, and those that it has gone by meanwhile.
    pub fn passed_since(self, old: Self, route: &[Cell]) -> impl Iterator<Item = Cell> {
        let start = if old.spacing.is_some() { route.len() } else { old.span(0.0).start };
        let end = if self.spacing.is_some() { route.len() } else { self.span(0.0).start };
        let passed = (start..end).filter_map(|place| route.get(place).copied());
        passed.chain(self.changes_since(old, route))
    }

    /// The cells of the route that look different for it.
    pub fn changes_since(self, old: Self, route: &[Cell]) -> impl Iterator<Item = Cell> {
        let places = [old, self].into_iter().filter(move |_| old != self).flat_map(Self::places);
        places.filter_map(|place| route.get(place).copied())
    }

    fn places(self) -> impl Iterator<Item = usize> {
        // One may be coming in while another is going out.
        let later = self.spacing.into_iter().flat_map(|spacing| {
            (1..=MOST_PULSES + 1).map(move |number| number as f32 * spacing).chain([-spacing])
        });
        later.chain([0.0]).flat_map(move |lead| self.span(lead))
    }

    fn span(self, lead: f32) -> Range<usize> {
        let front = self.front + lead;
        (front - self.length - 1.0) as usize..front as usize + 2
    }
}
