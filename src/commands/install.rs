//! `maze install` and `maze uninstall`: the files that hosts look for, under a name of our own.

use std::fs::{self, Permissions};
use std::io::{self, Write};
use std::os::unix::fs::{DirBuilderExt, PermissionsExt};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, anyhow, bail};

use crate::config::InstallSettings;
use crate::formats::output::Output;
use crate::formats::saver_list;
use crate::report::{Usage, reason};

/// Beside the original, which is `maze`.
const NAME: &str = "maze-rs";

const SETTINGS_XML: &str = include_str!("../../hacks/config/maze.xml");
const DESKTOP_ENTRY: &str = include_str!("../../hacks/maze.desktop");
const MAN_PAGE: &str = include_str!("../../man/maze.6");

/// Where distributions keep xscreensaver's hacks, under the prefix; the first is the usual one.
const HACK_FOLDERS: [&str; 3] =
    ["libexec/xscreensaver", "lib/xscreensaver", "lib64/misc/xscreensaver"];

/// Where they keep its stock list of hacks.
const STOCK_LISTS: [&str; 3] = [
    "/etc/X11/app-defaults/XScreenSaver",
    "/usr/share/X11/app-defaults/XScreenSaver",
    "/usr/lib/X11/app-defaults/XScreenSaver",
];

struct Installation<'a> {
    settings: &'a InstallSettings,
    prefix: PathBuf,
    /// The program's place once it is installed.
    program: PathBuf,
    /// `~/.xscreensaver`, with `-user`.
    saver_list: Option<PathBuf>,
}

pub fn install(settings: &InstallSettings) -> Result<ExitCode> {
    let installation = Installation::new(settings)?;
    let program = std::env::current_exe().and_then(fs::read);
    let program = program.map_err(|cause| {
        anyhow!("cannot read this program's own file: {}; run it again", reason(&cause))
    })?;
    let entry = installation.desktop_entry();
    let contents = [
        (&program[..], 0o755),
        (SETTINGS_XML.as_bytes(), 0o644),
        (entry.as_bytes(), 0o644),
        (MAN_PAGE.as_bytes(), 0o644),
    ];
    for (path, (bytes, mode)) in installation.files().iter().zip(contents) {
        installation
            .act(("installed", "would install"), path, || write(path, bytes, Some(mode)))?;
    }
    match &installation.saver_list {
        Some(path) => installation.enlist(path)?,
        None if settings.destdir.is_none() => {
            say("to add it to your xscreensaver list, run `maze install -user` as yourself")
        }
        None => {}
    }
    Ok(ExitCode::SUCCESS)
}

pub fn uninstall(settings: &InstallSettings) -> Result<ExitCode> {
    let installation = Installation::new(settings)?;
    let mut found = false;
    if let Some(path) = &installation.saver_list
        && let Some(text) = saver_list::without_entry(&installation.read_list(path)?)
    {
        installation.act(
            ("removed the entry from", "would remove the entry from"),
            path,
            || write(path, &text, None),
        )?;
        found = true;
    }
    for path in installation.files().iter().filter(|path| path.symlink_metadata().is_ok()) {
        installation.act(("removed", "would remove"), path, || fs::remove_file(path))?;
        found = true;
    }
    if !found {
        say(&format!(
            "nothing to remove under {}",
            installation.staged(&installation.prefix).display()
        ));
    }
    Ok(ExitCode::SUCCESS)
}

impl<'a> Installation<'a> {
    fn new(settings: &'a InstallSettings) -> Result<Self> {
        let home = std::env::var_os("HOME").filter(|home| !home.is_empty()).map(PathBuf::from);
        let home = settings
            .user
            .then(|| home.ok_or_else(|| anyhow!("-user needs a home directory; set HOME")))
            .transpose()?;
        let usual = home.as_ref().map_or("/usr".into(), |home| home.join(".local"));
        let prefix = std::path::absolute(settings.prefix.as_ref().unwrap_or(&usual))?;
        if prefix.to_str().is_none_or(|text| text.contains(|c: char| c.is_control() || c == '\\')) {
            bail!(Usage(format!(
                "hosts cannot run a program under {prefix:?}; give a -prefix with no backslash \
                 or control character"
            )));
        }
        let mut installation = Self { settings, program: PathBuf::new(), prefix, saver_list: None };
        let folders = HACK_FOLDERS.map(|folder| installation.prefix.join(folder));
        installation.program = folders
            .iter()
            .find(|folder| installation.staged(folder).is_dir())
            .unwrap_or(&folders[0])
            .join(NAME);
        installation.saver_list = home.map(|home| installation.staged(&home.join(".xscreensaver")));
        Ok(installation)
    }

