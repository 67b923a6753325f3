//! `maze generate`: new mazes, in any format.

use std::io::{self, IsTerminal};
use std::path::Path;
use std::process::ExitCode;

use anyhow::{Result, bail, ensure};

use crate::app;
use crate::cli::Invocation;
use crate::config::{FileSettings, MazeSettings, Settings, Task};
use crate::formats::{
    Appender, DuplicateFilter, Format, Medium, Supply, Writer, explain_write, extension, mazer,
    write_to,
};
use crate::maze::{Dimensions, Maker, Mask, Shape};
use crate::report::{usage, warn};

/// The least frame for a mask that is given no size.
const MASK_FRAME: Dimensions = Dimensions::new(40, 30);

/// Extensions that promise what Mazer records are not.
const MISLEADING: &str = "apng avif bmp csv doc docx dxf eps gif htm html ico jpeg jpg mp4 obj odt \
                          pbm pgm ppm ps stl tif tiff webm webp xml yaml";

pub fn run(invocation: &Invocation) -> Result<ExitCode> {
    let format = format_of(&invocation.request.files);
    invocation.check_format(format)?;
    let Settings { show, files, seed, .. } = app::settings(invocation, Task::WriteMazes, None)?;
    let MazeSettings { recipe, mask, .. } = &show.maze;
    let usual = match format.medium {
        Medium::Book => files.writing.page.frame(),
        _ if mask.is_some() => MASK_FRAME,
        _ => mazer::AMIGA_SIZE,
    };
    let frame = files.reading.size.unwrap_or_else(|| Mask::legible_frame(mask.as_ref(), usual));
    let maker = Maker::sized(recipe, mask.as_ref(), seed, frame)?;
    let are_squares = recipe.shapes.entries().iter().all(|&shape| shape == Shape::SQUARE);
    format.check_shape(are_squares, maker.makes_plain_squares())?;
    let wanted = show.timing.count.unwrap_or(1);
    if format.medium == Medium::Picture && wanted > 1 {
        bail!(usage!("a picture holds one maze, not {wanted}; write a .pdf, or leave out -count"));
    }
    (format.check_size)(frame, &files.writing)?;
    let on_terminal = files.output.is_none() && io::stdout().is_terminal();
    let written = write(&Supply { maker, format, wanted, on_terminal }, &files)?;
    ensure!(
        written == wanted,
        "no more different {frame} mazes can be found: wrote {written} of {wanted}; \
         try a larger -size or -generator wilson"
    );
    Ok(ExitCode::SUCCESS)
}

/// Any name that does not call for JSON, a picture or a book gets Mazer records.
fn format_of(files: &FileSettings) -> &'static Format {
    let extension = files.output.as_deref().map(extension).unwrap_or_default();
    let named = Format::of_extension(&extension).filter(|format| format.medium != Medium::Text);
    files.format.or(named).unwrap_or_else(|| {
        if MISLEADING.split(' ').any(|other| other == extension) {
            let cure = "for a picture, name a .png, .svg or .pdf";
            warn(format_args!(
                "there is no format .{extension}, so the file gets Mazer records; {cure}"
            ));
        }
        Format::MAZER
    })
}

/// Returns how many mazes it wrote.
fn write(supply: &Supply, files: &FileSettings) -> Result<u64> {
    let path = files.output.as_deref();
    let mut filter = files.unique.then(DuplicateFilter::default);
    if !files.append {
        return write_to(path, |out| {
            if supply.format.medium == Medium::Data {
                return supply.lines(filter, |lines| Ok(lines(out)?));
            }
            let mut writer = Writer::new(supply.format, &files.writing, out)?;
            let written = supply.one_by_one(filter, |maze| writer.write(maze, false, out))?;
            writer.finish(out).map(|()| written)
        });
    }
    let path = path.filter(|path| *path != Path::new("-"));
    let path = path.ok_or_else(|| usage!("-append needs a file; give -output FILE"))?;
    let append = || {
        let mut appender = Appender::open(path, supply.format)?;
        if files.unique && !appender.is_stream {
            appender.keep_lock()?;
            filter = Some(supply.filter_after(path)?);
        }
        supply.lines(filter, |lines| appender.append(lines))
    };
    append().map_err(|error| explain_write(Some(path), error))
}
