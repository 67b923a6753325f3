//! `maze render`: a file's mazes, drawn or converted.

use std::path::Path;
use std::process::ExitCode;

use anyhow::{Result, bail};

use crate::app;
use crate::cli::Invocation;
use crate::config::Task;
use crate::formats::{Format, Incomplete, MazeFile, Writer, extension, write_to};
use crate::report::{Reported, Usage, usage, warn};

pub fn run(invocation: &Invocation) -> Result<ExitCode> {
    let layers = invocation.layers_without_display()?;
    let asked = layers.merge(None).files;
    let format = asked.format.map_or_else(|| format_of(asked.output.as_deref()), Ok)?;
    let settings = app::settings(invocation, &layers.for_format(format)?, Task::WriteMazes)?.files;
    let output = settings.output.as_deref();
    let mut file = MazeFile::open(Path::new(&invocation.operand), settings.read_options)?;
    write_to(output, |out| {
        let mut writer = Writer::new(format, &settings.write_options, out)?;
        let mut has_warned = false;
        while settings.index.is_none_or(|index| file.records < index)
            && let Some(record) = file.next()?
        {
            if settings.index.is_some_and(|index| index != file.records) {
                continue;
            }
            let Some(record) = file.report_faults(record) else {
                continue;
            };
            if writer.written == 0 || !format.medium.holds_one() {
                if settings.write_options.solution {
                    file.route(&record);
                }
                writer.write(record.maze, record.is_tiled, out)?;
            } else if !std::mem::replace(&mut has_warned, true) {
                warn(format_args!(
                    "{} holds more than one maze, and a picture shows only the first; use \
                     -index N to pick another",
                    file.name
                ));
            }
        }
        let MazeFile { ref name, records, .. } = file;
        match settings.index {
            _ if writer.written > 0 => {
                writer.finish(out)?;
                Incomplete::if_faulty(!file.faultless)
            }
            _ if !file.faultless && settings.index.is_none_or(|it| it <= records) => {
                Err(Reported.into())
            }
            Some(index) if index > records => {
                bail!("{name} has no record {index}; it has {records}")
            }
            _ => file.fail_as_empty(),
        }
    })?;
    Ok(ExitCode::SUCCESS)
}

fn format_of(output: Option<&Path>) -> Result<&'static Format, Usage> {
    let fix = "use .txt, .json, .svg, .png or .pdf, or give -format";
    match output.map(extension).unwrap_or_default().as_str() {
        "" => Ok(Format::TEXT),
        other => Format::of_extension(other)
            .ok_or_else(|| usage!("cannot tell the format from .{other}; {fix}")),
    }
}
