//! The commands of `maze control`, and how they reach the shows on one display.

use std::env;
use std::io;
use std::os::unix::net::UnixDatagram;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use x11rb::reexports::x11rb_protocol::parse_display::parse_display;

use super::mailboxes;
use crate::config::folders;
use crate::report::reason;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Command {
    Next,
    Previous,
    Pause,
    Resume,
    Reload,
}

impl Command {
    pub const NAMED: [(&str, Self); 5] = [
        ("next", Self::Next),
        ("previous", Self::Previous),
        ("pause", Self::Pause),
        ("resume", Self::Resume),
        ("reload", Self::Reload),
    ];

    pub fn named(name: &str) -> Option<Self> {
        Self::NAMED.iter().find(|it| it.0 == name).map(|it| it.1)
    }

    /// Sends the command to the shows on these displays, and returns how many took it.
    pub fn send(self, displays: &[DisplayName]) -> Result<usize> {
        let directory = directory();
        let send = || -> io::Result<usize> {
            mailboxes::make_private(&directory)?;
            let name = Self::NAMED[self as usize].0;
            displays.iter().map(|it| mailboxes::send(&directory, &it.address(), name)).sum()
        };
        send().map_err(|cause| {
            let fix = "set XDG_RUNTIME_DIR to a directory of your own, and start the show again";
            anyhow!("cannot use the directory {directory:?}: {}; {fix}", reason(&cause))
        })
    }
}

/// A display server, named in the same way by every process that uses it.
#[derive(Clone, PartialEq)]
pub struct DisplayName(String);

impl DisplayName {
    /// The X server that `-display` names, or else DISPLAY. All its screens count as one display.
    pub fn of_x11(given: Option<&str>) -> Option<Self> {
        let display = parse_display(given).ok()?;
        Some(Self(format!("{}:{}", display.host.replace('/', "_"), display.display)))
    }

    pub fn of_wayland() -> Self {
        let socket = env::var_os("WAYLAND_DISPLAY").unwrap_or("wayland-0".into());
        Self(Path::new(&socket).file_name().unwrap_or_default().display().to_string())
    }

    /// The displays on which a show that was started from here could be running. A desktop with Xwayland
    /// has two.
    pub fn of_this_desktop(given: Option<&str>) -> Vec<Self> {
        let x11 = Self::of_x11(given);
        let has_wayland = x11.is_none() || env::var_os("WAYLAND_DISPLAY").is_some();
        x11.into_iter().chain((given.is_none() && has_wayland).then(Self::of_wayland)).collect()
    }

    fn address(&self) -> String {
        format!("{}@", self.0)
    }

    /// Opens the mailbox in which a show on this display receives commands.
    pub(super) fn open_mailbox(&self) -> io::Result<UnixDatagram> {
        let directory = directory();
        mailboxes::make_private(&directory)?;
        mailboxes::open(&directory, &self.address())
    }
}

fn directory() -> PathBuf {
    let name = format!("maze-{}", rustix::process::geteuid().as_raw());
    folders::runtime().join(name)
}
