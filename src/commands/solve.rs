//! `maze solve`: each maze's shortest route, as letters.

use std::io::Write;
use std::path::Path;
use std::process::ExitCode;

use anyhow::Result;

use super::mazer_file::MazerFile;
use super::{status, write_to};
use crate::cli::Settings;
use crate::formats::mazer::Record;
use crate::maze::Direction;

pub fn run(path: &Path, settings: &Settings) -> Result<ExitCode> {
    let mut file = MazerFile::open(path, settings.size)?;
    write_to(None, |out| {
        while let Some(record) = file.next_usable()? {
            if let Some(route) = route(&record, &mut file) {
                out.write_all(
                    &route.into_iter().map(Direction::letter).chain(*b"\n").collect::<Vec<_>>(),
                )?;
            }
        }
        Ok(status(file.sound))
    })
}

/// The route, or a complaint that there is none.
pub fn route(record: &Record, file: &mut MazerFile) -> Option<Vec<Direction>> {
    let route = record.maze.shortest_route();
    if route.is_none() {
        file.complain(format_args!(
            "line {}: no route leads from the entrance to the exit",
            record.line
        ));
    }
    route
}
