//! The light that runs down the route once it has been found.

use std::ops::Range;

use crate::geometry::Rect;
use crate::maze::Cell;
use crate::number::{eased, in_steps};
use crate::scene::{RoutePulses, Scene};

/// While a solved maze is held on screen, the route has one pulse for each this many moves.
const MOVES_TO_A_PULSE: usize = 180;
const MOST_PULSES: usize = 2;
/// The greatest speed of the pulses, in moves per interval.
const FASTEST: f32 = 70.0;
/// The number of intervals that the pulses take to fade in, and to fade out.
const FADE_INTERVALS: f32 = 0.25;
/// A room is costly to repaint, so a pulse's light in it has only this many steps of brightness.
const LIGHT_STEPS: u8 = 2;

/// How far behind its front a pulse is brightest, as a share of its length.
const PEAK: f32 = 0.2;

/// The limit on a pulse's length, as a share of the picture's short side.
const LONGEST_SHARE: f32 = 0.35;
/// The least that the limit on a pulse's length can be, in moves.
const LEAST_LENGTH_LIMIT: f32 = 4.5;

/// A bright stretch of the route, measured in moves from the entrance.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Pulse {
    front: f32,
    length: f32,
    strength: f32,
    /// The distance from one pulse to the next.
    spacing: f32,
}

impl Pulse {
    /// The greatest length of a pulse, in moves.
    pub const LONGEST: f32 = 16.0;

    /// The limit on a pulse's length, in moves, that keeps it from lighting half the screen when
    /// cells are large.
    pub fn longest_in(area: Rect, cell: f32) -> f32 {
        (LONGEST_SHARE * area.size().short_side() as f32 / cell).max(LEAST_LENGTH_LIMIT)
    }

    /// The pulses on a route of `route` cells. They have no strength unless the maze is being held.
    pub fn of(scene: &Scene, route: usize, longest: f32) -> Self {
        let Some(RoutePulses { time, interval }) = &scene.route_pulses else {
            return Self::default();
        };
        // A mark stores its distance in 16 bits.
        let route = route.min(u16::MAX.into());
        let length = (route as f32 / 8.0).clamp(6.0, Self::LONGEST).min(longest);
        let now = scene.now.clamp(time.start, time.end);
        let [intervals, left] =
            [now - time.start, time.end - now].map(|it| it.div_duration_f32(*interval));
        let spacing = route as f32 / (route / MOVES_TO_A_PULSE).clamp(1, MOST_PULSES) as f32;
        let spacing = spacing.max(length);
        let front = intervals * spacing.min(FASTEST) % spacing;
        Self { front, length, strength: eased(intervals.min(left) / FADE_INTERVALS), spacing }
    }

    /// The brightness at a distance along the route, from 0 to 1. It rises steeply at the front and
    /// has a long tail.
    pub fn at(self, distance: f32) -> f32 {
        if self.strength == 0.0 {
            return 0.0;
        }
        let behind = (self.front - distance).rem_euclid(self.spacing) / self.length;
        let rise = (behind / PEAK).clamp(0.0, 1.0);
        rise * ((1.0 - behind) / (1.0 - PEAK)).clamp(0.0, 1.0) * self.strength
    }

    /// Like [`Self::at`], but for the light that fills a room, which changes in steps.
    pub fn light_at(self, distance: f32) -> f32 {
        in_steps(self.at(distance), LIGHT_STEPS)
    }

    /// The distance along the route of each pulse's brightest point, which may lie off the route.
    pub fn peaks(self) -> impl Iterator<Item = f32> {
        self.leads().map(move |lead| self.front + lead - self.length * PEAK)
    }

    pub fn strength(self) -> f32 {
        self.strength
    }

    /// The cells of the route that may look different with this pulse than with `old`.
    pub fn changes_since(self, old: Self, route: &[Cell]) -> impl Iterator<Item = Cell> {
        let places = [old, self].into_iter().filter(move |_| old != self).flat_map(Self::places);
        places.filter_map(|place| route.get(place).copied())
    }

    fn places(self) -> impl Iterator<Item = usize> {
        self.leads().flat_map(move |lead| self.span(lead))
    }

    /// How far each pulse is ahead of the first.
    fn leads(self) -> impl Iterator<Item = f32> {
        // One pulse may be entering the route while another is leaving it.
        (-1..=MOST_PULSES as i32 + 1).map(move |number| number as f32 * self.spacing)
    }

    fn span(self, lead: f32) -> Range<usize> {
        let front = self.front + lead;
        (front - self.length - 1.0) as usize..front as usize + 2
    }
}
