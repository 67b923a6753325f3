//! `maze list` and `maze describe`, which print information about the program itself.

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
    let page = match name.to_str() {
        Some("config") => Some(cli::starter()),
        Some("man") => Some(cli::man_page()),
        _ => Dialog::ALL.into_iter().find(|dialog| name == dialog.program()).map(Dialog::xml),
    };
    page.ok_or_else(|| {
        let programs = Dialog::ALL.map(Dialog::program).join(", ");
        usage!("unknown page {name:?}; choose config, man, or one of {programs}")
    })
}
