//! Writing files so that nothing is lost, however the writing ends.

use std::fs::{self, File, OpenOptions, Permissions};
use std::io::{self, BufWriter, Write};
use std::os::fd::AsFd;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use super::file_id::FileId;
use super::interruption::uninterrupted;

/// Standard output, or a file that takes the place of the old one only at [`Self::commit`].
pub struct Output {
    writer: BufWriter<File>,
    /// The file being written, and where it goes when it is complete.
    draft: Option<(TempPath, PathBuf)>,
    /// The OS error number of the last write that failed.
    failure: Option<i32>,
}

impl Output {
    /// `None` and `-` are standard output.
    pub fn create(path: Option<&Path>) -> io::Result<Self> {
        let direct = |file| {
            Ok(Self { writer: BufWriter::with_capacity(1 << 16, file), draft: None, failure: None })
        };
        let Some(path) = path.filter(|path| *path != Path::new("-")) else {
            return direct(duplicate(io::stdout())?);
        };
        if let Some(descriptor) = links_from(path).find(|link| is_descriptor(link)) {
            return direct(open_descriptor(&descriptor)?);
        }
        let old = fs::metadata(path).ok();
        if let Some(old) = &old {
            // This also keeps a write-protected file from being replaced.
            rustix::fs::access(path, rustix::fs::Access::WRITE_OK)?;
            if !old.is_file() {
                return direct(OpenOptions::new().write(true).open(path)?);
            }
        }
        // A symlink stays a symlink, and the file behind it is replaced.
        let target = links_from(path).last().unwrap_or_default();
        let folder =
            target.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
        // Access is checked first, so that the error does not name a temporary file.
        rustix::fs::access(folder, rustix::fs::Access::WRITE_OK)?;
        let (file, draft) = uninterrupted(|unfinished| {
            let mut builder = tempfile::Builder::new();
            builder.prefix(".maze-").permissions(Permissions::from_mode(0o666));
            let draft = builder.tempfile_in(folder)?;
            unfinished.files.push(draft.path().into());
            Ok(draft.into_parts())
        })?;
        if let Some(old) = old {
            // Only root may change a file's owner, and only root needs to, so a failure is ignored.
            let _ = std::os::unix::fs::fchown(&file, Some(old.uid()), Some(old.gid()));
            file.set_permissions(old.permissions())?;
        }
        Ok(Self { draft: Some((draft, target)), ..direct(file)? })
    }

    pub fn file(&self) -> &File {
        self.writer.get_ref()
    }

    /// The file that will take the old one's place, for another program to write.
    pub fn draft(&self) -> Option<&Path> {
        self.draft.as_ref().map(|(draft, _)| &**draft)
    }

    /// Whether [`Self::commit`] would replace a file that exists.
    pub fn replaces_a_file(&self) -> bool {
        self.draft.as_ref().is_some_and(|(_, target)| target.exists())
    }

    pub fn failure(&self) -> Option<io::Error> {
        self.failure.map(io::Error::from_raw_os_error)
    }

    pub fn commit(mut self) -> io::Result<()> {
        self.writer.flush()?;
        let Some((draft, target)) = self.draft else { return Ok(()) };
        self.writer.get_ref().sync_all()?;
        uninterrupted(|_| Ok(draft.persist(target)?))
    }
}

/// The path itself, and then the target of each symlink in turn.
fn links_from(path: &Path) -> impl Iterator<Item = PathBuf> {
    const MOST_LINKS: usize = 40;
    let target = |link: &PathBuf| Some(link.with_file_name(fs::read_link(link).ok()?));
    std::iter::successors(Some(path.to_owned()), target).take(MOST_LINKS)
}

/// Whether the path stands for a file that a process has open, as `/dev/fd/3` does.
fn is_descriptor(path: &Path) -> bool {
    let directory = fs::canonicalize(path.with_file_name("."));
    directory.is_ok_and(|directory| directory.starts_with("/proc") && directory.ends_with("fd"))
}

/// Opens a path such as `/dev/fd/3` without truncating it. The shell has already emptied the file
/// if the user wanted that.
fn open_descriptor(path: &Path) -> io::Result<File> {
    let file = FileId::of(path);
    // A duplicate shares its position with the shell, and also works on a socket.
    for stream in [duplicate(io::stdout())?, duplicate(io::stderr())?] {
        if file == FileId::of_open(&stream) {
            return Ok(stream);
        }
    }
    OpenOptions::new().append(true).open(path)
}

fn duplicate(stream: impl AsFd) -> io::Result<File> {
    Ok(stream.as_fd().try_clone_to_owned()?.into())
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer.write(bytes).inspect_err(|cause| self.failure = cause.raw_os_error())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush().inspect_err(|cause| self.failure = cause.raw_os_error())
    }
}

/// A writer that passes all its bytes to a function.
pub struct Consumer<F>(pub F);

impl<F: FnMut(&[u8]) -> io::Result<()>> Write for Consumer<F> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0(bytes).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
