//! MP4 and WebM video, for browsers and presentation programs. ffmpeg encodes the video from
//! YUV4MPEG2.

use std::ffi::OsString;
use std::io::{self, Read, Write};
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Result, anyhow, bail, ensure};
use rustix::io::Errno;
use rustix::process::Pid;

use crate::formats::io::interruption::uninterrupted;
use crate::geometry::Size;
use crate::report::reason;

#[derive(Clone, Copy, PartialEq)]
pub enum Container {
    Mp4,
    WebM,
}

const INPUT: &str = "-hide_banner -nostdin -v level+error -y -f yuv4mpegpipe -i pipe:0";
/// A filter that labels the frames' colours. ffmpeg 9 would drop the same labels if they were options.
const COLOR_LABELS: &str =
    "setparams=range=tv:colorspace=bt709:color_primaries=bt709:color_trc=bt709";
/// The encoders for each container, best first, with their ffmpeg options.
const MP4: &[(&str, &str)] = &[
    ("libx264", "-crf 17 -preset fast -movflags +faststart -f mp4"),
    ("libopenh264", "-b:v 12M -movflags +faststart -f mp4"),
];
const WEBM: &[(&str, &str)] = &[("libvpx-vp9", "-crf 24 -b:v 0 -cpu-used 5 -row-mt 1 -f webm")];

const ERROR_LINES_SHOWN: usize = 3;

fn cannot_run(cause: io::Error) -> anyhow::Error {
    anyhow!("cannot run ffmpeg: {}; install it, or record a .y4m or a .gif", reason(&cause))
}

fn codec(container: Container) -> Result<String> {
    let wanted = if container == Container::Mp4 { MP4 } else { WEBM };
    let listing =
        Command::new("ffmpeg").args(["-hide_banner", "-encoders"]).output().map_err(cannot_run)?;
    let words = String::from_utf8_lossy(&listing.stdout);
    // If ffmpeg cannot even list its encoders, try the first anyway. That run reports the cause.
    let has = |name| !listing.status.success() || words.split(' ').any(|word| word == name);
    let Some((name, options)) = wanted.iter().find(|(name, _)| has(*name)) else {
        let names = Vec::from_iter(wanted.iter().map(|(name, _)| *name)).join(" or ");
        bail!(
            "this ffmpeg was built without {names}; install a full build of ffmpeg, or record \
             another format"
        );
    };
    Ok(format!("-c:v {name} {options}"))
}

/// Runs ffmpeg to write `file`. `feed` writes the YUV4MPEG2 stream to ffmpeg's standard input.
pub fn encode(
    container: Container,
    size: Size,
    file: &Path,
    feed: impl FnOnce(&mut dyn Write) -> Result<()>,
) -> Result<()> {
    // Players need an even width and height, so repeat the last column or row if necessary.
    let right = size.width % 2;
    let bottom = size.height % 2;
    let filters = format!(
        "pad=iw+{right}:ih+{bottom},fillborders=right={right}:bottom={bottom}:mode=smear,\
         scale=in_color_matrix=bt601:out_color_matrix=bt709:out_range=tv,format=yuv420p,{COLOR_LABELS}"
    );
    // Without `file:`, ffmpeg would take a name with a dash or a colon for an option or a protocol.
    let target = OsString::from_iter(["file:".as_ref(), file.as_os_str()]);
    let options = [INPUT, &codec(container)?].join(" ");
    let (mut error_output, stderr) = io::pipe()?;
    let mut ffmpeg = uninterrupted(|unfinished| {
        let mut command = Command::new("ffmpeg");
        command.args(options.split(' ')).args(["-vf", &filters]).arg(target);
        let child = command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(stderr).spawn()?;
        unfinished.child = Some(Pid::from_child(&child));
        Ok(child)
    })
    .map_err(cannot_run)?;
    let mut bytes = Vec::new();
    let fed = std::thread::scope(|scope| {
        scope.spawn(|| error_output.read_to_end(&mut bytes));
        ffmpeg.stdin.take().map_or(Ok(()), |mut pipe| feed(&mut pipe))
    });
    // ffmpeg has closed its stderr, so it is about to exit.
    let status = uninterrupted(|unfinished| {
        unfinished.child = None;
        ffmpeg.wait()
    })?;
    let text = String::from_utf8_lossy(&bytes);
    // ffmpeg exits with status 0 even when the disk had no room for the end of the file.
    let has_failed = !status.success() || text.contains("[error]") || text.contains("[fatal]");
    if has_failed || fed.as_ref().is_err_and(|error| error.is::<io::Error>()) {
        ensure!(!text.contains("No space left"), io::Error::from(Errno::NOSPC));
        let lines = Vec::from_iter(text.lines().map(str::trim).filter(|line| !line.is_empty()));
        let words = lines[lines.len().saturating_sub(ERROR_LINES_SHOWN)..].join(" / ");
        bail!("ffmpeg failed ({status}): {words}; a .y4m or a .gif needs no ffmpeg");
    }
    fed
}
