//! `maze solve`: each maze's shortest route.

use std::io::Write;
use std::path::Path;
use std::process::ExitCode;

use anyhow::Result;
use serde::Serialize;

use crate::config::FileSettings;
use crate::formats::{Fault, FaultKind, MazeFile, Record, write_to};
use crate::maze::{Maze, Shape, Side, Survey, route};
use crate::report::status;

/// A line of `-json`.
#[derive(Serialize)]
struct Answer {
    index: u64,
    moves: Option<usize>,
    route: Option<String>,
    cells: Option<Vec<usize>>,
    fault: Option<FaultKind>,
}

pub fn run(path: &Path, settings: &FileSettings) -> Result<ExitCode> {
    let mut file = MazeFile::open(path, settings.read_options)?;
    write_to(None, |out| {
        while let Some(record) = file.next()? {
            let fault = if settings.json { first_fault(&record) } else { None };
            let record = file.report_faults(record);
            let solved = record.as_ref().and_then(|it| Some((&it.maze, file.route(it)?)));
            if settings.json {
                let answer = Answer {
                    index: file.records,
                    moves: solved.as_ref().map(|(_, route)| route.len()),
                    route: solved.as_ref().and_then(|(maze, route)| letters(maze, route)),
                    cells: solved.as_ref().map(|(maze, route)| cells(maze, route)),
                    fault: fault.or(solved.is_none().then_some(FaultKind::NoRoute)),
                };
                writeln!(out, "{}", serde_json::to_string(&answer)?)?;
            } else if let Some((maze, route)) = solved {
                let numbers = || Vec::from_iter(cells(maze, &route).iter().map(usize::to_string));
                writeln!(out, "{}", letters(maze, &route).unwrap_or_else(|| numbers().join(" ")))?;
            }
        }
        Ok(())
    })?;
    Ok(status(file.faultless))
}

/// The record's first fault. A loop does not count, because a maze with loops can still be solved.
fn first_fault(record: &Result<Record, Fault>) -> Option<FaultKind> {
    let record = match record {
        Ok(record) => record,
        Err(fault) => return Some(fault.kind),
    };
    let faults = record.faults(&Survey::of(&record.maze.grid));
    faults.into_iter().map(|fault| fault.kind).find(|&kind| kind != FaultKind::Loop)
}

fn letters(maze: &Maze, route: &[Side]) -> Option<String> {
    let letters = route.iter().map(|side| side.direction().letter());
    (maze.grid.shape() == Shape::SQUARE).then(|| letters.collect())
}

/// The numbers of the route's cells, both ends included.
fn cells(maze: &Maze, route: &[Side]) -> Vec<usize> {
    let onward = route::cells(&maze.grid, maze.entrance.cell, route);
    [maze.entrance.cell].into_iter().chain(onward).map(|cell| cell.index()).collect()
}
