//! Short messages between one user's maze processes. Each process that listens has a socket, its mailbox,
//! in a directory that only this user can enter. A mailbox's name is an address followed by the process's id.

use std::fs::{self, DirBuilder};
use std::io::{self, ErrorKind};
use std::os::unix::fs::{DirBuilderExt, MetadataExt};
use std::os::unix::net::UnixDatagram;
use std::path::Path;

const LONGEST_MESSAGE: usize = 4096;

/// Creates the directory if it is missing. Fails if another user owns it or can enter it.
pub fn make_private(directory: &Path) -> io::Result<()> {
    DirBuilder::new().recursive(true).mode(0o700).create(directory)?;
    let found = directory.symlink_metadata()?;
    if found.is_dir()
        && found.uid() == rustix::process::geteuid().as_raw()
        && found.mode() & 0o077 == 0
    {
        return Ok(());
    }
    Err(io::Error::other("it is not private to you"))
}

/// Connects to each mailbox whose name starts with `address`, and removes those whose processes have ended.
fn connect(directory: &Path, address: &str) -> io::Result<Vec<UnixDatagram>> {
    let mut connections = Vec::new();
    for entry in fs::read_dir(directory)?.flatten() {
        if !entry.file_name().to_string_lossy().starts_with(address) {
            continue;
        }
        let connection = UnixDatagram::unbound()?;
        connection.set_nonblocking(true)?;
        match connection.connect(entry.path()) {
            Ok(()) => connections.push(connection),
            // Another process may have removed the file first.
            Err(error) if error.kind() == ErrorKind::ConnectionRefused => {
                _ = fs::remove_file(entry.path())
            }
            Err(_) => {}
        }
    }
    Ok(connections)
}

/// Sends the message to every mailbox with this address, and returns how many took it.
pub fn send(directory: &Path, address: &str, message: &str) -> io::Result<usize> {
    let connections = connect(directory, address)?;
    Ok(connections.iter().filter(|it| it.send(message.as_bytes()).is_ok()).count())
}

/// Opens this process's mailbox. A process that a signal ends leaves its mailbox behind, so the dead
/// mailboxes with the same address are removed first.
pub fn open(directory: &Path, address: &str) -> io::Result<UnixDatagram> {
    connect(directory, address)?;
    let mailbox = UnixDatagram::bind(directory.join(format!("{address}{}", std::process::id())))?;
    mailbox.set_nonblocking(true)?;
    Ok(mailbox)
}

/// The next message, if one is waiting.
pub fn receive(mailbox: &UnixDatagram) -> Option<String> {
    let mut message = [0; LONGEST_MESSAGE];
    let length = mailbox.recv(&mut message).ok()?;
    Some(String::from_utf8_lossy(&message[..length]).into_owned())
}
