//! Writes mazes one by one, in any format.

use std::io::{self, IsTerminal, Write};
use std::sync::Arc;

use anyhow::{Result, bail};

use super::drawn::{Drawn, as_squares, rooms_to_tiles, tiles_to_rooms};
use super::table::Holds;
use crate::font::{Font, Weight};
use crate::formats::print::pdf::{Book, FINEST_CELL, MILLIMETRES, PageLayout};
use crate::formats::print::puzzle::PrintedMaze;
use crate::formats::{Format, Medium, Output};
use crate::maze::{Dimensions, Maze, Shape, Topology, Trail};
use crate::paint::{LookSettings, Photo};
use crate::report::{usage, warn};

/// The user's options for writing mazes.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct WriteOptions {
    pub solution: bool,
    /// Whether a PNG shows a photograph with thick and thin walls, as the other formats do.
    pub is_in_ink: bool,
    /// The theme and style, or `None` for black on white.
    pub look: Option<LookSettings>,
    pub seed: u64,
    /// The size of a cell, in pixels.
    pub cell: Option<i32>,
    /// The width of a wall, in pixels.
    pub wall_width: Option<i32>,
    pub page: PageLayout,
    pub title: Option<String>,
}

pub struct Writer {
    format: &'static Format,
    pub write_options: WriteOptions,
    book: Option<Book>,
    has_warned: bool,
    pub written: u64,
    /// The photograph that the walls of the next maze will show.
    pub photo: Option<Arc<Photo>>,
}

impl Writer {
    pub fn new(
        format: &'static Format,
        write_options: &WriteOptions,
        out: &Output,
    ) -> Result<Self> {
        if (format == Format::PNG || format.medium == Medium::Book) && out.file().is_terminal() {
            bail!(usage!("a PNG or PDF cannot be shown on a terminal; give -output FILE"));
        }
        let look = match &write_options.look {
            Some(look) if format.holds_outlines() => Some(look.for_outlines()?),
            other => other.clone(),
        };
        let write_options = WriteOptions { look, ..write_options.clone() };
        let font = Font::new(Weight::Regular, 1.0);
        let mut letters = write_options.title.iter().flat_map(|title| title.chars());
        if let Some(letter) = letters.find(|&it| !it.is_control() && !font.has(it)) {
            warn(format_args!("the font has no {letter:?}, so the title will show a box for it"));
        }
        Ok(Self { format, write_options, book: None, has_warned: false, written: 0, photo: None })
    }

    /// Writes one maze. `is_tiled` says that the maze's walls take up cells of their own.
    pub fn write(&mut self, maze: Maze, is_tiled: bool, out: &mut Output) -> Result<()> {
        let wants_tiles = self.format.holds == Holds::Tiles;
        let mut maze =
            if is_tiled && !wants_tiles { tiles_to_rooms(&maze).unwrap_or(maze) } else { maze };
        let is_full = maze.grid.square().is_some_and(|grid| grid.rooms().count() == grid.len());
        self.format.check_shape(maze.grid.shape() == Shape::SQUARE, is_full)?;
        if !(wants_tiles && is_tiled) {
            (self.format.check_size)(maze.grid.dimensions(), &self.write_options)?;
        }
        if wants_tiles && !is_tiled {
            maze = rooms_to_tiles(&as_squares(maze));
        }
        (self.format.write)(self, maze, out)?;
        self.written += 1;
        Ok(())
    }

    pub fn text(
        &self,
        maze: &Maze,
        out: &mut Output,
        write: fn(Drawn, &mut Output) -> io::Result<()>,
    ) -> Result<()> {
        let grid = maze.grid.square().expect("text is checked to hold squares");
        let route = &Trail::of_solution(maze, self.write_options.solution);
        if self.written > 0 {
            writeln!(out)?;
        }
        Ok(write(Drawn { maze, grid, route }, out)?)
    }

    pub fn add_to_book(&mut self, maze: Maze, out: &mut Output) -> Result<()> {
        let WriteOptions { page, title, solution, .. } = self.write_options.clone();
        let solution = solution.then(|| PrintedMaze::new(&maze, self, true));
        let puzzle = PrintedMaze::new(&maze, self, false);
        self.check_cell(page.puzzle_areas()[0].fit(puzzle.size).0 * puzzle.cell, &maze);
        let book = self.book.get_or_insert_with(|| Book::new(page, title.as_deref()));
        Ok(book.add(&puzzle, solution.as_ref(), out)?)
    }

    /// Warns, at most once, if the cells are too small for a pencil. `cell` is their size in
    /// points.
    pub fn check_cell(&mut self, cell: f32, maze: &Maze) {
        if cell >= 0.99 * FINEST_CELL || std::mem::replace(&mut self.has_warned, true) {
            return;
        }
        let page = self.write_options.page;
        let Dimensions { cols, rows } = maze.grid.dimensions();
        let fixes = [
            (page.per_page > 1).then_some("a lower -per-page"),
            (cols > rows && !page.paper.is_landscape()).then_some("-paper a4-landscape"),
            maze.grid.spells_words().then_some("fewer words"),
        ];
        let fixes = String::from_iter(fixes.into_iter().flatten().map(|fix| format!("{fix}, or ")));
        warn(format_args!(
            "cells will be {:.1} mm wide, but a pencil needs 3 mm; try {fixes}a -size within {}",
            (10.0 * cell * MILLIMETRES).floor() / 10.0,
            page.finest_frame()
        ));
    }

    pub fn finish(self, out: &mut Output) -> Result<()> {
        Ok(self.book.map_or(Ok(()), |book| book.finish(out))?)
    }
}
