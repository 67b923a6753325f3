//! Which files an installation has, and where each goes.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail};

use crate::cli::{Dialog, INSTALLED_NAME};
use crate::config::{InstallSettings, folders};
use crate::report::usage;

/// Where distributions keep xscreensaver's hacks, under the prefix; the first is the usual one.
const HACK_FOLDERS: [&str; 3] =
    ["libexec/xscreensaver", "lib/xscreensaver", "lib64/misc/xscreensaver"];

#[derive(Clone, Copy)]
pub enum Contents {
    Program,
    Link(Dialog),
    Xml(Dialog),
    DesktopEntry(Dialog),
    ManPage,
}

impl Contents {
    /// Whether `-user` installs this file. No host can use the other files from a home directory,
    /// and there they would hide the system's files.
    fn suits_a_user(self) -> bool {
        match self {
            Self::Program | Self::ManPage => true,
            Self::Link(dialog) => dialog != Dialog::Brief,
            Self::Xml(_) | Self::DesktopEntry(_) => false,
        }
    }
}

pub struct Places {
    prefix: PathBuf,
    destdir: Option<PathBuf>,
    /// The path of `~/.xscreensaver`, if `-user` is given.
    pub saver_list: Option<PathBuf>,
}

/// Whether the path can be written in the entries of hosts and desktops.
pub fn can_be_quoted(path: &Path) -> bool {
    path.to_str().is_some_and(|text| !text.contains(|c: char| c.is_control() || c == '\\'))
}

impl Places {
    pub fn new(settings: &InstallSettings) -> Result<Self> {
        let home = || {
            let home = std::env::var_os("HOME").filter(|home| !home.is_empty());
            home.map(PathBuf::from).ok_or_else(|| anyhow!("-user needs a home directory; set HOME"))
        };
        let home = settings.user.then(home).transpose()?;
        let usual = home.as_ref().map_or("/usr".into(), |home| home.join(".local"));
        let prefix = std::path::absolute(settings.prefix.as_ref().unwrap_or(&usual))?;
        if !can_be_quoted(&prefix) {
            bail!(usage!(
                "xscreensaver and desktops cannot run a program under {prefix:?}; \
                 give a -prefix with no backslash or control character"
            ));
        }
        let places = Self { prefix, destdir: settings.destdir.clone(), saver_list: None };
        let saver_list = home.map(|home| places.staged(&home.join(".xscreensaver")));
        Ok(Self { saver_list, ..places })
    }

    fn staged(&self, path: &Path) -> PathBuf {
        let under = |destdir: &PathBuf| destdir.join(path.strip_prefix("/").unwrap_or(path));
        self.destdir.as_ref().map_or(path.into(), under)
    }

    /// The path of the autostart entry. It is in the user's configuration directory, whatever the
    /// prefix.
    pub fn autostart_entry(&self) -> Option<PathBuf> {
        Some(self.staged(&folders::config()?.join(format!("autostart/{INSTALLED_NAME}.desktop"))))
    }

    /// The path of the file that keeps the user's choice of screensaver from before `-select`. It has the
    /// format of `~/.xscreensaver`.
    pub fn earlier_choice(&self) -> Option<PathBuf> {
        Some(self.staged(&folders::state()?.join("maze/earlier-screensaver")))
    }

    pub fn staged_prefix(&self) -> PathBuf {
        self.staged(&self.prefix)
    }

    /// The path at which a host finds the program after installation.
    pub fn program(&self, dialog: Dialog) -> PathBuf {
        let folders = HACK_FOLDERS.map(|folder| self.prefix.join(folder));
        let existing = folders.iter().find(|folder| self.staged(folder).is_dir());
        existing.unwrap_or(&folders[0]).join(dialog.program())
    }

    pub fn files(&self) -> Vec<(PathBuf, Contents)> {
        let shared = |path: String| self.staged_prefix().join("share").join(path);
        let mut files = Vec::new();
        for dialog in Dialog::ALL {
            let name = dialog.program();
            let program =
                if name == INSTALLED_NAME { Contents::Program } else { Contents::Link(dialog) };
            let entry = format!("applications/screensavers/{name}.desktop");
            files.extend([
                (self.staged(&self.program(dialog)), program),
                (shared(format!("xscreensaver/config/{name}.xml")), Contents::Xml(dialog)),
                (shared(entry), Contents::DesktopEntry(dialog)),
            ]);
        }
        files.push((shared(format!("man/man6/{INSTALLED_NAME}.6")), Contents::ManPage));
        if self.saver_list.is_some() {
            files.retain(|(_, contents)| contents.suits_a_user());
        }
        files
    }
}
