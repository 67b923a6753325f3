//! Keeps the memory of a reveal that has ended, for the reveal that follows it.
//!
//! The system needs several milliseconds to supply the pages for a picture of the whole screen, and a round has
//! three or four such pictures. [`release_spare_memory`] is called when no reveal is about to follow: after
//! each job, when a solve starts, and when a live show goes idle.

use std::any::Any;
use std::sync::Mutex;

/// The allocator itself keeps smaller blocks. The size is in bytes.
const SMALLEST: usize = 1 << 20;

pub static SPARE_MEMORY: SpareMemory = SpareMemory::new();

/// Each entry is a `Vec`.
pub struct SpareMemory(Mutex<Vec<Box<dyn Any + Send>>>);

impl SpareMemory {
    const fn new() -> Self {
        Self(Mutex::new(Vec::new()))
    }

    /// Like `vec![value; length]`, but uses a spare block of this type if there is one. A block of another
    /// length is dropped, so that blocks cannot pile up while a window is resized.
    pub fn filled<T: Copy + 'static>(&self, value: T, length: usize) -> Vec<T> {
        if length * size_of::<T>() >= SMALLEST
            && let Some(mut spare) = self.take::<T>()
            && spare.len() == length
        {
            spare.fill(value);
            return spare;
        }
        vec![value; length]
    }

    fn take<T: 'static>(&self) -> Option<Vec<T>> {
        let mut spares = self.0.lock().ok()?;
        let place = spares.iter().position(|spare| spare.is::<Vec<T>>())?;
        Some(*spares.swap_remove(place).downcast().ok()?)
    }

    pub fn keep<T: Send + 'static>(&self, block: Vec<T>) {
        if size_of_val(&block[..]) >= SMALLEST
            && let Ok(mut spares) = self.0.lock()
        {
            spares.push(Box::new(block));
        }
    }
}

pub fn release_spare_memory() {
    // The memory is freed after the lock has been released, so that no other thread has to wait for that.
    let spares = SPARE_MEMORY.0.lock().map(|mut spares| std::mem::take(&mut *spares));
    drop(spares);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_large_block_is_filled_again_and_one_of_another_length_is_dropped() {
        let spares = SpareMemory::new();
        // The extra capacity tells this block from a new one.
        let mut block = Vec::with_capacity(2 * SMALLEST);
        block.resize(SMALLEST, 1_u8);
        spares.keep(block);
        let again = spares.filled(2_u8, SMALLEST);
        assert!(again.capacity() == 2 * SMALLEST && again.iter().all(|&it| it == 2));

        spares.keep(again);
        assert_eq!(spares.filled(3_u8, SMALLEST + 1).len(), SMALLEST + 1);
        assert!(spares.take::<u8>().is_none());
    }
}
