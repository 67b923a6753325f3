//! Tunes the C library's allocator, so that a show that runs all day keeps little memory.

use std::ffi::c_int;

const TRIM_THRESHOLD: c_int = -1;
const MMAP_THRESHOLD: c_int = -3;
const ARENA_MAX: c_int = -8;

/// By default, glibc gives each thread a heap of its own, and keeps freed blocks up to the size of
/// the largest block freed so far. Whole pictures would then stay allocated until the program exits.
pub fn keep_little_memory() {
    set(ARENA_MAX, 1);
    set(MMAP_THRESHOLD, 1 << 20);
    set(TRIM_THRESHOLD, 4 << 20);
}

#[cfg(target_env = "gnu")]
#[allow(unsafe_code)]
fn set(parameter: c_int, value: c_int) {
    // SAFETY: `mallopt` takes two integers, validates them, and holds the allocator's own lock.
    unsafe extern "C" {
        safe fn mallopt(parameter: c_int, value: c_int) -> c_int;
    }
    mallopt(parameter, value);
}

#[cfg(not(target_env = "gnu"))]
fn set(_: c_int, _: c_int) {}

/// Gives the free parts of the heap back to the system. One style's many small blocks would otherwise stay
/// resident while the next style allocates its few large ones.
#[cfg(target_env = "gnu")]
#[allow(unsafe_code)]
pub fn release_free_memory() {
    // SAFETY: `malloc_trim` takes a number of bytes to keep, and holds the allocator's own lock.
    unsafe extern "C" {
        safe fn malloc_trim(kept: usize) -> c_int;
    }
    malloc_trim(0);
}

#[cfg(not(target_env = "gnu"))]
pub fn release_free_memory() {}
