//! Makes the C library return large freed blocks to the system.

/// By default, glibc keeps freed blocks up to the size of the largest block freed so far. After a
/// few photographs, about 12 MB would stay allocated until the program exits.
#[cfg(target_env = "gnu")]
#[allow(unsafe_code)]
pub fn return_large_blocks() {
    use std::ffi::c_int;

    const TRIM_THRESHOLD: c_int = -1;
    const MMAP_THRESHOLD: c_int = -3;

    // SAFETY: `mallopt` takes two integers, validates them, and holds the allocator's own lock.
    unsafe extern "C" {
        safe fn mallopt(parameter: c_int, value: c_int) -> c_int;
    }
    mallopt(MMAP_THRESHOLD, 1 << 20);
    mallopt(TRIM_THRESHOLD, 2 << 20);
}

#[cfg(not(target_env = "gnu"))]
pub fn return_large_blocks() {}
