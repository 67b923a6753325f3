//! `maze check`: a file's faults, and then its figures.

use std::collections::{BTreeMap, HashSet};
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use anyhow::Result;
use serde_json::json;

use super::mazer_file::MazerFile;
use super::{status, write_to};
use crate::cli::Settings;
use crate::formats::mazer::{self, Fault, Record};
use crate::maze::Dimensions;
use crate::maze::survey::Survey;

#[derive(Default)]
struct Summary {
    records: u64,
    faulty: u64,
    sizes: BTreeMap<Dimensions, u64>,
    seen: HashSet<[u64; 2]>,
    duplicates: u64,
    rooms: usize,
    dead_ends: usize,
    /// How many mazes have a shortest route of each length.
    routes: BTreeMap<usize, u64>,
}

pub fn run(path: &Path, settings: &Settings) -> Result<ExitCode> {
    let mut file = MazerFile::open(path, settings.size)?;
    let mut summary = Summary::default();
    // Faults are written as they are found, so that memory does not follow their number.
    let mut separator = "{\"faults\":[";
    write_to(None, |out| {
        while let Some(record) = file.next()? {
            for fault in summary.add(record) {
                if settings.json {
                    write!(
                        out,
                        "{}{}",
                        std::mem::replace(&mut separator, ","),
                        fault_json(&fault)
                    )?;
                } else {
                    writeln!(out, "{fault}")?;
                }
            }
        }
        if settings.json {
            let opening = if summary.faulty == 0 { separator } else { "" };
            writeln!(out, "{opening}],{}", &summary.json().to_string()[1..])?;
        } else {
            summary.write(out)?;
        }
        Ok(status(summary.faulty == 0))
    })
}

fn fault_json(fault: &Fault) -> serde_json::Value {
    let (column, row) = fault.position.unzip();
    json!({ "line": fault.line, "room": fault.room, "column": column, "row": row, "fault": fault.kind.code(), "message": fault.detail })
}

impl Summary {
    fn add(&mut self, record: Result<Record, Fault>) -> Vec<Fault> {
        let faults = record.map_or_else(|fault| vec![fault], |record| self.measure(record));
        self.records += 1;
        self.faulty += u64::from(!faults.is_empty());
        faults
    }

    fn measure(&mut self, record: Record) -> Vec<Fault> {
        let (maze, survey) = (&record.maze, Survey::of(&record.maze.grid));
        let faults = record.faults(&survey);
        *self.sizes.entry(maze.grid.dimensions()).or_default() += 1;
        self.rooms += maze.grid.len();
        self.dead_ends += survey.dead_ends;
        if let Some(route) = maze.shortest_route() {
            *self.routes.entry(route.len()).or_default() += 1;
        }
        let gates = record.has_gates().then(|| format!("{:?}{:?}", maze.entrance, maze.exit));
        let mut identity = mazer::into_record(record.maze.grid);
        identity.extend(gates.unwrap_or_default().bytes());
        self.duplicates += u64::from(!self.seen.insert(mazer::fingerprint(&identity)));
        faults
    }

    fn dead_end_share(&self) -> Option<f64> {
        (self.rooms > 0).then(|| self.dead_ends as f64 / self.rooms as f64)
    }

    /// The least, the mean and the most.
    fn route_lengths(&self) -> Option<(usize, f64, usize)> {
        let moves: f64 =
            self.routes.iter().map(|(&length, &mazes)| length as f64 * mazes as f64).sum();
        let mean = moves / self.routes.values().sum::<u64>() as f64;
        Some((*self.routes.keys().next()?, mean, *self.routes.keys().next_back()?))
    }

    fn json(&self) -> serde_json::Value {
        let sizes = self
            .sizes
            .iter()
            .map(|(size, count)| json!({ "cols": size.cols, "rows": size.rows, "count": count }));
        json!({
            "count": self.records,
            "faulty": self.faulty,
            "sizes": sizes.collect::<Vec<_>>(),
            "duplicates": self.duplicates,
            "dead_end_share": self.dead_end_share(),
            "solution_length": self.route_lengths().map(|(min, mean, max)| json!({ "min": min, "mean": mean, "max": max })),
        })
    }

    fn write(&self, out: &mut impl Write) -> io::Result<()> {
        writeln!(out, "mazes:       {}", self.records)?;
        writeln!(out, "faulty:      {}", self.faulty)?;
        let named = |(size, count): (&Dimensions, &u64)| {
            if self.sizes.len() == 1 { size.to_string() } else { format!("{size} ({count})") }
        };
        if let Some(share) = self.dead_end_share() {
            writeln!(
                out,
                "size:        {}",
                self.sizes.iter().map(named).collect::<Vec<_>>().join(", ")
            )?;
            writeln!(out, "duplicates:  {}", self.duplicates)?;
            writeln!(out, "dead ends:   {:.1}% of rooms", 100.0 * share)?;
        }
        if let Some((least, mean, most)) = self.route_lengths() {
            writeln!(out, "solutions:   {least} to {most} moves, {mean:.1} on average")?;
        }
        Ok(())
    }
}
