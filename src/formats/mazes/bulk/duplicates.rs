//! Filters out duplicate mazes.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hasher};

use super::Batch;
use crate::formats::Consumer;

pub(super) fn lines(records: &[u8]) -> impl Iterator<Item = &[u8]> {
    records.split_inclusive(|&byte| byte == b'\n')
}

#[derive(Default)]
pub struct DuplicateFilter {
    seen: HashSet<[u64; 2]>,
    repeats_in_a_row: usize,
}

impl DuplicateFilter {
    /// Resets the count of repeats, so that the duplicates seen so far do not count toward giving
    /// up.
    pub(super) fn with_repeats_reset(self) -> Self {
        Self { repeats_in_a_row: 0, ..self }
    }

    /// Whether so many duplicates have come in a row that no new maze is likely to exist. If all
    /// mazes are equally likely, the chance of giving up while one is left is below 1 in 10^13.
    pub(super) fn is_exhausted(&self) -> bool {
        self.repeats_in_a_row > 100_000 + 30 * self.seen.len()
    }

    /// Whether the maze that `record` writes is new. The filter remembers a 128-bit hash of each
    /// maze, which never collides in practice.
    pub fn admits(&mut self, record: Batch) -> bool {
        let mut hasher = DefaultHasher::new();
        let hash = |bytes: &[u8]| {
            hasher.write(bytes);
            Ok(())
        };
        record(&mut Consumer(hash)).expect("writing to a hasher cannot fail");
        let first = hasher.finish();
        hasher.write_u8(0);
        let is_new = self.seen.insert([first, hasher.finish()]);
        self.repeats_in_a_row = if is_new { 0 } else { self.repeats_in_a_row + 1 };
        is_new
    }

    pub(super) fn keep_new(&mut self, records: &[u8], mut most: u64) -> Vec<u8> {
        let mut fresh = Vec::new();
        for record in lines(records) {
            if most == 0 || self.is_exhausted() {
                break;
            } else if self.admits(&|out| out.write_all(record)) {
                fresh.extend_from_slice(record);
                most -= 1;
            }
        }
        fresh
    }
}
