//! `maze solve`: each maze's shortest route, as letters.

use std::io::Write;
use std::path::Path;
use std::process::ExitCode;

use anyhow::Result;

use super::maze_file::MazeFile;
use super::writing::write_to;
use crate::config::FileSettings;
use crate::formats::mazer::Record;
use crate::maze::Side;
use crate::report::status;

pub fn run(path: &Path, settings: &FileSettings) -> Result<ExitCode> {
    let mut file = MazeFile::open(path, settings.size)?;
    write_to(None, |out| {
        while let Some(record) = file.next_usable()? {
            if let Some(route) = route(&record, &mut file) {
                let letters = route.into_iter().map(|side| side.direction().letter());
                writeln!(out, "{}", String::from_iter(letters))?;
            }
        }
        Ok(status(file.faultless))
    })
}

/// The route, or a complaint that there is none.
pub fn route(record: &Record, file: &mut MazeFile) -> Option<Vec<Side>> {
    let route = record.maze.shortest_route();
    if route.is_none() {
        file.complain(format_args!(
            "line {}: no route leads from the entrance to the exit",
            record.line
        ));
    }
    route
}
