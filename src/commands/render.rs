//! `maze render`: a file's mazes, drawn or converted.

use std::path::Path;
use std::process::ExitCode;

use anyhow::{Result, bail};

use super::export::{Exporter, check_options};
use super::maze_file::MazeFile;
use super::writing::{extension, write_to};
use crate::cli::Invocation;
use crate::config::Format;
use crate::report::{Usage, status, warn};

pub fn run(path: &Path, invocation: &Invocation) -> Result<ExitCode> {
    let settings = &invocation.arguments.files;
    let output = settings.output.as_deref();
    let format = settings.format.map_or_else(|| format_of(output), Ok)?;
    check_options(format, invocation)?;
    let mut file = MazeFile::open(path, settings.reading())?;
    write_to(output, |out| {
        let (mut exporter, mut has_warned) = (Exporter::new(format, invocation, 0, out)?, false);
        while settings.index.is_none_or(|index| file.records < index)
            && let Some(record) = file.next()?
        {
            let wanted = settings.index.is_none_or(|index| index == file.records);
            let Some(record) = wanted.then(|| file.vet(record)).flatten() else { continue };
            if exporter.written == 0 || !format.is_picture() {
                if settings.solution {
                    file.route(&record);
                }
                exporter.write(record.maze, record.is_tiled, out)?;
            } else if !std::mem::replace(&mut has_warned, true) {
                warn(format_args!(
                    "{} holds more than one maze, and a picture shows the first; -index N picks \
                     another",
                    file.name
                ));
            }
        }
        match settings.index {
            _ if exporter.written > 0 => exporter.finish(out).map(|()| status(file.faultless)),
            Some(index) if index > file.records => {
                bail!("{} has no record {index}; it has {}", file.name, file.records)
            }
            Some(index) => {
                bail!("record {index} of {} cannot be drawn; mend it, or pick another", file.name)
            }
            None => file.fail_as_empty(),
        }
    })
}

fn format_of(output: Option<&Path>) -> Result<Format, Usage> {
    match output.map(extension).unwrap_or_default().as_str() {
        "" => Ok(Format::Text),
        other => Format::of_extension(other).ok_or_else(|| {
            Usage(format!(
                "cannot tell the format from .{other}; use .txt, .json, .svg, .png or \
                           .pdf, or give -format"
            ))
        }),
    }
}
