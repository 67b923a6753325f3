//! Reads the themes that come from terminal palettes.

use std::io;
use std::path::Path;

use anyhow::{Result, anyhow, ensure};

use super::{Request, Resources, ThemeSource, terminal_files};
use crate::catalog::Choice;
use crate::formats::{Stamp, read_text};
use crate::paint::TerminalColors;
use crate::report::reason;

const WANTED: &str = "a file of kitty's, alacritty's, foot's, ghostty's or pywal's, or one of lines \
                      such as `*.color1: #cc241d`";

pub fn load(request: &mut Request, desktop: &Resources, stamps: &mut Vec<Stamp>) -> Result<()> {
    let mut themes = Vec::new();
    for source in &request.themes {
        match source {
            ThemeSource::Named(named) => themes.extend(named.entries()),
            ThemeSource::Terminal => themes.push(of_terminal(desktop, stamps)?.theme("terminal")),
            ThemeSource::File(path) => {
                let colors = of_file(path, stamps).map_err(|cause| {
                    anyhow!("cannot read the theme {path:?}: {}; name {WANTED}", reason(&cause))
                })?;
                ensure!(!colors.is_empty(), "the theme {path:?} holds no colours; name {WANTED}");
                themes.push(colors.theme("file"));
            }
        }
    }
    if !themes.is_empty() {
        request.show.look.themes = Choice::of(themes);
    }
    Ok(())
}

fn of_file(path: &Path, stamps: &mut Vec<Stamp>) -> io::Result<TerminalColors> {
    stamps.push(Stamp::of(path));
    let text = read_text(path)?;
    let colors = terminal_files::colors_in(path, &text, stamps);
    Ok(if colors.is_empty() {
        Resources::of_text(path, &text, stamps).terminal_colors()
    } else {
        colors
    })
}

fn of_terminal(desktop: &Resources, stamps: &mut Vec<Stamp>) -> Result<TerminalColors> {
    let places = terminal_files::usual_places();
    let in_files = places.iter().filter_map(|path| {
        stamps.push(Stamp::of(path));
        Some(terminal_files::colors_in(path, &read_text(path).ok()?, stamps))
    });
    let mut candidates = [desktop.terminal_colors()].into_iter().chain(in_files);
    candidates.find(|colors| !colors.is_empty()).ok_or_else(|| {
        let places = Vec::from_iter(places.iter().map(|path| path.to_string_lossy())).join(", ");
        anyhow!(
            "found no terminal colours in the X resources, {places}; give -theme a name or a file"
        )
    })
}
