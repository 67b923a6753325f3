//! Points of the plane, and the straight or curved edges between them.

use std::ops::{Add, Mul, Sub};

use super::Direction;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    pub x: f32,
    pub y: f32,
}

impl Point {
    pub const fn new(x: f32, y: f32) -> Self {
        Self { x, y }
    }

    pub const fn both(value: f32) -> Self {
        Self::new(value, value)
    }

    /// The unit vector that lies this many radians clockwise of the x axis, as seen on a screen.
    pub fn at_angle(radians: f32) -> Self {
        let (sine, cosine) = libm::sincosf(radians);
        Self::new(cosine, sine)
    }

    pub fn dot(self, other: Self) -> f32 {
        self.x * other.x + self.y * other.y
    }

    /// The cross product. It is positive if `other` points clockwise of `self`, as seen on a
    /// screen.
    pub fn cross(self, other: Self) -> f32 {
        self.x * other.y - self.y * other.x
    }

    pub fn length(self) -> f32 {
        self.dot(self).sqrt()
    }

    pub fn distance(self, other: Self) -> f32 {
        (self - other).length()
    }

    pub fn distance_to_segment(self, [from, to]: [Self; 2]) -> f32 {
        let along = to - from;
        let share = (self - from).dot(along) / along.dot(along).max(f32::MIN_POSITIVE);
        self.distance(from.toward(to, share.clamp(0.0, 1.0)))
    }

    /// The vector with the same direction and length 1. A zero vector stays zero.
    pub fn unit(self) -> Self {
        self * (1.0 / self.length().max(f32::MIN_POSITIVE))
    }

    /// The vector turned clockwise by 90 degrees, as seen on a screen.
    pub fn clockwise(self) -> Self {
        Self::new(-self.y, self.x)
    }

    /// The components of this vector along the unit vector `way` (x) and clockwise of `way` (y).
    pub fn seen_along(self, way: Self) -> Self {
        Self::new(way.dot(self), way.cross(self))
    }

