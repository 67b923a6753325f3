//! A value for each pixel of a rectangle.

use crate::geometry::{Axis, Rect, Size};

pub struct Plane<T> {
    pub size: Size,
    pub values: Vec<T>,
}

/// The x and y of the place that lies `along` an axis and `across` it.
pub fn place(axis: Axis, along: i32, across: i32) -> (i32, i32) {
    if axis == Axis::Horizontal { (along, across) } else { (across, along) }
}

impl<T: Copy> Plane<T> {
    pub fn new(width: usize, values: Vec<T>) -> Self {
        Self { size: Size::new(width as i32, (values.len() / width) as i32), values }
    }

    pub fn from_fn(size: Size, value_at: impl FnMut((i32, i32)) -> T) -> Self {
        Self { size, values: size.rect().points().map(value_at).collect() }
    }

    pub fn map<U>(&self, convert: impl FnMut(T) -> U) -> Plane<U> {
        Plane { size: self.size, values: self.values.iter().copied().map(convert).collect() }
    }

    fn index(&self, (x, y): (i32, i32)) -> Option<usize> {
        let is_inside = (0..self.size.width).contains(&x) && (0..self.size.height).contains(&y);
        is_inside.then(|| y as usize * self.size.width as usize + x as usize)
    }

    pub fn get(&self, place: (i32, i32)) -> Option<T> {
        Some(self.values[self.index(place)?])
    }

    pub fn get_mut(&mut self, place: (i32, i32)) -> Option<&mut T> {
        self.index(place).map(|index| &mut self.values[index])
    }

    /// The part of row `y` that lies between the left and right edges of `area`.
    pub fn row(&self, area: Rect, y: i32) -> &[T] {
        let start = y as usize * self.size.width as usize;
        &self.values[start + area.left as usize..start + area.right as usize]
    }

    pub fn cropped(&self, area: Rect) -> Self {
        let rows = (area.top..area.bottom).flat_map(|y| self.row(area, y));
        Self { size: area.size(), values: rows.copied().collect() }
    }
}
