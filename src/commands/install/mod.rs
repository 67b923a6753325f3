//! `maze install` and `maze uninstall`: add and remove the files that hosts look for. The files
//! have their own names, so that they never replace the original hack's files.

mod xscreensaver;

use std::fs::{self, Permissions};
use std::io::{self, Write};
use std::os::unix::fs::{DirBuilderExt, PermissionsExt};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, anyhow, bail, ensure};

use crate::cli::{self, Dialog};
use crate::config::{InstallSettings, folders};
use crate::formats::{Output, explain_write, print_line, read_text};
use crate::hosts::{Contents, Places, autostart, can_be_quoted, entries};
use crate::report::{reason, usage};

const INSTALL: [&str; 2] = ["installed", "would install"];
const REMOVE: [&str; 2] = ["removed", "would remove"];

pub fn install(settings: &InstallSettings) -> Result<ExitCode> {
    if settings.selects && !settings.user {
        bail!(usage!(
            "-select changes your own ~/.xscreensaver; run `maze install -user -select` without sudo"
        ));
    }
    let places = Places::new(settings)?;
    if !settings.is_only_autostart() {
        install_for_hosts(settings, &places)?;
    }
    if settings.autostart {
        install_autostart(settings, &places)?;
    }
    Ok(ExitCode::SUCCESS)
}

fn install_autostart(settings: &InstallSettings, places: &Places) -> Result<()> {
    let path = places.autostart_entry().context("-autostart needs a home directory; set HOME")?;
    let program = match settings.is_only_autostart() {
        true => std::env::current_exe()?,
        false => places.program(Dialog::Full),
    };
    ensure!(
        can_be_quoted(&program),
        "an autostart entry cannot hold the path {program:?}; add -user to install a copy"
    );
    match read_entry(&path)? {
        None => {
            let entry = autostart::entry(&program);
            perform(settings, INSTALL, &path, || write(&path, entry.as_bytes(), Some(0o644)))?
        }
        Some(old) => {
            let entry = autostart::updated(&old, &program).with_context(|| {
                format!("{path:?} does not run maze; remove that file, and run this again")
            })?;
            let verbs = ["kept your options in", "would keep your options in"];
            perform(settings, verbs, &path, || write(&path, entry.as_bytes(), None))?
        }
    }
    print_line(
        "these desktops ignore autostart entries; if you use one, add its line to its config file:",
    )?;
    for (desktop, line) in autostart::lines(&program) {
        print_line(&format!("  {:15}{line}", format!("{desktop}:")))?;
    }
    print_line("to choose the wallpaper's look, run `maze describe config` for a settings file")
}

fn install_for_hosts(settings: &InstallSettings, places: &Places) -> Result<()> {
    let program = std::env::current_exe().and_then(fs::read).map_err(|cause| {
        anyhow!("cannot read this program's own file: {}; run it again", reason(&cause))
    })?;
    for (path, contents) in places.files() {
        let text = |text: String| write(&path, text.as_bytes(), Some(0o644));
        perform(settings, INSTALL, &path, || match contents {
            Contents::Program => write(&path, &program, Some(0o755)),
            Contents::Link(_) => link(&path),
            Contents::Xml(dialog) => text(dialog.xml()),
            Contents::DesktopEntry(dialog) => {
                text(entries::desktop_entry(dialog, &places.program(dialog)))
            }
            Contents::ManPage => text(cli::man_page()),
        })?;
    }
    if let Some(path) = &places.saver_list {
        xscreensaver::add(settings, places, path)?;
    }
    if settings.destdir.is_none() { print_next_steps(settings) } else { Ok(()) }
}

fn print_next_steps(settings: &InstallSettings) -> Result<()> {
    let [classic, tour] = xscreensaver::LISTED.map(Dialog::label);
    if !settings.user {
        print_line("to add maze to your xscreensaver list, run `maze install -user` without sudo")?;
        return print_line(&format!(
            "pick {tour:?} in your screensaver's settings; {classic:?} is the classic look"
        ));
    }
    print_line(&format!(
        "the settings dialog will be empty, and MATE and Xfce will not list this screensaver, \
         because they read only /usr; to fix both, also run `sudo {} install`",
        entries::quoted(&std::env::current_exe()?.to_string_lossy())
    ))?;
    if let Some(path) = folders::settings_file() {
        print_line(&format!(
            "you can also put your options in {}; `maze describe config` prints a template",
            path.display()
        ))?;
    }
    if settings.selects {
        return Ok(());
    }
    print_line(&format!(
        "next, make {tour:?} your only screensaver: run this command again with -select, as in \
         `maze install -user -select`"
    ))
}

