//! `maze list` and `maze describe`: what the program says of itself.

use std::ffi::OsStr;

use crate::cli::{self, Dialog};
use crate::report::{Usage, usage};

pub fn list() -> String {
    let lines = cli::tables().into_iter().flat_map(|(kind, rows)| {
        rows.into_iter().map(move |(name, about)| format!("{kind:<10} {name:<16} {about}\n"))
    });
    lines.collect()
}

pub fn page(name: &OsStr) -> Result<String, Usage> {
    let dialog = Dialog::ALL.into_iter().find(|dialog| name == dialog.program());
    dialog.map(Dialog::xml).or_else(|| (name == "man").then(cli::man_page)).ok_or_else(|| {
        let programs = Dialog::ALL.map(Dialog::program).join(", ");
        usage!("unknown page {name:?}; name man, or one of {programs}")
    })
}
