//! Writing files so that nothing is lost, however the writing ends.

use std::fs::{self, File, OpenOptions, Permissions};
use std::io::{self, BufWriter, Write};
use std::os::fd::AsFd;
use std::os::unix::fs::{FileExt, MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use super::encoding::{encoded, utf16_of};
use super::interruption::uninterrupted;
use super::mazer::LINE_END;

/// Standard output, or a file that takes the place of the old one only at [`Self::commit`].
pub struct Output {
    writer: BufWriter<File>,
    /// The file being written, and where it goes when it is complete.
    draft: Option<(TempPath, PathBuf)>,
}

impl Output {
    /// `None` and `-` are standard output.
    pub fn create(path: Option<&Path>) -> io::Result<Self> {
        let direct =
            |file| Ok(Self { writer: BufWriter::with_capacity(1 << 16, file), draft: None });
        let Some(path) =
            path.filter(|path| *path != Path::new("-") && *path != Path::new("/dev/stdout"))
        else {
            return direct(io::stdout().as_fd().try_clone_to_owned()?.into());
        };
        let old = fs::metadata(path).ok();
        if let Some(old) = &old {
            // This also keeps a write-protected file from being replaced.
            rustix::fs::access(path, rustix::fs::Access::WRITE_OK)?;
            if !old.is_file() {
                return direct(OpenOptions::new().write(true).open(path)?);
            }
        }
        let target = follow_links(path);
        let folder =
            target.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
        // Asked first, so that the error does not name a temporary file.
        rustix::fs::access(folder, rustix::fs::Access::WRITE_OK)?;
        let (file, draft) = uninterrupted(|unfinished| {
            let mut builder = tempfile::Builder::new();
            let draft = builder
                .prefix(".maze-")
                .permissions(Permissions::from_mode(0o666))
                .tempfile_in(folder)?;
            unfinished.push(draft.path().into());
            Ok(draft.into_parts())
        })?;
        if let Some(old) = old {
            // Only root may give a file away, and only root needs to.
            let _ = std::os::unix::fs::fchown(&file, Some(old.uid()), Some(old.gid()));
            file.set_permissions(old.permissions())?;
        }
        Ok(Self { draft: Some((draft, target)), ..direct(file)? })
    }

    pub fn file(&self) -> &File {
        self.writer.get_ref()
    }

    pub fn commit(mut self) -> io::Result<()> {
        self.writer.flush()?;
        let Some((draft, target)) = self.draft else { return Ok(()) };
        self.writer.get_ref().sync_all()?;
        uninterrupted(|_| Ok(draft.persist(target)?))
    }
}

/// A link stays a link; it is the file behind it that is replaced.
fn follow_links(path: &Path) -> PathBuf {
    let hops = std::iter::successors(Some(path.to_owned()), |link| {
        Some(link.with_file_name(fs::read_link(link).ok()?))
    });
    hops.take(40).last().unwrap_or_default()
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
    }
}

/// Adds records to a file, each batch whole or not at all.
pub struct Appender(File);

impl Appender {
    pub fn open(path: &Path) -> io::Result<Self> {
        OpenOptions::new().read(true).append(true).create(true).open(path).map(Self)
    }

    pub fn append(&mut self, records: &[u8]) -> io::Result<()> {
        // The lock keeps another appender's records out from between ours, and from being cut off
        // along with a batch that fails.
        self.0.lock()?;
        let result = uninterrupted(|_| {
            let length = self.0.metadata()?.len();
            self.write_after(length, records).inspect_err(|_| drop(self.0.set_len(length)))
        });
        result.and(self.0.unlock())
    }

    fn write_after(&self, length: u64, records: &[u8]) -> io::Result<()> {
        let mut file = &self.0;
        let mut utf16 = None;
        if length > 0 {
            let mut pair = vec![0; length.min(2) as usize];
            file.read_exact_at(&mut pair, 0)?;
            utf16 = utf16_of(&pair);
            file.read_exact_at(&mut pair, length.saturating_sub(2))?;
            if utf16.is_some() && length % 2 == 1 {
                file.write_all(&[0])?;
            }
            if !LINE_END.chunks(1).any(|end| pair.ends_with(&encoded(end, utf16))) {
                file.write_all(&encoded(LINE_END, utf16))?;
            }
        }
        file.write_all(&encoded(records, utf16))
    }
}
