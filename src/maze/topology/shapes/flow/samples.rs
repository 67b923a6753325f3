//! A quantity that varies over the plane, stored as a grid of samples.

use std::ops::{Add, Mul, Sub};

use crate::geometry::{Bounds, Point};

/// The distance between two samples, in cells.
pub const PITCH: f32 = 1.0 / 3.0;

/// A number or a vector.
pub trait Quantity:
    Copy + Default + Add<Output = Self> + Sub<Output = Self> + Mul<f32, Output = Self>
{
}

impl Quantity for f32 {}
impl Quantity for Point {}

#[derive(Clone, Debug)]
pub struct Samples<T> {
    origin: Point,
    pub(super) cols: usize,
    /// The samples, row by row.
    pub(super) values: Vec<T>,
}

impl<T> Samples<T> {
    pub fn of(area: Bounds, value_at: impl Fn(Point) -> T) -> Self {
        let size = area.size() * (1.0 / PITCH);
        let [cols, rows] = [size.x, size.y].map(|length| length as usize + 2);
        let shape = Samples { origin: area.min, cols, values: vec![(); cols * rows] };
        shape.map(|place, _| value_at(place))
    }

    /// Each sample, with its place.
    pub(super) fn iter(&self) -> impl Iterator<Item = (Point, &T)> {
        self.values.chunks(self.cols).enumerate().flat_map(move |(row, values)| {
            let place = move |col| self.origin + Point::new(col as f32, row as f32) * PITCH;
            values.iter().enumerate().map(move |(col, value)| (place(col), value))
        })
    }

    pub(super) fn map<U>(&self, mut change: impl FnMut(Point, &T) -> U) -> Samples<U> {
        let mut values = Vec::with_capacity(self.values.len());
        self.iter().for_each(|(place, value)| values.push(change(place, value)));
        Samples { origin: self.origin, cols: self.cols, values }
    }
}

impl<T: Quantity> Samples<T> {
    /// The value between the samples. Outside their area, it is the value at the nearest edge.
    pub(super) fn at(&self, place: Point) -> T {
        let split = |length: f32, count: usize| {
            let first = ((length / PITCH) as usize).min(count - 2);
            (first, (length / PITCH - first as f32).clamp(0.0, 1.0))
        };
        let (col, across) = split(place.x - self.origin.x, self.cols);
        let (row, down) = split(place.y - self.origin.y, self.values.len() / self.cols);
        let between = |one: T, other: T, share| one + (other - one) * share;
        let in_row = |row: usize| {
            let first = row * self.cols + col;
            between(self.values[first], self.values[first + 1], across)
        };
        between(in_row(row), in_row(row + 1), down)
    }

    /// Blurs by about `radius` cells. Three box blurs come close to a Gaussian blur.
    pub(super) fn blurred(mut self, radius: f32) -> Self {
        let reach = ((radius / PITCH) as usize).max(1);
        let (cols, count) = (self.cols, self.values.len());
        let rows = (0..count).step_by(cols).map(|first| (first..first + cols).step_by(1));
        let mut line = Vec::new();
        for places in rows.chain((0..cols).map(|first| (first..count).step_by(cols))) {
            line.clear();
            line.extend(places.clone().map(|place| self.values[place]));
            line = box_blurred(&box_blurred(&box_blurred(&line, reach), reach), reach);
            places.zip(&line).for_each(|(place, &value)| self.values[place] = value);
        }
        self
    }
}

fn box_blurred<T: Quantity>(line: &[T], reach: usize) -> Vec<T> {
    let at = |place: usize| line[place.saturating_sub(reach).min(line.len() - 1)];
    let mut sum = (0..2 * reach).map(at).fold(T::default(), T::add);
    let mean = |place: usize| {
        let whole = sum + at(place + 2 * reach);
        sum = whole - at(place);
        whole * (1.0 / (2 * reach + 1) as f32)
    };
    (0..line.len()).map(mean).collect()
}

impl Samples<f32> {
    /// The direction in which the value rises fastest. Its length is the rise over one cell.
    pub(super) fn slope(&self, place: Point) -> Point {
        let rise = |step: Point| (self.at(place + step) - self.at(place - step)) / (2.0 * PITCH);
        Point::new(rise(Point::new(PITCH, 0.0)), rise(Point::new(0.0, PITCH)))
    }

    /// The direction of the contour at each sample, as [`doubled`] gives it.
    pub(super) fn contours(&self) -> Samples<Point> {
        self.map(|place, _| doubled(self.slope(place).clockwise()))
    }
}

/// The vector with twice the angle. Opposite directions then agree, so they can be averaged.
pub fn doubled(Point { x, y }: Point) -> Point {
    Point::new(x * x - y * y, 2.0 * x * y)
}

/// One of the two unit vectors that [`doubled`] turns into this direction.
pub fn halved(vector: Point) -> Point {
    let Point { x, y } = vector.unit();
    if x > 0.0 { Point::new(1.0 + x, y) } else { Point::new(y, 1.0 - x) }.unit()
}
