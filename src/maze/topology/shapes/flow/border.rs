//! The border of the space that a flow maze covers: the outline of its figure, and of its logo.

use super::lines::{LANE, along};
use super::samples::{PITCH, Samples, halved};
use crate::geometry::{Bounds, Point};

/// Smoothing by this many cells hides a figure's pixels.
const SMOOTHING: f32 = 0.3;
/// The number of times that the step between two samples is halved, to find the border between them.
const HALVINGS: u32 = 4;
/// How sharply a line turns back toward its distance from the border, for each cell that it has strayed.
const STEERING: f32 = 1.3;
/// The route ends in a figure's middle only if the middle is this many cells from the border.
const LEAST_MIDDLE_DEPTH: f32 = 6.0;

pub struct Border {
    /// The distance from the border, in cells. It is negative outside.
    depths: Samples<f32>,
    contours: Samples<Point>,
}

impl Border {
    pub fn new(area: Bounds, is_inside: impl Fn(Point) -> bool) -> Self {
        let sides = Samples::of(area, &is_inside);
        let mut nearest = sides.map(|place, &side| {
            let steps = [Point::new(PITCH, 0.0), Point::new(0.0, PITCH)];
            let beyond =
                steps.into_iter().map(|it| place + it).find(|&it| is_inside(it) != side)?;
            let mut ends = [place, beyond];
            for _ in 0..HALVINGS {
                let middle = ends[0].toward(ends[1], 0.5);
                ends[usize::from(is_inside(middle) != side)] = middle;
            }
            Some(ends[0].toward(ends[1], 0.5))
        });
        pass_on_nearest(&mut nearest);
        let mut signs = sides.values.iter().map(|&side| if side { 1.0 } else { -1.0 });
        let depths = nearest.map(|place, nearest| {
            let distance = nearest.map_or(area.size().length(), |it| it.distance(place));
            distance * signs.next().unwrap_or_default()
        });
        let depths = depths.blurred(SMOOTHING);
        Self { contours: depths.contours().blurred(SMOOTHING), depths }
    }

    pub fn depth(&self, place: Point) -> f32 {
        self.depths.at(place)
    }

    /// The place that is farthest inside, if several lanes lie around it.
    pub fn middle(&self) -> Option<Point> {
        let (place, &depth) = self.depths.iter().max_by(|one, other| one.1.total_cmp(other.1))?;
        (depth > LEAST_MIDDLE_DEPTH).then_some(place)
    }

    /// Moves a place straight toward a depth.
    pub fn at_depth(&self, place: Point, depth: f32) -> Point {
        place + self.depths.slope(place).unit() * (depth - self.depth(place))
    }

    /// Places all along the contour at a depth.
    pub fn places_at(&self, depth: f32) -> impl Iterator<Item = Point> {
        let near = self.depths.iter().filter(move |(_, own)| (**own - depth).abs() < PITCH / 2.0);
        near.map(move |(place, _)| self.at_depth(place, depth))
    }

    /// The direction of a line that keeps to the middle of a lane beside the border.
    pub fn course(&self, place: Point, heading: Point) -> Point {
        let lanes = self.depth(place) / LANE;
        let strayed = (lanes - lanes.floor() - 0.5) * LANE;
        let onward = along(halved(self.contours.at(place)), heading);
        let across = onward.clockwise();
        (onward - across * (STEERING * strayed * self.depths.slope(place).dot(across))).unit()
    }
}

/// At first only the samples next to the border know a point on it. Afterwards every sample knows its
/// nearest such point, which it has learnt from its neighbours in a sweep down the rows and a sweep back.
fn pass_on_nearest(nearest: &mut Samples<Option<Point>>) {
    let places = nearest.map(|place, _| place).values;
    let (cols, count) = (nearest.cols as isize, places.len());
    for (way, index) in (0..count).map(|it| (-1, it)).chain((0..count).rev().map(|it| (1, it))) {
        let distance = |point: &Point| point.distance(places[index]).to_bits();
        let offered = [0, 1, cols - 1, cols, cols + 1]
            .into_iter()
            .filter_map(|step| *nearest.values.get(index.wrapping_add_signed(way * step))?);
        nearest.values[index] = offered.min_by_key(distance);
    }
}
