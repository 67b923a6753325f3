//! A file of mazes as the commands read it: with its name on every complaint.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Result, anyhow, bail};

use crate::formats::{Fault, FaultKind, Item, Reader, Reading, Record};
use crate::maze::survey::Survey;
use crate::maze::{Dimensions, Side};
use crate::report::{reason, warn};

const KINDS: &str = "maze reads Mazer records, its own JSON, lines of +---+, tiles of # and PNG";

pub struct MazeFile {
    pub name: String,
    reader: Reader<'static>,
    /// The user's `-size`, until a record has been found to have another.
    unchallenged_size: Option<Dimensions>,
    has_title: bool,
    /// How many records have been read, damaged ones included.
    pub records: u64,
    /// Whether there has been nothing to complain of.
    pub faultless: bool,
}

impl MazeFile {
    pub fn open(path: &Path, reading: Reading) -> Result<Self> {
        let is_stdin = path == Path::new("-");
        let name = if is_stdin { "standard input".into() } else { path.display().to_string() };
        let open = || {
            let source: Box<dyn Read> =
                if is_stdin { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
            Reader::new(source, reading)
        };
        let reader = open().map_err(|cause| unreadable(&name, &cause))?;
        Ok(Self {
            name,
            reader,
            unchallenged_size: reading.size,
            has_title: false,
            records: 0,
            faultless: true,
        })
    }

    pub fn next(&mut self) -> Result<Option<Result<Record, Fault>>> {
        let name = &self.name;
        let record = match self.reader.read().map_err(|cause| unreadable(name, &cause))? {
            None if self.has_title && self.records == 0 => return self.fail_as_empty(),
            None => return Ok(None),
            Some(Item::Title(lines)) => {
                self.has_title = true;
                let lines = match lines.into_inner() {
                    (first, last) if first == last => format!("line {first}"),
                    (first, last) => format!("lines {first} to {last}"),
                };
                warn(format_args!("{name}: {lines}: skipped as a title"));
                return self.next();
            }
            Some(Item::Damaged(fault)) => Err(fault),
            Some(Item::Record(record)) => {
                let found = record.maze.grid.dimensions();
                if let Some(size) =
                    self.unchallenged_size.take_if(|size| *size != found && record.is_mazer())
                {
                    warn(format_args!(
                        "{name}: line {}: read as {found}, since it has not the rooms for -size \
                         {size}",
                        record.line
                    ));
                }
                Ok(record)
            }
        };
        self.records += 1;
        Ok(Some(record))
    }

    /// The next record that can be used, with what is wrong on the way there named on stderr.
    pub fn next_usable(&mut self) -> Result<Option<Record>> {
        while let Some(record) = self.next()? {
            if let Some(record) = self.vet(record) {
                return Ok(Some(record));
            }
        }
        Ok(None)
    }

    /// Names a record's faults. Loops are none here: such a maze is solved and drawn all the same.
    pub fn vet(&mut self, record: Result<Record, Fault>) -> Option<Record> {
        let faults = match &record {
            Ok(record) if record.is_mazer() => record.faults(&Survey::of(&record.maze.grid)),
            Ok(_) => Vec::new(),
            Err(fault) => vec![fault.clone()],
        };
        faults
            .iter()
            .filter(|fault| fault.kind != FaultKind::Loop)
            .for_each(|fault| self.complain(fault));
        record.ok()
    }

    /// A record's route, or a complaint that there is none.
    pub fn route(&mut self, record: &Record) -> Option<Vec<Side>> {
        let route = record.maze.shortest_route();
        if route.is_none() {
            self.complain(Fault::no_route(record.line));
        }
        route
    }

    pub fn complain(&mut self, about: impl std::fmt::Display) {
        self.faultless = false;
        warn(format_args!("{}: {about}", self.name));
    }

    pub fn fail_as_empty<T>(&self) -> Result<T> {
        bail!("{} holds no maze that can be read; {KINDS}", self.name)
    }
}

fn unreadable(name: &str, cause: &io::Error) -> anyhow::Error {
    if cause.kind() == io::ErrorKind::InvalidData {
        return anyhow!("{name} looks like {cause}; {KINDS}");
    }
    anyhow!("cannot read {name}: {}; name a file of mazes, or - for standard input", reason(cause))
}
