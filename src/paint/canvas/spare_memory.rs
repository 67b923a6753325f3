//! Keeps the memory of a reveal that has ended, for the reveal that follows it.
//!
//! The system needs several milliseconds to supply the pages for a picture of the whole screen, and a round has
//! three or four such pictures. [`release_spare_memory`] is called when no reveal is about to follow: after
//! each job, when a solve starts, and when a live show goes idle.

use std::any::Any;
use std::sync::Mutex;

/// The allocator itself keeps smaller blocks. The size is in bytes.
const SMALLEST: usize = 1 << 20;

/// Each entry is a `Vec`.
static SPARE_BLOCKS: Mutex<Vec<Box<dyn Any + Send>>> = Mutex::new(Vec::new());

/// Like `vec![value; length]`, but uses a spare block of this type if there is one. A block of another length
/// is dropped, so that blocks cannot pile up while a window is resized.
pub fn filled<T: Copy + 'static>(value: T, length: usize) -> Vec<T> {
    if length * size_of::<T>() >= SMALLEST
        && let Some(mut spare) = take::<T>()
        && spare.len() == length
    {
        spare.fill(value);
        return spare;
    }
    vec![value; length]
}

fn take<T: 'static>() -> Option<Vec<T>> {
    let mut spares = SPARE_BLOCKS.lock().ok()?;
    let place = spares.iter().position(|spare| spare.is::<Vec<T>>())?;
    Some(*spares.swap_remove(place).downcast().ok()?)
}

pub fn keep<T: Send + 'static>(block: Vec<T>) {
    if size_of_val(&block[..]) >= SMALLEST
        && let Ok(mut spares) = SPARE_BLOCKS.lock()
    {
        spares.push(Box::new(block));
    }
}

pub fn release_spare_memory() {
    // The memory is freed after the lock has been released, so that no other thread has to wait for that.
    let spares = SPARE_BLOCKS.lock().map(|mut spares| std::mem::take(&mut *spares));
    drop(spares);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_large_block_is_filled_again_and_one_of_another_length_is_dropped() {
        // Other tests run at the same time, but none of them keeps blocks of this type.
        let block = vec![1_u128; SMALLEST];
        let address = block.as_ptr();
        keep(block);
        let again = filled(2_u128, SMALLEST);
        assert!(again.as_ptr() == address && again.iter().all(|&it| it == 2));

        keep(again);
        assert_eq!(filled(3_u128, SMALLEST + 1).len(), SMALLEST + 1);
        assert!(take::<u128>().is_none());
    }
}
