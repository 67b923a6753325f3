//! Mazes as lines of data, in bulk, on every core.

use std::collections::HashSet;
use std::ops::{ControlFlow, Range};
use std::path::Path;
use std::sync::mpsc::sync_channel;
use std::{io, thread};

use anyhow::Result;

use super::maze_file::MazeFile;
use crate::formats::{Reading, json, mazer};
use crate::maze::{Maker, Square};
use crate::progress::Progress;

/// About how many bytes of records are made and written in one piece.
const BATCH: usize = 1 << 18;

/// About how many bytes a cell takes in JSON.
const JSON_CELL: usize = 128;

/// Makes a seed's mazes. Each depends only on its own number, so any core can make any of them.
pub struct BulkGenerator {
    pub maker: Maker,
    pub is_json: bool,
    /// Whether the records themselves are going to a terminal.
    pub on_terminal: bool,
}

impl BulkGenerator {
    /// Exact for Mazer records.
    fn record_length(&self) -> usize {
        let cells = self.maker.size.cells();
        if self.is_json { cells * JSON_CELL } else { cells + mazer::LINE_END.len() }
    }

    fn count(&self, records: &[u8]) -> u64 {
        (if self.is_json { lines(records).count() } else { records.len() / self.record_length() })
            as u64
    }

    /// Writes that many records, or as many as the filter lets through, and returns their number.
    pub fn supply(
        &self,
        wanted: u64,
        mut filter: Option<&mut DuplicateFilter>,
        mut write: impl FnMut(&[u8]) -> io::Result<()>,
    ) -> io::Result<u64> {
        let mut progress = Progress::new(wanted, "mazes").hidden_if(self.on_terminal);
        let supply = if filter.is_none() {
            wanted
        } else if self.maker.size.is_corridor() && self.is_classic() {
            1
        } else {
            u64::MAX
        };
        let mut written = 0;
        let outcome = self.each_batch(supply, |mut records| {
            if let Some(filter) = &mut filter {
                records = filter.keep_new(&records, wanted - written);
            }
            written += self.count(&records);
            progress.set(written);
            let result = if records.is_empty() { Ok(()) } else { write(&records) };
            let done =
                written == wanted || filter.as_ref().is_some_and(|filter| filter.is_exhausted());
            if done || result.is_err() {
                ControlFlow::Break(result)
            } else {
                ControlFlow::Continue(())
            }
        });
        outcome.break_value().unwrap_or(Ok(())).map(|()| written)
    }

    /// Hands over the first `count` records in order. Worker k of n makes every nth batch from the
    /// kth, and waits while it is ahead, which keeps the memory constant.
    fn each_batch<T>(
        &self,
        count: u64,
        take: impl FnMut(Vec<u8>) -> ControlFlow<T>,
    ) -> ControlFlow<T> {
        let size = (BATCH / self.record_length()).max(1) as u64;
        let batches = count.div_ceil(size);
        let make = move |batch: u64| {
            self.batch(batch * size..(batch * size).saturating_add(size).min(count))
        };
        let workers = thread::available_parallelism()
            .map_or(1, usize::from)
            .min(batches.try_into().unwrap_or(usize::MAX));
        if workers == 1 {
            return (0..batches).map(make).try_for_each(take);
        }
        thread::scope(|scope| {
            let start = |first: u64| {
                let (sender, receiver) = sync_channel(if size > 1 { 4 } else { 0 });
                scope.spawn(move || {
                    (first..batches).step_by(workers).try_for_each(|batch| sender.send(make(batch)))
                });
                receiver
            };
            let receivers: Vec<_> = (0..workers as u64).map(start).collect();
            receivers.iter().cycle().map_while(|receiver| receiver.recv().ok()).try_for_each(take)
        })
    }

    /// Whether its mazes are the Amiga's: squares, from corner to corner.
    fn is_classic(&self) -> bool {
        self.maker.makes_plain_squares() && self.maker.recipe.ends.is_none()
    }

    fn batch(&self, numbers: Range<u64>) -> Vec<u8> {
        if !self.is_json && self.is_classic() {
            return self.classic_batch(numbers);
        }
        let mut records = Vec::new();
        for maze in numbers.map(|index| self.maker.make(index).maze) {
            if self.is_json {
                records.extend(json::line(&maze));
            } else {
                records.extend(mazer::record_with_gates(&maze));
            }
        }
        records
    }

    /// The same bytes, from one grid that is used again and again.
    fn classic_batch(&self, numbers: Range<u64>) -> Vec<u8> {
        let count = (numbers.end - numbers.start) as usize;
        let mut grid = Square::new(self.maker.size);
        if count == 1 {
            return mazer::into_record(self.maker.carve_again(grid, numbers.start));
        }
        let mut records = Vec::with_capacity(count * self.record_length());
        for index in numbers {
            grid = self.maker.carve_again(grid, index);
            mazer::push_record(&grid, &mut records);
        }
        records
    }
}

fn lines(records: &[u8]) -> impl Iterator<Item = &[u8]> {
    records.split_inclusive(|&byte| byte == b'\n')
}

/// Lets each maze through once.
#[derive(Default)]
pub struct DuplicateFilter {
    seen: HashSet<[u64; 2]>,
    repeats_in_a_row: usize,
}

impl DuplicateFilter {
    /// Takes in the mazes that a file has already.
    pub fn learn(&mut self, path: &Path, generator: &BulkGenerator) -> Result<()> {
        let mut file = MazeFile::open(path, Reading::default())?;
        while let Some(record) = file.next()? {
            match record {
                Ok(record) if generator.is_json => _ = self.admits(&json::line(&record.maze)),
                Ok(record) if generator.is_classic() => {
                    _ = self.admits(&mazer::record_of(&record.maze.grid))
                }
                Ok(record) => _ = self.admits(&mazer::record_with_gates(&record.maze)),
                Err(fault) => file.complain(fault),
            }
        }
        self.repeats_in_a_row = 0;
        Ok(())
    }

    /// If mazes are equally likely, the chance of giving up while one is left is below 1 in 10^13.
    pub fn is_exhausted(&self) -> bool {
        self.repeats_in_a_row > 100_000 + 30 * self.seen.len()
    }

    /// Whether a maze, as these bytes, is new.
    pub fn admits(&mut self, record: &[u8]) -> bool {
        let is_new = self.seen.insert(mazer::fingerprint(record));
        self.repeats_in_a_row = if is_new { 0 } else { self.repeats_in_a_row + 1 };
        is_new
    }

    fn keep_new(&mut self, records: &[u8], mut most: u64) -> Vec<u8> {
        let mut fresh = Vec::new();
        for record in lines(records) {
            if most == 0 || self.is_exhausted() {
                break;
            } else if self.admits(record) {
                fresh.extend_from_slice(record);
                most -= 1;
            }
        }
        fresh
    }
}
