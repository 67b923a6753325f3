//! Where a command's output goes, and what it says when that fails.

use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use anyhow::{Result, anyhow};

use crate::formats::output::Output;
use crate::report::reason;

pub fn print(text: impl AsRef<[u8]>) -> Result<ExitCode> {
    write_to(None, |out| Ok(out.write_all(text.as_ref())?))?;
    Ok(ExitCode::SUCCESS)
}

/// Runs `work` on standard output, or on a file that replaces `path` only if it succeeds.
pub fn write_to<T>(path: Option<&Path>, work: impl FnOnce(&mut Output) -> Result<T>) -> Result<T> {
    let attempt = || {
        let mut output = Output::create(path)?;
        let value = work(&mut output)?;
        output.commit()?;
        Ok(value)
    };
    attempt().map_err(|error| explain_write(path, error))
}

/// Names the file in an I/O error. A closed pipe stays as it is, for `main` to pass over.
pub fn explain_write(path: Option<&Path>, error: anyhow::Error) -> anyhow::Error {
    let Some(cause) =
        error.downcast_ref::<io::Error>().filter(|cause| cause.kind() != io::ErrorKind::BrokenPipe)
    else {
        return error;
    };
    let cure = match cause.kind() {
        io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded | io::ErrorKind::FileTooLarge => {
            "make room, or write elsewhere"
        }
        _ => "name a file that you may write, in a directory that exists",
    };
    let name = path.map_or("standard output".into(), |path| format!("{path:?}"));
    anyhow!("cannot write {name}: {}; {cure}", reason(cause))
}

/// The file's extension in lower case.
pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}
