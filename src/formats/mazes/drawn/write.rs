//! Writes a maze of squares as text, with posts and walls or with tiles.

use std::io::{self, Write};

use crate::geometry::Direction;
use crate::maze::{Cell, Dimensions, Maze, Sides, Square, Topology, Trail};

struct Glyphs {
    /// A joint for each set of [`Sides`] on which walls leave it.
    joints: [char; 16],
    across: &'static str,
    down: char,
    route: &'static str,
}

const BOX_DRAWING: Glyphs = Glyphs {
    joints: [' ', '╵', '╶', '└', '╷', '│', '┌', '├', '╴', '┘', '─', '┴', '┐', '┤', '┬', '┼'],
    across: "───",
    down: '│',
    route: " • ",
};

const ASCII: Glyphs = Glyphs { joints: ['+'; 16], across: "---", down: '|', route: " * " };

/// A maze to write as text, with the route to mark in it.
pub struct Drawn<'a> {
    pub maze: &'a Maze,
    pub grid: &'a Square,
    pub route: &'a Trail,
}

fn mark(maze: &Maze, cell: Cell) -> Option<char> {
    let Maze { entrance, exit, .. } = maze;
    // If both ends are openings of one room, `S` instead of `@` shows that they are not in the
    // usual order.
    let is_reversed = entrance.side.and(exit.side).is_some() && entrance.side > exit.side;
    match [entrance.cell, exit.cell].map(|end| end == cell) {
        [true, true] if !is_reversed => Some('@'),
        [true, _] => Some('S'),
        [_, is_goal] => is_goal.then_some('G'),
    }
}

/// Writes a maze whose walls take up tiles of their own.
pub fn write_tiles(Drawn { maze, grid, route }: Drawn, out: &mut impl Write) -> io::Result<()> {
    let Dimensions { cols, rows } = grid.dimensions();
    let (_, first_row) = grid.position(maze.entrance.cell);
    // The ends need marks if, for example, a corridor runs from side to side. Without marks, that
    // row would be a blank line.
    let is_plain = rows > 3
        && (0..cols).any(|col| !grid.is_room(grid.cell(col, first_row)))
        && grid.rooms().filter(|&cell| !grid.rim(cell).is_empty()).count() == 2;
    let tile = |cell| match mark(maze, cell) {
        Some(mark) if !is_plain || !maze.has_plain_gates() => mark,
        _ if !grid.is_room(cell) => '#',
        _ if route.is_blank(cell) => ' ',
        _ => '*',
    };
    let line = |row| String::from_iter((0..cols).map(|col| tile(grid.cell(col, row))));
    (0..rows).try_for_each(|row| writeln!(out, "{}", line(row)))
}

pub fn write_lines<const IS_ASCII: bool>(drawn: Drawn, out: &mut impl Write) -> io::Result<()> {
    let glyphs = if IS_ASCII { ASCII } else { BOX_DRAWING };
    let Drawn { maze, grid, route } = drawn;
    let size = grid.dimensions();
    let is_shut = |col, row, side| !maze.openings(grid.cell(col, row)).has(side);
    // Whether a wall runs east, or south, from a corner of the grid.
    let east = |col: u32, row: u32| match row.checked_sub(1) {
        Some(above) => col < size.cols && is_shut(col, above, Direction::South),
        None => col < size.cols && is_shut(col, 0, Direction::North),
    };
    let south = |col: u32, row: u32| match col.checked_sub(1) {
        Some(before) => row < size.rows && is_shut(before, row, Direction::East),
        None => row < size.rows && is_shut(0, row, Direction::West),
    };
    // Openings in the usual order need no letters, unless a blank row would seem to end the maze.
    let (_, row) = grid.position(maze.entrance.cell);
    let has_letters =
        !maze.has_plain_gates() || row > 0 && !(0..=size.cols).any(|it| south(it, row));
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
                match cell.and_then(|cell| mark(maze, cell)) {
                    Some(letter) if has_letters => line.extend([' ', letter, ' ']),
                    _ if cell.is_some_and(|cell| !route.is_blank(cell)) => line += glyphs.route,
                    _ => line += "   ",
                }
            }
            end_line(&mut line)?;
        }
    }
    Ok(())
}
