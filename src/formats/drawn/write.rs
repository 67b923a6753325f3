//! Writes a maze of squares as text, with posts and walls or with tiles.

use std::io::{self, Write};

use crate::geometry::Direction;
use crate::maze::{Cell, Dimensions, Maze, Sides, Square, Topology, Trail};

pub struct Glyphs {
    /// A joint for each set of [`Sides`] on which walls leave it.
    joints: [char; 16],
    across: &'static str,
    down: char,
    route: &'static str,
}

pub const BOX_DRAWING: Glyphs = Glyphs {
    joints: [' ', '╵', '╶', '└', '╷', '│', '┌', '├', '╴', '┘', '─', '┴', '┐', '┤', '┬', '┼'],
    across: "───",
    down: '│',
    route: " • ",
};

pub const ASCII: Glyphs = Glyphs { joints: ['+'; 16], across: "---", down: '|', route: " * " };

/// The letter on an end, where the openings in the border would not tell the ends by themselves.
fn letter(maze: &Maze, cell: Cell) -> Option<char> {
    let marks = [(maze.entrance.cell, 'S'), (maze.exit.cell, 'G')];
    marks.into_iter().find(|&(end, _)| end == cell && !maze.has_plain_gates()).map(|(_, it)| it)
}

/// For a maze whose walls take up tiles.
pub fn write_tiles(
    maze: &Maze,
    grid: &Square,
    route: &Trail,
    out: &mut impl Write,
) -> io::Result<()> {
    // A single corridor with no marks would be a blank line.
    let is_plain = grid.dimensions().rows > 3
        && grid.rooms().filter(|&cell| !grid.rim(cell).is_empty()).count() == 2;
    let marks = [(maze.entrance.cell, 'S'), (maze.exit.cell, 'G')];
    let tile = |cell| match marks.iter().find(|&&(end, _)| end == cell) {
        Some(&(_, mark)) if !is_plain || letter(maze, cell).is_some() => mark,
        _ if !grid.is_room(cell) => '#',
        _ if route.is_blank(cell) => ' ',
        _ => '*',
    };
    let Dimensions { cols, rows } = grid.dimensions();
    let line = |row| String::from_iter((0..cols).map(|col| tile(grid.cell(col, row))));
    (0..rows).try_for_each(|row| writeln!(out, "{}", line(row)))
}

pub fn write_lines(
    maze: &Maze,
    grid: &Square,
    route: &Trail,
    glyphs: &Glyphs,
    out: &mut impl Write,
) -> io::Result<()> {
    let size = grid.dimensions();
    let is_shut = |col, row, side| !maze.openings(grid.cell(col, row)).has(side);
    // Whether a wall runs east, or south, from a corner of the grid.
    let east = |col: u32, row: u32| {
        col < size.cols
            && if row < size.rows {
                is_shut(col, row, Direction::North)
            } else {
                is_shut(col, row - 1, Direction::South)
            }
    };
    let south = |col: u32, row: u32| {
        row < size.rows
            && if col < size.cols {
                is_shut(col, row, Direction::West)
            } else {
                is_shut(col - 1, row, Direction::East)
            }
    };
    let mut line = String::new();
    let mut end_line =
        |line: &mut String| writeln!(out, "{}", line.trim_end()).inspect(|()| line.clear());
    for row in 0..=size.rows {
        for col in 0..=size.cols {
            let walls = Sides::COMPASS.filter(|side| match side.direction() {
                Direction::North => row > 0 && south(col, row - 1),
                Direction::East => east(col, row),
                Direction::South => south(col, row),
                Direction::West => col > 0 && east(col - 1, row),
            });
            line.push(glyphs.joints[usize::from(walls.low_bits())]);
            line.push_str(if walls.has(Direction::East) { glyphs.across } else { "   " });
        }
        end_line(&mut line)?;
        if row < size.rows {
            for col in 0..=size.cols {
                line.push(if south(col, row) { glyphs.down } else { ' ' });
                let cell = (col < size.cols).then(|| grid.cell(col, row));
                match cell.and_then(|cell| letter(maze, cell)) {
                    Some(letter) => line.extend([' ', letter, ' ']),
                    None if cell.is_some_and(|cell| !route.is_blank(cell)) => line += glyphs.route,
                    None => line += "   ",
                }
            }
            end_line(&mut line)?;
        }
    }
    Ok(())
}
