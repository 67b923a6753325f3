//! The light that runs down the route once it has been found.

use std::ops::Range;

use crate::maze::Cell;

/// A bright stretch of the route, measured in moves from the entrance.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Pulse {
    front: f32,
    length: f32,
}

impl Pulse {
    pub fn after(progress: f32, route: usize) -> Self {
        // A mark counts no further.
        let route = route.min(u16::MAX.into());
        let length = (route as f32 / 8.0).clamp(6.0, 16.0);
        // It gathers speed, and slows down to arrive.
        let eased = progress + 0.6 * progress * (1.0 - progress) * (2.0 * progress - 1.0);
        Self { front: eased.min(1.0) * (route as f32 + length), length }
    }

    /// From 0 to 1: steep in front, with a long tail.
    pub fn at(self, distance: f32) -> f32 {
        if self == Self::default() {
            return 0.0;
        }
        let behind = (self.front - distance) / self.length;
        let rise = (behind * 5.0).clamp(0.0, 1.0);
        rise * ((1.0 - behind) * 1.25).clamp(0.0, 1.0)
    }

    /// How much of it has gone by.
    pub fn passed(self, distance: f32) -> f32 {
        if self.front > distance { ((self.front - distance) / self.length).min(1.0) } else { 0.0 }
    }

    /// The cells of the route that it has gone by or is on.
    pub fn passed_since(self, old: Self, route: &[Cell]) -> impl Iterator<Item = Cell> {
        let places = (old.span().start..self.span().end).filter(move |_| old != self);
        places.filter_map(|place| route.get(place).copied())
    }

    /// The cells of the route that look different for it.
    pub fn changes_since(self, old: Self, route: &[Cell]) -> impl Iterator<Item = Cell> {
        let places = old.span().chain(self.span()).filter(move |_| old != self);
        places.filter_map(|place| route.get(place).copied())
    }

    fn span(self) -> Range<usize> {
        (self.front - self.length - 1.0) as usize..self.front as usize + 2
    }
}
