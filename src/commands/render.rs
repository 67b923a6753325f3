//! `maze render`: mazes as text, or one as a picture to print.

use std::io::{IsTerminal, Write};
use std::path::Path;
use std::process::ExitCode;

use anyhow::{Result, bail};

use super::maze_file::MazeFile;
use super::solve;
use super::writing::{extension, write_to};
use crate::config::{FileSettings, Format};
use crate::formats::mazer::Record;
use crate::formats::output::Output;
use crate::formats::{png, svg, text};
use crate::maze::Trail;
use crate::paint::{FlatPainter, Frame, Geometry, Palette, Raster, Rect, Size};
use crate::report::{Usage, status, warn};
use crate::scene::Scene;

/// Cells shrink from the largest size until the picture fits a page, but not below the smallest.
const CELL_RANGE: (i32, i32) = (6, 120);
const PAGE: Size = Size::new(2400, 2400);

/// The largest picture that common viewers open.
const MOST_PIXELS: usize = 160_000_000;
const LONGEST_SIDE: i32 = 32_000;

pub fn run(path: &Path, settings: &FileSettings) -> Result<ExitCode> {
    let output = settings.output.as_deref();
    let format = settings.format.map_or_else(|| format_of(output), Ok)?;
    let is_picture = matches!(format, Format::Svg | Format::Png);
    let mut file = MazeFile::open(path, settings.size)?;
    write_to(output, |out| {
        if format == Format::Png && out.file().is_terminal() {
            bail!(Usage("a PNG cannot be shown on a terminal; give -output FILE.png".into()));
        }
        let mut drawn = 0;
        while settings.index.is_none_or(|index| file.records < index)
            && let Some(record) = file.next()?
        {
            let wanted = settings.index.is_none_or(|index| index == file.records);
            let Some(record) = wanted.then(|| file.vet(record)).flatten() else { continue };
            if drawn == 0 || !is_picture {
                out.write_all(if drawn > 0 { b"\n" } else { b"" })?;
                draw(record, format, settings.solution, &mut file, out)?;
            } else if drawn == 1 {
                warn(format_args!(
                    "{} holds more than one maze, and a picture shows the first; \
                     -index N picks another",
                    file.name
                ));
            }
            drawn += 1;
        }
        match settings.index {
            _ if drawn > 0 => Ok(status(file.faultless)),
            Some(index) if index > file.records => {
                bail!("{} has no record {index}; it has {}", file.name, file.records)
            }
            Some(index) => {
                bail!("record {index} of {} cannot be drawn; mend it, or pick another", file.name)
            }
            None => file.fail_as_empty(),
        }
    })
}

fn format_of(output: Option<&Path>) -> Result<Format, Usage> {
    match output.map(extension).unwrap_or_default().as_str() {
        "" | "txt" | "text" => Ok(Format::Text),
        "asc" | "ascii" => Ok(Format::Ascii),
        "svg" => Ok(Format::Svg),
        "png" => Ok(Format::Png),
        other => Err(Usage(format!(
            "cannot tell the format from .{other}; use .txt, .svg or .png, or give -format"
        ))),
    }
}

fn draw(
    record: Record,
    format: Format,
    solved: bool,
    file: &mut MazeFile,
    out: &mut Output,
) -> Result<()> {
    let geometry =
        matches!(format, Format::Svg | Format::Png).then(|| page_geometry(&record)).transpose()?;
    let route = solved.then(|| solve::route(&record, file)).flatten();
    let mut scene = Scene::new(record.maze);
    if let Some(route) = route {
        scene.trail = Trail::along(&scene.maze, &route);
    }
    let Some(geometry) = geometry else {
        let glyphs = if format == Format::Ascii { &text::ASCII } else { &text::BOX_DRAWING };
        let grid = scene.maze.grid.square().expect("a record holds squares");
        return Ok(text::write(&scene.maze, grid, &scene.trail, glyphs, out)?);
    };

    let (page, palette) = (geometry.bounds().inset(-geometry.x), Palette::printed());
    let mut painter = FlatPainter::new(page, geometry, palette.clone(), None);
    // Bands keep the memory small. An SVG gets the paper in one piece, so that no seam shows.
    let (paper, height) = (palette.floor, geometry.cell * 64);
    let bands = (0..page.bottom).step_by(height as usize).map(|top| {
        let (band, mut frame) =
            (Rect { top, bottom: (top + height).min(page.bottom), ..page }, Frame::default());
        frame.fill(paper, (top == 0).then_some(page));
        painter.draw_areas(&scene, &[band], &mut frame);
        (band, frame)
    });
    let rasterise = |(band, frame): (Rect, Frame)| {
        let mut raster = Raster::new(band, paper);
        raster.draw(&frame);
        raster
    };
    match format {
        Format::Svg => svg::write(page.size(), bands.map(|(_, frame)| frame), &[], out)?,
        _ => png::write(page.size(), bands.map(rasterise), out)?,
    }
    Ok(())
}

/// With a margin of half a cell.
fn page_geometry(record: &Record) -> Result<Geometry> {
    let dimensions = record.maze.grid.dimensions();
    let cell = Geometry::fitting(dimensions, PAGE, CELL_RANGE.1).cell.max(CELL_RANGE.0);
    let geometry = Geometry::new(dimensions, cell).with_thin_ribbon().at(cell / 2, cell / 2);
    let size = geometry.size();
    if size.area() > MOST_PIXELS || size.width.max(size.height) > LONGEST_SIDE {
        bail!(
            "line {}: a picture of this {dimensions} maze would be {}x{} pixels, \
             and the limit is 160 million and 32,000 to a side; use -format text",
            record.line,
            size.width,
            size.height,
        );
    }
    Ok(geometry)
}
