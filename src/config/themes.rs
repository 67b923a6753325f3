//! Reads the themes that come from terminal palettes.

use anyhow::{Result, anyhow, ensure};

use super::{Request, Resources};
use crate::catalog::Choice;
use crate::config::ThemeSource;
use crate::report::reason;

const WANTED: &str = "lines such as `*.color1: #cc241d` and `*.background: #1d2021`";

pub fn load(request: &mut Request, desktop: &Resources) -> Result<()> {
    let mut themes = Vec::new();
    for source in &request.themes {
        match source {
            ThemeSource::Named(named) => themes.extend(named.entries()),
            ThemeSource::Terminal => {
                let colors = desktop.terminal_colors();
                ensure!(
                    !colors.is_empty(),
                    "the X resources hold no terminal colours; give -theme a file of {WANTED}"
                );
                themes.push(colors.theme("terminal"));
            }
            ThemeSource::File(path) => {
                let file = Resources::of_file(path).map_err(|cause| {
                    let cause = reason(&cause);
                    anyhow!("cannot read the theme {path:?}: {cause}; name a file of {WANTED}")
                })?;
                let colors = file.terminal_colors();
                ensure!(
                    !colors.is_empty(),
                    "the theme {path:?} holds no colours; it needs {WANTED}"
                );
                themes.push(colors.theme("file"));
            }
        }
    }
    if !themes.is_empty() {
        request.show.look.themes = Choice::of(themes);
    }
    Ok(())
}
