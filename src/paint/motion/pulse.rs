//! The light that runs down the route once it has been found.

use std::ops::Range;

use crate::geometry::Rect;
use crate::maze::Cell;
use crate::number::{eased, in_steps};
use crate::scene::{RoutePulses, Scene};

/// While a solved maze is held on screen, the route has one pulse for each this many moves.
const MOVES_TO_A_PULSE: usize = 180;
const MOST_PULSES: usize = 2;
/// The greatest speed of the repeating pulses, in moves per interval.
const FASTEST: f32 = 70.0;
/// The number of intervals that the repeating pulses take to fade in, and to fade out.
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
    /// The distance between repeating pulses. `None` for the single pulse of a photograph's finale.
    spacing: Option<f32>,
}

impl Pulse {
    /// The greatest length of a pulse, in moves.
    pub const LONGEST: f32 = 16.0;

    /// The limit on a pulse's length, in moves, that keeps it from lighting half the screen when
    /// cells are large.
    pub fn longest_in(area: Rect, cell: f32) -> f32 {
        (LONGEST_SHARE * area.size().short_side() as f32 / cell).max(LEAST_LENGTH_LIMIT)
    }

    /// The pulse on a route of `route` cells, when the share `progress` of the finale's pulse is
    /// over. While the maze is held, the repeating pulses are returned instead.
    pub fn of(scene: &Scene, progress: f32, route: usize, longest: f32) -> Self {
        // A mark stores its distance in 16 bits.
        let route = route.min(u16::MAX.into());
        let length = (route as f32 / 8.0).clamp(6.0, Self::LONGEST).min(longest);
        if let Some(RoutePulses { time, interval }) = &scene.route_pulses {
            let now = scene.now.clamp(time.start, time.end);
            let [intervals, left] =
                [now - time.start, time.end - now].map(|it| it.div_duration_f32(*interval));
            let spacing = route as f32 / (route / MOVES_TO_A_PULSE).clamp(1, MOST_PULSES) as f32;
            let spacing = spacing.max(length);
            let front = intervals * spacing.min(FASTEST) % spacing;
            return Self {
                front,
                length,
                strength: eased(intervals.min(left) / FADE_INTERVALS),
                spacing: Some(spacing),
            };
        }
        // The pulse speeds up at the start and slows down at the end.
        let eased = progress + 0.6 * progress * (1.0 - progress) * (2.0 * progress - 1.0);
        Self {
            front: eased.min(1.0) * (route as f32 + length),
            length,
            strength: 1.0,
            spacing: None,
        }
    }

    /// The brightness at a distance along the route, from 0 to 1. It rises steeply at the front and
    /// has a long tail.
    pub fn at(self, distance: f32) -> f32 {
        if self.strength == 0.0 {
            return 0.0;
        }
        let behind = self.front - distance;
        let behind = self.spacing.map_or(behind, |it| behind.rem_euclid(it)) / self.length;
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

    /// The share of the finale's pulse that has passed this distance along the route.
    pub fn passed(self, distance: f32) -> f32 {
        match self.spacing {
            Some(_) => 1.0,
            None if self.front > distance => ((self.front - distance) / self.length).min(1.0),
            None => 0.0,
        }
    }

    /// The cells of [`Self::changes_since`], and the cells that the pulse has passed since `old`.
    pub fn passed_since(self, old: Self, route: &[Cell]) -> impl Iterator<Item = Cell> {
        let start = if old.spacing.is_some() { route.len() } else { old.span(0.0).start };
        let end = if self.spacing.is_some() { route.len() } else { self.span(0.0).start };
        let passed = (start..end).filter_map(|place| route.get(place).copied());
        passed.chain(self.changes_since(old, route))
    }

    /// The cells of the route that may look different with this pulse than with `old`.
    fn changes_since(self, old: Self, route: &[Cell]) -> impl Iterator<Item = Cell> {
        let places = [old, self].into_iter().filter(move |_| old != self).flat_map(Self::places);
        places.filter_map(|place| route.get(place).copied())
    }

    fn places(self) -> impl Iterator<Item = usize> {
        self.leads().flat_map(move |lead| self.span(lead))
    }

    /// How far each pulse is ahead of the first.
    fn leads(self) -> impl Iterator<Item = f32> {
        // One pulse may be entering the route while another is leaving it.
        let later = self.spacing.into_iter().flat_map(|spacing| {
            (1..=MOST_PULSES + 1).map(move |number| number as f32 * spacing).chain([-spacing])
        });
        later.chain([0.0])
    }

    fn span(self, lead: f32) -> Range<usize> {
        let front = self.front + lead;
        (front - self.length - 1.0) as usize..front as usize + 2
    }
}
