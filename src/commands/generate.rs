//! `maze generate`: new mazes, in any format.

use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::process::ExitCode;

use anyhow::{Result, bail};

use super::bulk::{BulkGenerator, DuplicateFilter};
use super::export::{Exporter, check_options, objection_to_shape};
use super::masks;
use super::writing::{explain_write, extension, write_to};
use crate::cli::Invocation;
use crate::config::{FileSettings, Format};
use crate::formats::appender::Appender;
use crate::formats::json;
use crate::maze::mask::Mask;
use crate::maze::{Dimensions, Maker, Shape};
use crate::progress::Progress;
use crate::report::Usage;

/// The least frame for a mask that is given no size.
const MASK_FRAME: Dimensions = Dimensions::new(40, 30);

pub fn run(invocation: &Invocation) -> Result<ExitCode> {
    let arguments = &invocation.arguments;
    let (settings, wanted) = (&arguments.files, arguments.show.timing.count.unwrap_or(1));
    let format = format_of(settings);
    check_options(format, invocation)?;
    let mut show = arguments.show.clone();
    masks::apply(&arguments.sources, &mut show)?;
    let usual = match format {
        Format::Pdf => settings.page.frame(),
        _ if show.maze.mask.is_some() => MASK_FRAME,
        _ => FileSettings::MAZER_SIZE,
    };
    let frame =
        settings.size.unwrap_or_else(|| Mask::legible_frame(show.maze.mask.as_ref(), usual));
    let maker = Maker::sized(&show.maze.recipe, show.maze.mask.as_ref(), arguments.seed()?, frame)?;
    check_fit(format, &maker, wanted)?;
    let written = match format {
        Format::Mazer | Format::Json => write_data(maker, format, wanted, settings)?,
        _ => write_drawings(&maker, format, wanted, invocation)?,
    };
    if written < wanted {
        bail!(
            "no more different {frame} mazes can be found: wrote {written} of {wanted}; \
             try a larger -size or -generator wilson"
        );
    }
    Ok(ExitCode::SUCCESS)
}

/// Any name that does not call for JSON, a picture or a book gets Mazer records.
fn format_of(settings: &FileSettings) -> Format {
    let named = settings.output.as_deref().and_then(|path| Format::of_extension(&extension(path)));
    let named =
        named.filter(|it| matches!(it, Format::Json | Format::Svg | Format::Png | Format::Pdf));
    settings.format.or(named).unwrap_or(Format::Mazer)
}

fn check_fit(format: Format, maker: &Maker, wanted: u64) -> Result<(), Usage> {
    let are_squares = maker.recipe.shapes.entries().iter().all(|&shape| shape == Shape::SQUARE);
    match format {
        Format::Mazer | Format::Text | Format::Ascii if !maker.makes_plain_squares() => {
            Err(objection_to_shape(format))
        }
        Format::Tiles if !are_squares => Err(objection_to_shape(format)),
        Format::Svg | Format::Png if wanted > 1 => Err(Usage(format!(
            "a picture holds one maze, not {wanted}; write a .pdf, or leave out -count"
        ))),
        _ => Ok(()),
    }
}

fn write_data(maker: Maker, format: Format, wanted: u64, settings: &FileSettings) -> Result<u64> {
    let path = settings.output.as_deref();
    let on_terminal = path.is_none() && io::stdout().is_terminal();
    let generator = BulkGenerator { maker, is_json: format == Format::Json, on_terminal };
    let mut filter = settings.unique.then(DuplicateFilter::default);
    if !settings.append {
        return write_to(path, |out| {
            Ok(generator.supply(wanted, filter.as_mut(), |it| out.write_all(it))?)
        });
    }
    let path = path.filter(|path| *path != Path::new("-"));
    let path = path.ok_or_else(|| Usage("-append needs a file; give -output FILE".into()))?;
    let mut append = || {
        let mut appender = Appender::open(path)?;
        if let Some(filter) = filter.as_mut().filter(|_| !appender.is_stream) {
            appender.keep_lock()?;
            filter.learn(path, &generator)?;
        }
        Ok(generator.supply(wanted, filter.as_mut(), |records| appender.append(records))?)
    };
    append().map_err(|error| explain_write(Some(path), error))
}

fn write_drawings(
    maker: &Maker,
    format: Format,
    wanted: u64,
    invocation: &Invocation,
) -> Result<u64> {
    let settings = &invocation.arguments.files;
    write_to(settings.output.as_deref(), |out| {
        let mut exporter = Exporter::new(format, invocation, maker.seed, out)?;
        let mut progress = Progress::new(wanted, "mazes").hidden_if(out.file().is_terminal());
        let (mut filter, mut index) = (DuplicateFilter::default(), 0);
        while exporter.written < wanted && !filter.is_exhausted() {
            let maze = maker.make(index).maze;
            if !settings.unique || filter.admits(&json::line(&maze)) {
                exporter.write(maze, false, out)?;
            }
            progress.set(exporter.written);
            index += 1;
        }
        let written = exporter.written;
        exporter.finish(out).map(|()| written)
    })
}
