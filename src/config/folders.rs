//! Where a user's files are kept.

use std::path::{Path, PathBuf};

pub fn home() -> Option<PathBuf> {
    std::env::home_dir()
}

/// The directory in an XDG variable. The XDG standard says to ignore a relative path.
fn absolute(variable: &str) -> Option<PathBuf> {
    std::env::var_os(variable).map(PathBuf::from).filter(|path| path.is_absolute())
}

/// The directory in an XDG variable, or else `in_home` under the home directory.
fn base(variable: &str, in_home: &str) -> Option<PathBuf> {
    absolute(variable).or_else(|| Some(home()?.join(in_home)))
}

pub fn config() -> Option<PathBuf> {
    base("XDG_CONFIG_HOME", ".config")
}

pub fn cache() -> Option<PathBuf> {
    base("XDG_CACHE_HOME", ".cache")
}

pub fn state() -> Option<PathBuf> {
    base("XDG_STATE_HOME", ".local/state")
}

/// The directory for sockets. It may be shared with other users.
pub fn runtime() -> PathBuf {
    absolute("XDG_RUNTIME_DIR").unwrap_or("/tmp".into())
}

pub fn settings_file() -> Option<PathBuf> {
    Some(config()?.join("maze/config.toml"))
}

/// Resolves a path that is written in `file`. A relative path starts in the file's directory, and
/// `~` is the home directory.
pub fn named_in(file: &Path, written: &str) -> PathBuf {
    in_home(written.as_ref()).unwrap_or_else(|| file.with_file_name(written))
}

/// Expands a leading `~`. A shell does that, but xscreensaver and the X resources do not.
pub fn expanded(path: &Path) -> PathBuf {
    in_home(path).unwrap_or_else(|| path.into())
}

fn in_home(path: &Path) -> Option<PathBuf> {
    let rest = path.strip_prefix("~").ok()?;
    Some(home()?.join(rest))
}
