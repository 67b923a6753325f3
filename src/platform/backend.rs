//! Chooses between X11 and Wayland.

use anyhow::{Result, anyhow, bail};

use super::Platform;
use super::span::SpanningPlatform;
use super::x11::X11;
pub use super::x11::outcome;
use crate::config::{Backend, Placement, Target, VisualChoice, WindowSettings};
use crate::report::Usage;

const RECORD: &str = "or use `maze record FILE`, which needs no display";

#[cfg(feature = "wayland")]
fn wayland() -> Result<Box<dyn Platform>> {
    Ok(Box::new(super::wayland::Wayland::connect()?))
}

#[cfg(not(feature = "wayland"))]
fn wayland() -> Result<Box<dyn Platform>> {
    bail!("this maze was built without Wayland")
}

/// What the settings ask for that only X11 has, and what to use instead.
fn needs_x11(settings: &WindowSettings) -> Option<&'static str> {
    [
        (settings.target == Target::Root, "-root is for X11; on Wayland use -desktop or -saver"),
        (settings.window_id.is_some(), "-window-id is for X11; on Wayland use -window or -desktop"),
        (
            settings.visual != VisualChoice::Default,
            "-visual is for X11; on Wayland use -mono, or nothing",
        ),
        (settings.display.is_some(), "-display is for X11; on Wayland use WAYLAND_DISPLAY"),
    ]
    .into_iter()
    .find_map(|(is_asked, objection)| is_asked.then_some(objection))
}

/// The display that the flags alone call for.
pub fn connect(flags: &WindowSettings) -> Result<Box<dyn Platform>> {
    if flags.backend == Backend::Wayland {
        if let Some(objection) = needs_x11(flags) {
            bail!(Usage(objection.into()));
        }
        return wayland().map_err(|cause| anyhow!("{cause}; set WAYLAND_DISPLAY, {RECORD}"));
    }
    let no_x11 = match X11::connect(flags.display.as_deref()) {
        Ok(x11) => return Ok(Box::new(x11)),
        Err(cause) => cause,
    };
    match needs_x11(flags) {
        Some(objection) if wayland().is_ok() => bail!("{no_x11}, and {objection}"),
        None if flags.backend == Backend::Auto => wayland().map_err(|cause| {
            anyhow!("{no_x11}, and {cause}; set DISPLAY or WAYLAND_DISPLAY, {RECORD}")
        }),
        _ => bail!("{no_x11}; set DISPLAY or -display to a running X server, such as :0, {RECORD}"),
    }
}

/// The display to go on with, now that the resources and the settings file have had their say too.
pub fn reconsider(
    platform: Box<dyn Platform>,
    flags: &WindowSettings,
    settings: &WindowSettings,
) -> Result<Box<dyn Platform>> {
    let prefers_wayland = match settings.backend {
        Backend::Auto => settings.covers_monitors() && platform.is_xwayland()?,
        Backend::X11 => false,
        Backend::Wayland => flags.backend != Backend::Wayland,
    };
    let better = (prefers_wayland && needs_x11(settings).is_none()).then(wayland);
    // GNOME has no layer shell, but keeps Xwayland's wallpaper behind the windows.
    let needs_layers =
        settings.backend == Backend::Auto && settings.target == Target::Own(Placement::Desktop);
    let better = better.and_then(Result::ok).filter(|it| !needs_layers || it.can_be_wallpaper());
    let platform = better.unwrap_or(platform);
    Ok(if settings.spans { Box::new(SpanningPlatform::new(platform)) } else { platform })
}
