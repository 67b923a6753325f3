//! Reads the themes that come from terminal palettes.

use std::path::Path;

use anyhow::{Context, Result, anyhow};

use super::{Resources, ThemeSource, palettes};
use crate::formats::{Stamp, read_text};
use crate::paint::{TerminalColors, Themes};
use crate::report::reason;

const WANTED: &str = "a terminal's colour scheme, such as kitty's or alacritty's, or a file of X \
                      resources with lines like `*.color1: #cc241d`";

pub fn load(
    sources: &[ThemeSource],
    desktop: &Resources,
    stamps: &mut Vec<Stamp>,
) -> Result<Themes> {
    let mut themes = Vec::new();
    for source in sources {
        match source {
            ThemeSource::Named(named) => themes.extend(named.entries().iter().copied()),
            ThemeSource::Terminal => themes.push(of_terminal(desktop, stamps)?.theme("terminal")),
            ThemeSource::FileOrList(path, list) if !path.is_file() => {
                themes.extend(load(list, desktop, stamps)?.entries().iter().copied())
            }
            ThemeSource::File(path) | ThemeSource::FileOrList(path, _) => {
                themes.push(of_file(path, stamps)?.theme("file"))
            }
        }
    }
    Ok(Themes::of(themes))
}

fn of_file(path: &Path, stamps: &mut Vec<Stamp>) -> Result<TerminalColors> {
    stamps.push(Stamp::of(path));
    let text = read_text(path).map_err(|cause| {
        anyhow!("cannot read the theme {path:?}: {}; give -theme {WANTED}", reason(&cause))
    })?;
    let colors = palettes::read(path, text, stamps)?.or_else(|| palettes::defaults_for(path));
    colors.with_context(|| format!("the theme {path:?} has no colours; give -theme {WANTED}"))
}

fn of_terminal(desktop: &Resources, stamps: &mut Vec<Stamp>) -> Result<TerminalColors> {
    // Some desktops set a background and a foreground for every program. Those two colours are not
    // a palette, so they are used only if no terminal has one.
    let last_resort = match palettes::in_resources(desktop)? {
        (Some(colors), true) => return Ok(colors),
        (colors, _) => colors,
    };
    let places = palettes::usual_places();
    for path in &places {
        stamps.push(Stamp::of(path));
        if let Ok(text) = read_text(path)
            && let Some(colors) = palettes::read(path, text, stamps)?
        {
            return Ok(colors);
        }
    }
    last_resort.with_context(|| {
        let places = Vec::from_iter(places.iter().map(|path| path.to_string_lossy())).join(", ");
        format!(
            "found no terminal colours in the X resources or in {places}; \
             give -theme a name or a file"
        )
    })
}
