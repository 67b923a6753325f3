//! Reads the directory of pictures that the user has chosen in xscreensaver's own settings.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use super::folders;
use crate::formats::{Stamp, read_text};

const ADVICE: &str = "choose one on the Advanced tab of xscreensaver-settings";

pub fn image_directory(stamps: &mut Vec<Stamp>) -> Result<PathBuf> {
    let file = folders::home().unwrap_or_default().join(".xscreensaver");
    stamps.push(Stamp::of(&file));
    let text = read_text(&file).unwrap_or_default();
    let pairs = text.lines().filter_map(|line| line.split_once(':'));
    let mut values = pairs.filter(|(key, _)| key.trim().eq_ignore_ascii_case("imageDirectory"));
    let written = values.next_back().map(|(_, value)| value.trim()).filter(|it| !it.is_empty());
    let written =
        written.with_context(|| format!("xscreensaver has no directory of pictures; {ADVICE}"))?;
    ensure!(
        !written.contains("://"),
        "xscreensaver takes its pictures from {written:?}, which is not a directory; {ADVICE}"
    );
    Ok(folders::named_in(&file, written))
}
