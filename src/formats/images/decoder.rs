//! Reads a photograph in a child process, which can be killed if its file blocks, gives its memory back
//! when it ends, and cannot take the show down with it.
//!
//! The child is this program, started with [`DECODER_FLAG`]. It writes a [`DecoderReport`] on each line of its
//! output, and the pixels after the last.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, BufRead, BufReader, ErrorKind, Read, Write};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::time::{Duration, Instant};
use std::{fmt, thread};

use jiff::civil::Date;
use rustix::process::{self, Pid, Resource, Rlimit, Signal};
use serde::{Deserialize, Serialize};

use super::image_magick::MagickFailure;
use super::loader::{KINDS, Refusal};
use super::photo_file::{self, PHOTO_LIMIT};
use super::signature;
use crate::formats::{Cancellation, WorkQueue};
use crate::geometry::Size;
use crate::paint::{Fit, Photo, PhotoSpace, Sprite};
use crate::report::reason;

pub const DECODER_FLAG: &str = "--be-the-photo-decoder";

/// The limits on decoding a file that has been read, in time and in bytes of address space.
const LONGEST_DECODING: Duration = Duration::from_secs(30);
const MOST_MEMORY: u64 = 4 << 30;

/// The child reports each time that it has read this many bytes.
const CHUNK: u64 = 1 << 18;
/// How often a waiting parent checks whether the photograph is still wanted.
const CHECK_INTERVAL: Duration = Duration::from_millis(50);

