//! `maze record`: the show as a film or a picture, with no display.

use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::process::ExitCode;

use anyhow::Result;

use crate::app::{self, Recorder};
use crate::cli::Invocation;
use crate::config::{Task, WindowGeometry};
use crate::formats::film::apng::{self, Apng};
use crate::formats::film::ffmpeg::{self, Container};
use crate::formats::film::gif::{self, Gif};
use crate::formats::film::y4m::{self, Y4m};
use crate::formats::{Incomplete, extension, write_to};
use crate::geometry::Size;
use crate::paint::Viewport;
use crate::report::{Usage, usage};

/// The most pixels that a recording may have, which is 8192x8192.
const MOST_PIXELS: usize = 1 << 26;

#[derive(Clone, Copy, PartialEq)]
enum RecordingFormat {
    Gif,
    Apng,
    Y4m,
    Video(Container),
    Png,
    Svg,
}

pub fn run(invocation: &Invocation) -> Result<ExitCode> {
    let path = Path::new(&invocation.operand);
    let format = format_of(path)?;
    let settings = app::settings(invocation, &invocation.layers_without_display()?, Task::Record)?;
    // An SVG cannot be made if the only style has no vector form. In a list of styles, such a style's
    // maze is embedded as a bitmap.
    if format == RecordingFormat::Svg && settings.show.look.styles.entries().len() == 1 {
        settings.show.look.for_outlines()?;
    }
    let size = settings.window.geometry.size(WindowGeometry::DEFAULT_SIZE);
    check(size, path == Path::new("-"), settings.stats)?;
    let viewport = Viewport::new(size, settings.density);
    app::check_layout(&settings, &viewport)?;
    let recorder = Recorder::new(&settings, viewport);
    let rate = settings.show.timing.frame_rate;
    let video = |out: &mut dyn Write| {
        recorder.film(Box::new(Y4m::new(out, size, rate)?), y4m::cadence(rate))
    };
    write_to(Some(path), |out| {
        match format {
            RecordingFormat::Png => recorder.png(out)?,
            RecordingFormat::Svg => recorder.svg(out)?,
            RecordingFormat::Gif => recorder.film(Box::new(Gif::new(out, size)?), gif::CADENCE)?,
            RecordingFormat::Y4m => video(out)?,
            RecordingFormat::Apng => {
                let pictures = recorder.count_pictures(apng::CADENCE)?;
                recorder.film(Box::new(Apng::new(out, size, pictures)?), apng::CADENCE)?
            }
            RecordingFormat::Video(container) => {
                ffmpeg::encode(container, size, out.draft().unwrap_or(path), video)?
            }
        }
        Incomplete::if_faulty(!settings.faultless)
    })?;
    Ok(ExitCode::SUCCESS)
}

fn format_of(path: &Path) -> Result<RecordingFormat, Usage> {
    match extension(path).as_str() {
        "gif" => Ok(RecordingFormat::Gif),
        "apng" => Ok(RecordingFormat::Apng),
        "png" => Ok(RecordingFormat::Png),
        "svg" => Ok(RecordingFormat::Svg),
        "mp4" => Ok(RecordingFormat::Video(Container::Mp4)),
        "webm" => Ok(RecordingFormat::Video(Container::WebM)),
        other if other == "y4m" || path == Path::new("-") => Ok(RecordingFormat::Y4m),
        _ => Err(usage!(
            "cannot tell the format of {path:?}; \
             end the name in .gif, .apng, .mp4, .webm, .y4m, .png or .svg, or give - for stdout"
        )),
    }
}

fn check(size: Size, to_stdout: bool, prints_stats: bool) -> Result<(), Usage> {
    let Size { width, height } = size;
    let most = "67,108,864 pixels (8192x8192)";
    let objection = if size.area() > MOST_PIXELS {
        &format!("{width}x{height} is too large to record; give a -geometry of at most {most}")
    } else if to_stdout && prints_stats {
        "-stats and the video cannot share standard output; record to a .y4m file"
    } else if to_stdout && io::stdout().is_terminal() {
        "video cannot be written to a terminal; pipe it to a player, or run `maze record demo.mp4`"
    } else {
        return Ok(());
    };
    Err(Usage(objection.into()))
}
