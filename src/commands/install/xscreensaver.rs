//! The changes that `-user` and `-select` make to `~/.xscreensaver`. A running daemon reads that file again
//! whenever it blanks the screen.

use std::fs;
use std::io::ErrorKind;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::{REMOVE, perform, unreadable, write};
use crate::cli::Dialog;
use crate::config::InstallSettings;
use crate::formats::print_line;
use crate::hosts::{Places, SaverChoice, entries, saver_list};

/// Where distributions keep xscreensaver's stock list of hacks.
const STOCK_LISTS: [&str; 3] = [
    "/etc/X11/app-defaults/XScreenSaver",
    "/usr/share/X11/app-defaults/XScreenSaver",
    "/usr/lib/X11/app-defaults/XScreenSaver",
];

/// The programs that get an entry in `~/.xscreensaver`.
pub const LISTED: [Dialog; 2] = [Dialog::Full, Dialog::Tour];

/// The file's contents, which are empty if there is no such file.
fn read(path: &Path) -> Result<Vec<u8>> {
    match fs::read(path) {
        Err(cause) if cause.kind() == ErrorKind::NotFound => Ok(Vec::new()),
        result => result.map_err(|cause| unreadable(path, &cause)),
    }
}

/// The choice that makes one of our programs the only screensaver, if the file lists that program.
fn only(dialog: Dialog, text: &[u8]) -> Option<SaverChoice> {
    saver_list::index_of(text, dialog.program()).map(SaverChoice::only)
}

fn is_ours_chosen(text: &[u8]) -> bool {
    LISTED.iter().any(|&dialog| only(dialog, text) == Some(SaverChoice::of(text)))
}

/// Adds our entries, and with `-select` chooses the tour. If the file has no list of hacks, the system's
/// list is copied into it first, so that the user keeps all the other hacks.
pub fn add(settings: &InstallSettings, places: &Places, path: &Path) -> Result<()> {
    let old = read(path)?;
    let new = saver_list::edit(&old, |text| {
        let with_stock = |stock| saver_list::with_list_of(text, &fs::read(stock).ok()?);
        let own = saver_list::has_list(text).then(|| text.to_vec());
        let listed = own.or_else(|| STOCK_LISTS.iter().find_map(with_stock))?;
        LISTED.iter().try_fold(listed, |text, &dialog| {
            entries::with_saver_entry(&text, dialog, &places.program(dialog))
        })
    });
    let Some(new) = new else {
        let message = format!(
            "found no list of screensavers to add maze to; open xscreensaver-settings once to \
             create {}, then run this again",
            path.display()
        );
        ensure!(!settings.selects, message);
        return print_line(&message);
    };
    if new == old {
        print_line(&format!("{} already lists maze", path.display()))?;
    } else {
        let verbs = ["added the entry to", "would add the entry to"];
        perform(settings, verbs, path, || write(path, &new, None))?;
    }
    if settings.selects { select(settings, places, path, &new) } else { Ok(()) }
}

fn select(settings: &InstallSettings, places: &Places, path: &Path, old: &[u8]) -> Result<()> {
    let mut earlier = None;
    let new = saver_list::edit(old, |text| {
        earlier = (!is_ours_chosen(text)).then(|| SaverChoice::of(text).written_into(b""));
        Some(only(Dialog::Tour, text)?.written_into(text))
    });
    let Some(new) = new.filter(|new| new != old) else {
        return print_line("Maze Tour is already your only screensaver");
    };
    if let Some(earlier) = earlier {
        let kept = places.earlier_choice().context("-select needs a home directory; set HOME")?;
        let verbs = ["saved your earlier choice in", "would save your earlier choice in"];
        perform(settings, verbs, &kept, || write(&kept, &earlier, Some(0o644)))?;
    }
    let verbs =
        ["made Maze Tour the only screensaver in", "would make Maze Tour the only screensaver in"];
    perform(settings, verbs, path, || write(path, &new, None))
}

/// Removes the entries that run the programs under this prefix, and returns whether there were any. The
/// choice from before `-select` is restored, unless the user has chosen another program since.
pub fn remove(settings: &InstallSettings, places: &Places, path: &Path) -> Result<bool> {
    let old = read(path)?;
    let kept = places.earlier_choice().filter(|kept| kept.exists());
    let earlier = kept.as_deref().map(read).transpose()?;
    let mut verbs = ["removed the entry from", "would remove the entry from"];
    let mut removes_the_tour = false;
    let new = saver_list::edit(&old, |text| {
        let without = |text: &[u8], dialog| {
            entries::without_saver_entry(text, dialog, &places.program(dialog))
        };
        removes_the_tour = without(text, Dialog::Tour).is_some();
        let mut text = text.to_vec();
        if let Some(earlier) = &earlier
            && removes_the_tour
            && is_ours_chosen(&text)
        {
            text = SaverChoice::of(earlier).written_into(&text);
            verbs = [
                "removed the entry and restored your earlier choice in",
                "would remove the entry and restore your earlier choice in",
            ];
        }
        for dialog in LISTED {
            text = without(&text, dialog).unwrap_or(text);
        }
        Some(text)
    });
    let Some(new) = new.filter(|new| *new != old) else { return Ok(false) };
    perform(settings, verbs, path, || write(path, &new, None))?;
    if let Some(kept) = kept.filter(|_| removes_the_tour) {
        perform(settings, REMOVE, &kept, || fs::remove_file(&kept))?;
    }
    Ok(true)
}
