//! Where a command's output goes, and what it says when that fails.

use std::fmt;
use std::io::ErrorKind::{BrokenPipe, FileTooLarge, PermissionDenied, QuotaExceeded, StorageFull};
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use anyhow::{Result, anyhow, bail};

use crate::formats::Output;
use crate::report::{Reported, Usage, reason, usage};

pub fn print_text(text: impl AsRef<[u8]>) -> Result<ExitCode> {
    write_to(None, |out| Ok(out.write_all(text.as_ref())?))?;
    Ok(ExitCode::SUCCESS)
}

/// Prints a line to standard output. A closed pipe is not an error, so the command's real work goes
/// on.
pub fn print_line(line: &str) -> Result<()> {
    match writeln!(io::stdout(), "{}", line.trim_end()) {
        Err(cause) if cause.kind() == BrokenPipe => Ok(()),
        result => result.map_err(|cause| explain_write(None, cause.into())),
    }
}

/// The failure of a command that still wrote something useful, such as the valid mazes of a damaged
/// file. Such output may create a new file, but it never replaces an existing file.
#[derive(Debug)]
pub struct Incomplete(pub anyhow::Error);

impl fmt::Display for Incomplete {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl std::error::Error for Incomplete {}

impl Incomplete {
    /// Fails if the command's input had faults. Each fault has already had its own message.
    pub fn if_faulty(has_faults: bool) -> Result<()> {
        if has_faults { Err(Self(Reported.into()).into()) } else { Ok(()) }
    }
}

/// Runs `work` on standard output, or on a file that replaces `path` only if `work` succeeds.
pub fn write_to(path: Option<&Path>, work: impl FnOnce(&mut Output) -> Result<()>) -> Result<()> {
    let attempt = || {
        let mut output = Output::create(path)?;
        let Err(error) = work(&mut output) else { return Ok(output.commit()?) };
        match (error.downcast(), path) {
            (Ok(Incomplete(cause)), Some(path)) if output.replaces_a_file() => {
                bail!("{path:?} is left as it was, because {cause}")
            }
            (Ok(Incomplete(cause)), _) => {
                output.commit()?;
                Err(cause)
            }
            // An encoder may have wrapped a failed write in an error of its own.
            (Err(error), _) => Err(output.failure().map_or(error, Into::into)),
        }
    };
    attempt().map_err(|error| explain_write(path, error))
}

/// Adds the file's name and a fix to an I/O error. The error of a closed pipe is left unchanged, so
/// that `main` can ignore it.
pub fn explain_write(path: Option<&Path>, error: anyhow::Error) -> anyhow::Error {
    let Some(cause) = error.downcast_ref::<io::Error>().filter(|cause| cause.kind() != BrokenPipe)
    else {
        return error;
    };
    let fix = match cause.kind() {
        StorageFull | QuotaExceeded | FileTooLarge => "make room on the disk, or write elsewhere",
        PermissionDenied if path.is_some_and(is_read_only) => {
            "the file is read-only; `chmod u+w` makes it writable"
        }
        _ => "check that the directory exists, and that you may write there",
    };
    let name = path.map_or("standard output".into(), |path| format!("{path:?}"));
    anyhow!("cannot write {name}: {}; {fix}", reason(cause))
}

fn is_read_only(path: &Path) -> bool {
    path.metadata().is_ok_and(|file| file.permissions().readonly())
}

/// The file's extension in lower case.
pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// Refuses a name whose extension belongs to a well-known format that no maze is written in.
pub fn check_extension(path: &Path) -> Result<(), Usage> {
    const OTHER_FORMATS: &str = "7z aac ai apng arw avi avif blend bmp bz2 c cpp cr2 cr3 css csv db dds \
        deb dng doc docx dwg dxf emf eps epub exe exr flac flv gcode gif go gz h hdr heic heif hpgl htm \
        html ico iff ilbm ini iso jar java jfif jp2 jpe jpeg jpg js jxl kra lha m4a m4v md mkv mov mp3 \
        mp4 mpeg mpg nef npy obj odg odp ods odt ogg ogv ora orf otf pam pbm pcx pgm plt pnm ppm ppt \
        pptx ps psd py qoi raf rar raw rpm rs rtf rw2 sh sql sqlite stl svgz tar tex tga tgz tif tiff \
        toml tsv ttf wav webm webp wmf wmv xbm xcf xls xlsx xml xpm xz y4m yaml yml zip zst";
    let extension = extension(path);
    if OTHER_FORMATS.split(' ').any(|other| other == extension) {
        return Err(usage!(
            "mazes cannot be written as .{extension}; use another extension, such as .json or .png, \
             or give `generate` a -format"
        ));
    }
    Ok(())
}
