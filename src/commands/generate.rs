//! `maze generate`: new mazes, in any format.

use std::io::{self, IsTerminal};
use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context, Result, anyhow, bail};

use crate::app;
use crate::cli::Invocation;
use crate::config::{FileSettings, MazeSettings, Settings, Task};
use crate::dice::MazeId;
use crate::formats::mazes::mazer;
use crate::formats::{
    Appender, DuplicateFilter, Format, Incomplete, MazeSeries, Medium, PageLayout, Slideshow,
    WriteOptions, Writer, check_extension, explain_write, extension, write_to,
};
use crate::geometry::{Point, Size};
use crate::maze::{Dimensions, GradedSeries, Maker, Mask, Shape};
use crate::paint::{Fit, PhotoSpace};
use crate::report::{Usage, usage};

/// The smallest frame for a mask or a shape with lines when no `-size` is given, in cells.
const LARGE_FRAME: Dimensions = Dimensions::new(40, 30);

/// The frame whose proportions a maze gets when `-difficulty` chooses its size and there is no
/// paper to fit.
const GRADED_FRAME: Dimensions = Dimensions::new(400, 300);

/// The number of cells along a photograph's longer side, when there is no paper to fit.
const CELLS_ALONG_A_PHOTO: f32 = 120.0;

/// A photograph is decoded for a picture of this size.
const PAGE: PhotoSpace = PhotoSpace { size: Size::new(2400, 2400), fit: Fit::Whole };

pub fn run(invocation: &Invocation) -> Result<ExitCode> {
    let layers = invocation.layers_without_display()?;
    let format = format_of(&layers.merge(None).files)?;
    let Settings { show, files, seed, .. } =
        app::settings(invocation, &layers.for_format(format)?, Task::WriteMazes)?;
    let MazeSettings { recipe, masks, album, .. } = &show.maze;
    let wanted = show.timing.count.unwrap_or(1);
    if format.medium.holds_one() && wanted > 1 {
        bail!(usage!("a picture holds one maze, not {wanted}; write a .pdf, or leave out -count"));
    }
    let maker = |frame| Maker::sized(recipe, masks, seed, frame);
    if let Some(album) = album {
        write_photos(
            Slideshow::new(album, MazeId { seed, index: 0 }, PAGE),
            wanted,
            maker,
            format,
            &files,
        )?;
        return Ok(ExitCode::SUCCESS);
    }
    let page = files.write_options.page;
    let is_on_paper = matches!(format.medium, Medium::Book | Medium::Plot);
    let usual = if is_on_paper {
        page.frame()
    } else if !masks.is_empty() || recipe.needs_many_cells() {
        LARGE_FRAME
    } else {
        mazer::AMIGA_SIZE
    };
    let sized =
        |usual| maker(files.read_options.size.unwrap_or_else(|| Mask::legible_frame(masks, usual)));
    let room = if is_on_paper { page.finest_frame() } else { GRADED_FRAME };
    let graded = |difficulty| GradedSeries::new(difficulty, wanted, room, sized);
    let graded_series = files.difficulty.map(graded).transpose()?;
    let maker = match &graded_series {
        Some(graded_series) => &graded_series.largest,
        None => &sized(usual)?,
    };
    let frame = maker.size;
    let are_squares = recipe.shapes.entries().iter().all(|&shape| shape == Shape::SQUARE);
    format.check_shape(are_squares, maker.makes_plain_squares())?;
    (format.check_size)(frame, &files.write_options)?;
    let on_terminal = files.output.is_none() && io::stdout().is_terminal();
    write(
        &MazeSeries { maker, graded_series: graded_series.as_ref(), format, wanted, on_terminal },
        &files,
    )?;
    Ok(ExitCode::SUCCESS)
}

/// The format from `-format` or from the output's extension. Any other name gets Mazer records.
fn format_of(files: &FileSettings) -> Result<&'static Format, Usage> {
    if let Some(format) = files.format {
        return Ok(format);
    }
    files.output.as_deref().map_or(Ok(()), check_extension)?;
    let extension = files.output.as_deref().map(extension).unwrap_or_default();
    let named = Format::of_extension(&extension).filter(|format| format.medium != Medium::Text);
    Ok(named.unwrap_or(Format::MAZER))
}

/// Writes mazes made from photographs. Each maze has its photograph's proportions, unless `-size`
/// is given.
fn write_photos(
    mut photos: Slideshow,
    count: u64,
    maker: impl Fn(Dimensions) -> Result<Maker, Usage>,
    format: &'static Format,
    files: &FileSettings,
) -> Result<()> {
    let mut photo_for = |index| {
        photos
            .photo_for(index, 1, PAGE)
            .context("none of the pictures can be read; give -picture another directory")
    };
    let page = files.write_options.page.for_photo(&*photo_for(0)?);
    let write_options = WriteOptions { page, ..files.write_options.clone() };
    write_to(files.output.as_deref(), |out| {
        let mut writer = Writer::new(format, &write_options, out)?;
        for index in 0..count {
            let mut photo = photo_for(index)?;
            let is_book = format.medium == Medium::Book;
            let turns = |page: PageLayout| page.paper.is_landscape();
            if is_book && turns(files.write_options.page.for_photo(&photo)) != turns(page) {
                photo = photo.turned().into();
            }
            let room =
                if is_book { page.frame().extent() } else { Point::both(CELLS_ALONG_A_PHOTO) };
            let Point { x, y } = photo.fitted(room) + Point::both(0.5);
            let usual = Dimensions::within(Point::new(x.max(2.0), y.max(2.0)));
            let frame = files.read_options.size.unwrap_or(usual);
            (format.check_size)(frame, &write_options)?;
            let maker = |_| Ok(photo.guiding(maker(frame)?, None));
            let maze = match files.difficulty {
                Some(difficulty) => difficulty.make_one(index, count, GRADED_FRAME, maker)?,
                None => maker(frame)?.make(index).maze,
            };
            writer.photo = Some(photo);
            writer.write(maze, false, out)?;
        }
        writer.finish(out)
    })
}

fn write(series: &MazeSeries, files: &FileSettings) -> Result<()> {
    let path = files.output.as_deref();
    let mut filter = files.unique.then(DuplicateFilter::default);
    if !files.append {
        return write_to(path, |out| {
            if series.format.medium == Medium::Data {
                return check_count(series.lines(filter, |lines| Ok(lines(out)?))?, series);
            }
            let mut writer = Writer::new(series.format, &files.write_options, out)?;
            let written = series.one_by_one(filter, |maze| writer.write(maze, false, out))?;
            writer.finish(out)?;
            check_count(written, series)
        });
    }
    let path = path.filter(|path| *path != Path::new("-"));
    let path = path.ok_or_else(|| usage!("-append needs a file; give -output FILE"))?;
    let append = || {
        let mut appender = Appender::open(path, series.format)?;
        if files.unique && !appender.is_stream {
            appender.keep_lock()?;
            filter = Some(series.filter_from_file(path)?);
        }
        check_count(series.lines(filter, |lines| appender.append(lines))?, series)
    };
    append().map_err(|error| explain_write(Some(path), error))
}

/// With `-unique`, the mazes of a small size can run out.
fn check_count(found: u64, series: &MazeSeries) -> Result<()> {
    let MazeSeries { wanted, maker, .. } = *series;
    if found < wanted {
        bail!(Incomplete(anyhow!(
            "no more different {} mazes can be found after {found} of {wanted}; \
             try a larger -size or -generator wilson",
            maker.size
        )));
    }
    Ok(())
}
