//! A maze as lines of text.

use std::io::{self, Write};

use crate::maze::{Direction, Maze, Sides, Square, Trail};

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

pub fn write(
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
                let on_route = col < size.cols && !route.is_blank(grid.cell(col, row));
                line.push_str(if on_route { glyphs.route } else { "   " });
            }
            end_line(&mut line)?;
        }
    }
    Ok(())
}
