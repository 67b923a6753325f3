//! The piece of the picture that is shaded at once, which is small enough for the CPU's cache.
//!
//! A block is made of *groups*. A group is eight adjacent pixels of a row, which fill one vector.

use std::ops::{Add, BitAnd, BitOr, Index, IndexMut, Mul, Sub};

use fearless_simd::prelude::*;

use crate::geometry::{Point, Rect};
use crate::paint::canvas::lanes::{LANES, LaneArray, Lanes, load, splat};

const COLUMNS: i32 = 4;
const ROWS: i32 = 16;
const GROUPS: usize = (COLUMNS * ROWS) as usize;

/// One value for each group of a block.
#[repr(align(64))]
pub struct PerGroup<T = LaneArray>([T; GROUPS]);

impl<T> Index<usize> for PerGroup<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, group: usize) -> &T {
        &self.0[group % GROUPS]
    }
}

impl<T> IndexMut<usize> for PerGroup<T> {
    #[inline(always)]
    fn index_mut(&mut self, group: usize) -> &mut T {
        &mut self.0[group % GROUPS]
    }
}

pub const ZEROS: LaneArray = [0.0; LANES as usize];
pub const ONES: LaneArray = [1.0; LANES as usize];

pub fn per_group<T: Copy>(value: T) -> PerGroup<T> {
    PerGroup([value; GROUPS])
}

/// A set of a block's groups, with one bit for each group.
#[derive(Clone, Copy, Default)]
pub struct Groups(u64);

impl Groups {
    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline(always)]
    pub fn has(self, group: usize) -> bool {
        self.0 >> group & 1 == 1
    }

    #[inline(always)]
    pub fn insert_if(&mut self, group: usize, is_member: bool) {
        self.0 |= u64::from(is_member) << group;
    }
}

impl Iterator for Groups {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let first = std::num::NonZero::new(self.0)?.trailing_zeros();
        self.0 &= self.0 - 1;
        Some(first as usize)
    }
}

impl BitAnd for Groups {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Sub for Groups {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl BitOr for Groups {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

#[derive(Clone, Copy)]
pub struct PixelBlock {
    /// The left and right sides lie on whole columns.
    pub area: Rect,
}

impl PixelBlock {
    pub fn all_in(tile: Rect) -> impl Iterator<Item = Self> {
        let tops = (tile.top..tile.bottom).step_by(ROWS as usize);
        let lefts = (tile.left..tile.right).step_by((COLUMNS * LANES) as usize);
        let whole = move |left, top| Rect::new(left, top, COLUMNS * LANES, ROWS);
        let areas = tops.flat_map(move |top| lefts.clone().map(move |left| whole(left, top)));
        areas.filter_map(move |area| area.clip(tile)).map(|area| Self { area })
    }

    #[inline(always)]
    pub fn all(self) -> Groups {
        self.groups(self.area)
    }

    /// The groups that have a pixel in a rectangle.
    #[inline(always)]
    pub fn groups(self, rect: Rect) -> Groups {
        const FIRST_COLUMN: u64 = u64::MAX / ((1 << COLUMNS) - 1);
        let Some(common) = rect.clip(self.area) else { return Groups::default() };
        let Rect { left, top, right, bottom } = common.shifted(-self.area.left, -self.area.top);
        let columns = (2 << ((right - 1) / LANES)) - (1 << (left / LANES));
        let rows = u64::MAX << (top * COLUMNS) & u64::MAX >> ((ROWS - bottom) * COLUMNS);
        Groups(rows & (columns * FIRST_COLUMN))
    }

    /// Each row of pixels, with the number of its first group.
    #[inline(always)]
    pub fn rows(self) -> impl Iterator<Item = (usize, Rect)> {
        let firsts = (0..).step_by(COLUMNS as usize);
        firsts.zip((self.area.top..self.area.bottom).map(move |y| self.area.row(y)))
    }

    /// The left edge of each column, with its groups and their rows.
    #[inline(always)]
    pub fn columns(self) -> impl Iterator<Item = (i32, impl Iterator<Item = (usize, i32)>)> {
        let Rect { left, top, right, bottom } = self.area;
        let rows = move |first: usize| (first..).step_by(COLUMNS as usize).zip(top..bottom);
        (left..right).step_by(LANES as usize).zip((0..).map(rows))
    }

    #[inline(always)]
    pub fn pixels(self, group: usize) -> Rect {
        let left = self.area.left + group as i32 % COLUMNS * LANES;
        Rect::new(left, self.area.top + group as i32 / COLUMNS, LANES, 1)
    }
}

/// A point for each pixel of a group.
#[derive(Clone, Copy)]
pub struct Points<S: Simd> {
    pub x: Lanes<S>,
    pub y: Lanes<S>,
}

pub type StoredPoints = [LaneArray; 2];

impl<S: Simd> Points<S> {
    #[inline(always)]
    pub fn splat(simd: S, point: Point) -> Self {
        Self { x: splat(simd, point.x), y: splat(simd, point.y) }
    }

    #[inline(always)]
    pub fn load(simd: S, [x, y]: &StoredPoints) -> Self {
        Self { x: load(simd, x), y: load(simd, y) }
    }

    #[inline(always)]
    pub fn of(simd: S, points: [Point; LANES as usize]) -> Self {
        Self::load(simd, &[points.map(|point| point.x), points.map(|point| point.y)])
    }

    #[inline(always)]
    pub fn store(self) -> StoredPoints {
        [self.x.to_array(), self.y.to_array()]
    }

    #[inline(always)]
    pub fn dot(self, other: Self) -> Lanes<S> {
        self.x * other.x + self.y * other.y
    }

    #[inline(always)]
    pub fn along(self, way: Point) -> Lanes<S> {
        self.x * way.x + self.y * way.y
    }

    #[inline(always)]
    pub fn square(self) -> Lanes<S> {
        self.dot(self)
    }

    /// The points in a frame whose x axis is the unit vector `way` and whose y axis is clockwise of
    /// it.
    #[inline(always)]
    pub fn seen_along(self, way: Point) -> Self {
        Self { x: self.along(way), y: self.along(way.clockwise()) }
    }

    #[inline(always)]
    pub fn toward(self, other: Self, share: Lanes<S>) -> Self {
        self + (other - self) * share
    }
}

impl<S: Simd> Add for Points<S> {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y }
    }
}

impl<S: Simd> Sub for Points<S> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y }
    }
}

impl<S: Simd> Sub<Point> for Points<S> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, point: Point) -> Self {
        Self { x: self.x - point.x, y: self.y - point.y }
    }
}

impl<S: Simd> Mul<Lanes<S>> for Points<S> {
    type Output = Self;

    #[inline(always)]
    fn mul(self, factor: Lanes<S>) -> Self {
        Self { x: self.x * factor, y: self.y * factor }
    }
}
