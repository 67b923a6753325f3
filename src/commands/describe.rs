//! `maze list` and `maze describe`: what the program says of itself.

use std::ffi::OsStr;

use crate::catalog;
use crate::cli::{self, Dialog};
use crate::report::Usage;

pub fn list() -> String {
    let lines = catalog::tables().into_iter().flat_map(|(kind, rows)| {
        rows.into_iter().map(move |(name, about)| format!("{kind:<10} {name:<16} {about}\n"))
    });
    lines.collect()
}

pub fn page(name: &OsStr) -> Result<String, Usage> {
    match name.to_str() {
        Some("man") => Ok(cli::man_page()),
        Some("xscreensaver") => Ok(Dialog::Full.xml()),
        _ => Err(Usage(format!("unknown page {name:?}; name man or xscreensaver"))),
    }
}
