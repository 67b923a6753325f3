//! `maze generate`: mazes in bulk, on every core.

use std::collections::HashSet;
use std::io::{self, IsTerminal, Write};
use std::ops::{ControlFlow, Range};
use std::path::Path;
use std::process::ExitCode;
use std::sync::mpsc::sync_channel;
use std::thread;

use anyhow::{Result, bail};

use super::maze_file::MazeFile;
use super::writing::{explain_write, write_to};
use crate::config::FileSettings;
use crate::formats::appender::Appender;
use crate::formats::mazer;
use crate::maze::generate::{Order, Recipe};
use crate::maze::{Dimensions, Square};
use crate::progress::Progress;
use crate::report::Usage;

/// About how many bytes of records are made and written in one piece.
const BATCH: usize = 1 << 18;

pub fn run(recipe: &Recipe, seed: u64, wanted: u64, settings: &FileSettings) -> Result<ExitCode> {
    let dimensions = settings.size.unwrap_or(FileSettings::MAZER_SIZE);
    let on_terminal = settings.output.is_none() && io::stdout().is_terminal();
    let generator = BulkGenerator { recipe, seed, dimensions, on_terminal };
    let mut filter = settings.unique.then(DuplicateFilter::default);
    let path = settings.output.as_deref();
    let written = if settings.append {
        let path = path.filter(|path| *path != Path::new("-"));
        let path = path.ok_or_else(|| Usage("-append needs a file; give -output FILE".into()))?;
        let mut append = || {
            let mut appender = Appender::open(path)?;
            if let Some(filter) = filter.as_mut().filter(|_| !appender.is_stream) {
                appender.keep_lock()?;
                filter.learn(path)?;
            }
            Ok(generator.supply(wanted, filter.as_mut(), |records| appender.append(records))?)
        };
        append().map_err(|error| explain_write(Some(path), error))?
    } else {
        write_to(path, |out| {
            Ok(generator.supply(wanted, filter.as_mut(), |records| out.write_all(records))?)
        })?
    };
    if written < wanted {
        bail!(
            "no more different {dimensions} mazes can be found: wrote {written} of {wanted}; \
             try a larger -size or -generator wilson"
        );
    }
    Ok(ExitCode::SUCCESS)
}

/// Makes a seed's mazes. Each depends only on its own number, so any core can make any of them.
struct BulkGenerator<'a> {
    recipe: &'a Recipe,
    seed: u64,
    dimensions: Dimensions,
    /// Whether the records themselves are going to a terminal.
    on_terminal: bool,
}

impl BulkGenerator<'_> {
    fn record_length(&self) -> usize {
        self.dimensions.cells() + mazer::LINE_END.len()
    }

    /// Writes that many records, or as many as the filter lets through, and returns their number.
    fn supply(
        &self,
        wanted: u64,
        mut filter: Option<&mut DuplicateFilter>,
        mut write: impl FnMut(&[u8]) -> io::Result<()>,
    ) -> io::Result<u64> {
        let mut progress = Progress::new(wanted, "mazes").hidden_if(self.on_terminal);
        let supply = if filter.is_none() {
            wanted
        } else if self.dimensions.is_corridor() {
            1
        } else {
            u64::MAX
        };
        let mut written = 0;
        let outcome = self.each_batch(supply, |mut records| {
            if let Some(filter) = &mut filter {
                records = filter.keep_new(&records, self.record_length(), wanted - written);
            }
            written += (records.len() / self.record_length()) as u64;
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

    fn batch(&self, numbers: Range<u64>) -> Vec<u8> {
        let order = |index| Order {
            seed: self.seed,
            index,
            dimensions: self.dimensions,
            hole: None,
            journal: false,
        };
        let count = (numbers.end - numbers.start) as usize;
        if count == 1 {
            return mazer::into_record(self.recipe.make(order(numbers.start)).grid);
        }
        let mut records = Vec::with_capacity(count * self.record_length());
        let mut grid = Square::new(self.dimensions);
        for index in numbers {
            grid = self.recipe.remake(grid, order(index)).grid;
            mazer::push_record(&grid, &mut records);
        }
        records
    }
}

/// Lets each maze through once.
#[derive(Default)]
struct DuplicateFilter {
    seen: HashSet<[u64; 2]>,
    repeats_in_a_row: usize,
}

impl DuplicateFilter {
    /// Takes in the mazes that a file has already.
    fn learn(&mut self, path: &Path) -> Result<()> {
        let mut file = MazeFile::open(path, None)?;
        while let Some(record) = file.next()? {
            match record {
                Ok(record) => {
                    self.seen.insert(mazer::fingerprint(&mazer::record_of(&record.maze.grid)));
                }
                Err(fault) => file.complain(fault),
            }
        }
        Ok(())
    }

    /// If mazes are equally likely, the chance of giving up while one is left is below 1 in 10^13.
    fn is_exhausted(&self) -> bool {
        self.repeats_in_a_row > 100_000 + 30 * self.seen.len()
    }

    fn keep_new(&mut self, records: &[u8], length: usize, most: u64) -> Vec<u8> {
        let mut fresh = Vec::new();
        for record in records.chunks(length) {
            if (fresh.len() / length) as u64 == most || self.is_exhausted() {
                break;
            } else if self.seen.insert(mazer::fingerprint(record)) {
                fresh.extend_from_slice(record);
                self.repeats_in_a_row = 0;
            } else {
                self.repeats_in_a_row += 1;
            }
        }
        fresh
    }
}