pub fn uninstall(settings: &InstallSettings) -> Result<ExitCode> {
    let places = Places::new(settings)?;
    let mut found = uninstall_autostart(settings, &places)?;
    if settings.is_only_autostart() {
        if !found {
            print_line("nothing to remove: no autostart entry runs maze")?;
        }
        return Ok(ExitCode::SUCCESS);
    }
    if let Some(path) = &places.saver_list {
        found |= xscreensaver::remove(settings, &places, path)?;
    }
    for (path, _) in places.files() {
        if path.symlink_metadata().is_ok() {
            perform(settings, REMOVE, &path, || fs::remove_file(&path))?;
            found = true;
        }
    }
    if !found {
        print_line(&format!("nothing to remove under {}", places.staged_prefix().display()))?;
    }
    Ok(ExitCode::SUCCESS)
}

/// Removes the autostart entry if the options ask for that, and returns whether it was removed.
fn uninstall_autostart(settings: &InstallSettings, places: &Places) -> Result<bool> {
    let Some(path) = places.autostart_entry() else { return Ok(false) };
    let Ok(entry) = read_text(&path) else { return Ok(false) };
    let runs_this_copy = autostart::runs(&entry, &places.program(Dialog::Full));
    let is_meant = if settings.is_only_autostart() {
        autostart::runs_any_maze(&entry)
    } else {
        settings.autostart && runs_this_copy
    };
    if is_meant {
        perform(settings, REMOVE, &path, || fs::remove_file(&path))?;
        return Ok(true);
    }
    if runs_this_copy {
        print_line(&format!("kept {}; `maze uninstall -autostart` removes it", path.display()))?;
    }
    Ok(false)
}

/// The text of the autostart entry, or `None` if there is no such file.
fn read_entry(path: &Path) -> Result<Option<String>> {
    match read_text(path) {
        Ok(text) => Ok(Some(text)),
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(None),
        Err(cause) => Err(unreadable(path, &cause)),
    }
}

fn unreadable(path: &Path, cause: &io::Error) -> anyhow::Error {
    anyhow!(
        "cannot read {path:?}: {}; check that it is a file, and that you may read it",
        reason(cause)
    )
}

/// Does the work and reports it. With `-dry-run`, only reports what would be done.
fn perform(
    settings: &InstallSettings,
    [did, would]: [&str; 2],
    path: &Path,
    work: impl FnOnce() -> io::Result<()>,
) -> Result<()> {
    if settings.dry_run {
        return print_line(&format!("{would} {}", path.display()));
    }
    match work() {
        Ok(()) => print_line(&format!("{did} {}", path.display())),
        Err(cause) if cause.kind() == io::ErrorKind::PermissionDenied && !settings.user => {
            let program = std::env::current_exe().map(PathBuf::into_os_string);
            let words = program.into_iter().chain(std::env::args_os().skip(1));
            let again = Vec::from_iter(words.map(|word| entries::quoted(&word.to_string_lossy())));
            bail!("no permission to change {path:?}; run `sudo {}`, or add -user", again.join(" "))
        }
        Err(cause) => Err(explain_write(Some(path), cause.into())),
    }
}

/// Replaces a file atomically, which also works on a program that is running.
fn write(path: &Path, bytes: &[u8], mode: Option<u32>) -> io::Result<()> {
    fs::DirBuilder::new().recursive(true).mode(0o755).create(path.parent().unwrap_or(path))?;
    if mode.is_some() && path.is_symlink() {
        // The symlink might point to one of the original hack's files.
        fs::remove_file(path)?;
    }
    let mut output = Output::create(Some(path))?;
    output.write_all(bytes)?;
    mode.map_or(Ok(()), |mode| output.file().set_permissions(Permissions::from_mode(mode)))?;
    output.commit()
}

/// Makes `path` a symlink to the installed program, which is in the same directory.
fn link(path: &Path) -> io::Result<()> {
    if path.symlink_metadata().is_ok() {
        fs::remove_file(path)?;
    }
    std::os::unix::fs::symlink(cli::INSTALLED_NAME, path)
}
