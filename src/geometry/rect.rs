//! Sizes and rectangles, in pixels.

use super::{Bounds, Point};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Size {
    pub width: i32,
    pub height: i32,
}

impl Size {
    pub const fn new(width: i32, height: i32) -> Self {
        Self { width, height }
    }

    pub const fn area(self) -> usize {
        self.width as usize * self.height as usize
    }

    pub const fn extent(self) -> Point {
        Point::new(self.width as f32, self.height as f32)
    }

    pub fn short_side(self) -> i32 {
        self.width.min(self.height)
    }

    pub const fn at(self, x: i32, y: i32) -> Rect {
        Rect::new(x, y, self.width, self.height)
    }

    pub const fn rect(self) -> Rect {
        self.at(0, 0)
    }

    /// The largest size with these proportions that fits in `space`.
    pub fn fitted(self, space: Self) -> Self {
        let scaled = |length: i32, to: i32, from: i32| {
            (i64::from(length) * i64::from(to) / i64::from(from)).max(1) as i32
        };
        match scaled(self.height, space.width, self.width) {
            height if height <= space.height => Self::new(space.width, height),
            _ => Self::new(scaled(self.width, space.height, self.height), space.height),
        }
    }
}

/// A rectangle of pixels. `right` and `bottom` are exclusive.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rect {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

impl Rect {
    pub const fn new(x: i32, y: i32, width: i32, height: i32) -> Self {
        Self { left: x, top: y, right: x + width, bottom: y + height }
    }

    /// The pixels that a box touches.
    #[inline]
    pub fn around(Bounds { min, max }: Bounds) -> Self {
        // Without SSE4, `floor` is a call into the C library.
        let floor = |value: f32| value as i32 - i32::from((value as i32 as f32) > value);
        let after = |value| floor(value).saturating_add(1);
        Self { left: floor(min.x), top: floor(min.y), right: after(max.x), bottom: after(max.y) }
    }

    #[inline]
    pub const fn bounds(self) -> Bounds {
        let min = Point::new(self.left as f32, self.top as f32);
        Bounds { min, max: Point::new(self.right as f32, self.bottom as f32) }
    }

    pub const fn width(self) -> i32 {
        self.right - self.left
    }

    pub const fn height(self) -> i32 {
        self.bottom - self.top
    }

    pub const fn size(self) -> Size {
        Size::new(self.width(), self.height())
    }

    pub const fn is_empty(self) -> bool {
        self.right <= self.left || self.bottom <= self.top
    }

    pub const fn shifted(self, dx: i32, dy: i32) -> Self {
        self.size().at(self.left + dx, self.top + dy)
    }

    pub const fn row(self, y: i32) -> Self {
        Self { top: y, bottom: y + 1, ..self }
    }

    /// The rectangle with its left and right edges moved outward to multiples of `width`.
    pub const fn in_columns(self, width: i32) -> Self {
        let left = self.left - self.left.rem_euclid(width);
        Self { left, right: self.right + (-self.right).rem_euclid(width), ..self }
    }

    pub const fn inset(self, by: i32) -> Self {
        Self::new(self.left + by, self.top + by, self.width() - 2 * by, self.height() - 2 * by)
    }

    /// A rectangle of the given size, centred in this rectangle.
    pub const fn centre(self, size: Size) -> Self {
        let spare = Size::new(self.width() - size.width, self.height() - size.height);
        size.at(self.left + spare.width / 2, self.top + spare.height / 2)
    }

    #[inline]
    pub fn clip(self, other: Self) -> Option<Self> {
        let common = Self {
            left: self.left.max(other.left),
            top: self.top.max(other.top),
            right: self.right.min(other.right),
            bottom: self.bottom.min(other.bottom),
        };
        (!common.is_empty()).then_some(common)
    }

    /// The smallest rectangle that holds both.
    pub fn span(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    /// What is left of this rectangle outside another, in up to four pieces.
    pub fn minus(self, other: Self) -> impl Iterator<Item = Self> {
        let pieces = match self.clip(other) {
            None => [self, Self::default(), Self::default(), Self::default()],
            Some(cut) => [
                Self { bottom: cut.top, ..self },
                Self { top: cut.bottom, ..self },
                Self { left: self.left, right: cut.left, ..cut },
                Self { left: cut.right, right: self.right, ..cut },
            ],
        };
        pieces.into_iter().filter(|piece| !piece.is_empty())
    }

    /// What is left of this rectangle outside all the others.
    pub fn minus_all(self, others: impl IntoIterator<Item = Self>) -> Vec<Self> {
        others.into_iter().fold(vec![self], |left, other| {
            left.into_iter().flat_map(|piece| piece.minus(other)).collect()
        })
    }

    /// Every pixel, row by row.
    pub fn points(self) -> impl Iterator<Item = (i32, i32)> {
        (self.top..self.bottom).flat_map(move |y| (self.left..self.right).map(move |x| (x, y)))
    }
}
