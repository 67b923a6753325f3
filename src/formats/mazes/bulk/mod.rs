//! Generates many mazes from one seed. Mazer records and short lines of JSON are made on all cores.
//! Other output is made one maze at a time.

pub mod duplicates;

use std::io::{self, Write};
use std::ops::{ControlFlow, Range};
use std::path::Path;
use std::sync::mpsc::sync_channel;
use std::thread;

use anyhow::Result;

use super::bulk::duplicates::lines;
use super::{json, mazer};
use crate::formats::{DuplicateFilter, Format, MazeFile, ReadOptions};
use crate::maze::{GradedSeries, Maker, Maze, Square};
use crate::progress::Progress;

/// About how many bytes of records are made and written in one piece.
const BATCH_BYTES: usize = 1 << 18;
/// A line of JSON with more bytes than this is streamed to the output instead of built in memory.
const LONGEST_IN_MEMORY: usize = 1 << 23;
/// About how many bytes a cell takes in JSON.
const JSON_BYTES_PER_CELL: usize = 128;

type Flow = ControlFlow<Result<()>>;

/// A function that writes one or more complete lines.
pub type Batch<'a> = &'a dyn Fn(&mut dyn Write) -> io::Result<()>;

/// The mazes of one seed. Each maze depends only on its own index, so any core can make any maze.
pub struct MazeSeries<'a> {
    /// The maker of the mazes. With a graded series, this is the maker of the hardest mazes.
    pub maker: &'a Maker,
    pub graded_series: Option<&'a GradedSeries>,
    pub format: &'static Format,
    pub wanted: u64,
    /// Whether the mazes themselves are going to a terminal.
    pub on_terminal: bool,
}

impl MazeSeries<'_> {
    fn make(&self, index: u64) -> Maze {
        self.graded_series
            .map_or_else(|| self.maker.make(index).maze, |graded_series| graded_series.make(index))
    }

    /// The estimated length of one line, in bytes. The length is exact for Mazer records that all
    /// have the same size.
    fn record_length(&self) -> usize {
        let cells = self.maker.size.cells();
        if self.format == Format::JSON {
            cells * JSON_BYTES_PER_CELL
        } else {
            cells + mazer::LINE_END.len()
        }
    }

    /// Passes mazes to `write` until there are enough or the filter finds no new ones. Returns the
    /// number written.
    pub fn one_by_one(
        &self,
        mut filter: Option<DuplicateFilter>,
        mut write: impl FnMut(Maze) -> Result<()>,
    ) -> Result<u64> {
        let mut progress = Progress::new(self.wanted, "mazes").hidden_if(self.on_terminal);
        let mut mazes = (0..).map(|index| self.make(index));
        let mut written = 0;
        while written < self.wanted
            && !filter.as_ref().is_some_and(DuplicateFilter::is_exhausted)
            && let Some(maze) = mazes.next()
        {
            if filter.as_mut().is_none_or(|it| it.admits(&|out| json::write(&maze, out))) {
                write(maze)?;
                written += 1;
            }
            progress.set(written);
        }
        Ok(written)
    }

    /// Passes mazes to `write` as batches of Mazer or JSON lines, until there are enough or the
    /// filter finds no new ones. Returns the number of mazes written.
    pub fn lines(
        &self,
        mut filter: Option<DuplicateFilter>,
        mut write: impl FnMut(Batch) -> Result<()>,
    ) -> Result<u64> {
        if self.format == Format::JSON && self.record_length() > LONGEST_IN_MEMORY {
            return self.one_by_one(filter, |maze| write(&|out| json::write(&maze, out)));
        }
        let mut progress = Progress::new(self.wanted, "mazes").hidden_if(self.on_terminal);
        let supply = match filter {
            None => self.wanted,
            Some(_) if self.maker.size.is_corridor() && self.is_classic() => 1,
            Some(_) => u64::MAX,
        };
        let mut written = 0;
        let outcome = self.each_batch(supply, |mut records| {
            if let Some(filter) = &mut filter {
                records = filter.keep_new(&records, self.wanted - written);
            }
            let are_uneven = self.format == Format::JSON || self.graded_series.is_some();
            let length = self.record_length();
            written +=
                if are_uneven { lines(&records).count() } else { records.len() / length } as u64;
            progress.set(written);
            let result =
                if records.is_empty() { Ok(()) } else { write(&|out| out.write_all(&records)) };
            let is_exhausted = filter.as_ref().is_some_and(DuplicateFilter::is_exhausted);
            let is_done = written == self.wanted || is_exhausted || result.is_err();
            if is_done { ControlFlow::Break(result) } else { ControlFlow::Continue(()) }
        });
        outcome.break_value().unwrap_or(Ok(())).map(|()| written)
    }

    /// A filter that rejects the mazes that are already in a file.
    pub fn filter_from_file(&self, path: &Path) -> Result<DuplicateFilter> {
        let mut filter = DuplicateFilter::default();
        let mut file = MazeFile::open(path, ReadOptions::default())?;
        while let Some(record) = file.next()? {
            match record {
                Ok(record) => _ = filter.admits(&|out| self.write_line(&record.maze, out)),
                Err(fault) => file.complain(fault),
            }
        }
        Ok(filter.with_repeats_reset())
    }

    /// Passes the first `count` records to `take`, in order. With n workers, worker k makes batches
    /// k, k + n, k + 2n and so on. A worker waits when it is ahead, which keeps memory use
    /// constant.
    fn each_batch(&self, count: u64, take: impl FnMut(Vec<u8>) -> Flow) -> Flow {
        let size = (BATCH_BYTES / self.record_length()).max(1) as u64;
        let batches = count.div_ceil(size);
        let numbers =
            move |batch: u64| batch * size..(batch * size).saturating_add(size).min(count);
        let make = move |batch| self.batch(numbers(batch));
        let cores = thread::available_parallelism().map_or(1, usize::from);
        let workers = cores.min(batches.try_into().unwrap_or(usize::MAX));
        if workers == 1 {
            return (0..batches).map(make).try_for_each(take);
        }
        thread::scope(|scope| {
            let start = |first: u64| {
                let (sender, receiver) = sync_channel(if size > 1 { 4 } else { 0 });
                let mut own = (first..batches).step_by(workers);
                scope.spawn(move || own.try_for_each(|batch| sender.send(make(batch))));
                receiver
            };
            let receivers: Vec<_> = (0..workers as u64).map(start).collect();
            receivers.iter().cycle().map_while(|receiver| receiver.recv().ok()).try_for_each(take)
        })
    }

    /// Whether the mazes are like those of Amiga Mazer: plain squares, solved from corner to
    /// corner.
    fn is_classic(&self) -> bool {
        self.maker.makes_plain_squares() && self.maker.recipe.ends.is_none()
    }

    fn write_line(&self, maze: &Maze, out: &mut dyn Write) -> io::Result<()> {
        if self.format == Format::MAZER && self.is_classic() {
            return out.write_all(&mazer::record_of(&maze.grid));
        }
        self.format.write_line(maze, out)
    }

    fn batch(&self, numbers: Range<u64>) -> Vec<u8> {
        if self.format == Format::MAZER && self.is_classic() && self.graded_series.is_none() {
            return self.classic_batch(numbers);
        }
        let mut records = Vec::new();
        for index in numbers {
            self.write_line(&self.make(index), &mut records)
                .expect("writing to memory cannot fail");
        }
        records
    }

    /// A faster way to make a batch of classic Mazer records, which reuses one grid for every maze.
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
