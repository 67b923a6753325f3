//! The formats of maze files. To add one, write a reader and a writer and add a row to [`FORMATS`].

use std::io::{self, BufRead, Write};

use anyhow::{Result, ensure};

use super::reader::Opened;
use super::{drawn, json, mazer};
use crate::formats::print::{picture, plot};
use crate::formats::{LineBlock, Output, ReadOptions, TileBlock, WriteOptions, Writer};
use crate::maze::{Dimensions, Maze};
use crate::report::{Usage, usage};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Medium {
    /// One line per maze, so that more mazes can be appended.
    Data,
    Text,
    Picture,
    Book,
    /// Strokes on a sheet of paper.
    Plot,
}

impl Medium {
    pub fn holds_one(self) -> bool {
        matches!(self, Self::Picture | Self::Plot)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Holds {
    FullSquares,
    /// Squares without crossings, where walls take up cells of their own.
    Tiles,
    Anything,
}

type OpenFn = fn(Box<dyn BufRead>, ReadOptions) -> Opened;

#[derive(Debug)]
pub struct Format {
    pub name: &'static str,
    /// The file extensions other than the format's name.
    extensions: &'static [&'static str],
    pub medium: Medium,
    pub(super) holds: Holds,
    /// Fails if a maze of this size would give a file too large to read back or to display.
    pub check_size: fn(Dimensions, &WriteOptions) -> Result<()>,
    /// The format's name for `-from`, and the function that opens a file for reading.
    pub(super) reader: Option<(&'static str, OpenFn)>,
    pub(super) write: fn(&mut Writer, Maze, &mut Output) -> Result<()>,
}

const LINES: Format = Format {
    name: "ascii",
    extensions: &["asc"],
    medium: Medium::Text,
    holds: Holds::FullSquares,
    check_size: |size, _| limit(size.cols <= 1 << 20, size, "text is 1,048,576 rooms across"),
    reader: None,
    write: |writer, maze, out| writer.text(&maze, out, drawn::write_lines::<true>),
};

const SVG: Format = Format {
    name: "svg",
    extensions: &[],
    medium: Medium::Picture,
    holds: Holds::Anything,
    check_size: |size, write_options| picture::cell_size(size, write_options).map(drop),
    reader: None,
    write: |writer, maze, out| picture::write_svg(maze, writer, out),
};

static FORMATS: [Format; 9] = [
    Format {
        name: "mazer",
        extensions: &[],
        medium: Medium::Data,
        holds: Holds::FullSquares,
        check_size: |_, _| Ok(()),
        reader: Some(("mazer", mazer::open)),
        write: |_, maze, out| mazer::write(&maze, out),
    },
    Format {
        name: "json",
        extensions: &["jsonl"],
        medium: Medium::Data,
        holds: Holds::Anything,
        check_size: |size, _| {
            limit(size.cells() <= 1 << 22, size, "JSON is 4,194,304 cells (2048x2048)")
        },
        reader: Some(("json", json::open)),
        write: |_, maze, out| Ok(json::write(&maze, out)?),
    },
    Format {
        name: "text",
        extensions: &["txt"],
        reader: Some(("lines", drawn::open::<LineBlock>)),
        write: |writer, maze, out| writer.text(&maze, out, drawn::write_lines::<false>),
        ..LINES
    },
    LINES,
    Format {
        name: "tiles",
        extensions: &[],
        medium: Medium::Text,
        holds: Holds::Tiles,
        check_size: |size, _| {
            let fits = drawn::in_tiles(size).cells() <= Dimensions::MAX_CELLS;
            limit(fits, size, "tiles is 67,108,864 characters (4095x4095 rooms)")
        },
        reader: Some(("tiles", drawn::open::<TileBlock>)),
        write: |writer, maze, out| writer.text(&maze, out, drawn::write_tiles),
    },
    SVG,
    Format {
        name: "png",
        reader: Some(("png", drawn::open_picture)),
        write: |writer, maze, out| picture::write_png(maze, writer, out),
        ..SVG
    },
    Format {
        name: "pdf",
        medium: Medium::Book,
        check_size: |size, _| {
            limit(size.cells() <= 1 << 22, size, "a PDF is 4,194,304 cells (2048x2048)")
        },
        write: |writer, maze, out| writer.add_to_book(maze, out),
        ..SVG
    },
    Format {
        name: "plot",
        medium: Medium::Plot,
        check_size: |size, _| {
            limit(size.cells() <= 1 << 20, size, "a plot is 1,048,576 cells (1024x1024)")
        },
        write: plot::write,
        ..SVG
    },
];

fn limit(fits: bool, size: Dimensions, most: &str) -> Result<()> {
    ensure!(
        fits,
        "a {size} maze is too large: the limit for {most}; make a smaller maze, or use another \
         -format"
    );
    Ok(())
}

impl Format {
    pub const MAZER: &'static Self = &FORMATS[0];
    pub const JSON: &'static Self = &FORMATS[1];
    pub const TEXT: &'static Self = &FORMATS[2];
    pub(super) const TILES: &'static Self = &FORMATS[4];
    pub(super) const PNG: &'static Self = &FORMATS[6];

    pub fn named() -> Vec<(&'static str, &'static Self)> {
        FORMATS.iter().map(|format| (format.name, format)).collect()
    }

    /// The formats that can be read, with their names for `-from`.
    pub fn readable() -> Vec<(&'static str, &'static Self)> {
        FORMATS.iter().filter_map(|format| Some((format.reader?.0, format))).collect()
    }

    pub fn of_extension(extension: &str) -> Option<&'static Self> {
        let has_it = |it: &&Self| it.name == extension || it.extensions.contains(&extension);
        // A plot is saved as .svg, so `.plot` is not an extension.
        FORMATS.iter().find(has_it).filter(|format| format.medium != Medium::Plot)
    }

    /// Writes a maze as one line. The format must be JSON or Mazer.
    pub fn write_line(&self, maze: &Maze, out: &mut dyn Write) -> io::Result<()> {
        match self == Self::JSON {
            true => json::write(maze, out),
            false => out.write_all(&mazer::record_with_gates(maze)),
        }
    }

    /// Whether the format draws with scalable shapes instead of pixels.
    pub fn holds_outlines(&self) -> bool {
        self.medium == Medium::Book || self.medium == Medium::Picture && self != Self::PNG
    }

    /// Fails if the format cannot hold the mazes. `are_squares` says that their cells are squares
    /// without crossings, and `are_full` that the squares also fill a rectangle.
    pub fn check_shape(&self, are_squares: bool, are_full: bool) -> Result<(), Usage> {
        let holds = match self.holds {
            Holds::Tiles if !are_squares => "tiles hold only squares that do not cross",
            Holds::FullSquares if are_full => return Ok(()),
            Holds::FullSquares if self == Self::MAZER => {
                "a Mazer record holds only a full rectangle of squares"
            }
            Holds::FullSquares => "text holds only a full rectangle of squares",
            _ => return Ok(()),
        };
        Err(usage!("{holds}; give -format json, or draw it as svg, png or pdf"))
    }
}

impl PartialEq for Format {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}