    /// The point `share` of the way to another.
    pub fn toward(self, other: Self, share: f32) -> Self {
        self + (other - self) * share
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f32> for Point {
    type Output = Self;

    fn mul(self, factor: f32) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

/// An axis-aligned box.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Bounds {
    pub min: Point,
    pub max: Point,
}

impl Bounds {
    pub const fn at(point: Point) -> Self {
        Self { min: point, max: point }
    }

    /// The smallest box that holds all the points.
    #[inline]
    pub fn around(points: impl IntoIterator<Item = Point>) -> Self {
        let mut points = points.into_iter();
        let first = Self::at(points.next().unwrap_or_default());
        points.fold(first, Self::with)
    }

    pub fn size(self) -> Point {
        self.max - self.min
    }

    /// The corners, clockwise from the top left.
    pub fn corners(self) -> [Point; 4] {
        let Self { min, max } = self;
        [min, Point::new(max.x, min.y), max, Point::new(min.x, max.y)]
    }

    /// The point of the box that is nearest to the given point.
    pub fn nearest(self, Point { x, y }: Point) -> Point {
        Point::new(x.max(self.min.x).min(self.max.x), y.max(self.min.y).min(self.max.y))
    }

    pub fn with(self, Point { x, y }: Point) -> Self {
        let min = Point::new(self.min.x.min(x), self.min.y.min(y));
        Self { min, max: Point::new(self.max.x.max(x), self.max.y.max(y)) }
    }

    /// The smallest box that holds both.
    pub fn span(self, other: Self) -> Self {
        self.with(other.min).with(other.max)
    }

    pub fn middle(self) -> Point {
        self.min.toward(self.max, 0.5)
    }

    pub fn grown(self, by: f32) -> Self {
        Self { min: self.min - Point::both(by), max: self.max + Point::both(by) }
    }

    /// The intersection with another box. The two boxes must meet.
    pub fn clip(self, other: Self) -> Self {
        let min = Point::new(self.min.x.max(other.min.x), self.min.y.max(other.min.y));
        Self { min, max: Point::new(self.max.x.min(other.max.x), self.max.y.min(other.max.y)) }
    }

    pub fn meets(self, other: Self) -> bool {
        (self.min.x <= other.max.x && other.min.x <= self.max.x)
            && (self.min.y <= other.max.y && other.min.y <= self.max.y)
    }
}

/// A line, a parabola or part of a circle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Curve {
    pub from: Point,
    pub to: Point,
    pub bend: Bend,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Bend {
    Straight,
    /// The control point of a quadratic curve.
    Toward(Point),
    /// The centre of an arc of at most a quarter turn.
    Around(Point),
}

impl Curve {
    pub const fn line(from: Point, to: Point) -> Self {
        Self { from, to, bend: Bend::Straight }
    }

    pub const fn dot(point: Point) -> Self {
        Self::line(point, point)
    }

    pub const fn via(from: Point, control: Point, to: Point) -> Self {
        Self { from, to, bend: Bend::Toward(control) }
    }

    /// The four quarters of a circle.
    pub fn circle(centre: Point, radius: f32) -> [Self; 4] {
        let point = |toward: Direction| centre + toward.step() * radius;
        let bend = Bend::Around(centre);
        Direction::ALL.map(|it| Self { from: point(it), to: point(it.right()), bend })
    }

    /// The point `share` of the way along, roughly.
    pub fn at(self, share: f32) -> Point {
        let Self { from, to, bend } = self;
        match bend {
            Bend::Straight => from.toward(to, share),
            Bend::Toward(via) => from.toward(via, share).toward(via.toward(to, share), share),
            Bend::Around(centre) => {
                centre + (from.toward(to, share) - centre).unit() * from.distance(centre)
            }
        }
    }

    pub fn middle(self) -> Point {
        self.at(0.5)
    }

    pub fn reversed(self) -> Self {
        Self { from: self.to, to: self.from, ..self }
    }

    /// The part of the curve from its start to `share` of the way along.
    pub fn up_to(self, share: f32) -> Self {
        let bend = match self.bend {
            Bend::Toward(via) => Bend::Toward(self.from.toward(via, share)),
            other => other,
        };
        Self { from: self.from, to: self.at(share), bend }
    }

    /// The unit directions of the curve at its start and its end. For an arc, both are the chord's.
    pub fn headings(self) -> [Point; 2] {
        match self.bend {
            Bend::Toward(via) if via != self.from && via != self.to => {
                [(via - self.from).unit(), (self.to - via).unit()]
            }
            _ => [(self.to - self.from).unit(); 2],
        }
    }

    /// Whether the two halves of the curve mirror each other, to within a tenth of a unit.
    pub fn is_symmetrical(self) -> bool {
        let Bend::Toward(via) = self.bend else { return true };
        (via.distance(self.from) - via.distance(self.to)).abs() < 0.1
    }

    /// The approximate length, which is accurate enough for spacing things along the curve.
    pub fn length(self) -> f32 {
        self.from.distance(self.middle()) + self.middle().distance(self.to)
    }

    /// The distance from the middle of the curve to the straight line between its ends.
    pub fn sag(self) -> f32 {
        let chord = (self.to - self.from).unit();
        let middle = self.middle() - self.from;
        (middle - chord * middle.dot(chord)).length()
    }

    /// Splits the curve into straight segments that stay within `tolerance` of the curve.
    #[inline]
    pub fn chords(self, tolerance: f32) -> impl ExactSizeIterator<Item = [Point; 2]> {
        let sag = if self.bend == Bend::Straight { 0.0 } else { self.sag() };
        let count = (sag / tolerance).sqrt() as i32 + 1;
        let mut from = self.from;
        (0..count).map(move |chord| {
            let to = self.at((chord + 1) as f32 / count as f32);
            [std::mem::replace(&mut from, to), to]
        })
    }

    pub fn bounds(self) -> Bounds {
        let ends = Bounds::at(self.from).with(self.to);
        match self.bend {
            Bend::Straight => ends,
            Bend::Toward(via) => ends.with(via),
            Bend::Around(_) => ends.grown(self.sag()),
        }
    }

    pub fn map(self, move_point: impl Fn(Point) -> Point) -> Self {
        let bend = match self.bend {
            Bend::Straight => Bend::Straight,
            Bend::Toward(via) => Bend::Toward(move_point(via)),
            Bend::Around(centre) => Bend::Around(move_point(centre)),
        };
        Self { from: move_point(self.from), to: move_point(self.to), bend }
    }
}