    fn staged(&self, path: &Path) -> PathBuf {
        let under = |destdir: &PathBuf| destdir.join(path.strip_prefix("/").unwrap_or(path));
        self.settings.destdir.as_ref().map_or(path.into(), under)
    }

    /// The program, the settings XML, the desktop entry and the man page.
    fn files(&self) -> [PathBuf; 4] {
        let shared = |folder: &str, extension: &str| {
            self.prefix.join(format!("share/{folder}/{NAME}.{extension}"))
        };
        let files = [
            self.program.clone(),
            shared("xscreensaver/config", "xml"),
            shared("applications/screensavers", "desktop"),
            shared("man/man6", "6"),
        ];
        files.map(|path| self.staged(&path))
    }

    fn desktop_entry(&self) -> String {
        let path = self.program.to_string_lossy();
        // Backslashes are doubled, since the file's own escapes are read before the quotes are.
        let escaped = path
            .replace('"', "\\\\\"")
            .replace('`', "\\\\`")
            .replace('$', "\\\\$")
            .replace('%', "%%");
        let command = if is_plain(&path) { escaped } else { format!("\"{escaped}\"") };
        let line = |line: &str| match line.split_once('=') {
            Some(("Exec", _)) => format!("Exec={command} --root\n"),
            Some(("TryExec", _)) => format!("TryExec={path}\n"),
            _ => format!("{line}\n"),
        };
        DESKTOP_ENTRY.lines().map(line).collect()
    }

    fn read_list(&self, path: &Path) -> Result<Vec<u8>> {
        match fs::read(path) {
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(Vec::new()),
            result => result.map_err(|cause| {
                anyhow!(
                    "cannot read {path:?}: {}; make it a file that you can read",
                    reason(&cause)
                )
            }),
        }
    }

    /// A file with no list of its own gets the stock one first, so that no hack is lost.
    fn enlist(&self, path: &Path) -> Result<()> {
        let text = self.read_list(path)?;
        if saver_list::mentions(&text, NAME) {
            say(&format!("{} has an entry already", path.display()));
            return Ok(());
        }
        let stock = || {
            STOCK_LISTS
                .iter()
                .find_map(|stock| saver_list::with_list_of(&text, &fs::read(stock).ok()?))
        };
        let listed = if saver_list::has_list(&text) { Some(text.clone()) } else { stock() };
        let command = format!("{} --root", quoted(&self.program.to_string_lossy()));
        match listed.and_then(|text| saver_list::with_entry(&text, command.as_bytes())) {
            Some(text) => {
                self.act(("added the entry to", "would add the entry to"), path, || {
                    write(path, &text, None)
                })?
            }
            None => say(&format!(
                "found no list of hacks to add to; open xscreensaver-settings once to make {}, \
                 then run this again",
                path.display()
            )),
        }
        Ok(())
    }

    fn act(
        &self,
        (did, would): (&str, &str),
        path: &Path,
        work: impl FnOnce() -> io::Result<()>,
    ) -> Result<()> {
        let dry_run = self.settings.dry_run;
        match if dry_run { Ok(()) } else { work() } {
            Ok(()) => say(&format!("{} {}", if dry_run { would } else { did }, path.display())),
            Err(cause)
                if cause.kind() == io::ErrorKind::PermissionDenied && !self.settings.user =>
            {
                let words = std::env::current_exe()
                    .into_iter()
                    .map(PathBuf::into_os_string)
                    .chain(std::env::args_os().skip(1));
                let again: Vec<_> = words.map(|word| quoted(&word.to_string_lossy())).collect();
                bail!(
                    "no permission to change {path:?}; run `sudo {}`, or add -user",
                    again.join(" ")
                );
            }
            Err(cause) => return Err(super::writing::explain_write(Some(path), cause.into())),
        }
        Ok(())
    }
}

fn say(line: &str) {
    let _ = writeln!(io::stdout(), "{line}");
}

/// Replaces a file at a stroke, which also works on a program that is running.
fn write(path: &Path, bytes: &[u8], mode: Option<u32>) -> io::Result<()> {
    fs::DirBuilder::new().recursive(true).mode(0o755).create(path.parent().unwrap_or(path))?;
    if mode.is_some() && path.is_symlink() {
        // It might lead to one of the original's files.
        fs::remove_file(path)?;
    }
    let mut output = Output::create(Some(path))?;
    output.write_all(bytes)?;
    mode.map_or(Ok(()), |mode| output.file().set_permissions(Permissions::from_mode(mode)))?;
    output.commit()
}

fn is_plain(word: &str) -> bool {
    word.chars().all(|c| c.is_alphanumeric() || "/._-+".contains(c))
}

/// As one word for a shell.
fn quoted(word: &str) -> String {
    if is_plain(word) { word.into() } else { format!("'{}'", word.replace('\'', "'\"'\"'")) }
}
