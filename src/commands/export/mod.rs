//! Writes mazes in any format, for `generate` and `render`.

mod picture;

use std::io::{IsTerminal, Write};

use anyhow::{Result, bail};
use picture::Artist;

use crate::cli::Invocation;
use crate::config::{FileSettings, Format};
use crate::font::{Font, Weight};
use crate::formats::drawn::{self, as_squares, folded, unfolded};
use crate::formats::output::Output;
use crate::formats::pdf::Book;
use crate::formats::{json, mazer};
use crate::maze::{Maze, Square, Topology, Trail};
use crate::report::{Usage, warn};

pub struct Exporter<'a> {
    format: Format,
    settings: &'a FileSettings,
    artist: Artist,
    book: Book,
    pub written: u64,
}

/// What a maze needs, to be held by a format of rooms and thin walls.
pub fn objection_to_shape(format: Format) -> Usage {
    let holds = match format {
        Format::Mazer => "a Mazer record holds only a full rectangle of squares",
        Format::Tiles => "tiles hold only squares that do not cross",
        _ => "text holds only a full rectangle of squares",
    };
    Usage(format!("{holds}; give -format json, or draw it as svg, png or pdf"))
}

/// Refuses what the options ask for and the format has no place for.
pub fn check_options(format: Format, invocation: &Invocation) -> Result<(), Usage> {
    let for_pictures = ["theme", "style", "grid-size", "wall-width"];
    let (is_drawn, is_data) = (
        format.is_picture() || format == Format::Pdf,
        matches!(format, Format::Mazer | Format::Json),
    );
    let unheld = [
        (&for_pictures[..], is_drawn, "svg, png or pdf"),
        (&["paper", "per-page", "title"], format == Format::Pdf, "pdf"),
        (&["solution"], !is_data, "text, ascii, tiles, svg, png or pdf"),
        (&["append"], is_data, "mazer or json"),
    ];
    for (flags, _, formats) in unheld.into_iter().filter(|(_, is_held, _)| !is_held) {
        if let Some(flag) = flags.iter().find(|flag| invocation.has_flag(flag)) {
            return Err(Usage(format!(
                "-{flag} has no place in this format; give -format {formats}"
            )));
        }
    }
    Ok(())
}

impl<'a> Exporter<'a> {
    pub fn new(
        format: Format,
        invocation: &'a Invocation,
        seed: u64,
        out: &Output,
    ) -> Result<Self> {
        let settings = &invocation.arguments.files;
        if matches!(format, Format::Png | Format::Pdf) && out.file().is_terminal() {
            bail!(Usage("a PNG or PDF cannot be shown on a terminal; give -output FILE".into()));
        }
        let (font, title) = (Font::new(Weight::Regular, 1.0), settings.title.as_deref());
        if let Some(letter) =
            title.unwrap_or_default().chars().find(|&it| !it.is_control() && !font.has(it))
        {
            warn(format_args!("the font has no {letter:?}, so the title will show a box for it"));
        }
        let (artist, book) = (Artist::new(invocation, seed)?, Book::new(settings.page, title));
        Ok(Self { format, settings, artist, book, written: 0 })
    }

    /// `is_tiled` says that its walls take up cells of their own.
    pub fn write(&mut self, maze: Maze, is_tiled: bool, out: &mut Output) -> Result<()> {
        let rooms = (is_tiled && self.format != Format::Tiles).then(|| folded(&maze)).flatten();
        let (is_tiled, maze) = (is_tiled && rooms.is_none(), rooms.unwrap_or(maze));
        let (index, solved) = (self.written, self.settings.solution);
        match self.format {
            Format::Json => json::write(&maze, out)?,
            Format::Mazer => out.write_all(&self.mazer_record(&maze)?)?,
            Format::Text | Format::Ascii | Format::Tiles => {
                self.write_text(&maze, is_tiled, out)?
            }
            Format::Svg | Format::Png => self.artist.write(maze, solved, self.format, out)?,
            Format::Pdf => self.artist.add_to(&mut self.book, maze, solved, index),
        }
        self.written += 1;
        Ok(())
    }

    pub fn finish(self, out: &mut Output) -> Result<()> {
        if self.format == Format::Pdf {
            self.book.finish(out)?;
        }
        Ok(())
    }

    fn full_square<'m>(&self, maze: &'m Maze) -> Result<&'m Square, Usage> {
        let is_full = |grid: &&Square| grid.rooms().count() == grid.len();
        maze.grid.square().filter(is_full).ok_or_else(|| objection_to_shape(self.format))
    }

    fn mazer_record(&self, maze: &Maze) -> Result<Vec<u8>, Usage> {
        self.full_square(maze)?;
        if !maze.has_plain_gates() && !maze.is_corner_to_corner() {
            let ends = "a Mazer record has its ends in the border, the entrance first";
            return Err(Usage(format!(
                "{ends}, and this maze has not; give -format json or ascii"
            )));
        }
        Ok(mazer::record_with_gates(maze))
    }

    fn write_text(&self, maze: &Maze, is_tiled: bool, out: &mut Output) -> Result<()> {
        let trail =
            |maze: &Maze| match self.settings.solution.then(|| maze.shortest_route()).flatten() {
                Some(route) => Trail::along(maze, &route),
                None => Trail::new(maze.grid.len()),
            };
        let separator: &[u8] = if self.written > 0 { b"\n" } else { b"" };
        if self.format != Format::Tiles {
            let glyphs =
                if self.format == Format::Ascii { &drawn::ASCII } else { &drawn::BOX_DRAWING };
            let grid = self.full_square(maze)?;
            out.write_all(separator)?;
            return Ok(drawn::write_lines(maze, grid, &trail(maze), glyphs, out)?);
        }
        let unfit = || objection_to_shape(Format::Tiles);
        let squares = as_squares(maze).ok_or_else(unfit)?;
        let lattice =
            squares.grid.square().filter(|_| !is_tiled).map(|grid| unfolded(&squares, grid));
        let tiled = lattice.as_ref().unwrap_or(&squares);
        out.write_all(separator)?;
        Ok(drawn::write_tiles(tiled, tiled.grid.square().ok_or_else(unfit)?, &trail(tiled), out)?)
    }
}
