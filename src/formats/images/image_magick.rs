//! Has ImageMagick convert the formats that phones write, for which there is no suitable Rust library.

use std::io::{self, Write};
use std::process::{Child, Command, Stdio};

/// The program's names in ImageMagick 7 and in ImageMagick 6.
const PROGRAMS: [&str; 2] = ["magick", "convert"];

/// ImageMagick also inherits the decoder's limit on memory, and is killed with the decoder.
const LIMITS: [&str; 6] = ["-limit", "time", "30", "-limit", "memory", "1GiB"];

/// The HEIC library has already turned the picture upright, so the orientation tag is dropped. The PNG
/// is not compressed.
const CONVERSION: [&str; 7] = ["+profile", "exif", "-depth", "8", "-quality", "1", "png:-"];

pub enum MagickFailure {
    NotInstalled,
    /// The first line of ImageMagick's complaint.
    Refused(String),
}

/// Converts the first picture in `data` to PNG. ImageMagick never sees the file's name and is told the
/// format, so no name or content can make it run another decoder.
pub fn to_png(data: &[u8], format: &str) -> Result<Vec<u8>, MagickFailure> {
    let start = |program| {
        let mut command = Command::new(program);
        command.args(LIMITS).arg(format!("{format}:-[0]")).args(CONVERSION);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().ok()
    };
    let child = PROGRAMS.into_iter().find_map(start).ok_or(MagickFailure::NotInstalled)?;
    let output =
        run_with_input(child, data).map_err(|cause| MagickFailure::Refused(cause.to_string()))?;
    if output.status.success() {
        return Ok(output.stdout);
    }
    let complaint = String::from_utf8_lossy(&output.stderr);
    // The rest of the line names a temporary file and a place in ImageMagick's source.
    let cause = complaint.split(['\n', '`', '@']).next().unwrap_or_default();
    Err(MagickFailure::Refused(cause.trim().into()))
}

fn run_with_input(mut child: Child, data: &[u8]) -> io::Result<std::process::Output> {
    let input = child.stdin.take();
    std::thread::scope(|scope| {
        scope.spawn(|| input.map(|mut input| input.write_all(data)));
        child.wait_with_output()
    })
}
