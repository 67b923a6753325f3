//! A file of mazes as the commands read it: with its name on every complaint.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Result, anyhow, bail};

use super::reader::{self, Items};
use crate::formats::{Fault, FaultKind, Format, Item, Reading, Record};
use crate::maze::{Dimensions, Maze, Side, Survey};
use crate::report::{reason, warn};

const KINDS: &str = "maze reads Mazer records, its own JSON, lines of +---+, tiles, and pictures in PNG, JPEG, WebP, GIF and BMP";

pub struct MazeFile {
    pub name: String,
    items: Items,
    /// The user's `-size`, until a record has been found to have another.
    unchallenged_size: Option<Dimensions>,
    /// Whether it is an error if no maze comes: after a title, or where tiles were asked for.
    promises_a_maze: bool,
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
            reader::open(source, reading)
        };
        let items = open().map_err(|cause| unreadable(&name, &cause))?;
        let unchallenged_size = reading.size;
        let promises_a_maze = reading.wall_tile.is_some() || reading.format == Some(Format::TILES);
        Ok(Self { name, items, unchallenged_size, promises_a_maze, records: 0, faultless: true })
    }

    pub fn next(&mut self) -> Result<Option<Result<Record, Fault>>> {
        let name = &self.name;
        let record =
            match self.items.next().transpose().map_err(|cause| unreadable(name, &cause))? {
                None if self.promises_a_maze && self.records == 0 => return self.fail_as_empty(),
                None => return Ok(None),
                Some(Item::Title(lines)) => {
                    self.promises_a_maze = true;
                    let lines = match lines.into_inner() {
                        (first, last) if first == last => format!("line {first}"),
                        (first, last) => format!("lines {first} to {last}"),
                    };
                    warn(format_args!("{name}: {lines}: skipped as a title"));
                    return self.next();
                }
                Some(Item::Record(record)) => record,
            };
        if let Some(Record { line, maze, .. }) = record.as_ref().ok().filter(|it| it.is_mazer())
            && let found = maze.grid.dimensions()
            && let Some(size) = self.unchallenged_size.take_if(|size| *size != found)
        {
            let cause = format!("it has not the rooms for -size {size}");
            warn(format_args!("{name}: line {line}: read as {found}, since {cause}"));
        }
        if let Ok(Record { line, remark: Some(remark), .. }) = &record {
            warn(format_args!("{name}: line {line}: {remark}"));
        }
        self.records += 1;
        Ok(Some(record))
    }

    /// All the mazes that can be used, with what is wrong with any named on stderr.
    pub fn load(&mut self) -> Result<Vec<Maze>> {
        let mut mazes = Vec::new();
        while let Some(record) = self.next()? {
            let Some(record) = self.vet(record) else { continue };
            if !record.is_mazer() {
                self.route(&record);
            }
            mazes.push(record.maze);
        }
        if mazes.is_empty() { self.fail_as_empty() } else { Ok(mazes) }
    }

    /// Names a record's faults. Loops are none here: such a maze is solved and drawn all the same.
    pub fn vet(&mut self, record: Result<Record, Fault>) -> Option<Record> {
        let faults = match &record {
            Ok(record) if record.is_mazer() => record.faults(&Survey::of(&record.maze.grid)),
            Ok(_) => Vec::new(),
            Err(fault) => vec![fault.clone()],
        };
        let grave = faults.iter().filter(|fault| fault.kind != FaultKind::Loop);
        grave.for_each(|fault| self.complain(fault));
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