/// Photographs are decoded one at a time, unless one takes longer than this.
static DECODING: WorkQueue = WorkQueue::new(Duration::from_secs(2));

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum FailureKind {
    /// The file is missing or does not answer, so its whole directory may be away.
    Away,
    NeedsImageMagick,
    Unusable,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct PhotoFailure {
    pub kind: FailureKind,
    message: String,
}

impl fmt::Display for PhotoFailure {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for PhotoFailure {}

impl PhotoFailure {
    fn new(kind: FailureKind, path: &Path, problem: impl fmt::Display) -> Self {
        Self { kind, message: format!("the picture {path:?} {problem}") }
    }

    pub(super) fn unreadable(path: &Path, cause: &io::Error) -> Self {
        let is_there =
            [ErrorKind::PermissionDenied, ErrorKind::IsADirectory].contains(&cause.kind());
        Self {
            kind: if is_there { FailureKind::Unusable } else { FailureKind::Away },
            message: format!("cannot read the picture {path:?}: {}; choose {KINDS}", reason(cause)),
        }
    }
}

#[derive(Serialize, Deserialize)]
enum DecoderReport {
    Reading,
    Decoding,
    Failed(PhotoFailure),
    /// The sizes are those of the file, the sharp copy and the small copy. The copies' pixels follow.
    Done {
        sizes: [[i32; 2]; 3],
        taken: Option<String>,
    },
}

enum FromDecoder {
    DecoderReport(DecoderReport),
    Photo(Photo),
}

/// Reads a photograph. It fails if the file sends nothing for as long as `timeout`.
pub fn read_photo(
    path: &Path,
    space: PhotoSpace,
    timeout: Duration,
    cancellation: &Cancellation,
) -> Result<Photo, PhotoFailure> {
    let failed = |cause: io::Error| PhotoFailure::unreadable(path, &cause);
    let _turn = DECODING.await_turn(cancellation).map_err(failed)?;
    let PhotoSpace { size: Size { width, height }, fit } = space;
    // This link works even if an upgrade has replaced the program's file.
    let mut command = Command::new("/proc/self/exe");
    command
        .arg0("maze")
        .arg(DECODER_FLAG)
        .args([width, height, fit as i32].map(|it| it.to_string()));
    command.arg(path).process_group(0).stdout(Stdio::piped()).stderr(Stdio::null());
    let mut child = command.spawn().map_err(failed)?;
    let output = child.stdout.take().expect("the output is piped");
    let (sender, events) = channel();
    let listener = thread::Builder::new().spawn(move || listen(BufReader::new(output), &sender));
    let result = listener.map_err(failed).and_then(|_| wait(&events, path, timeout, cancellation));
    let _ = process::kill_process_group(Pid::from_child(&child), Signal::KILL);
    // A process that waits for a dead mount may take a long time to die.
    drop(thread::Builder::new().spawn(move || child.wait()));
    Ok(Photo { path: path.into(), ..result? })
}

fn wait(
    events: &Receiver<FromDecoder>,
    path: &Path,
    mut timeout: Duration,
    cancellation: &Cancellation,
) -> Result<Photo, PhotoFailure> {
    let mut heard = Instant::now();
    let mut timeout_failure = (FailureKind::Away, "does not answer; check its disk or its network");
    while !cancellation.is_cancelled() && heard.elapsed() < timeout {
        match events.recv_timeout(CHECK_INTERVAL) {
            Ok(FromDecoder::Photo(photo)) => return Ok(photo),
            Ok(FromDecoder::DecoderReport(DecoderReport::Failed(failure))) => return Err(failure),
            Ok(FromDecoder::DecoderReport(DecoderReport::Decoding)) => {
                timeout = LONGEST_DECODING;
                timeout_failure =
                    (FailureKind::Unusable, "takes too long to decode; save a smaller copy");
            }
            Ok(FromDecoder::DecoderReport(_)) => {}
            Err(RecvTimeoutError::Timeout) => continue,
            Err(RecvTimeoutError::Disconnected) => {
                let problem = "is damaged or needs too much memory; save it again";
                return Err(PhotoFailure::new(FailureKind::Unusable, path, problem));
            }
        }
        heard = Instant::now();
    }
    Err(PhotoFailure::new(timeout_failure.0, path, timeout_failure.1))
}

/// Passes on what the child writes. Returns once the child has ended, or nobody is listening.
fn listen(mut output: impl BufRead, events: &Sender<FromDecoder>) -> Option<()> {
    loop {
        let mut line = String::new();
        output.read_line(&mut line).ok()?;
        let event = match serde_json::from_str(&line).ok()? {
            DecoderReport::Done { sizes, taken } => {
                let [original, sharp, small] =
                    sizes.map(|[width, height]| Size::new(width, height));
                let mut sprite = |size: Size| {
                    let mut pixels = vec![[0; 4]; size.area()];
                    output.read_exact(pixels.as_flattened_mut()).ok()?;
                    Some(Sprite { size, pixels })
                };
                let (sharp, small) = (sprite(sharp)?, sprite(small)?);
                let taken = taken.and_then(|date| date.parse::<Date>().ok());
                FromDecoder::Photo(Photo {
                    path: Default::default(),
                    taken,
                    original,
                    sharp,
                    small,
                })
            }
            report => FromDecoder::DecoderReport(report),
        };
        events.send(event).ok()?;
    }
}

/// The child's whole work. `arguments` are those after [`DECODER_FLAG`].
pub fn serve(arguments: &[OsString]) -> anyhow::Result<()> {
    process::set_parent_process_death_signal(Some(Signal::KILL))?;
    // This fails only if the limit is already lower.
    let _ = process::setrlimit(
        Resource::As,
        Rlimit { current: Some(MOST_MEMORY), maximum: Some(MOST_MEMORY) },
    );
    let [width, height, fit, path] = arguments else {
        anyhow::bail!("{DECODER_FLAG} is not for users")
    };
    let number = |word: &OsString| word.to_string_lossy().parse::<i32>();
    let space = PhotoSpace {
        size: Size::new(number(width)?, number(height)?),
        fit: Fit::ALL[number(fit)? as usize],
    };
    let photo = match decode(Path::new(path), space) {
        Ok(photo) => photo,
        Err(failure) => return Ok(send(&DecoderReport::Failed(failure))?),
    };
    let sizes =
        [photo.original, photo.sharp.size, photo.small.size].map(|it| [it.width, it.height]);
    send(&DecoderReport::Done { sizes, taken: photo.taken.map(|date| date.to_string()) })?;
    for sprite in [photo.sharp, photo.small] {
        io::stdout().write_all(sprite.pixels.as_flattened())?;
    }
    Ok(io::stdout().flush()?)
}

fn send(report: &DecoderReport) -> io::Result<()> {
    writeln!(io::stdout(), "{}", serde_json::to_string(report)?)
}

fn decode(path: &Path, space: PhotoSpace) -> Result<Photo, PhotoFailure> {
    let bytes = read(path).map_err(|cause| PhotoFailure::unreadable(path, &cause))?;
    photo_file::decode(&bytes, space).map_err(|refusal| {
        let is_missing = matches!(refusal, Refusal::ImageMagick(MagickFailure::NotInstalled));
        let kind = if is_missing { FailureKind::NeedsImageMagick } else { FailureKind::Unusable };
        PhotoFailure::new(kind, path, refusal)
    })
}

/// Reads a whole picture file, or only the start of any other file.
fn read(path: &Path) -> io::Result<Vec<u8>> {
    let mut file = File::open(path)?.take(PHOTO_LIMIT.most_bytes());
    let mut bytes = Vec::new();
    while file.by_ref().take(CHUNK).read_to_end(&mut bytes)? > 0 && signature::is_photo(&bytes) {
        send(&DecoderReport::Reading)?;
    }
    send(&DecoderReport::Decoding)?;
    Ok(bytes)
}
