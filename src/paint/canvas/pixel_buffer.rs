//! The memory that holds a picture's pixels.
//!
//! A show makes and drops thousands of tiles each second. They are too large for the allocator's own cache,
//! so each thread keeps some of their memory and uses it again.

use std::cell::RefCell;
use std::ops::{Deref, DerefMut};

use crate::paint::Pixel;

/// The capacities of the buffers that are used again, in pixels. The largest holds any tile.
const CAPACITIES: [usize; 6] = [256, 512, 1024, 2048, 4096, 8192];

/// The most memory that a thread keeps for each capacity, in pixels.
const MOST_KEPT: usize = 96 << 10;

thread_local! {
    /// A list of unused buffers for each capacity.
    static SPARE_BUFFERS: RefCell<[Vec<Vec<Pixel>>; CAPACITIES.len()]> = RefCell::default();
}

#[derive(Clone, PartialEq, Eq)]
pub struct PixelBuffer(Vec<Pixel>);

impl PixelBuffer {
    /// The pixels may be those of an earlier picture.
    pub fn reused(length: usize) -> Self {
        let Some(list) = CAPACITIES.iter().position(|&capacity| length <= capacity) else {
            return Self(vec![Pixel::default(); length]);
        };
        let spare = SPARE_BUFFERS.with_borrow_mut(|spares| spares[list].pop());
        let mut pixels = spare.unwrap_or_else(|| Vec::with_capacity(CAPACITIES[list]));
        pixels.resize(length, Pixel::default());
        Self(pixels)
    }
}

impl Drop for PixelBuffer {
    fn drop(&mut self) {
        let capacity = self.0.capacity();
        let Some(list) = CAPACITIES.iter().position(|&it| it == capacity) else { return };
        SPARE_BUFFERS.with_borrow_mut(|spares| {
            if spares[list].len() * capacity < MOST_KEPT {
                spares[list].push(std::mem::take(&mut self.0));
            }
        });
    }
}

impl From<Vec<Pixel>> for PixelBuffer {
    fn from(pixels: Vec<Pixel>) -> Self {
        Self(pixels)
    }
}

impl Deref for PixelBuffer {
    type Target = [Pixel];

    fn deref(&self) -> &[Pixel] {
        &self.0
    }
}

impl DerefMut for PixelBuffer {
    fn deref_mut(&mut self) -> &mut [Pixel] {
        &mut self.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn memory_is_used_again_but_only_a_limited_amount_is_kept() {
        let mut first = PixelBuffer::reused(1000);
        first[0] = [7; 4];
        drop(first);
        let second = PixelBuffer::reused(600);
        assert_eq!((second.len(), second[0]), (600, [7; 4]));

        drop(Vec::from_iter((0..1000).map(|_| PixelBuffer::reused(1000))));
        let kept: usize =
            SPARE_BUFFERS.with_borrow(|spares| spares.iter().flatten().map(Vec::capacity).sum());
        assert_eq!(kept, MOST_KEPT);
    }
}
