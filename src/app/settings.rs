//! Turns the layers of settings into the final settings, and prints the warnings.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::clock::time_of_day;
use crate::cli::{Invocation, Layers};
use crate::config::{
    Resources, ServerResources, Settings, Surroundings, Task, ThemeSource, settle,
};
use crate::formats::{Album, Cancellation, Stamp, check_not_an_input};
use crate::paint::Viewport;
use crate::report::warn;
use crate::show;

/// The settings of a command that writes its output without a display.
pub fn settings(run: &Invocation, layers: &Layers, task: Task) -> Result<Settings> {
    let mut stamps = Vec::new();
    let request = layers.merge(None);
    // The desktop's resources are read only for a terminal's colours.
    let desktop = match task {
        Task::WriteMazes if request.themes.iter().any(ThemeSource::has_terminal) => {
            Resources::of_desktop(&ServerResources::default(), &mut stamps)
        }
        _ => Resources::default(),
    };
    let resources = &desktop.with_lines(&request.xrm);
    let cancellation = &Cancellation::default();
    let settings =
        settle_and_warn(layers, &surroundings(run, task, resources, cancellation), &mut stamps)?;

    let operand = Path::new(&run.operand);
    let mut inputs = Vec::from_iter(settings.inputs.iter().map(PathBuf::as_path));
    inputs.extend(stamps.iter().map(|stamp| stamp.path.as_path()));
    if let Some(Album::Many(photos)) = &settings.show.maze.album {
        inputs.extend(photos.files.iter().map(PathBuf::as_path));
    }
    let output = if task == Task::Record {
        operand
    } else {
        inputs.push(operand);
        settings.files.output.as_deref().unwrap_or(Path::new("-"))
    };
    check_not_an_input(output, inputs)?;
    Ok(settings)
}

pub(super) fn surroundings<'a>(
    run: &Invocation,
    task: Task,
    resources: &'a Resources,
    cancellation: &'a Cancellation,
) -> Surroundings<'a> {
    let is_hosted = run.context.is_hosted;
    Surroundings {
        task,
        resources,
        is_hosted,
        time_of_day: time_of_day(),
        running: None,
        cancellation,
    }
}

pub(super) fn settle_and_warn(
    layers: &Layers,
    surroundings: &Surroundings,
    stamps: &mut Vec<Stamp>,
) -> Result<Settings> {
    let (settings, warnings) = settle(&|photos| layers.merge(photos), surroundings, stamps)?;
    surroundings.cancellation.check()?;
    warnings.iter().for_each(warn);
    layers.ignored_flags(&settings).iter().for_each(warn);
    Ok(settings)
}

/// The settings as far as they are known without reading any of the files that they name.
pub(super) fn provisional(layers: &Layers, surroundings: &Surroundings) -> Result<Settings> {
    Ok(settle(&|_| layers.merge(None).without_inputs(), surroundings, &mut Vec::new())?.0)
}

/// Checks that the mazes can be laid out as requested, now that the viewport's size is known.
pub fn check_layout(settings: &Settings, viewport: &Viewport) -> Result<()> {
    if settings.is_bad_layout_fatal {
        return Ok(show::check_layout(&settings.show, viewport)?);
    }
    warn_of_bad_layout(settings, viewport);
    Ok(())
}

pub fn warn_of_bad_layout(settings: &Settings, viewport: &Viewport) {
    if let Err(error) = show::check_layout(&settings.show, viewport) {
        warn(format_args!("{error} (for now, that setting is ignored)"));
    }
}
