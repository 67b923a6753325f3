//! `maze check`: a file's faults, and then its figures.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use anyhow::Result;
use serde::Serialize;

use crate::config::FileSettings;
use crate::formats::{DuplicateFilter, Fault, MazeFile, Record, json, mazer, write_to};
use crate::maze::{Dimensions, Survey, Topology};
use crate::report::status;

#[derive(Default)]
struct Summary {
    records: u64,
    faulty: u64,
    sizes: BTreeMap<Dimensions, u64>,
    seen: DuplicateFilter,
    duplicates: u64,
    rooms: usize,
    dead_ends: usize,
    /// How many mazes have a shortest route of each length.
    routes: BTreeMap<usize, u64>,
}

pub fn run(path: &Path, settings: &FileSettings) -> Result<ExitCode> {
    let mut file = MazeFile::open(path, settings.reading)?;
    let mut summary = Summary::default();
    // Faults are written as they are found, so that memory does not follow their number.
    let mut separator = "{\"faults\":[";
    write_to(None, |out| {
        while let Some(record) = file.next()? {
            for fault in summary.add(record) {
                if settings.json {
                    let separator = std::mem::replace(&mut separator, ",");
                    write!(out, "{separator}{}", serde_json::to_string(&fault)?)?;
                } else {
                    writeln!(out, "{fault}")?;
                }
            }
        }
        if settings.json {
            let opening = if summary.faulty == 0 { separator } else { "" };
            writeln!(out, "{opening}],{}", &serde_json::to_string(&summary.report())?[1..])?;
        } else {
            summary.write(out)?;
        }
        Ok(status(summary.faulty == 0))
    })
}

/// The rest of `-json`.
#[derive(Serialize)]
struct Report {
    count: u64,
    faulty: u64,
    sizes: Vec<SizeCount>,
    duplicates: u64,
    dead_end_share: Option<f64>,
    solution_length: Option<RouteLengths>,
}

#[derive(Serialize)]
struct SizeCount {
    cols: u32,
    rows: u32,
    count: u64,
}

#[derive(Serialize)]
struct RouteLengths {
    min: usize,
    mean: f64,
    max: usize,
}

impl Summary {
    fn add(&mut self, record: Result<Record, Fault>) -> Vec<Fault> {
        let faults = record.map_or_else(|fault| vec![fault], |record| self.measure(record));
        self.records += 1;
        self.faulty += u64::from(!faults.is_empty());
        faults
    }

    fn measure(&mut self, record: Record) -> Vec<Fault> {
        let maze = &record.maze;
        let survey = Survey::of(&record.maze.grid);
        let mut faults = record.faults(&survey);
        *self.sizes.entry(maze.grid.dimensions()).or_default() += 1;
        self.rooms += maze.grid.rooms().count();
        self.dead_ends += survey.dead_ends;
        if let Some(route) = maze.shortest_route() {
            *self.routes.entry(route.len()).or_default() += 1;
        } else if !record.is_mazer() {
            faults.push(Fault::no_route(record.line));
        }
        let gates = record.has_gates().then(|| format!("{:?}{:?}", maze.entrance, maze.exit));
        let is_new = self.seen.admits(&|out| {
            out.write_all(gates.as_deref().unwrap_or_default().as_bytes())?;
            match maze.grid.square() {
                Some(grid) => out.write_all(&mazer::record_of(grid)),
                None => json::write(maze, out),
            }
        });
        self.duplicates += u64::from(!is_new);
        faults
    }

    fn dead_end_share(&self) -> Option<f64> {
        (self.rooms > 0).then(|| self.dead_ends as f64 / self.rooms as f64)
    }

    fn route_lengths(&self) -> Option<RouteLengths> {
        let moves: f64 =
            self.routes.iter().map(|(&length, &mazes)| length as f64 * mazes as f64).sum();
        let mean = moves / self.routes.values().sum::<u64>() as f64;
        let mut lengths = self.routes.keys().copied();
        Some(RouteLengths { min: lengths.clone().next()?, mean, max: lengths.next_back()? })
    }

    fn report(&self) -> Report {
        let size = |(&Dimensions { cols, rows }, &count)| SizeCount { cols, rows, count };
        Report {
            count: self.records,
            faulty: self.faulty,
            sizes: self.sizes.iter().map(size).collect(),
            duplicates: self.duplicates,
            dead_end_share: self.dead_end_share(),
            solution_length: self.route_lengths(),
        }
    }

    fn write(&self, out: &mut impl Write) -> io::Result<()> {
        writeln!(out, "mazes:       {}", self.records)?;
        writeln!(out, "faulty:      {}", self.faulty)?;
        let named = |(size, count): (&Dimensions, &u64)| {
            if self.sizes.len() == 1 { size.to_string() } else { format!("{size} ({count})") }
        };
        if let Some(share) = self.dead_end_share() {
            let sizes = Vec::from_iter(self.sizes.iter().map(named));
            writeln!(out, "size:        {}", sizes.join(", "))?;
            writeln!(out, "duplicates:  {}", self.duplicates)?;
            writeln!(out, "dead ends:   {:.1}% of rooms", 100.0 * share)?;
        }
        if let Some(RouteLengths { min, mean, max }) = self.route_lengths() {
            writeln!(out, "solutions:   {min} to {max} moves, {mean:.1} on average")?;
        }
        Ok(())
    }
}
