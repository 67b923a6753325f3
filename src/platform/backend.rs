//! Chooses between X11 and Wayland.

use anyhow::{Result, anyhow, bail};

use super::Platform;
use super::span::SpanningPlatform;
use super::x11::X11;
pub use super::x11::explain_display_error;
use crate::config::{Backend, Placement, Target, VisualChoice, WindowSettings};
use crate::report::Usage;

const RECORD: &str = "or use `maze record FILE`, which needs no display";

#[cfg(feature = "wayland")]
fn wayland() -> Result<Box<dyn Platform>> {
    Ok(Box::new(super::wayland::Wayland::connect()?))
}

#[cfg(not(feature = "wayland"))]
fn wayland() -> Result<Box<dyn Platform>> {
    bail!("this copy of maze was built without Wayland")
}

/// If the settings use an option that only X11 supports, returns a message that names the option
/// and its Wayland alternative.
fn needs_x11(settings: &WindowSettings) -> Option<&'static str> {
    [
        (settings.target == Target::Root, "-root is for X11; on Wayland use -desktop or -saver"),
        (settings.window_id.is_some(), "-window-id is for X11; on Wayland use -window or -desktop"),
        (
            settings.visual != VisualChoice::Default,
            "-visual is for X11; on Wayland leave it out, or use -mono",
        ),
        (settings.display.is_some(), "-display is for X11; on Wayland use WAYLAND_DISPLAY"),
    ]
    .into_iter()
    .find_map(|(is_asked, message)| is_asked.then_some(message))
}

/// Connects to a display server, chosen from the command-line flags alone.
pub fn connect(flags: &WindowSettings) -> Result<Box<dyn Platform>> {
    if flags.backend == Backend::Wayland {
        if let Some(message) = needs_x11(flags) {
            bail!(Usage(message.into()));
        }
        return wayland().map_err(|cause| anyhow!("{cause}; set WAYLAND_DISPLAY, {RECORD}"));
    }
    let no_x11 = match X11::connect(flags.display.as_deref()) {
        Ok(x11) => return Ok(Box::new(x11)),
        Err(cause) => cause,
    };
    match needs_x11(flags) {
        Some(message) if wayland().is_ok() => bail!("{no_x11}, and {message}"),
        None if flags.backend == Backend::Auto => wayland().map_err(|cause| {
            anyhow!("{no_x11}, and {cause}; set DISPLAY or WAYLAND_DISPLAY, {RECORD}")
        }),
        _ => bail!("{no_x11}; set DISPLAY or -display to a running X server, such as :0, {RECORD}"),
    }
}

/// Chooses the display server again, now that the X resources and the settings file have been read.
/// This may switch from X11 to Wayland.
pub fn choose_backend_again(
    mut platform: Box<dyn Platform>,
    flags: &WindowSettings,
    settings: &WindowSettings,
) -> Result<Box<dyn Platform>> {
    let prefers_wayland = match settings.backend {
        Backend::Auto => settings.covers_monitors() && platform.is_xwayland()?,
        Backend::X11 => false,
        Backend::Wayland => flags.backend != Backend::Wayland,
    };
    // GNOME has no layer shell, but keeps Xwayland's wallpaper behind the windows.
    let needs_layers =
        settings.backend == Backend::Auto && settings.target == Target::Own(Placement::Desktop);
    if prefers_wayland
        && needs_x11(settings).is_none()
        && let Ok(compositor) = wayland()
        && (!needs_layers || compositor.can_be_wallpaper())
    {
        platform = compositor;
    }
    Ok(if settings.spans { Box::new(SpanningPlatform::new(platform)) } else { platform })
}
