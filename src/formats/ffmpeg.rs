//! Video that browsers and slide programs play, which ffmpeg makes from YUV4MPEG2.

use std::ffi::OsString;
use std::io::{self, Read, Seek};
use std::path::Path;
use std::process::{ChildStdin, Command, Stdio};

use anyhow::{Result, anyhow, bail};

use crate::geometry::Size;
use crate::report::reason;

#[derive(Clone, Copy, PartialEq)]
pub enum Container {
    Mp4,
    WebM,
}

const INPUT: &str = "-hide_banner -nostdin -v error -y -f yuv4mpegpipe -i pipe:0";
const COLORS: &str = "-pix_fmt yuv420p -color_range tv -colorspace bt709 -color_primaries bt709 \
                      -color_trc bt709";
const MP4: &str = "-c:v libx264 -crf 17 -preset fast -movflags +faststart -f mp4";
const WEBM: &str = "-c:v libvpx-vp9 -crf 24 -b:v 0 -cpu-used 5 -row-mt 1 -f webm";

const LAST_WORDS: usize = 3;

/// Runs `feed` on ffmpeg's input, and has it write the file.
pub fn encode(
    container: Container,
    size: Size,
    file: &Path,
    feed: impl FnOnce(ChildStdin) -> Result<()>,
) -> Result<()> {
    // Players need even sides, so an odd one has its last pixels repeated.
    let (right, bottom) = (size.width % 2, size.height % 2);
    let filters = format!(
        "pad={}:{},fillborders=right={right}:bottom={bottom}:mode=smear,\
         scale=in_color_matrix=bt601:out_color_matrix=bt709",
        size.width + right,
        size.height + bottom
    );
    // Without this, a name with a dash or a colon would be an option or a protocol.
    let target = OsString::from_iter(["file:".as_ref(), file.as_os_str()]);
    let codec = if container == Container::Mp4 { MP4 } else { WEBM };
    let mut complaints = tempfile::tempfile()?;
    let mut command = Command::new("ffmpeg");
    command.args([INPUT, COLORS, codec].join(" ").split(' ')).args(["-vf", &filters]).arg(target);
    command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(complaints.try_clone()?);
    let mut ffmpeg = command.spawn().map_err(|cause| {
        anyhow!("cannot run ffmpeg: {}; install it, or record a .y4m or a .gif", reason(&cause))
    })?;
    let fed = ffmpeg.stdin.take().map_or(Ok(()), feed);
    let status = ffmpeg.wait()?;
    let is_cut_off = |error: &anyhow::Error| error.is::<io::Error>();
    if !status.success() || fed.as_ref().is_err_and(is_cut_off) {
        let mut bytes = Vec::new();
        complaints.rewind().and_then(|()| complaints.read_to_end(&mut bytes))?;
        let text = String::from_utf8_lossy(&bytes);
        let lines = Vec::from_iter(text.lines().map(str::trim).filter(|line| !line.is_empty()));
        let words = lines[lines.len().saturating_sub(LAST_WORDS)..].join(" / ");
        bail!("ffmpeg failed ({status}): {words}; a .y4m or a .gif needs no ffmpeg");
    }
    fed
}
