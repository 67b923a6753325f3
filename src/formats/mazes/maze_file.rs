//! Reads a file of mazes for a command, and puts the file's name in every warning and error.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Result, anyhow, bail};

use super::reader::{self, Items};
use crate::formats::{Fault, FaultKind, Format, Item, ReadOptions, Record};
use crate::maze::{Dimensions, Maze, Side, Survey};
use crate::report::{reason, warn};

const READABLE_FORMATS: &str = "maze reads Mazer records, its own JSON, lines of +---+, tiles, and pictures in PNG, JPEG, WebP, GIF, BMP and TIFF";

pub struct MazeFile {
    pub name: String,
    items: Items,
    /// The user's `-size`. It is cleared at the first record of another size, so that the warning
    /// is printed only once.
    size_to_check: Option<Dimensions>,
    /// Whether finding no maze is an error. This is set after a title, and when the user asked for
    /// tiles.
    expects_a_maze: bool,
    /// How many records have been read, damaged ones included.
    pub records: u64,
    /// Whether no fault has been reported so far.
    pub faultless: bool,
}

impl MazeFile {
    pub fn open(path: &Path, read_options: ReadOptions) -> Result<Self> {
        let is_stdin = path == Path::new("-");
        let name = if is_stdin { "standard input".into() } else { path.display().to_string() };
        let open = || {
            let source: Box<dyn Read> =
                if is_stdin { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
            reader::open(source, read_options)
        };
        let items = open().map_err(|cause| unreadable(&name, &cause))?;
        let size_to_check = read_options.size;
        let expects_a_maze =
            read_options.wall_tile.is_some() || read_options.format == Some(Format::TILES);
        Ok(Self { name, items, size_to_check, expects_a_maze, records: 0, faultless: true })
    }

    pub fn next(&mut self) -> Result<Option<Result<Record, Fault>>> {
        let name = &self.name;
        let record =
            match self.items.next().transpose().map_err(|cause| unreadable(name, &cause))? {
                None if self.expects_a_maze && self.records == 0 => return self.fail_as_empty(),
                None => return Ok(None),
                Some(Item::Title(lines)) => {
                    self.expects_a_maze = true;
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
            && let Some(size) = self.size_to_check.take_if(|size| *size != found)
        {
            let cause = format!("its number of rooms does not match -size {size}");
            warn(format_args!("{name}: line {line}: read as {found}, since {cause}"));
        }
        if let Ok(Record { line, remark: Some(remark), .. }) = &record {
            warn(format_args!("{name}: line {line}: {remark}"));
        }
        self.records += 1;
        Ok(Some(record))
    }

    /// Reads all usable mazes, and reports any faults on stderr.
    pub fn load(&mut self) -> Result<Vec<Maze>> {
        let mut mazes = Vec::new();
        while let Some(record) = self.next()? {
            let Some(record) = self.report_faults(record) else { continue };
            if !record.is_mazer() {
                self.route(&record);
            }
            mazes.push(record.maze);
        }
        if mazes.is_empty() { self.fail_as_empty() } else { Ok(mazes) }
    }

    /// Reports a record's faults, and returns the record if it could be read. Loops are not
    /// reported, because a maze with loops can still be solved and drawn.
    pub fn report_faults(&mut self, record: Result<Record, Fault>) -> Option<Record> {
        let faults = match &record {
            Ok(record) if record.is_mazer() => record.faults(&Survey::of(&record.maze.grid)),
            Ok(_) => Vec::new(),
            Err(fault) => vec![fault.clone()],
        };
        let serious = faults.iter().filter(|fault| fault.kind != FaultKind::Loop);
        serious.for_each(|fault| self.complain(fault));
        record.ok()
    }

    /// Returns a record's shortest route. If there is no route, this reports a fault.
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
        bail!("{} holds no maze that can be read; {READABLE_FORMATS}", self.name)
    }
}

fn unreadable(name: &str, cause: &io::Error) -> anyhow::Error {
    if cause.kind() == io::ErrorKind::InvalidData {
        return anyhow!("{name} looks like {cause}; {READABLE_FORMATS}");
    }
    anyhow!("cannot read {name}: {}; name a file of mazes, or - for standard input", reason(cause))
}
