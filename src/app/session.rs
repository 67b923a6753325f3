//! From a command line to its settings, and to the display that suits them.

use std::process::ExitCode;

use anyhow::Result;

use super::clock::time_of_day;
use super::watchdog::Watchdog;
use crate::cli::Invocation;
use crate::config::{
    Resources, ServerResources, Settings, Surroundings, Task, ThemeSource, settle,
};
use crate::paint::Viewport;
use crate::platform::{self, Platform, Waker};
use crate::report::{status, warn};
use crate::show;

/// Settles them, and prints the warnings.
pub fn settings(run: &Invocation, task: Task, platform: Option<&dyn Platform>) -> Result<Settings> {
    let flags = &run.request;
    // With no display, the desktop's resources are read only for a terminal's colours.
    let wants_colors = task == Task::WriteMazes && flags.themes.contains(&ThemeSource::Terminal);
    let on_server = platform.map(Platform::resources).transpose()?;
    let on_server = on_server.or_else(|| wants_colors.then(ServerResources::default));
    let resources =
        &on_server.as_ref().map(Resources::of_desktop).unwrap_or_default().with_lines(&flags.xrm);
    let request = if task == Task::WriteMazes { flags.clone() } else { run.over(resources)? };
    let check_visual = &|visual| platform.map_or(Ok(()), |it| it.check_visual(visual));
    let is_hosted = run.context.is_hosted;
    let time_of_day = time_of_day();
    let surroundings = Surroundings { task, resources, is_hosted, time_of_day, check_visual };
    let (settings, warnings) = settle(request, &surroundings)?;
    warnings.iter().for_each(warn);
    Ok(settings)
}

/// Runs `session`, puts its failure in a user's terms, and gives the exit status.
pub fn with_display(
    invocation: &Invocation,
    task: Task,
    waker: &Waker,
    session: impl FnOnce(Settings, &mut dyn Platform) -> Result<()>,
) -> Result<ExitCode> {
    let flags = &invocation.request.window;
    let silent = || {
        warn("the display has not answered within -duration; run maze again once it does");
        1
    };
    let connecting = Watchdog::start(waker, invocation.request.show.timing.duration, silent)?;
    let first = platform::connect(flags)?;
    drop(connecting);
    let mut faultless = true;
    platform::outcome(settings(invocation, task, Some(&*first)).and_then(|settings| {
        faultless = settings.faultless;
        let overdue = move || i32::from(!faultless);
        let _showing = Watchdog::start(waker, settings.show.timing.duration, overdue)?;
        let mut platform = platform::reconsider(first, flags, &settings.window)?;
        session(settings, &mut *platform)
    }))?;
    Ok(status(faultless))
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
