//! `maze check`: prints the faults in a file, and then statistics about its mazes.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use anyhow::Result;
use serde::Serialize;

use crate::config::FileSettings;
use crate::formats::mazes::{json, mazer};
use crate::formats::{DuplicateFilter, Fault, MazeFile, Record, write_to};
use crate::maze::{Difficulty, Dimensions, Effort, Survey, Topology};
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
    /// How many mazes have each difficulty score.
    scores: BTreeMap<usize, u64>,
    /// This field and the next two are sums over all the mazes that have a route.
    reach: f64,
    decisions: usize,
    false_leads: usize,
}

pub fn run(path: &Path, settings: &FileSettings) -> Result<ExitCode> {
    let mut file = MazeFile::open(path, settings.read_options)?;
    let mut summary = Summary::default();
    // Faults are written as they are found, so that memory use does not grow with their number.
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
        Ok(())
    })?;
    Ok(status(summary.faulty == 0))
}

/// The fields that `-json` prints after the list of faults.
#[derive(Serialize)]
struct JsonSummary {
    count: u64,
    faulty: u64,
    sizes: Vec<SizeCount>,
    duplicates: u64,
    dead_end_share: Option<f64>,
    solution_length: Option<Spread>,
    difficulty: Option<DifficultyReport>,
}

/// The difficulty of a file's mazes. Each field except `score` describes the average maze.
#[derive(Serialize)]
struct DifficultyReport {
    level: &'static str,
    score: Spread,
    reach: f64,
    decisions: f64,
    false_leads: f64,
}

#[derive(Serialize)]
struct SizeCount {
    cols: u32,
    rows: u32,
    count: u64,
}

#[derive(Serialize)]
struct Spread {
    min: usize,
    mean: f64,
    max: usize,
}

impl Spread {
    /// `counts` says how many mazes have each value. Returns `None` if it is empty.
    fn of(counts: &BTreeMap<usize, u64>) -> Option<Self> {
        let sum: f64 = counts.iter().map(|(&figure, &mazes)| figure as f64 * mazes as f64).sum();
        let mean = sum / counts.values().sum::<u64>() as f64;
        Some(Self { min: *counts.keys().next()?, mean, max: *counts.keys().next_back()? })
    }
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
            let effort = Effort::of(maze, &route);
            *self.routes.entry(effort.moves).or_default() += 1;
            *self.scores.entry(effort.score() as usize).or_default() += 1;
            self.reach += f64::from(effort.route_coverage);
            self.decisions += effort.decisions;
            self.false_leads += effort.false_leads;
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

    fn difficulty(&self) -> Option<DifficultyReport> {
        let score = Spread::of(&self.scores)?;
        let mazes = self.scores.values().sum::<u64>() as f64;
        Some(DifficultyReport {
            level: Difficulty::name_for(score.mean as u32),
            score,
            reach: self.reach / mazes,
            decisions: self.decisions as f64 / mazes,
            false_leads: self.false_leads as f64 / mazes,
        })
    }

    fn report(&self) -> JsonSummary {
        let size = |(&Dimensions { cols, rows }, &count)| SizeCount { cols, rows, count };
        JsonSummary {
            count: self.records,
            faulty: self.faulty,
            sizes: self.sizes.iter().map(size).collect(),
            duplicates: self.duplicates,
            dead_end_share: self.dead_end_share(),
            solution_length: Spread::of(&self.routes),
            difficulty: self.difficulty(),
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
        if let Some(Spread { min, mean, max }) = Spread::of(&self.routes) {
            writeln!(out, "solutions:   {min} to {max} moves, {mean:.1} on average")?;
        }
        if let Some(DifficultyReport { level, score, reach, decisions, false_leads }) =
            self.difficulty()
        {
            let Spread { min, mean, max } = score;
            writeln!(
                out,
                "difficulty:  {min} to {max} points, {mean:.0} on average, which is {level}"
            )?;
            let reach = 100.0 * reach;
            writeln!(
                out,
                "routes:      {reach:.0}% reach, {decisions:.1} decisions, {false_leads:.0} moves of false leads"
            )?;
        }
        Ok(())
    }
}
