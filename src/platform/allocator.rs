//! Has the C library give large blocks back to the system.

/// Left alone, glibc keeps blocks as large as the largest that it has seen freed. After a few
/// photographs that is some 12 MB, for good.
#[cfg(target_env = "gnu")]
#[allow(unsafe_code)]
pub fn return_large_blocks() {
    use std::ffi::c_int;

    const TRIM_THRESHOLD: c_int = -1;
    const MMAP_THRESHOLD: c_int = -3;

    // SAFETY: it takes two numbers, checks them, and holds the allocator's own lock.
    unsafe extern "C" {
        safe fn mallopt(parameter: c_int, value: c_int) -> c_int;
    }
    mallopt(MMAP_THRESHOLD, 1 << 20);
    mallopt(TRIM_THRESHOLD, 2 << 20);
}

#[cfg(not(target_env = "gnu"))]
pub fn return_large_blocks() {}
