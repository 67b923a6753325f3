//! Finds out whether a file exists, without waiting for a dead network mount.

use std::path::Path;
use std::sync::mpsc::channel;
use std::time::Duration;

const TIMEOUT: Duration = Duration::from_millis(250);

/// If the file system does not answer in time, the file counts as existing. Reading it later reports
/// any error.
pub fn may_exist(path: &Path) -> bool {
    let (sender, receiver) = channel();
    let path = path.to_owned();
    drop(std::thread::Builder::new().spawn(move || sender.send(path.exists())));
    receiver.recv_timeout(TIMEOUT).unwrap_or(true)
}
