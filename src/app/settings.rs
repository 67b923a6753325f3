//! From a command line, and all that it names, to its settings.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::clock::time_of_day;
use crate::cli::Invocation;
use crate::config::{
    Resources, ServerResources, Settings, Surroundings, Task, ThemeSource, settle,
};
use crate::formats::{Album, Stamp, check_not_an_input};
use crate::paint::Viewport;
use crate::platform::Platform;
use crate::report::warn;
use crate::show;

/// The settings of a command that writes its output without a display. It prints the warnings.
pub fn settings(run: &Invocation, task: Task) -> Result<Settings> {
    let mut stamps = Vec::new();
    let settings = read_settings(run, task, None, &mut stamps)?;
    let operand = Path::new(&run.operand);
    let mut inputs = Vec::from_iter(settings.inputs.iter().map(PathBuf::as_path));
    inputs.extend(stamps.iter().map(|stamp| stamp.path.as_path()));
    if let Some(Album::Files(photos)) = &settings.show.maze.album {
        inputs.extend(photos.iter().map(PathBuf::as_path));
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

pub(super) fn read_settings(
    run: &Invocation,
    task: Task,
    platform: Option<&dyn Platform>,
    stamps: &mut Vec<Stamp>,
) -> Result<Settings> {
    let flags = &run.request;
    // With no display, the desktop's resources are read only for a terminal's colours.
    let wants_colors = task == Task::WriteMazes && flags.themes.contains(&ThemeSource::Terminal);
    let on_server = platform.map(Platform::resources).transpose()?;
    let on_server = on_server.or_else(|| wants_colors.then(ServerResources::default));
    let desktop = on_server.map(|server| Resources::of_desktop(&server, stamps));
    let resources = &desktop.unwrap_or_default().with_lines(&flags.xrm);
    let request = match task {
        Task::WriteMazes => flags.clone(),
        _ => run.over(resources, &run.keys(stamps)?),
    };
    let check_visual = &|visual| platform.map_or(Ok(()), |it| it.check_visual(visual));
    let is_hosted = run.context.is_hosted;
    let time_of_day = time_of_day();
    let surroundings = Surroundings { task, resources, is_hosted, time_of_day, check_visual };
    let (settings, warnings) = settle(request, &surroundings, stamps)?;
    warnings.iter().for_each(warn);
    Ok(settings)
}

/// Finds out, once the size is known, whether the mazes can be laid out as asked.
pub fn check_layout(settings: &Settings, viewport: &Viewport) -> Result<()> {
    match show::check_layout(&settings.show, viewport) {
        Err(error) if !settings.insists_on_layout => {
            warn(format_args!("{error}; going on without it"))
        }
        result => result?,
    }
    Ok(())
}
