//! Finds the other maze processes on this compositor. Wayland hides clients from each other, so
//! they use a directory beside the compositor's socket. If the directory cannot be created, each
//! process behaves as if it were alone.

use std::fs::{File, TryLockError};
use std::io::{self, ErrorKind};
use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::net::UnixDatagram;
use std::path::{Path, PathBuf};

use crate::platform::claim::Claim;
use crate::platform::mailboxes;

const WALLPAPER: &str = "wallpaper-";

#[derive(Default)]
pub struct Peers {
    directory: Option<PathBuf>,
    /// A file that stays locked for as long as this process is the saver.
    saver: Option<File>,
    /// The socket to which later wallpapers send their claims.
    inbox: Option<UnixDatagram>,
}

impl Peers {
    pub fn beside(socket: &Path) -> Self {
        let name = socket.file_name().unwrap_or_default().display();
        Self { directory: Some(socket.with_file_name(format!("maze-{name}"))), ..Self::default() }
    }

    fn directory(&self) -> io::Result<&Path> {
        let directory = self.directory.as_deref().ok_or(ErrorKind::NotFound)?;
        mailboxes::make_private(directory)?;
        Ok(directory)
    }

    /// Takes the saver's lock. Returns false if another saver holds the lock.
    pub fn become_the_saver(&mut self) -> bool {
        self.saver = self.directory().and_then(|it| File::create(it.join("saver"))).ok();
        !matches!(self.saver.as_ref().map(File::try_lock), Some(Err(TryLockError::WouldBlock)))
    }

    /// Sends the claim to the running wallpapers, and starts listening for later wallpapers'
    /// claims.
    pub fn announce(&mut self, claim: &Claim) {
        self.inbox = self.directory().and_then(|directory| announce(directory, claim)).ok();
    }

    pub fn inbox(&self) -> Option<BorrowedFd<'_>> {
        self.inbox.as_ref().map(AsFd::as_fd)
    }

    pub fn next_claim(&self) -> Option<Claim> {
        Claim::from_line(&mailboxes::receive(self.inbox.as_ref()?)?)
    }
}

fn announce(directory: &Path, claim: &Claim) -> io::Result<UnixDatagram> {
    // The lock puts wallpapers that start at the same moment in a definite order.
    let directory_lock = File::open(directory)?;
    directory_lock.lock()?;
    mailboxes::send(directory, WALLPAPER, &claim.line())?;
    mailboxes::open(directory, WALLPAPER)
}
